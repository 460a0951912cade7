// Takes a trial to its child process, and the result back.
#include "tools/cudashim/selftest/trial.h"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "loader/support/text.h"

namespace cudashim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arch, number, scope)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CudaVersion, major, minor)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gpu, name, arch)

namespace cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, route, ptx, bare_ptx, device, packing)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelRun, call, error, log, words, target)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialResult, breakdown, driver, cuda, gpus, shimmed, bare)

TrialResult run_trial(const Trial& trial, const EnvironmentChanges& changes,
                      std::chrono::seconds time_limit) {
  const ChildResult child = run_child({real_path("/proc/self/exe"), kTrialCommand}, changes, time_limit,
                                      nlohmann::json(trial).dump());
  if (nlohmann::json::accept(child.reply)) return nlohmann::json::parse(child.reply);
  using enum ChildResult::End;
  TrialResult result;
  result.breakdown = look_up<std::string>(
      child.end, {{finished, "its process crashed"},
                  {not_started, "its process could not be started"},
                  {timed_out, fmt::format("it did not end within {} s", time_limit.count())}});
  return result;
}

int serve_trial() {
  constexpr std::size_t kLongestRequest = std::size_t{1} << 20;
  const Fd channel(kChannelFd);
  const Trial trial = nlohmann::json::parse(read_all(channel, kLongestRequest).value_or(""));
  TrialResult result;
  try {
    result = carry_out(trial);
  } catch (const std::runtime_error& error) {
    result.breakdown = error.what();
  }
  const std::string reply =
      nlohmann::json(result).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  // The driver's own tidying up would take a good part of the time.
  _exit(write_all(channel.get(), reply) ? 0 : 1);
}

}  // namespace cli
}  // namespace cudashim
