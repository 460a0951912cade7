// What the loaded driver can take, and for which GPUs.
#include <algorithm>
#include <array>
#include <vector>

#include "loader/advice/diagnosis.h"
#include "loader/driver/companions.h"
#include "loader/support/once.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/process.h"

namespace cudashim::hooks {
namespace {

struct Devices {
  std::vector<CUdevice> handles;
  std::vector<Arch> gpus;
  // One of each kind.
  std::vector<Arch> kinds;
};

Once<Target> the_target;
Once<Target> the_node_target;
Once<Devices> the_devices;
Once<DriverSituation> the_situation;
Once<std::vector<Gpu>> the_named_gpus;
std::atomic<bool> has_cuda_started;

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
      if (std::ranges::count(found.kinds, found.gpus.back()) == 0) found.kinds.push_back(found.gpus.back());
    }
    return found;
  });
}

}  // namespace

const Target& driver_target() {
  return the_target.get([] {
    // A lazily loaded library meets a missing JIT compiler only at a launch, too late for a second attempt.
    const bool has_jit = !driver().library() || has_jit_compiler(driver().library()->candidate);
    return Target::of_driver(driver().cuda(), JitSwitches::from_environment(), has_jit);
  });
}

const Target& node_target() {
  const Devices* all = devices();
  if (!all) return driver_target();
  return the_node_target.get([&] {
    Target target = driver_target();
    target.gpus = all->kinds;
    return target;
  });
}

const Target* known_node_target() { return the_node_target.peek(); }

std::span<const Arch> current_gpu() {
  const Devices* all = devices();
  CUdevice device = 0;
  if (!all || !driver().context_get_device || driver().context_get_device(&device) != CUDA_SUCCESS) return {};
  const auto index = static_cast<std::size_t>(std::ranges::find(all->handles, device) - all->handles.begin());
  return std::span(all->gpus).subspan(index, index < all->gpus.size() ? 1 : 0);
}

std::span<const Arch> visible_gpus() {
  const Devices* all = devices();
  return all ? std::span(all->kinds) : std::span<const Arch>();
}

void note_cuda_has_started() { has_cuda_started.store(true); }

std::vector<Gpu> gpus_named_by_driver() {
  const Devices* all = has_cuda_started.load() ? devices() : nullptr;
  if (!all) return {};
  return the_named_gpus.get([&] {
    std::vector<Gpu> gpus;
    for (const CUdevice device : all->handles) {
      std::array<char, 256> name{};
      if (driver().device_get_name) driver().device_get_name(name.data(), name.size() - 1, device);
      gpus.push_back({name.data(), all->gpus[gpus.size()]});
    }
    return gpus;
  });
}

DriverSituation driver_situation() {
  return the_situation.get(
      [] { return situation_of(driver().decision, {}, context().installation.command()); });
}

bool loads_lazily() {
  CUmoduleLoadingMode mode = CU_MODULE_EAGER_LOADING;
  return driver().get_loading_mode && driver().get_loading_mode(&mode) == CUDA_SUCCESS &&
         mode == CU_MODULE_LAZY_LOADING;
}

}  // namespace cudashim::hooks
