// The messages of run_time.h that are put together from several facts.
#include "loader/advice/run_time.h"

#include <map>

#include "tables/driver_api.h"

namespace cudashim::words {

std::string no_gpu(const Diagnosis& diagnosis, bool requires_gpu, Mode mode) {
  const char* stop = mode == Mode::observe ? "CUDASHIM_REQUIRE_GPU would stop the program: "
                                           : "stopping the program, because CUDASHIM_REQUIRE_GPU is set: ";
  return fmt::format("{}{}. {}{}`cudashim doctor` has the details.", requires_gpu ? stop : "",
                     diagnosis.cause, diagnosis.remedy, diagnosis.remedy.empty() ? "" : " ");
}

std::string missing_function(const char* symbol, CudaVersion driver, const DriverSituation& situation) {
  const DriverFunction* function = find_driver_function(symbol);
  const Release* release = function ? release_of(CudaVersion::from_api(function->since)) : nullptr;
  const std::string cause = fmt::format(
      "the program has called a function that is too new: {} is not in this driver, which supports CUDA {}.",
      symbol, driver.str());
  return release && release->cuda > driver ? cause + ' ' + needs_newer_driver(release, situation) : cause;
}

std::string functions_lacking_in(CudaVersion driver) {
  std::map<int, std::vector<std::string>> by_branch;
  for (const DriverFunction& function : driver_functions()) {
    if (function.since <= driver.api() || function.per_thread || !contains(function.symbol, "_v")) continue;
    if (const Release* first = supported_release_with(CudaVersion::from_api(function.since)))
      by_branch[first->branch].emplace_back(function.symbol);
  }
  std::vector<std::string> groups;
  groups.reserve(by_branch.size());
  for (const auto& [branch, symbols] : by_branch)
    groups.push_back(fmt::format("driver {} has {}", branch, join(symbols, ", ")));
  if (groups.empty()) return "";
  return fmt::format(
      "this driver, of CUDA {}, lacks some newer functions. That matters only if the program reports one of "
      "them as an undefined symbol in libcudashim.so, and then it needs a newer driver: {}",
      driver.str(), join(groups, "; "));
}

std::string withheld_from_container(const std::string& library) {
  const bool is_for_video = library.starts_with("libnvidia-encode.") || library.starts_with("libnvcuvid.") ||
                            library.starts_with("libnvidia-opticalflow.");
  if (!is_for_video && !library.starts_with("libnvoptix.")) return "";
  const char* needed = is_for_video ? "video" : "graphics";
  const auto set = environment("NVIDIA_DRIVER_CAPABILITIES");
  const std::string given = set.value_or("compute,utility");
  if ((!set && !environment("NVIDIA_VISIBLE_DEVICES")) || contains(given, needed) || contains(given, "all") ||
      !inspect_node().expects_gpu())
    return "";
  return fmt::format(
      "{0} was not found, because this container was started without the driver's capability '{1}'. "
      "Start it with NVIDIA_DRIVER_CAPABILITIES={2},{1}.",
      library, needed, given);
}

std::string interop_failed(const char* symbol, int error) {
  return fmt::format(
      "{} failed with error {}. The program is using a compat driver, which has no graphics interop with "
      "OpenGL or "
      "Vulkan. Set CUDASHIM_COMPAT=off to use the node's own driver.",
      symbol, describe_error(error));
}

std::string repair_refused(int error, const std::string& log, const PtxFindings& findings) {
  const std::string refusal = "the driver refused the repaired code with " + describe_error(error);
  if (!log.empty()) return refusal + ": " + log.substr(0, log.find('\n'));
  return findings.unknown.empty() ? refusal : refusal + ", perhaps because of " + describe(findings.unknown);
}

}  // namespace cudashim::words
