// What `cudashim doctor` finds out, before it is put on the screen.
#pragma once

#include <string>
#include <vector>

#include "tools/cudashim/doctor/node_report.h"

namespace cudashim::cli {

// A runtime or a compiler. The remark says why it cannot be used with the chosen driver, if it cannot.
struct Tool {
  std::string name;
  std::string version;
  Path path;
  std::string remark;
};

struct Report {
  NodeReport node;
  Presence presence;
  std::vector<Tool> runtimes;
  std::vector<Tool> compilers;
  std::vector<Cure> remedies;
  LibraryReport libraries;

  const Choice& choice() const { return node.decision.choice; }
  const char* status() const {
    if (node.diagnosis.status == Diagnosis::Status::ok) return "ok";
    return node.diagnosis.status == Diagnosis::Status::no_gpu ? "no-gpu" : "broken";
  }
};

Report make_report(const Context& context);
std::string verdict_of(const Report& report);
std::string without_shim(const Report& report);

}  // namespace cudashim::cli
