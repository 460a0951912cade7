// A user-mode driver works with the kernel module of exactly its own version ("native"). A newer one
// works too if NVIDIA built it for that kernel branch and the GPU is a datacenter model ("compat").
// An older one never does. Compat is not simply better: it has no graphics interop, and may have
// dropped the GPU. So it wins only for a reason, and only once a probe has seen it work.
#include "loader/driver/choice.h"

#include <algorithm>

#include "loader/node/compat.h"
#include "loader/support/text.h"
#include "tables/init_results.h"

namespace cudashim {
namespace {

using Nature = DriverFile::Nature;

bool on_loader_path(const Judged& judged) {
  return judged.candidate.loader_rank != Candidate::kOffLoaderPath;
}

bool is_real(const Judged& judged) { return judged.candidate.file.is_real(); }

bool is_newer(const Judged* a, const Judged* b) {
  return std::pair(a->cuda(), a->candidate.file.version) > std::pair(b->cuda(), b->candidate.file.version);
}

CompatFit fit_of(const Judged& compat, int kernel_branch, const std::vector<Gpu>& gpus = {}) {
  std::vector<Arch> archs = mapped(gpus, &Gpu::arch);
  return compat_fit(compat.candidate.file.as_compat(), kernel_branch, archs);
}

void take_back_choice(Judged& judged) {
  if (is_reason_to_choose(judged.verdict)) judged.verdict = Verdict::outranked;
}

class Chooser {
 public:
  Chooser(const Node& node, const Settings& settings, std::vector<Judged>& all, const Probe& probe)
      : node_(node), settings_(settings), all_(all), probe_(probe), kernel_(node.kernel) {}

  std::vector<Judged*> rank() {
    Judged* forced =
        first([](const Judged& j) { return j.candidate.forced && j.candidate.file.is_loadable(); });
    if (!forced) return rank_unforced();
    // The others are only its fallback, not worth a process.
    may_probe_ = false;
    std::vector<Judged*> order = rank_unforced();
    std::erase(order, forced);
    if (!order.empty()) take_back_choice(*order.front());
    order.insert(order.begin(), choose(forced, Verdict::forced));
    return order;
  }

 private:
  template <class Predicate>
  Judged* first(Predicate predicate) {
    const auto found = std::ranges::find_if(all_, predicate);
    return found == all_.end() ? nullptr : &*found;
  }

  template <class Predicate>
  std::vector<Judged*> every(Predicate predicate) {
    std::vector<Judged*> found;
    for (Judged& judged : all_) {
      if (predicate(judged)) found.push_back(&judged);
    }
    return found;
  }

  static Judged* choose(Judged* judged, Verdict why) {
    judged->verdict = why;
    return judged;
  }

  const ProbeResult& probe(Judged& judged) {
    if (!judged.probe) judged.probe = probe_(judged.candidate);
    return *judged.probe;
  }

  std::vector<Judged*> rank_unforced() {
    for (Judged& judged : all_) classify(judged);
    Judged* winner = pick_winner();

    // When nothing fits, a real library still gets its chance: its cuInit may load the kernel module,
    // and otherwise gives the truthful error.
    std::vector<Judged*> order = every([&](const Judged& j) {
      const bool barred = settings_.compat == CompatPolicy::off && j.kind == DriverKind::compat &&
                          j.candidate.in_compat_directory;
      return is_real(j) && (&j == winner || !barred);
    });
    // The winner, the native driver, the other usable ones, and then the rest.
    std::ranges::stable_sort(
        order, {}, [&](const Judged* j) { return std::tuple(j != winner, j != native_, !j->usable()); });
    return order;
  }

