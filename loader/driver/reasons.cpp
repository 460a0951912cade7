// The words for what choice.h decides: why each candidate was chosen or passed over, and how its probe ended.
#include <algorithm>

#include "loader/driver/choice.h"
#include "loader/support/text.h"
#include "tables/driver_api.h"

namespace cudashim {
namespace {

std::string describe(const DriverFile& file) {
  using enum DriverFile::Nature;
  if (file.nature == defective) return std::string(describe(file.defect));
  if (file.nature == shim) return "a copy of cudashim";
  if (file.nature == stub) return "the toolkit's stub, which is only for linking";
  if (file.nature == doubtful) return "not shown to be a working driver";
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
  return look_up<std::string>(result.end, {{answered, "cuInit gives " + describe_error(result.init_result)},
                                           {unloadable, "it does not load: " + result.loader_message},
                                           {crashed, "the probe crashed"},
                                           {timed_out, "the probe hung"},
                                           {not_started, "the probe could not be started"}});
}

std::string reason_for(const CheckedCandidate& checked, const Node& node) {
  const std::string kernel = node.kernel ? "kernel module " + node.kernel->str() : "the kernel module";
  const ProbeResult probe = checked.probe.value_or(ProbeResult{});
  using enum Verdict;
  return look_up<std::string>(
      checked.verdict,
      {
          {forced, "named by CUDASHIM_DRIVER"},
          {shim_disabled,
           "the system loader's own choice, since CUDASHIM_OBSERVE or CUDASHIM_DISABLE is set"},
          {already_loaded, "the program has loaded it already"},
          {foreign_on_path, "not NVIDIA's, and first on the system loader's path"},
          {platform_driver, std::string(node.platform.name()) + "'s own driver"},
          {matches_kernel, "matches " + kernel},
          {works_in_probe, "the oldest library that initialises here"},
          {compat_asked_for, "compat that was asked for by path"},
          {compat_new_major, "compat that brings a newer CUDA major version"},
          {compat_preferred, "compat, since CUDASHIM_COMPAT=prefer"},
          {compat_without_native, "compat, since no library matches " + kernel},
          {outranked, checked.kind == DriverKind::foreign
                          ? "not NVIDIA's, and not first on the system loader's path"
                          : "fits, but another ranks higher"},
          {compat_not_needed, "compat that is not needed"},
          {compat_off, "compat, and CUDASHIM_COMPAT=off"},
          {unproven, "unproven: " + describe(probe)},
          {untested, "no kernel module version to compare it with"},
          {bad_file, describe(checked.candidate.file)},
          {older_than_kernel, "older than " + kernel},
          {newer_than_kernel, "newer than " + kernel + ", and no compat package"},
          {kernel_not_supported, "compat that does not support " + kernel},
          {failed_probe, describe(probe)},
          {gpu_dropped, "its branch has dropped the " + oldest_gpu_of(probe)},
          {wrong_platform, "a Linux driver, which cannot work under " + std::string(node.platform.name())},
      });
}

}  // namespace cudashim
