// Both questions are answered on the steps in their written order, in which a loop or a branch's reach is a
// range. That takes more for a hazard than a graph would, but never less, and time that grows with the
// length.
#include "loader/ptx/lockstep.h"

#include <algorithm>
#include <iterator>

#include "loader/support/text.h"

namespace cudashim {
namespace {

struct StepRange {
  std::size_t first = 0;
  std::size_t end = 0;

  bool holds(std::size_t step) const { return step >= first && step < end; }
};

// Follows a property from registers to everything that is computed from them.
class Spread {
 public:
  explicit Spread(const FunctionBody& body) : body_(body), readers_(body.registers), has_it_(body.registers) {
    for (std::size_t step = 0; step < body.steps.size(); ++step) {
      for (const RegisterId read : body.steps[step].reads) readers_[read].push_back(step);
    }
  }

  void give_to_results(std::size_t step) {
    for (const RegisterId written : body_.steps[step].writes) {
      if (!has_it_[written]) pending_.push_back(written);
      has_it_[written] = true;
    }
  }

  // Visits each step that reads such a register. `visit` says whether its results get the property too.
  template <class Visit>
  void run(Visit visit) {
    while (!pending_.empty()) {
      const RegisterId next = pending_.back();
      pending_.pop_back();
      for (const std::size_t step : readers_[next]) {
        if (visit(step)) give_to_results(step);
      }
    }
  }

  bool has_it(std::optional<RegisterId> id) const { return id && has_it_[*id]; }
  bool is_read(RegisterId id) const { return !readers_[id].empty(); }

 private:
  const FunctionBody& body_;
  std::vector<std::vector<std::size_t>> readers_;
  std::vector<bool> has_it_;
  std::vector<RegisterId> pending_;
};

PtxSpot spot(const char* what, const BodyStep& step) {
  return {fmt::format("{} `{}{}`", what, step.opcode, step.modifiers), step.text.data()};
}

// For each step, the loop with the latest start that holds it; an empty range if there is none.
std::vector<StepRange> innermost_loops(const FunctionBody& body) {
  std::vector<std::size_t> end_of_loop_at(body.steps.size() + 1);
  for (std::size_t step = 0; step < body.steps.size(); ++step) {
    const auto destination = body.steps[step].destination;
    if (destination && *destination <= step) end_of_loop_at[*destination] = step + 1;
  }
  std::vector<StepRange> loops(body.steps.size());
  std::vector<StepRange> open;
  for (std::size_t step = 0; step < body.steps.size(); ++step) {
    while (!open.empty() && !open.back().holds(step)) open.pop_back();
    if (end_of_loop_at[step] != 0) open.push_back({step, end_of_loop_at[step]});
    if (!open.empty()) loops[step] = open.back();
  }
  return loops;
}

bool may_read_shared_state(const BodyStep& step) {
  return is_one_of(step.opcode, "ld|ldu|suld") && !step.has("param|const|local|nc");
}

// One whose point is to see what another thread has written meanwhile.
bool polls_memory(const BodyStep& step) {
  return step.opcode == "atom" || (may_read_shared_state(step) && step.has("volatile|cv|cg"));
}

// A fence makes the loads around it look at memory anew, however the loop comes by their addresses and
// results.
std::optional<PtxSpot> find_fenced_wait(const FunctionBody& body) {
  // Loops that overlap are taken together. A function's caller may have the loop.
  std::vector<std::size_t> loop_end(body.steps.size() + 1, body.is_kernel ? 0 : body.steps.size());
  for (std::size_t step = 0; step < body.steps.size(); ++step) {
    if (const auto destination = body.steps[step].destination; destination && *destination <= step)
      loop_end[*destination] = std::max(loop_end[*destination], step + 1);
  }
  const BodyStep* fence = nullptr;
  bool has_load = false;
  for (std::size_t index = 0, end = 0; index < body.steps.size(); ++index) {
    if (index >= end) std::tie(fence, has_load) = std::pair(nullptr, false);
    end = std::max(end, loop_end[index]);
    const BodyStep& step = body.steps[index];
    if (step.opcode == "membar") fence = &step;
    has_load |= may_read_shared_state(step) || step.opcode == "call" || !body.is_kernel;
    if (index < end && fence && has_load) return spot("a loop that may wait for another thread at", *fence);
  }
  return std::nullopt;
}

// Those that go up or down by themselves, as a loop's index does.
std::vector<bool> counters_of(const FunctionBody& body) {
  std::vector<bool> is_counter(body.registers);
  for (const BodyStep& step : body.steps) {
    if (is_one_of(step.opcode, "add|sub") && step.reads.size() == 1 && step.reads == step.writes)
      is_counter[step.reads[0]] = true;
  }
  return is_counter;
}

std::optional<PtxSpot> find_wait(const FunctionBody& body) {
  const std::vector<StepRange> loops = innermost_loops(body);
  std::vector<std::vector<std::size_t>> writers(body.registers);
  for (std::size_t step = 0; step < body.steps.size(); ++step) {
    for (const RegisterId written : body.steps[step].writes) writers[written].push_back(step);
  }
  Spread reread(body);
  for (std::size_t index = 0; index < body.steps.size(); ++index) {
    const BodyStep& step = body.steps[index];
    const StepRange loop = loops[index];
    // A function's caller may have the loop.
    const bool may_repeat = loop.holds(index) || !body.is_kernel;
    if (may_repeat && polls_memory(step) &&
        std::ranges::any_of(step.writes, [&](RegisterId id) { return reread.is_read(id); }))
      return spot("a loop or a lock that may wait for another thread at", step);
    const auto changes = [&](RegisterId id) {
      const auto next = std::ranges::lower_bound(writers[id], loop.first);
      return id != step.guard && next != writers[id].end() && loop.holds(*next);
    };
    // A plain load of the same place in each round is a wait too, if it decides whether the loop goes on.
    if (loop.holds(index) && may_read_shared_state(step) && std::ranges::none_of(step.reads, changes))
      reread.give_to_results(index);
  }
  std::optional<PtxSpot> found;
  const std::vector<bool> is_counter = counters_of(body);
  reread.run([&](std::size_t index) {
    const auto destination = body.steps[index].destination;
    const bool decides = destination && loops[index].holds(index) &&
                         (*destination <= index || !loops[index].holds(*destination));
    if (decides && !found) found = spot("a loop that may wait for another thread at", body.steps[index]);
    // A loop that counts up to a bound in memory ends without another thread's doing.
    const auto counts = [&](RegisterId id) { return is_counter[id] && !reread.has_it(id); };
    return body.steps[index].opcode != "setp" || std::ranges::none_of(body.steps[index].reads, counts);
  });
  return found;
}

// The steps that a part of a warp may run while the rest of it is elsewhere.
class DivergedSteps {
 public:
  // With `minds_exits` false, threads that leave the kernel at once do not count as being elsewhere.
  DivergedSteps(const FunctionBody& body, bool minds_exits)
      : body_(body), varying_(body), is_diverged_(body.steps.size()) {
    for (std::size_t step = 0; step < body.steps.size(); ++step) {
      if (varies_by_itself(body.steps[step])) varying_.give_to_results(step);
    }
    varying_.run([&](std::size_t step) {
      const auto destination = body.steps[step].destination;
      if (destination && (minds_exits || !is_exit(*destination))) mark_reach_of(step);
      return true;
    });
  }