  void classify(Judged& judged) {
    Candidate& candidate = judged.candidate;
    if (candidate.file.nature == Nature::doubtful) resolve_doubt(judged);
    if (!candidate.file.is_real()) {
      judged.verdict = Verdict::bad_file;
    } else if (candidate.is_platforms_own) {
      judged.kind = DriverKind::native;
    } else if (node_.platform.has_own_numbering() && candidate.in_compat_directory) {
      judged.kind = DriverKind::compat;
    } else if (candidate.file.nature == Nature::nvidia) {
      judged.kind = candidate.in_compat_directory ? DriverKind::compat : DriverKind::native;
      judged.verdict = Verdict::untested;
      if (node_.platform.has_own_numbering()) {
        judged.kind = DriverKind::compat;
      } else if (kernel_) {
        compare_with_kernel(judged, *kernel_);
      }
    }
  }

  // Only what stands ahead of every real library can matter.
  void resolve_doubt(Judged& judged) {
    const Judged* real = first(is_real);
    if (real && real < &judged) return;
    Nature& nature = judged.candidate.file.nature;
    const ProbeResult::End end = may_probe_ ? probe(judged).end : ProbeResult::End::not_started;
    if (end == ProbeResult::End::answered) {
      nature = answers_like_a_stub(probe(judged)) ? Nature::stub : Nature::foreign;
    } else if (end == ProbeResult::End::not_started) {
      nature = is_in_stubs_directory(judged) ? Nature::stub : Nature::foreign;
    }
  }

  // The oldest stubs answer -1 and not 34, but no stub knows a version.
  static bool answers_like_a_stub(const ProbeResult& result) {
    return result.init_result == cu::kStubLibrary || result.cuda.major == 0;
  }

  static bool is_in_stubs_directory(const Judged& judged) {
    return judged.candidate.path.parent_path().filename() == "stubs";
  }

  void compare_with_kernel(Judged& judged, const DriverVersion& kernel) const {
    const DriverFile& file = judged.candidate.file;
    judged.verdict = Verdict::outranked;
    // An update within a branch is no compat driver, unless its note or its directory says so.
    const bool is_plain_update = file.version && file.version->branch() == kernel.branch() &&
                                 file.as_compat().kernel_branches.empty() &&
                                 !judged.candidate.in_compat_directory;
    if (file.version == kernel) {
      judged.kind = DriverKind::native;
    } else if (file.version && file.version < kernel) {
      judged.verdict = Verdict::older_than_kernel;
    } else if (is_plain_update) {
      judged.verdict = Verdict::newer_than_kernel;
    } else {
      judged.kind = DriverKind::compat;
      const CompatFit fit = fit_of(judged, kernel.branch());
      // The table is less sure than a note, so a probe may overrule it for what runs today.
      const bool gets_a_probe = may_probe_ && on_loader_path(judged);
      if (fit == CompatFit::kernel_excluded || (fit == CompatFit::kernel_too_old && !gets_a_probe))
        judged.verdict = Verdict::kernel_not_supported;
    }
  }

  Judged* pick_winner() {
    Judged* const first_real = first(is_real);
    if (!first_real) return nullptr;
    Judged* const platform =
        first([](const Judged& j) { return is_real(j) && j.candidate.is_platforms_own; });
    if (platform && node_.platform.is_hosted()) reject_linux_drivers();
    if (first_real->candidate.is_loaded && first_real->usable())
      return choose(first_real, Verdict::already_loaded);
    if (first_real->kind == DriverKind::foreign && on_loader_path(*first_real)) {
      return choose(first_real, Verdict::foreign_on_path);
    }
    if (platform && node_.platform.is_hosted()) return choose(platform, Verdict::platform_driver);

    Verdict why_native = Verdict::matches_kernel;
    if (node_.platform.has_own_numbering()) {
      native_ = platform;
      why_native = Verdict::platform_driver;
    } else if (kernel_) {
      native_ = first([&](const Judged& j) { return is_real(j) && j.candidate.file.version == kernel_; });
    } else {
      native_ = find_native_by_probe();
      why_native = Verdict::works_in_probe;
      if (!native_) return nullptr;
    }
    if (Judged* compat = pick_compat()) return compat;
    return native_ ? choose(native_, why_native) : nullptr;
  }

