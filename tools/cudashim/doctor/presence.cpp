// Whether a program started from this shell would get the shim, by LD_PRELOAD, /etc/ld.so.preload and the
// library path. An earlier library can bypass the shim, and the shim can hide a later one's hooks.
#include "tools/cudashim/doctor/node_report.h"

#include <algorithm>
#include <span>

#include "loader/support/text.h"
#include "tables/driver_api.h"
#include "tools/cudashim/launch/environment.h"

namespace cudashim::cli {
namespace {

using Nature = DriverFile::Nature;
using State = Presence::State;

struct Preload {
  std::string entry;
  const char* source;
};

Path file_of(std::string_view entry) {
  return ldso::Loader(ldso::NewProgram{}).pick(std::string(entry).c_str()).path;
}

// In the order in which the system loader takes them.
std::vector<Preload> preloads() {
  std::vector<Preload> found;
  const auto add = [&](const std::string& list, const char* source) {
    for (const std::string_view entry : preload_entries(list)) found.push_back({std::string(entry), source});
  };
  add(environment("LD_PRELOAD").value_or(""), "LD_PRELOAD");
  add(read_file("/etc/ld.so.preload").value_or(""), "/etc/ld.so.preload");
  return found;
}

bool hooks_cuda(const Path& library) {
  const ElfFile elf(library);
  return std::ranges::any_of(elf.dynamic_symbols(),
                             [](const auto& s) { return s.defined && find_driver_function(s.name); });
}

Presence on_library_path(const Choice& choice) {
  const auto shim = std::ranges::find_if(choice.candidates, [](const CheckedCandidate& checked) {
    return checked.candidate.file.nature == Nature::shim &&
           checked.candidate.loader_rank != Candidate::kOffLoaderPath;
  });
  if (shim == choice.candidates.end()) return {State::inactive, "not turned on in this shell", {}};
  if (const CheckedCandidate* pick = loader_pick(choice); pick && pick < &*shim) {
    return {State::bypassed,
            "bypassed: " + pick->candidate.path.string() + " comes first on the library path",
            {}};
  }
  return {State::library_path,
          "on the library path only, so a program that has its own path to the driver bypasses it",
          {}};
}

}  // namespace

std::string_view name_of(Presence::State state) {
  using enum State;
  return look_up(state, {{active, "active"},
                         {enabled, "enabled"},
                         {library_path, "library-path"},
                         {bypassed, "bypassed"},
                         {disabled, "disabled"},
                         {observing, "observing"},
                         {inactive, "inactive"}});
}

Presence find_presence(const Context& context, const Choice& choice) {
  if (const std::string& fault = context.settings.switch_fault; context.settings.mode == Mode::off)
    return {State::disabled,
            fault.empty() ? "turned off by CUDASHIM_DISABLE" : "turned off by a mistake in " + fault,
            {}};
  const std::vector<Preload> all = preloads();
  const auto shim = std::ranges::find_if(all, is_shim_preload, &Preload::entry);
  // `uv run` names the environment without activating it.
  const auto prefix = active_environment();
  const bool is_on_in_python = shim == all.end() && prefix && is_enabled(*prefix);
  if (is_on_in_python && context.settings.mode == Mode::on)
    return {State::enabled, "enabled for the Python of " + *prefix, {}};
  if (shim == all.end() && !is_on_in_python) return on_library_path(choice);

  for (const Preload& earlier : std::span(all.begin(), shim)) {
    if (equal(ElfFile(file_of(earlier.entry)).links().soname, "libcuda.so.1")) {
      return {State::bypassed, "bypassed: " + earlier.entry + " is preloaded ahead of it", {}};
    }
  }
  if (context.settings.mode == Mode::observe)
    return {State::observing, "only logging what it would do, because CUDASHIM_OBSERVE is set", {}};
  Presence presence{State::active, std::string("active through ") + shim->source, {}};
  for (const Preload& later : std::span(shim + 1, all.end())) {
    if (hooks_cuda(file_of(later.entry)) && !is_shim_preload(later.entry))
      presence.hidden.push_back(later.entry);
  }
  if (!presence.hidden.empty())
    presence.description += ", but it hides the CUDA hooks of " + join(presence.hidden, ", ");
  return presence;
}

}  // namespace cudashim::cli
