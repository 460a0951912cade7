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

bool on_loader_path(const CheckedCandidate& checked) {
  return checked.candidate.loader_rank != Candidate::kOffLoaderPath;
}

bool is_real(const CheckedCandidate& checked) { return checked.candidate.file.is_real(); }

bool is_newer(const CheckedCandidate* a, const CheckedCandidate* b) {
  return std::pair(a->cuda(), a->candidate.file.version) > std::pair(b->cuda(), b->candidate.file.version);
}

CompatFit fit_of(const CheckedCandidate& compat, int kernel_branch, const std::vector<Gpu>& gpus = {}) {
  std::vector<Arch> archs = mapped(gpus, &Gpu::arch);
  return compat_fit(compat.candidate.file.as_compat(), kernel_branch, archs);
}

void take_back_choice(CheckedCandidate& checked) {
  if (is_reason_to_choose(checked.verdict)) checked.verdict = Verdict::outranked;
}

class Chooser {
 public:
  Chooser(const Node& node, const Settings& settings, std::vector<CheckedCandidate>& all, const Probe& probe,
          const NeededMajor& needed_major)
      : node_(node),
        settings_(settings),
        all_(all),
        probe_(probe),
        needed_major_(needed_major),
        kernel_(node.kernel) {}

  std::vector<CheckedCandidate*> rank() {
    CheckedCandidate* forced =
        first([](const CheckedCandidate& j) { return j.candidate.forced && j.candidate.file.is_loadable(); });
    if (!forced) return rank_unforced();
    // The others matter only if this one fails to load, so none of them is probed.
    may_probe_ = false;
    std::vector<CheckedCandidate*> order = rank_unforced();
    std::erase(order, forced);
    if (!order.empty()) take_back_choice(*order.front());
    order.insert(order.begin(), choose(forced, Verdict::forced));
    return order;
  }

 private:
  template <class Predicate>
  CheckedCandidate* first(Predicate predicate) {
    const auto found = std::ranges::find_if(all_, predicate);
    return found == all_.end() ? nullptr : &*found;
  }

  template <class Predicate>
  std::vector<CheckedCandidate*> every(Predicate predicate) {
    std::vector<CheckedCandidate*> found;
    for (CheckedCandidate& checked : all_) {
      if (predicate(checked)) found.push_back(&checked);
    }
    return found;
  }

  static CheckedCandidate* choose(CheckedCandidate* checked, Verdict why) {
    checked->verdict = why;
    return checked;
  }

  const ProbeResult& probe(CheckedCandidate& checked) {
    if (!checked.probe) checked.probe = probe_(checked.candidate);
    return *checked.probe;
  }

  std::vector<CheckedCandidate*> rank_unforced() {
    for (CheckedCandidate& checked : all_) classify(checked);
    CheckedCandidate* winner = pick_winner();

    // When nothing fits, a real library still gets its chance: its cuInit may load the kernel module,
    // and otherwise gives the truthful error.
    std::vector<CheckedCandidate*> order = every([&](const CheckedCandidate& j) {
      const bool barred = settings_.compat == CompatPolicy::off && j.kind == DriverKind::compat &&
                          j.candidate.in_compat_directory;
      return is_real(j) && (&j == winner || !barred);
    });
    // The winner, the native driver, the other usable ones, and then the rest.
    std::ranges::stable_sort(order, {}, [&](const CheckedCandidate* j) {
      return std::tuple(j != winner, j != native_, !j->usable());
    });
    return order;
  }

  void classify(CheckedCandidate& checked) {
    Candidate& candidate = checked.candidate;
    if (candidate.file.nature == Nature::doubtful) resolve_doubt(checked);
    if (!candidate.file.is_real()) {
      checked.verdict = Verdict::bad_file;
    } else if (candidate.is_platforms_own) {
      checked.kind = DriverKind::native;
    } else if (node_.platform.has_own_numbering() && candidate.in_compat_directory) {
      checked.kind = DriverKind::compat;
    } else if (candidate.file.nature == Nature::nvidia) {
      checked.kind = candidate.in_compat_directory ? DriverKind::compat : DriverKind::native;
      checked.verdict = Verdict::untested;
      if (node_.platform.has_own_numbering()) {
        checked.kind = DriverKind::compat;
      } else if (kernel_) {
        compare_with_kernel(checked, *kernel_);
      }
    }
  }