  void reject_linux_drivers() {
    for (Judged& judged : all_) {
      if (judged.candidate.file.nature == Nature::nvidia && !judged.candidate.is_platforms_own) {
        judged.verdict = Verdict::wrong_platform;
      }
    }
  }

  bool is_first_real(const Judged& judged) { return on_loader_path(judged) && &judged == first(is_real); }

  bool has_alternatives() { return every(is_real).size() > 1; }

  // Nothing older than the kernel module works, so the oldest library that does stands in for its version.
  Judged* find_native_by_probe() {
    if (!may_probe_ || !has_alternatives()) return nullptr;
    std::vector<Judged*> drivers =
        every([](const Judged& j) { return j.candidate.file.version.has_value(); });
    std::ranges::stable_sort(drivers, {}, [](const Judged* j) { return j->candidate.file.version; });
    for (Judged* driver : drivers) {
      const ProbeResult& result = probe(*driver);
      if (result.works()) {
        const std::optional<DriverVersion>& version = driver->candidate.file.version;
        for (Judged* other : drivers) {
          if (version && other->verdict != Verdict::failed_probe) compare_with_kernel(*other, *version);
        }
        kernel_ = version;
        return driver;
      }
      driver->verdict = result.never_works() ? Verdict::failed_probe : Verdict::unproven;
      // With no sign of a GPU the others would say the same, and a hang is not worth repeating.
      if (!result.never_works() && (!node_.expects_gpu() || result.end == ProbeResult::End::timed_out)) break;
    }
    return nullptr;
  }

  // Why this compat driver should replace the native one, or why not.
  Verdict case_for(Judged& compat) {
    if (settings_.compat == CompatPolicy::off) return Verdict::compat_off;
    if (!native_) return Verdict::compat_without_native;
    if (node_.platform.has_own_numbering() && may_probe_) {
      if (!native_->cuda()) probe(*native_);
      if (!compat.cuda()) probe(compat);
    }
    const auto old_cuda = native_->cuda();
    const auto new_cuda = compat.cuda();
    if (node_.platform.has_own_numbering() && old_cuda && new_cuda && new_cuda <= old_cuda)
      return Verdict::compat_not_needed;
    const auto& version = compat.candidate.file.version;
    if (!node_.platform.has_own_numbering() && version && kernel_ && version->branch() == kernel_->branch())
      return Verdict::compat_not_needed;

    if (compat.candidate.in_search_path || compat.candidate.loader_rank < native_->candidate.loader_rank) {
      return Verdict::compat_asked_for;
    }
    if (old_cuda && new_cuda && new_cuda->major > old_cuda->major) return Verdict::compat_new_major;
    return settings_.compat == CompatPolicy::prefer ? Verdict::compat_preferred : Verdict::compat_not_needed;
  }

  struct Eligible {
    Judged* compat;
    Verdict why;
  };

  // The newest first. Each of the others gets the reason why it is not wanted.
  std::vector<Eligible> eligible_compats() {
    std::vector<Eligible> eligible;
    for (Judged* compat : every([](const Judged& j) { return j.kind == DriverKind::compat && j.usable(); })) {
      const Verdict why = case_for(*compat);
      if (is_reason_to_choose(why)) {
        // Until it has passed its probe.
        compat->verdict = Verdict::outranked;
        eligible.push_back({compat, why});
      } else {
        compat->verdict = why;
      }
    }
    std::ranges::stable_sort(eligible, is_newer, &Eligible::compat);
    return eligible;
  }

