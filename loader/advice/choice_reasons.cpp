// Why each driver library was chosen or skipped, and how its probe (a test in a child process) ended.
#include <algorithm>

#include "loader/advice/diagnosis.h"
#include "loader/support/text.h"
#include "tables/driver_api.h"

namespace cudashim {
namespace {

std::string describe(const DriverFile& file) {
  using enum DriverFile::Nature;
  if (file.nature == defective) return std::string(describe(file.defect));
  if (file.nature == shim) return "a copy of cudashim";
  if (file.nature == stub)
    return "the CUDA toolkit's stub, which is only for linking and cannot run anything";
  if (file.nature == doubtful) return "it does not look like a real driver";
  return "not a CUDA driver: it lacks cuInit or cuDriverGetVersion";
}

std::string oldest_gpu_of(const ProbeResult& result) {
  const auto oldest = std::ranges::min_element(result.gpus, {}, &Gpu::arch);
  return oldest == result.gpus.end() ? "GPU" : oldest->name + " (" + oldest->arch.str() + ')';
}

}  // namespace

std::string_view name_of(DriverKind kind) {
  if (kind == DriverKind::foreign) return "foreign";
  return kind == DriverKind::native ? "native" : "compat";
}

std::string describe_error(int code) {
  const char* name = error_name(code);
  return fmt::format("{}{}", code, name ? " (" + std::string(name) + ')' : "");
}

std::string describe(const ProbeResult& result) {
  using enum ProbeResult::End;
  return look_up<std::string>(result.end,
                              {{answered, "a test of it returned " + describe_error(result.init_result)},
                               {unloadable, "it does not load: " + result.loader_message},
                               {crashed, "it crashed in a test"},
                               {timed_out, "it hung in a test"},
                               {not_started, "no process could be started to test it"}});
}

std::string reason_for(const CheckedCandidate& checked, const Node& node) {
  const std::string kernel = node.kernel ? "kernel module " + node.kernel->str() : "the kernel module";
  const ProbeResult probe = checked.probe.value_or(ProbeResult{});
  using enum Verdict;
  return look_up<std::string>(
      checked.verdict,
      {
          {forced, "named by CUDASHIM_DRIVER"},
          {shim_disabled, "the system's default, because CUDASHIM_OBSERVE or CUDASHIM_DISABLE is set"},
          {already_loaded, "the program has loaded it already"},
          {foreign_on_path, "another vendor's driver, which is first on the library path"},
          {platform_driver, std::string(node.platform.name()) + "'s own driver"},
          {matches_kernel, "matches " + kernel},
          {works_in_probe, "the oldest driver library that worked in a test"},
          {compat_asked_for, "a compat driver that is on a search path or was named"},
          {compat_new_major, "a compat driver, used by programs that need its newer CUDA major version"},
          {compat_preferred, "a compat driver, used because CUDASHIM_COMPAT=prefer"},
          {compat_without_native, "a compat driver, used because no library matches " + kernel},
          {outranked, checked.kind == DriverKind::foreign
                          ? "another vendor's driver, which is not first on the library path"
                          : "it would work too, but another driver is preferred"},
          {compat_not_needed, "a compat driver that is not needed here"},
          {compat_off, "a compat driver, which CUDASHIM_COMPAT=off forbids"},
          {unproven, "not known to work: " + describe(probe)},
          {untested, "not known to work: the kernel module's version is unknown"},
          {bad_file, describe(checked.candidate.file)},
          {older_than_kernel, "older than " + kernel + ", so it cannot work"},
          {newer_than_kernel, "newer than " + kernel + ", which works only for a compat driver"},
          {kernel_not_supported, "a compat driver that does not support " + kernel},
          {failed_probe, describe(probe)},
          {gpu_dropped, "this driver version no longer supports the " + oldest_gpu_of(probe)},
          {wrong_platform, "a Linux driver, which cannot work under " + std::string(node.platform.name())},
      });
}

}  // namespace cudashim