  // Only what stands ahead of every real library can matter.
  void resolve_doubt(CheckedCandidate& checked) {
    const CheckedCandidate* real = first(is_real);
    if (real && real < &checked) return;
    Nature& nature = checked.candidate.file.nature;
    const ProbeResult::End end = may_probe_ ? probe(checked).end : ProbeResult::End::not_started;
    if (end == ProbeResult::End::answered) {
      nature = answers_like_a_stub(probe(checked)) ? Nature::stub : Nature::foreign;
    } else if (end == ProbeResult::End::not_started) {
      nature = is_in_stubs_directory(checked) ? Nature::stub : Nature::foreign;
    }
  }

  // The oldest stubs answer -1 and not 34, but no stub knows a version.
  static bool answers_like_a_stub(const ProbeResult& result) {
    return result.init_result == cu::kStubLibrary || result.cuda.major == 0;
  }

  static bool is_in_stubs_directory(const CheckedCandidate& checked) {
    return checked.candidate.path.parent_path().filename() == "stubs";
  }

  void compare_with_kernel(CheckedCandidate& checked, const DriverVersion& kernel) const {
    const DriverFile& file = checked.candidate.file;
    checked.verdict = Verdict::outranked;
    // An update within a branch is no compat driver, unless its note or its directory says so.
    const bool is_plain_update = file.version && file.version->branch() == kernel.branch() &&
                                 file.as_compat().kernel_branches.empty() &&
                                 !checked.candidate.in_compat_directory;
    if (file.version == kernel) {
      checked.kind = DriverKind::native;
    } else if (file.version && file.version < kernel) {
      checked.verdict = Verdict::older_than_kernel;
    } else if (is_plain_update) {
      checked.verdict = Verdict::newer_than_kernel;
    } else {
      checked.kind = DriverKind::compat;
      const CompatFit fit = fit_of(checked, kernel.branch());
      // Our table is less reliable than a driver's own note. So if the program gets this driver without the
      // shim, a probe may overrule the table.
      const bool gets_a_probe = may_probe_ && on_loader_path(checked);
      if (fit == CompatFit::kernel_excluded || (fit == CompatFit::kernel_too_old && !gets_a_probe))
        checked.verdict = Verdict::kernel_not_supported;
    }
  }