  // Nothing if its probe has gone well enough to use it.
  std::optional<Verdict> objection_from_probe(Judged& compat) {
    const ProbeResult& result = probe(compat);
    if (result.never_works() || result.end == ProbeResult::End::unloadable) return Verdict::failed_probe;
    if (fit_of(compat, 0, result.gpus) == CompatFit::gpu_dropped) return Verdict::gpu_dropped;
    // Where no probe can be started, what the program would have had anyway is the best guess.
    const bool is_best_guess = result.end == ProbeResult::End::not_started && is_first_real(compat);
    if (result.works() || is_best_guess) return std::nullopt;
    return Verdict::unproven;
  }

  Judged* pick_compat() {
    const bool needs_proof = may_probe_ && has_alternatives();
    Judged* first_unproven = nullptr;
    for (const auto& [compat, why] : eligible_compats()) {
      const auto objection = needs_proof ? objection_from_probe(*compat) : std::nullopt;
      if (!objection) return choose(compat, why);
      compat->verdict = *objection;
      if (objection != Verdict::unproven) continue;
      if (!first_unproven) first_unproven = compat;
      // The trouble may be the node's, and then the next would only meet it again.
      const bool has_hung = probe(*compat).end == ProbeResult::End::timed_out;
      if (native_ || has_hung) break;
    }
    return native_ ? nullptr : first_unproven;
  }

  const Node& node_;
  const Settings& settings_;
  std::vector<Judged>& all_;
  const Probe& probe_;
  std::optional<DriverVersion> kernel_;
  Judged* native_ = nullptr;
  bool may_probe_ = settings_.probe && !settings_.disable;
};

}  // namespace

bool is_reason_to_choose(Verdict verdict) {
  using enum Verdict;
  constexpr std::array kReasons{forced,           shim_disabled,    already_loaded,       foreign_on_path,
                                platform_driver,  matches_kernel,   works_in_probe,       compat_asked_for,
                                compat_new_major, compat_preferred, compat_without_native};
  return std::ranges::count(kReasons, verdict) > 0;
}

bool can_serve(Verdict verdict) {
  using enum Verdict;
  constexpr std::array kPassedOver{outranked, compat_not_needed, compat_off, unproven, untested};
  return is_reason_to_choose(verdict) || std::ranges::count(kPassedOver, verdict) > 0;
}

std::optional<CudaVersion> Judged::cuda() const {
  if (probe && probe->cuda.major > 0) return probe->cuda;
  const bool is_numbered_otherwise = candidate.is_platforms_own && platform.has_own_numbering();
  return is_numbered_otherwise && !candidate.file.note ? std::nullopt : candidate.file.cuda();
}

const Judged* loader_pick(const Choice& choice) {
  const auto found = std::ranges::find_if(choice.candidates, [](const Judged& judged) {
    const DriverFile& file = judged.candidate.file;
    return on_loader_path(judged) && file.nature != Nature::shim && !loader_skips(file.defect);
  });
  return found == choice.candidates.end() ? nullptr : &*found;
}

Choice choose_driver(const Node& node, const Settings& settings, std::vector<Candidate> candidates,
                     const Probe& probe) {
  Choice choice;
  for (Candidate& candidate : candidates) {
    Judged& judged = choice.candidates.emplace_back();
    judged.candidate = std::move(candidate);
    judged.platform = node.platform;
  }
  const auto index_of = [&](const Judged* judged) {
    return static_cast<std::size_t>(judged - choice.candidates.data());
  };
  for (const Judged* judged : Chooser(node, settings, choice.candidates, probe).rank()) {
    choice.order.push_back(index_of(judged));
  }
  if (!settings.disable) return choice;

  // Switched off, the shim does what the system loader would.
  if (!choice.order.empty()) take_back_choice(choice.candidates[choice.order.front()]);
  choice.order.clear();
  if (const Judged* pick = loader_pick(choice); pick && pick->candidate.file.is_loadable()) {
    choice.order.push_back(index_of(pick));
    choice.candidates[index_of(pick)].verdict = Verdict::shim_disabled;
  }
  return choice;
}

}  // namespace cudashim
