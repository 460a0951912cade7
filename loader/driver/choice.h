// Ranks the candidates. docs/driver-choice.md has the rules in prose.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/driver/candidates.h"
#include "loader/driver/probe.h"
#include "loader/node/node.h"
#include "loader/support/settings.h"

namespace cudashim {

enum class DriverKind : std::uint8_t { native, compat, foreign };

enum class Verdict : std::uint8_t {
  // Why it was chosen.
  forced,
  shim_disabled,
  already_loaded,
  foreign_on_path,
  platform_driver,
  matches_kernel,
  works_in_probe,
  compat_asked_for,
  compat_new_major,
  compat_preferred,
  compat_without_native,
  // It could serve, but another does.
  outranked,
  compat_not_needed,
  compat_off,
  unproven,
  untested,
  // It cannot serve.
  bad_file,
  older_than_kernel,
  newer_than_kernel,
  kernel_not_supported,
  failed_probe,
  gpu_dropped,
  wrong_platform,
};

bool is_reason_to_choose(Verdict verdict);
bool can_serve(Verdict verdict);

struct CheckedCandidate {
  Candidate candidate;
  DriverKind kind = DriverKind::foreign;
  Verdict verdict = Verdict::outranked;
  std::optional<ProbeResult> probe;

  // Of the node, for what follows from it below.
  Platform platform;

  bool usable() const { return can_serve(verdict); }
  // Whether there may be another driver behind it.
  bool may_forward() const {
    return candidate.file.nature != DriverFile::Nature::nvidia ||
           (candidate.is_platforms_own && platform.is_hosted());
  }
  std::optional<CudaVersion> cuda() const;
};

struct Choice {
  std::vector<CheckedCandidate> candidates;
  // Indices of what to load: the choice, then what to try if the system loader refuses it. Empty
  // means the null driver.
  std::vector<std::size_t> order;

  const CheckedCandidate* selected() const { return order.empty() ? nullptr : &candidates[order.front()]; }
  std::optional<CudaVersion> cuda() const { return selected() ? selected()->cuda() : std::nullopt; }
};

using Probe = std::function<ProbeResult(const Candidate&)>;

// The newest CUDA major version that the program has use for. It is asked only where the answer matters.
using NeededMajor = std::function<int()>;

// Reads no file, and starts no process except through `probe`.
Choice choose_driver(const Node& node, const Settings& settings, std::vector<Candidate> candidates,
                     const Probe& probe, const NeededMajor& needed_major);

// What a program gets while the shim is off or observing.
Choice choose_as_system_loader(const Node& node, std::vector<Candidate> candidates);

// What the system loader would try to load in the shim's absence, or null.
const CheckedCandidate* loader_pick(const Choice& choice);

}  // namespace cudashim
