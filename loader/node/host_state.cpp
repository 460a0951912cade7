// Reads /proc, /sys and the environment, and opens the GPUs' device files to see whether this process may.
#include "loader/node/host_state.h"

#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <cerrno>
#include <cstdlib>

#include "loader/node/gpu_names.h"
#include "loader/support/host.h"
#include "loader/support/text.h"

namespace cudashim {
namespace {

// Other errors are the kernel module's own, and mean that the device was reached.
std::optional<HostState::ClosedDevice> try_to_open(const std::string& path) {
  const Fd device(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  const int error = errno;
  if (device || (error != EPERM && error != EACCES)) return std::nullopt;
  return HostState::ClosedDevice{path, error};
}

std::optional<HostState::ClosedDevice> find_closed_device(const Node& node) {
  std::optional<HostState::ClosedDevice> first;
  for (const std::string& name : node.device_nodes) {
    const auto closed = try_to_open("/dev/" + name);
    if (!closed) return try_to_open("/dev/nvidiactl");
    if (!first) first = closed;
  }
  return first;
}

// As sysfs has it, such as "0x2b85".
std::string pci_id_at(const std::string& bus) {
  return read_file(Path("/sys/bus/pci/devices") / bus / "device").value_or("");
}

std::optional<HostState::MajorNumbers> find_stale_uvm() {
  struct stat device{};
  if (stat("/dev/nvidia-uvm", &device) != 0 || !S_ISCHR(device.st_mode)) return std::nullopt;
  const std::string listing = read_file("/proc/devices").value_or("");
  for (const std::string_view line : split(listing, "\n")) {
    const auto number = static_cast<unsigned>(strtoul(std::string(line).c_str(), nullptr, 10));
    if (line.ends_with(" nvidia-uvm") && number != major(device.st_rdev))
      return HostState::MajorNumbers{major(device.st_rdev), number};
  }
  return std::nullopt;
}

std::optional<HostState::OldGpu> find_old_gpu(const Node& node) {
  std::optional<HostState::OldGpu> newest;
  for (const std::string& bus : node.gpu_buses) {
    const std::string id = pci_id_at(bus);
    if (!id.starts_with("0x")) return std::nullopt;
    const auto last = last_branch_for_pci_id(static_cast<unsigned>(strtoul(id.c_str(), nullptr, 16)));
    if (!last) return std::nullopt;
    if (!newest || *last > newest->last_branch) newest = {"10de:" + std::string(trim(id.substr(2))), *last};
  }
  return newest;
}

}  // namespace

HostState inspect_host(const Node& node) {
  HostState host;
  const std::string banner = read_file("/proc/driver/nvidia/version").value_or("");
  host.has_open_kernel_module = contains(banner, "Open Kernel Module");
  const auto is_blackwell = [](const std::string& bus) {
    return strtoul(pci_id_at(bus).c_str(), nullptr, 16) >= kFirstBlackwellPciId;
  };
  host.needs_open_kernel_module = !banner.empty() && !host.has_open_kernel_module &&
                                  !node.gpu_buses.empty() &&
                                  std::ranges::all_of(node.gpu_buses, is_blackwell);
  host.stale_uvm = find_stale_uvm();
  host.closed_device = find_closed_device(node);
  if (!node.kernel) host.old_gpu = find_old_gpu(node);
  if (const char* visible = getenv("CUDA_VISIBLE_DEVICES")) {
    host.visible_devices = visible;
    host.hides_all_gpus = visible[0] == '\0' || visible[0] == '-';
  }
  host.is_in_job = job_id().has_value();
  return host;
}

std::vector<Gpu> gpus_by_name(const Node& node) {
  constexpr std::string_view kLead = "Model:";
  std::vector<Gpu> gpus;
  for (const std::string& bus : node.gpu_buses) {
    const std::string text = read_file(Path("/proc/driver/nvidia/gpus") / bus / "information").value_or("");
    for (const std::string_view line : split(text, "\n")) {
      if (!line.starts_with(kLead)) continue;
      const std::string name(trim(line.substr(kLead.size())));
      gpus.push_back({name, find_gpu_model(name).value_or(GpuModel{}).arch});
    }
  }
  return gpus;
}

}  // namespace cudashim
