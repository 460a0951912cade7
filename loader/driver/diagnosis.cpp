// Sorts a failed cuInit into three cases: there is no GPU, no driver library fits (driver_fault), or one fits
// and the node or the job is at fault (node_fault). Also words the advice for code that needs a newer CUDA.
#include "loader/driver/diagnosis.h"

#include <algorithm>
#include <cstring>

#include "loader/driver/choice.h"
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
  // NVIDIA's container runtime mounts the driver over an empty file, which a committed image keeps.
  const bool has_mount_point = std::ranges::any_of(
      decision.choice.candidates,
      [](const CheckedCandidate& checked) { return checked.candidate.file.defect == Defect::empty; });
  const Node& node = decision.node;
  if (has_mount_point || (node.container && (node.kernel || !node.gpu_buses.empty()))) {
    return {Status::no_gpu, "this container was given no GPU",
            "To give it one, start it with `docker run --gpus all` or `apptainer exec --nv`, or request "
            "nvidia.com/gpu.",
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

Diagnosis missing_library(const Node& node, const std::string& cause) {
  if (node.container)
    return broken(cause, "Start the container with the NVIDIA runtime, which mounts the host's driver.");
  const std::string version = node.kernel ? " of version " + node.kernel->str() : "";
  return broken(cause, "Install NVIDIA's driver libraries" + version +
                           ", or name their directory in CUDASHIM_SEARCH_PATH.");
}

Diagnosis misfit(const Decision& decision, const CheckedCandidate& selected, const DriverVersion& kernel) {
  const DriverVersion* nearest = nearest_version(decision.choice, kernel);
  const std::string cause = "no driver library fits kernel module " + kernel.str() +
                            (nearest ? "; the nearest is " + nearest->str() : "");
  const bool upgraded = nearest && *nearest > kernel && !selected.candidate.in_compat_directory;
  if (!upgraded || decision.node.container) return missing_library(decision.node, cause);
  return broken(cause, "Reboot, or reload the module.", "sudo reboot");
}

const CheckedCandidate* native_in(const Choice& choice) {
  const auto found = std::ranges::find_if(choice.candidates, [](const CheckedCandidate& checked) {
    return checked.kind == DriverKind::native && checked.usable();
  });
  return found == choice.candidates.end() ? nullptr : &*found;
}

Diagnosis failed_compat(const CheckedCandidate& compat, const CheckedCandidate& native,
                        const std::string& error) {
  const std::string cause =
      "the compat driver " + compat.candidate.path.string() + " does not work here: " + error;
  if (compat.probe)
    return broken(cause, "Run the program again, and it gets " + native.candidate.path.string() + '.');
  return broken(cause, "Use " + native.candidate.path.string() + '.', "export CUDASHIM_COMPAT=off");
}

// Whether the failure is the choice's, and not the node's or the job's.
bool lacks_driver(const Decision& decision, int init_result) {
  const CheckedCandidate* selected = decision.choice.selected();
  return !selected || !selected->usable() || cu::is_refusal(init_result);
}

// A module that supports none of the GPUs does not stay loaded.
std::optional<Diagnosis> dropped_gpu(const Decision& decision, const HostState& host) {
  const CheckedCandidate* selected = decision.choice.selected();
  if (!host.old_gpu || !selected || !selected->candidate.file.version) return std::nullopt;
  const int installed = selected->candidate.file.version->branch();
  const int last = host.old_gpu->last_branch;
  if (installed <= last) return std::nullopt;
  return broken(fmt::format("driver {} does not support this GPU (PCI id {}), which ends with branch {}",
                            installed, host.old_gpu->pci_id, last),
                fmt::format("Install a driver of branch {}, with the proprietary kernel module.", last));
}

Diagnosis closed_device(const Node& node, const HostState::ClosedDevice& device, bool is_in_job) {
  const std::string cause =
      fmt::format("{} is there, but cannot be opened: {}", device.path, strerror(device.error));
  if (is_in_job) return broken(cause, "Ask the scheduler for a GPU.");
  if (!node.container) {
    return broken(cause, device.error == EPERM ? "A control group forbids it. Ask the scheduler for a GPU."
                                               : "Join the group that owns it, and log in again.");
  }
  Diagnosis diagnosis =
      broken(cause, "Restart the container. It loses its devices when systemd is reloaded on the host.");
  diagnosis.is_worth_a_warning = true;
  return diagnosis;
}

Diagnosis driver_fault(const Decision& decision, int init_result) {
  const Node& node = decision.node;
  const CheckedCandidate* selected = decision.choice.selected();
  if (!selected) {
    return missing_library(node, node.kernel ? "kernel module " + node.kernel->str() +
                                                   " is loaded, but there is no driver library"
                                             : "this node has an NVIDIA GPU, but no driver library");
  }
  const std::string error = "cuInit gives " + describe_error(init_result);
  if (cu::is_refusal(init_result) && selected->usable() && selected->kind == DriverKind::compat) {
    if (const CheckedCandidate* native = native_in(decision.choice))
      return failed_compat(*selected, *native, error);
  }
  if (init_result == cu::kSystemDriverMismatch && node.kernel &&
      selected->candidate.file.version == node.kernel) {
    return broken(selected->candidate.path.string() + " has the version of kernel module " +
                      node.kernel->str() + ", yet " + error,
                  "Reboot, or install the driver again.", "sudo reboot");
  }
  // Newer packages under a running module act like a compat driver, which a GeForce refuses.
  const bool was_upgraded = node.kernel && !node.container && !selected->candidate.in_compat_directory &&
                            selected->candidate.file.version > node.kernel;
  if (init_result == cu::kCompatNotSupportedOnDevice && !was_upgraded) {
    return missing_library(
        node, "this GPU cannot use a forward-compat driver, and there is no native one: " + error);
  }
  if (node.kernel) return misfit(decision, *selected, *node.kernel);
  return broken(error, "The kernel's log may say why.", "sudo dmesg | grep NVRM");
}

// Why a driver that fits sees no GPU.
std::optional<Diagnosis> hidden_gpu(const Decision& decision, const HostState& host) {
  const Node& node = decision.node;
  if (!node.kernel && node.device_nodes.empty() && node.platform.has_ordinary_module()) {
    if (auto dropped = dropped_gpu(decision, host)) return dropped;
    return broken("this node has an NVIDIA GPU, but its kernel module is not loaded",
                  host.old_gpu
                      ? "Load it. It must be the proprietary module, since the open one starts with Turing."
                      : "Load it.",
                  "sudo modprobe nvidia");
  }
  if (host.closed_device && !host.hides_all_gpus)
    return closed_device(node, *host.closed_device, host.is_in_job);
  if (!host.visible_devices) return std::nullopt;
  return broken(fmt::format("CUDA_VISIBLE_DEVICES='{}' hides every GPU", *host.visible_devices),
                "Unset it, or ask the scheduler for a GPU.", "unset CUDA_VISIBLE_DEVICES");
}

Diagnosis node_fault(const Decision& decision, const HostState& host, int init_result) {
  const Node& node = decision.node;
  const std::string error = "cuInit gives " + describe_error(init_result);
  if (init_result == cu::kSystemNotReady) {
    return broken("the NVSwitch fabric is not ready: " + error,
                  "Start the fabric manager, in the kernel module's version.",
                  "sudo systemctl enable --now nvidia-fabricmanager");
  }
  if (init_result == cu::kUnknown && !node.has_uvm && !node.platform.is_hosted()) {
    return broken(
        "/dev/nvidia-uvm is missing: " + error,
        node.container ? "Load the module on the host, then start the container again." : "Load its module.",
        "sudo nvidia-modprobe -u -c 0");
  }
  if (init_result == cu::kUnknown && host.stale_uvm) {
    return broken(fmt::format("/dev/nvidia-uvm has the major number {}, but its module has {}: {}",
                              host.stale_uvm->of_device, host.stale_uvm->of_module, error),
                  node.container ? "The container's list of devices is stale. Generate it again on the host, "
                                   "and restart the container."
                                 : "Make the device again.",
                  node.container ? "sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml"
                                 : "sudo rm /dev/nvidia-uvm* && sudo nvidia-modprobe -u -c 0");
  }
  if (init_result == cu::kNoDevice && host.needs_open_kernel_module && !host.hides_all_gpus) {
    return broken(
        "this GPU is of Blackwell or later, which only the open kernel module supports: " + error,
        "Install the open module in the closed one's place, as with the package nvidia-open, and reboot.");
  }
  if (init_result == cu::kNotInitialized && host.has_open_kernel_module) {
    return broken(error + " with the open kernel module",
                  "A known cure is to load nvidia-uvm with uvm_disable_hmm=1, on the host.",
                  "sudo modprobe -r nvidia-uvm && sudo modprobe nvidia-uvm uvm_disable_hmm=1");
  }
  if (const auto hidden = init_result == cu::kNoDevice ? hidden_gpu(decision, host) : std::nullopt)
    return *hidden;
  return broken(error, "The kernel's log may say why.", "sudo dmesg | grep NVRM");
}

}  // namespace

KnownGpus known_gpus(const Decision& decision, std::vector<Gpu> gpus) {
  KnownGpus known;
  for (const Gpu& gpu : gpus_by_name(decision.node)) gpus.push_back(gpu);
  for (const CheckedCandidate& checked : decision.choice.candidates) {
    if (!checked.probe) continue;
    known.refuse_compat |= checked.probe->init_result == cu::kCompatNotSupportedOnDevice;
    gpus.insert(gpus.end(), checked.probe->gpus.begin(), checked.probe->gpus.end());
  }
  for (const Gpu& gpu : gpus) {
    known.refuse_compat |= !takes_compat(gpu.name);
    if (gpu.arch.number > 0) known.archs.push_back(gpu.arch);
  }
  return known;
}

Diagnosis diagnose(const Decision& decision, const HostState& host, int init_result) {
  if (init_result == cu::kSuccess) return {};
  const bool sees_nothing =
      init_result == cu::kNoDevice || init_result == cu::kStubLibrary || !decision.choice.selected();
  if (!decision.node.expects_gpu() && sees_nothing) return no_gpu(decision);
  if (!lacks_driver(decision, init_result)) return node_fault(decision, host, init_result);
  Diagnosis diagnosis = driver_fault(decision, init_result);
  diagnosis.is_worth_a_warning = true;
  return diagnosis;
}

DriverSituation situation_of(const Decision& decision, std::vector<Gpu> gpus, std::string command) {
  const auto [archs, is_compat_refused] = known_gpus(decision, std::move(gpus));
  const auto kernel = decision.node.comparable_kernel();
  return {kernel ? std::optional(kernel->branch()) : std::nullopt, archs, !is_compat_refused,
          std::move(command)};
}

Diagnosis diagnose_newer_major(const Decision& decision, const NewerMajor& problem) {
  const std::string cause = fmt::format("CUDA {} code cannot run on this driver, which has CUDA {}",
                                        problem.needed_major, problem.driver.str());
  const DriverSituation situation = situation_of(decision, problem.gpus, problem.command);
  const bool is_turned_off =
      std::ranges::any_of(decision.choice.candidates, [&](const CheckedCandidate& checked) {
        return checked.verdict == Verdict::compat_off &&
               checked.cuda().value_or(problem.driver).major >= problem.needed_major;
      });
  if (is_turned_off && situation.takes_compat)
    return broken(cause, "Allow the compat driver.", "export CUDASHIM_COMPAT=auto");

  std::vector<Cure> cures = newer_driver_cures(release_of({problem.needed_major, 0}), situation);
  const std::string command = cures.empty() ? "" : cures.front().command;
  cures.insert(cures.begin(), {fmt::format("use a build for CUDA {}", problem.driver.major)});
  return broken(cause, in_words(cures), command);
}

}  // namespace cudashim
