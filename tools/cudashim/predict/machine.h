// What `check` and `matrix` predict for. A machine is one driver with one kind of GPU, and is a plain value,
// so that this node and one that the user only describes go through the same code.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loader/driver/choice.h"
#include "loader/repair/target.h"
#include "loader/support/context.h"
#include "tables/versions.h"
#include "tools/cudashim/doctor/node_report.h"
#include "tools/cudashim/predict/contents.h"

namespace cudashim::cli {

struct MachineDriver {
  std::string name;
  // The kernel module's; 0 where it is unknown or does not compare.
  int branch = 0;
  std::optional<DriverVersion> version;
  // That of the library which programs get.
  CudaVersion cuda;
};

struct MachineGpu {
  std::string name;
  Arch arch;
  bool takes_compat = true;
  // Of its node; nothing where that is open.
  std::optional<Processor> processor = {};
};

// A real node's GPU and driver, or those that the user asks about.
struct Machine {
  MachineDriver driver;
  MachineGpu gpu;

  std::string str() const { return gpu.name + " with driver " + driver.name; }
};

// Both throw WrongUse.
MachineDriver parse_driver(std::string_view text);
// A processor that is named overrides the one that the GPU implies.
MachineGpu parse_gpu(std::string_view text, std::string_view processor = {});

// Nothing for an empty name. Throws WrongUse.
std::optional<Processor> parse_processor(std::string_view text);

// The name of its processor, or of this machine's where that is open.
std::string processor_of(const Machine& machine);

// Why the driver cannot work that GPU at all; nothing if it can.
std::optional<std::string> why_impossible(const Machine& machine);

struct CompatInUse {
  DriverVersion version;
  // That of the driver that it replaces, if the node has one.
  std::optional<CudaVersion> native_cuda;
};

// What would be on a machine beside the files that are judged, and how it would be set up.
struct NodeSetup {
  std::vector<Candidate> compat_drivers;
  CompatPolicy compat = CompatPolicy::automatic;
  PtxPolicy policy = PtxPolicy::automatic;
  RetargetPolicy retarget = RetargetPolicy::automatic;
  JitSwitches switches;

  // Whether the driver is this node's own, and with it the compilers that are here.
  bool is_this_node = false;
  bool has_jit_library = true;
  std::optional<CompatInUse> compat_in_use;
  // The unpacked container image that the files are in; empty if they are in none.
  Path container_root;

  // The settings, and the compat packages that they or `compat install` give to every node.
  static NodeSetup as_set_in(const Context& context);
  // The one that the shim would choose there under a policy, for a program with this runtime, if any.
  std::optional<Candidate> compat_chosen(const Machine& machine, CompatPolicy under, int runtime_major) const;
};

// target_node.cpp
// Which machines a command is asked about: this node, or one that --driver and --gpu describe.
struct TargetNode {
  // One for each kind of GPU. None if this node cannot run CUDA at all, and then `diagnosis` says why.
  std::vector<Machine> machines;
  NodeSetup setup;
  Diagnosis diagnosis;
};

// An empty driver or GPU stands for this node's. Throws WrongUse.
TargetNode target_node_for(const Context& context, const std::string& driver, const std::string& gpu,
                           const std::string& processor = {});

// One for each kind.
std::vector<MachineGpu> gpus_of(const NodeReport& node);

}  // namespace cudashim::cli
