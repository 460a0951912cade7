#include <algorithm>

#include "loader/driver/choice.h"
#include "loader/support/text.h"
#include "tables/driver_api.h"

namespace cudashim {
namespace {

std::string describe(const DriverFile& file) {
  switch (file.nature) {
    case DriverFile::Nature::defective:
      return std::string(describe(file.defect));
    case DriverFile::Nature::shim:
      return "a copy of cudashim";
    case DriverFile::Nature::stub:
      return "the toolkit's stub, which is only for linking";
    case DriverFile::Nature::doubtful:
      return "not shown to be a working driver";
    default:
      return "not a CUDA driver: it lacks cuInit or cuDriverGetVersion";
  }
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
  switch (result.end) {
    case ProbeResult::End::answered:
      return "cuInit gives " + describe_error(result.init_result);
    case ProbeResult::End::unloadable:
      return "it does not load: " + result.loader_message;
    case ProbeResult::End::crashed:
      return "the probe crashed";
    case ProbeResult::End::timed_out:
      return "the probe hung";
    case ProbeResult::End::not_started:
      return "the probe could not be started";
  }
  return {};
}

std::string reason_for(const Judged& judged, const Node& node) {
  const std::string kernel = node.kernel ? "kernel module " + node.kernel->str() : "the kernel module";
  const ProbeResult probe = judged.probe.value_or(ProbeResult{});
  switch (judged.verdict) {
    case Verdict::forced:
      return "named by CUDASHIM_DRIVER";
    case Verdict::shim_disabled:
      return "the system loader's own choice, since CUDASHIM_DISABLE is set";
    case Verdict::already_loaded:
      return "the program has loaded it already";
    case Verdict::foreign_on_path:
      return "not NVIDIA's, and first on the system loader's path";
    case Verdict::platform_driver:
      return std::string(node.platform.name()) + "'s own driver";
    case Verdict::matches_kernel:
      return "matches " + kernel;
    case Verdict::works_in_probe:
      return "the oldest library that initialises here";
    case Verdict::compat_asked_for:
      return "compat that was asked for by path";
    case Verdict::compat_new_major:
      return "compat that brings a newer CUDA major version";
    case Verdict::compat_preferred:
      return "compat, since CUDASHIM_COMPAT=prefer";
    case Verdict::compat_without_native:
      return "compat, since no library matches " + kernel;
    case Verdict::outranked:
      return judged.kind == DriverKind::foreign ? "not NVIDIA's, and not first on the system loader's path"
                                                : "fits, but another ranks higher";
    case Verdict::compat_not_needed:
      return "compat that is not needed";
    case Verdict::compat_off:
      return "compat, and CUDASHIM_COMPAT=off";
    case Verdict::unproven:
      return "unproven: " + describe(probe);
    case Verdict::untested:
      return "no kernel module version to compare it with";
    case Verdict::bad_file:
      return describe(judged.candidate.file);
    case Verdict::older_than_kernel:
      return "older than " + kernel;
    case Verdict::newer_than_kernel:
      return "newer than " + kernel + ", and no compat package";
    case Verdict::kernel_not_supported:
      return "compat that does not support " + kernel;
    case Verdict::failed_probe:
      return describe(probe);
    case Verdict::gpu_dropped:
      return "its branch has dropped the " + oldest_gpu_of(probe);
    case Verdict::wrong_platform:
      return "a Linux driver, which cannot work under " + std::string(node.platform.name());
  }
  return {};
}

}  // namespace cudashim
