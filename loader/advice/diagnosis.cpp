// Sorts a failed cuInit into three cases: there is no GPU (no_gpu), no driver library fits (driver_fault), or
// one fits and the node or the job is at fault (node_fault). In each, the first match wins.
#include "loader/advice/diagnosis.h"

#include <algorithm>
#include <cstring>

#include "loader/node/gpu_names.h"
#include "loader/support/text.h"
#include "tables/init_results.h"

namespace cudashim {
namespace {

using Status = Diagnosis::Status;

Diagnosis broken(std::string cause, std::string remedy, std::string command = {}) {
  return {Status::broken, std::move(cause), std::move(remedy), std::move(command)};
}

Diagnosis no_gpu(const Decision& decision) {
  // NVIDIA's container runtime mounts the driver over an empty file, and `docker commit` keeps that file.
  const bool has_mount_point = std::ranges::any_of(
      decision.choice.candidates,
      [](const CheckedCandidate& checked) { return checked.candidate.file.defect == Defect::empty; });
  const Node& node = decision.node;
  if (has_mount_point || (node.container && (node.kernel || !node.gpu_buses.empty()))) {
    return {Status::no_gpu, "this container was given no GPU",
            "To give it one, start it with `docker run --gpus all` or `apptainer exec --nv`. In Kubernetes, "
            "request nvidia.com/gpu.",
            ""};
  }
  return {Status::no_gpu, "this node has no NVIDIA GPU", "", ""};
}

const DriverVersion* nearest_version(const Choice& choice, const DriverVersion& kernel) {
  const DriverVersion* nearest = nullptr;
  const auto distance = [&](const DriverVersion& version) {
    return std::abs(version.branch() - kernel.branch());
  };
  for (const CheckedCandidate& checked : choice.candidates) {
    const auto& version = checked.candidate.file.version;
    if (version && (!nearest || distance(*version) < distance(*nearest))) nearest = &*version;
  }
  return nearest;
}

Diagnosis unknown_fault(const std::string& error) {
  return broken(error, "Look for lines with NVRM in the kernel's log, which may say why.",
                "sudo dmesg | grep NVRM");
}

Diagnosis missing_library(const Node& node, const std::string& cause) {
  if (node.container)
    return broken(cause, "Start the container with `docker run --gpus all` or `apptainer exec --nv`.");
  return broken(cause, fmt::format("Install NVIDIA's driver libraries{}. If they are installed already, set "
                                   "CUDASHIM_SEARCH_PATH to their directory.",
                                   node.kernel ? " of version " + node.kernel->str() : ""));
}

Diagnosis misfit(const Decision& decision, const CheckedCandidate& selected, const DriverVersion& kernel) {
  const DriverVersion* nearest = nearest_version(decision.choice, kernel);
  const std::string cause = "no driver library matches kernel module " + kernel.str() +
                            (nearest ? "; the nearest is " + nearest->str() : "");
  const bool upgraded = nearest && *nearest > kernel && !selected.candidate.in_compat_directory;
  if (!upgraded || decision.node.container) return missing_library(decision.node, cause);
  return broken(cause, "The driver was upgraded, but its old module is still loaded. Reboot.", "sudo reboot");
}

Diagnosis failed_compat(const CheckedCandidate& compat, const Path& native, const std::string& error) {
  const std::string cause =
      "the compat driver " + compat.candidate.path.string() + " does not work here: " + error;
  // The shim has now replaced its record of the probe, so the next process chooses differently.
  if (compat.probe) return broken(cause, "Run the program again; it will then use " + native.string() + '.');
  return broken(cause, "Set CUDASHIM_COMPAT=off to use " + native.string() + '.',
                "export CUDASHIM_COMPAT=off");
}

// A kernel module that supports none of the GPUs unloads itself, so it looks as if it was never loaded.
std::optional<Diagnosis> dropped_gpu(const Decision& decision, const HostState& host) {
  const CheckedCandidate* selected = decision.choice.selected();
  if (!host.old_gpu || !selected || !selected->candidate.file.version) return std::nullopt;
  const int installed = selected->candidate.file.version->branch();
  const int last = host.old_gpu->last_branch;
  if (installed <= last) return std::nullopt;
  return broken(
      fmt::format("driver {} no longer supports this GPU (PCI id {})", installed, host.old_gpu->pci_id),
      fmt::format("Install driver {}, the last that does, with the proprietary kernel module.", last));
}

Diagnosis closed_device(const Node& node, const HostState::ClosedDevice& device, bool is_in_job) {
  const std::string cause =
      fmt::format("{} exists, but cannot be opened: {}", device.path, strerror(device.error));
  if (is_in_job) return broken(cause, "This job was not given that GPU. Ask the scheduler for one.");
  if (node.container) {
    return {Status::broken, cause, "Restart the container. It loses its GPUs when the host reloads systemd.",
            "", true};
  }
  return broken(cause, device.error == EPERM ? "A control group forbids it. Ask the scheduler for a GPU."
                                             : "Join the group that owns that file, and log in again.");
}

Diagnosis driver_fault(const Decision& decision, int init_result, const std::string& error) {
  const Node& node = decision.node;
  const CheckedCandidate* selected = decision.choice.selected();
  if (!selected) {
    return missing_library(node, node.kernel
                                     ? "kernel module " + node.kernel->str() +
                                           " is loaded, but there is no driver library (libcuda.so.1)"
                                     : "this node has an NVIDIA GPU, but no driver library (libcuda.so.1)");
  }
  if (cu::is_refusal(init_result) && selected->usable() && selected->kind == DriverKind::compat) {
    for (const CheckedCandidate& other : decision.choice.candidates) {
      if (other.kind == DriverKind::native && other.usable())
        return failed_compat(*selected, other.candidate.path, error);
    }
  }
  if (init_result == cu::kSystemDriverMismatch && node.kernel &&
      selected->candidate.file.version == node.kernel) {
    return broken(fmt::format("{} matches kernel module {}, but {}", selected->candidate.path.string(),
                              node.kernel->str(), error),
                  "Reboot, or install the driver again.", "sudo reboot");
  }
  // After an upgrade without a reboot, the new library acts like a compat driver, which a GeForce refuses.
  const bool was_upgraded = node.kernel && !node.container && !selected->candidate.in_compat_directory &&
                            selected->candidate.file.version > node.kernel;
  if (init_result == cu::kCompatNotSupportedOnDevice && !was_upgraded) {
    return missing_library(node,
                           "this GPU cannot use a compat driver, and no other driver was found: " + error);
  }
  if (node.kernel) return misfit(decision, *selected, *node.kernel);
  return unknown_fault(error);
}

// Why a driver that fits sees no GPU.
std::optional<Diagnosis> hidden_gpu(const Decision& decision, const HostState& host) {
  const Node& node = decision.node;
  if (!node.kernel && node.device_nodes.empty() && node.platform.has_ordinary_module()) {
    if (auto dropped = dropped_gpu(decision, host)) return dropped;
    return broken("this node has an NVIDIA GPU, but its kernel module is not loaded",
                  host.old_gpu
                      ? "Load the proprietary nvidia module. The open one does not support a GPU this old."
                      : "Load the nvidia module, as root.",
                  "sudo modprobe nvidia");
  }
  if (host.closed_device && !host.hides_all_gpus)
    return closed_device(node, *host.closed_device, host.is_in_job);
  if (!host.visible_devices) return std::nullopt;
  return broken(fmt::format("CUDA_VISIBLE_DEVICES='{}' hides every GPU", *host.visible_devices),
                "Unset that variable. In a batch job, ask the scheduler for a GPU.",
                "unset CUDA_VISIBLE_DEVICES");
}

Diagnosis node_fault(const Decision& decision, const HostState& host, int init_result,
                     const std::string& error) {
  const Node& node = decision.node;
  if (init_result == cu::kSystemNotReady) {
    return broken("the NVSwitch fabric that connects the GPUs is not ready: " + error,
                  "Start the service nvidia-fabricmanager. It must have the same version as the driver.",
                  "sudo systemctl enable --now nvidia-fabricmanager");
  }
  if (init_result == cu::kUnknown && !node.has_uvm && !node.platform.is_hosted()) {
    return broken("/dev/nvidia-uvm is missing: " + error,
                  node.container ? "Load the kernel module nvidia-uvm on the host, and restart the container."
                                 : "Load the kernel module nvidia-uvm, as root.",
                  "sudo nvidia-modprobe -u -c 0");
  }
  if (init_result == cu::kUnknown && host.stale_uvm) {
    return broken(fmt::format("/dev/nvidia-uvm is out of date (its major number is {}, but should be {}): {}",
                              host.stale_uvm->of_device, host.stale_uvm->of_module, error),
                  node.container
                      ? "On the host, generate the list of devices again. Then restart the container."
                      : "Remove that file and create it again, as root.",
                  node.container ? "sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml"
                                 : "sudo rm /dev/nvidia-uvm* && sudo nvidia-modprobe -u -c 0");
  }
  if (init_result == cu::kNoDevice && host.needs_open_kernel_module && !host.hides_all_gpus) {
    return broken("only NVIDIA's open kernel module supports this GPU (Blackwell or later): " + error,
                  "Replace the proprietary module with the open one (the package nvidia-open), and reboot.");
  }
  if (init_result == cu::kNotInitialized && host.has_open_kernel_module) {
    return broken(error + " with the open kernel module",
                  "It often helps to reload the module nvidia-uvm with uvm_disable_hmm=1, on the host.",
                  "sudo modprobe -r nvidia-uvm && sudo modprobe nvidia-uvm uvm_disable_hmm=1");
  }
  if (const auto hidden = init_result == cu::kNoDevice ? hidden_gpu(decision, host) : std::nullopt)
    return *hidden;
  return unknown_fault(error);
}

}  // namespace

Diagnosis diagnose(const Decision& decision, const HostState& host, int init_result) {
  if (init_result == cu::kSuccess) return {};
  const CheckedCandidate* selected = decision.choice.selected();
  const bool sees_nothing = init_result == cu::kNoDevice || init_result == cu::kStubLibrary || !selected;
  if (!decision.node.expects_gpu() && sees_nothing) return no_gpu(decision);
  const std::string error = "CUDA fails to start with error " + describe_error(init_result);
  if (selected && selected->usable() && !cu::is_refusal(init_result))
    return node_fault(decision, host, init_result, error);
  Diagnosis diagnosis = driver_fault(decision, init_result, error);
  diagnosis.is_worth_a_warning = true;
  return diagnosis;
}

DriverSituation situation_of(const Decision& decision, std::vector<Gpu> gpus, std::string command) {
  DriverSituation situation{.branch = {}, .command = std::move(command)};
  if (const auto kernel = decision.node.comparable_kernel()) situation.branch = kernel->branch();
  for (const Gpu& gpu : gpus_by_name(decision.node)) gpus.push_back(gpu);
  for (const CheckedCandidate& checked : decision.choice.candidates) {
    if (!checked.probe) continue;
    situation.takes_compat &= checked.probe->init_result != cu::kCompatNotSupportedOnDevice;
    gpus.insert(gpus.end(), checked.probe->gpus.begin(), checked.probe->gpus.end());
  }
  for (const Gpu& gpu : gpus) {
    situation.takes_compat &= takes_compat(gpu.name);
    if (gpu.arch.number > 0) situation.gpus.push_back(gpu.arch);
  }
  return situation;
}

Diagnosis diagnose_newer_major(const Decision& decision, CudaVersion driver, int needed_major,
                               const DriverSituation& situation) {
  const std::string cause = fmt::format("CUDA {} code cannot run on this driver, which supports only CUDA {}",
                                        needed_major, driver.str());
  for (const CheckedCandidate& checked : decision.choice.candidates) {
    if (!situation.takes_compat || checked.cuda().value_or(driver).major < needed_major) continue;
    if (checked.verdict == Verdict::compat_off)
      return broken(cause, "A newer (compat) driver is installed, but turned off. Set CUDASHIM_COMPAT=auto.",
                    "export CUDASHIM_COMPAT=auto");
    if (checked.verdict == Verdict::compat_not_needed)
      return broken(cause,
                    "A newer (compat) driver is installed, but the driver was chosen before this code was "
                    "loaded. Set CUDASHIM_COMPAT=prefer.",
                    "export CUDASHIM_COMPAT=prefer");
  }

  std::vector<Cure> cures = newer_driver_cures(release_of({needed_major, 0}), situation);
  const std::string command = cures.empty() ? "" : cures.front().command;
  cures.insert(cures.begin(), {fmt::format("use a build of the program for CUDA {}", driver.major)});
  return broken(cause, in_words(cures), command);
}

}  // namespace cudashim