  CheckedCandidate* pick_winner() {
    CheckedCandidate* const first_real = first(is_real);
    if (!first_real) return nullptr;
    CheckedCandidate* const platform =
        first([](const CheckedCandidate& j) { return is_real(j) && j.candidate.is_platforms_own; });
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
      native_ =
          first([&](const CheckedCandidate& j) { return is_real(j) && j.candidate.file.version == kernel_; });
    } else {
      native_ = find_native_by_probe();
      why_native = Verdict::works_in_probe;
      if (!native_) return nullptr;
    }
    if (CheckedCandidate* compat = pick_compat()) return compat;
    return native_ ? choose(native_, why_native) : nullptr;
  }

  void reject_linux_drivers() {
    for (CheckedCandidate& checked : all_) {
      if (checked.candidate.file.nature == Nature::nvidia && !checked.candidate.is_platforms_own) {
        checked.verdict = Verdict::wrong_platform;
      }
    }
  }

  bool is_first_real(const CheckedCandidate& checked) {
    return on_loader_path(checked) && &checked == first(is_real);
  }

  bool has_alternatives() { return every(is_real).size() > 1; }

  // Nothing older than the kernel module works, so the oldest library that does stands in for its version.
  CheckedCandidate* find_native_by_probe() {
    if (!may_probe_ || !has_alternatives()) return nullptr;
    std::vector<CheckedCandidate*> drivers =
        every([](const CheckedCandidate& j) { return j.candidate.file.version.has_value(); });
    std::ranges::stable_sort(drivers, {},
                             [](const CheckedCandidate* j) { return j->candidate.file.version; });
    for (CheckedCandidate* driver : drivers) {
      const ProbeResult& result = probe(*driver);
      if (result.works()) {
        const std::optional<DriverVersion>& version = driver->candidate.file.version;
        for (CheckedCandidate* other : drivers) {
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
  Verdict case_for(CheckedCandidate& compat) {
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
    // Nobody has asked for it, so it is only for a program that the native driver is too old for.
    if (old_cuda && new_cuda && new_cuda->major > old_cuda->major && needed_major_() > old_cuda->major)
      return Verdict::compat_new_major;
    return settings_.compat == CompatPolicy::prefer ? Verdict::compat_preferred : Verdict::compat_not_needed;
  }

  struct Eligible {
    CheckedCandidate* compat;
    Verdict why;
  };

  // The newest first. Each of the others gets the reason why it is not wanted.
  std::vector<Eligible> eligible_compats() {
    std::vector<Eligible> eligible;
    for (CheckedCandidate* compat :
         every([](const CheckedCandidate& j) { return j.kind == DriverKind::compat && j.usable(); })) {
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
  std::optional<Verdict> objection_from_probe(CheckedCandidate& compat) {
    const ProbeResult& result = probe(compat);
    if (result.never_works() || result.end == ProbeResult::End::unloadable) return Verdict::failed_probe;
    if (fit_of(compat, 0, result.gpus) == CompatFit::gpu_dropped) return Verdict::gpu_dropped;
    // Where no probe can be started, what the program would have had anyway is the best guess.
    const bool is_best_guess = result.end == ProbeResult::End::not_started && is_first_real(compat);
    if (result.works() || is_best_guess) return std::nullopt;
    return Verdict::unproven;
  }

  CheckedCandidate* pick_compat() {
    const bool needs_proof = may_probe_ && has_alternatives();
    CheckedCandidate* first_unproven = nullptr;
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
  std::vector<CheckedCandidate>& all_;
  const Probe& probe_;
  const NeededMajor& needed_major_;
  std::optional<DriverVersion> kernel_;
  CheckedCandidate* native_ = nullptr;
  bool may_probe_ = settings_.probe;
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

std::optional<CudaVersion> CheckedCandidate::cuda() const {
  if (probe && probe->cuda.major > 0) return probe->cuda;
  const bool is_numbered_otherwise = candidate.is_platforms_own && platform.has_own_numbering();
  return is_numbered_otherwise && !candidate.file.note ? std::nullopt : candidate.file.cuda();
}

const CheckedCandidate* loader_pick(const Choice& choice) {
  const auto found = std::ranges::find_if(choice.candidates, [](const CheckedCandidate& checked) {
    const DriverFile& file = checked.candidate.file;
    return on_loader_path(checked) && file.nature != Nature::shim && !loader_skips(file.defect);
  });
  return found == choice.candidates.end() ? nullptr : &*found;
}

Choice choose_driver(const Node& node, const Settings& settings, std::vector<Candidate> candidates,
                     const Probe& probe, const NeededMajor& needed_major) {
  Choice choice;
  for (Candidate& candidate : candidates) {
    CheckedCandidate& checked = choice.candidates.emplace_back();
    checked.candidate = std::move(candidate);
    checked.platform = node.platform;
  }
  for (const CheckedCandidate* checked :
       Chooser(node, settings, choice.candidates, probe, needed_major).rank())
    choice.order.push_back(static_cast<std::size_t>(checked - choice.candidates.data()));
  return choice;
}

Choice choose_as_system_loader(const Node& node, std::vector<Candidate> candidates) {
  // The ranking still says what each file is.
  Settings from_files_alone;
  from_files_alone.probe = false;
  Choice choice = choose_driver(node, from_files_alone, std::move(candidates), {}, [] { return 0; });
  if (!choice.order.empty()) take_back_choice(choice.candidates[choice.order.front()]);
  choice.order.clear();
  if (const CheckedCandidate* pick = loader_pick(choice); pick && pick->candidate.file.is_loadable()) {
    choice.order.push_back(static_cast<std::size_t>(pick - choice.candidates.data()));
    choice.candidates[choice.order.front()].verdict = Verdict::shim_disabled;
  }
  return choice;
}

}  // namespace cudashim
