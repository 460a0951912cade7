// Fills in a Node from /sys, /proc and /dev, and from the files that mark a container, a Jetson or WSL.
#include "loader/node/node.h"

#include <linux/magic.h>
#include <sys/vfs.h>

#include "loader/support/files.h"
#include "loader/support/host.h"
#include "loader/support/text.h"
#include "tables/directories.h"

namespace cudashim {
namespace {

std::string text_of(const Path& path) { return std::string(trim(read_file(path).value_or(""))); }

std::optional<DriverVersion> kernel_version() {
  if (auto version = DriverVersion::parse(text_of("/sys/module/nvidia/version"))) return version;
  return parse_kernel_banner(text_of("/proc/driver/nvidia/version"));
}

std::vector<std::string> device_nodes() {
  std::vector<std::string> names = list_directory("/dev", "nvidia");
  // Not nvidiactl: a driver run as root creates that even where there is no GPU.
  std::erase_if(names, [](const std::string& name) { return name.back() < '0' || name.back() > '9'; });
  std::erase_if(names, [](const std::string& name) { return contains(name, "-"); });
  return names;
}

std::vector<std::string> gpus_on_pci() {
  const Path devices = "/sys/bus/pci/devices";
  std::vector<std::string> buses = list_directory(devices);
  std::erase_if(buses, [&](const std::string& bus) {
    return text_of(devices / bus / "vendor") != "0x10de" ||
           !text_of(devices / bus / "class").starts_with("0x03");
  });
  return buses;
}

bool in_container() {
  struct statfs root{};
  return is_present("/.dockerenv") || is_present("/run/.containerenv") || is_present("/.singularity.d") ||
         (statfs("/", &root) == 0 && root.f_type == OVERLAYFS_SUPER_MAGIC);
}

}  // namespace

bool Node::expects_gpu() const {
  // /dev/dxg is there for any vendor; WSL's libcuda only for NVIDIA.
  if (platform == Platform::kWsl) return is_present(Path(kWslDirectory) / "libcuda.so.1");
  // A container sees the host's module and PCI bus whether or not it was given a GPU.
  return !device_nodes.empty() ||
         (!container && (platform == Platform::kJetson || kernel || !gpu_buses.empty()));
}

std::optional<DriverVersion> parse_kernel_banner(std::string_view banner) {
  // The second line holds GCC's version.
  for (const std::string_view word : split(banner.substr(0, banner.find('\n')), " \t\r")) {
    if (auto version = DriverVersion::parse(word)) return version;
  }
  return std::nullopt;
}

Node inspect_node() {
  Node node;
  node.kernel = kernel_version();
  node.device_nodes = device_nodes();
  // The names only: reading the files below them wakes a sleeping GPU.
  node.gpu_buses = node.kernel ? list_directory("/proc/driver/nvidia/gpus") : gpus_on_pci();
  node.has_uvm = is_present("/dev/nvidia-uvm");
  if (is_present("/etc/nv_tegra_release") || is_present("/dev/nvmap")) {
    node.platform = Platform::kJetson;
  } else if (!node.kernel && is_present("/dev/dxg")) {
    node.platform = Platform::kWsl;
  }
  node.container = in_container();
  return node;
}

std::string fingerprint(const Node& node) {
  return join({host_name(), text_of("/proc/sys/kernel/random/boot_id"), node.kernel ? node.kernel->str() : "",
               join(node.device_nodes, ","), join(node.gpu_buses, ",")},
              "\n");
}

}  // namespace cudashim