  bool holds(std::size_t step) const {
    return is_diverged_[step] || varying_.has_it(body_.steps[step].guard);
  }

 private:
  static bool varies_by_itself(const BodyStep& step) {
    // A generic address may be that of a thread's own stack.
    const bool loads_own = step.opcode == "ld" && !step.has("global|shared|const|param");
    return step.reads_own_state || loads_own || is_one_of(step.opcode, "atom|shfl|call|alloca|stacksave");
  }

  bool is_exit(std::size_t step) const {
    return step == body_.steps.size() ||
           (is_one_of(body_.steps[step].opcode, "ret|exit") && !body_.steps[step].guard);
  }

  // Grows a range from the branch until no jump leaves it but to its end, where all threads then meet again.
  void mark_reach_of(std::size_t branch) {
    StepRange wanted{branch, branch + 1};
    StepRange done{branch, branch};
    while (done.end < wanted.end || done.first > wanted.first) {
      const std::size_t step = done.end < wanted.end ? done.end : done.first - 1;
      StepRange covered{step, step + 1};
      if (is_diverged_[step]) {
        const auto earlier = std::prev(ranges_.upper_bound(step));
        covered = {earlier->first, earlier->second};
        ranges_.erase(earlier);
      } else {
        is_diverged_[step] = true;
        varying_.give_to_results(step);
        const std::size_t destination = body_.steps[step].destination.value_or(step);
        wanted = {std::min(wanted.first, destination), std::max(wanted.end, destination)};
      }
      done = {std::min(done.first, covered.first), std::max(done.end, covered.end)};
    }
    ranges_[done.first] = done.end;
  }

  const FunctionBody& body_;
  Spread varying_;
  std::vector<bool> is_diverged_;
  // The same as ranges, from each one's first step to its end, so that none is gone through twice.
  std::map<std::size_t, std::size_t> ranges_;
};

bool is_block_barrier(const BodyStep& step) {
  return is_one_of(step.opcode, "bar|barrier") && !step.has("warp");
}

bool is_warp_wide(const BodyStep& step) { return is_one_of(step.opcode, "shfl|vote|activemask|bar|barrier"); }

std::optional<PtxSpot> find_diverged_meeting(const FunctionBody& body) {
  const auto first = std::ranges::find_if(body.steps, is_warp_wide);
  if (first == body.steps.end()) return std::nullopt;
  if (!body.is_kernel) return spot("a function, whose callers may have diverged, with", *first);
  const DivergedSteps for_warp(body, true);
  // No GPU's barrier waits for a thread that has left.
  const DivergedSteps for_barriers(body, false);
  for (std::size_t index = 0; index < body.steps.size(); ++index) {
    const BodyStep& step = body.steps[index];
    if (is_warp_wide(step) && (is_block_barrier(step) ? for_barriers : for_warp).holds(index))
      return spot("a warp that may have diverged at", step);
  }
  return std::nullopt;
}

}  // namespace

std::optional<PtxSpot> find_lockstep_hazard(const FunctionBody& body) {
  for (const BodyStep& step : body.steps) {
    if (step.calls_unknown_code || step.opcode == "brx") return spot("the unknown code behind", step);
  }
  for (const auto find : {find_wait, find_fenced_wait, find_diverged_meeting}) {
    if (auto hazard = find(body)) return hazard;
  }
  return std::nullopt;
}

}  // namespace cudashim
