#include "shim/hooks/target.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "loader/driver/companions.h"
#include "loader/support/once.h"
#include "loader/support/text.h"
#include "shim/hooks/driver.h"

namespace cudashim::hooks {
namespace {

struct Devices {
  std::vector<CUdevice> handles;
  std::vector<Arch> gpus;
};

Once<Target> the_target;
Once<Devices> the_devices;

bool is_set(const char* variable) {
  const char* value = getenv(variable);
  return value && value[0] == '1';
}

// A lazily loaded library meets a missing JIT compiler only at a launch, too late for a second attempt.
bool has_jit() {
  const Judged* library = driver().library();
  if (!library || library->candidate.file.nature != DriverFile::Nature::nvidia) return true;
  const LoaderPath loader(nullptr);
  constexpr const char* kName = "libnvidia-ptxjitcompiler.so.1";
  const auto own = find_companion(kName, library->candidate, loader);
  if (own ? is_present(*own) : loader.pick(kName).has_value()) return true;
  return find_bytes(MappedFile(library->candidate.path).bytes(), kName) == std::string_view::npos;
}

// The set is fixed once cuInit has succeeded, and only then can it be counted.
const Devices* devices() {
  const Driver& api = driver();
  int count = 0;
  if (const Devices* known = the_devices.peek()) return known;
  if (!api.device_get_count || !api.device_get || !api.device_get_attribute) return nullptr;
  if (api.device_get_count(&count) != CUDA_SUCCESS) return nullptr;
  return &the_devices.get([&] {
    Devices found;
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      CUdevice device = 0;
      int major = 0;
      int minor = 0;
      if (api.device_get(&device, ordinal) != CUDA_SUCCESS) continue;
      api.device_get_attribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
      api.device_get_attribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
      found.handles.push_back(device);
      found.gpus.push_back({major * 10 + minor});
    }
    return found;
  });
}

}  // namespace

const Target& driver_target() {
  return the_target.get([] {
    Target target = Target::of_driver(driver().cuda());
    target.force_ptx = is_set("CUDA_FORCE_PTX_JIT") || is_set("CUDA_FORCE_JIT");
    target.has_jit = is_set("CUDA_DISABLE_PTX_JIT") || is_set("CUDA_DISABLE_JIT") || has_jit();
    return target;
  });
}

const Target* known_driver_target() { return the_target.peek(); }

std::span<const Arch> current_gpu() {
  const Devices* all = devices();
  CUdevice device = 0;
  if (!all || !driver().context_get_device || driver().context_get_device(&device) != CUDA_SUCCESS) return {};
  const auto index = static_cast<std::size_t>(std::ranges::find(all->handles, device) - all->handles.begin());
  return std::span(all->gpus).subspan(index, index < all->gpus.size() ? 1 : 0);
}

std::span<const Arch> visible_gpus() {
  const Devices* all = devices();
  return all ? std::span(all->gpus) : std::span<const Arch>();
}

bool loads_lazily() {
  CUmoduleLoadingMode mode = CU_MODULE_EAGER_LOADING;
  return driver().get_loading_mode && driver().get_loading_mode(&mode) == CUDA_SUCCESS &&
         mode == CU_MODULE_LAZY_LOADING;
}

}  // namespace cudashim::hooks
