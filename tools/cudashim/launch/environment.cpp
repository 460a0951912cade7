// Edits the inherited variables, and records each addition in a marker variable, so that it can be taken out
// again without touching the user's own entries.
#include "tools/cudashim/launch/environment.h"

#include <algorithm>
#include <cstdlib>

#include "loader/driver/companions.h"
#include "loader/environment/environment.h"
#include "loader/libraries/names.h"
#include "loader/support/additions.h"
#include "loader/support/text.h"
#include "tables/directories.h"

namespace cudashim::cli {
namespace {

struct Editor {
  std::string value(const std::string& name) const {
    const char* inherited = getenv(name.c_str());
    return variables.contains(name) ? variables.at(name) : (inherited ? inherited : "");
  }

  // `added` is the part of `text` that is ours.
  void set(const std::string& name, const std::string& text, const std::string& added) {
    variables[name] = text;
    variables[kAddedPrefix + name] = added;
  }

  void set_default(const std::string& name, const std::string& text) {
    if (!getenv(name.c_str())) set(name, text, text);
  }

  // An empty entry would stand for the working directory, so none is ever made.
  void add_directory(const std::string& name, const Path& directory, bool in_front = false) {
    const std::string list = value(name);
    const std::string entry = directory;
    if (std::ranges::count(split(list, ":"), entry) > 0 && !in_front) return;
    const std::string earlier = value(kAddedPrefix + name);
    set(name, list.empty() ? entry : (in_front ? entry + ':' + list : list + ':' + entry),
        earlier.empty() || earlier == entry ? entry : entry + ':' + earlier);
  }

  Variables variables;
};

// The shim goes last, or it would hide the CUDA hooks of the libraries behind it.
void add_preload(Editor& editor, const Installation& installation) {
  const Variables additions = preload_additions(installation);
  if (additions.contains("LD_LIBRARY_PATH"))
    editor.add_directory("LD_LIBRARY_PATH", additions.at("LD_LIBRARY_PATH"));
  const std::string& shim = additions.at("LD_PRELOAD");
  std::vector<std::string> preloads;
  const std::string earlier = editor.value("LD_PRELOAD");
  for (const std::string_view entry : split(earlier, ": ")) {
    if (entry != shim && !is_shim_preload(entry)) preloads.emplace_back(entry);
  }
  preloads.push_back(shim);
  editor.set("LD_PRELOAD", join(preloads, ":"), shim);
}

// A program that links NVML does not call dlopen for it, so the shim cannot help it to find the library.
void add_nvml(Editor& editor, const Context& context) {
  const ldso::Loader loader(nullptr);
  const auto nvml = find_nvml("libnvidia-ml.so.1", context, loader);
  if (!nvml || !same_file(*nvml, nvml->parent_path() / "libnvidia-ml.so.1")) return;
  // Moving a system directory forward would displace the application's other libraries.
  if (std::ranges::any_of(kLoaderDefaultDirectories,
                          [&](const char* d) { return same_file(d, nvml->parent_path()); }))
    return;
  editor.add_directory("LD_LIBRARY_PATH", nvml->parent_path(),
                       *loader.pick("libnvidia-ml.so.1").path != '\0');
}

// This is for programs that the job starts later. The loader finds their libraries before the shim can act.
void add_own_libraries(Editor& editor, const Context& context, const Application& application) {
  std::vector<std::string> directories;
  for (const Place& place : find_places(application, context.settings)) {
    for (const Path& directory :
         place.kind == Place::Kind::own ? place.library_directories() : std::vector<Path>()) {
      // A conda prefix's lib would displace far more than CUDA.
      const bool is_fit = directory.parent_path() != place.path &&
                          directory.native().find_first_of(":;$") == std::string::npos;
      if (is_fit && std::ranges::any_of(list_directory(directory, "lib"), nvidia_library))
        directories.push_back(directory);
    }
  }
  const std::string entries = join(directories, ":");
  if (!contains(editor.value(kAddedPrefix + std::string("LD_LIBRARY_PATH")), entries))
    editor.add_directory("LD_LIBRARY_PATH", entries, true);
}

void add_data_directory_for_xla(Editor& editor, const Context& context, const Decision& decision,
                                const Application& application) {
  const std::string flags = editor.value("XLA_FLAGS");
  // Flags that do not start with a dash are the name of a file.
  if (contains(flags, "xla_gpu_cuda_data_dir") || (!trim(flags).empty() && !trim(flags).starts_with('-')))
    return;
  std::string root = xla_data_directory(context, decision, application).value_or(Path());
  if (root.empty() || root.find_first_of("\"\\") != std::string::npos) return;
  if (root.find_first_of(" \t\n'") != std::string::npos) root = '"' + root + '"';
  const std::string flag = "--xla_gpu_cuda_data_dir=" + root;
  editor.set("XLA_FLAGS", flags + (flags.empty() ? "" : " ") + flag, flag);
}

}  // namespace

std::vector<std::string_view> preload_entries(std::string_view text) {
  std::vector<std::string_view> entries;
  for (const std::string_view line : split(text, "\n")) {
    for (const std::string_view entry : split(line.substr(0, line.find('#')), ": \t"))
      entries.push_back(entry);
  }
  return entries;
}

bool is_enabled(const Path& prefix) {
  constexpr std::string_view kLead = "\nSHIM = b'";
  // The hook of the system's Python is in /usr/local.
  return std::ranges::any_of(
      Python{}.sites_in(prefix == "/usr" ? "/usr/local" : prefix), [&](const Path& site) {
        const std::string hook = read_file(site / "_cudashim/__init__.py").value_or("");
        if (!contains(hook, kLead)) return false;
        // The hook does nothing once its cudashim has been moved or removed. Unusual bytes are written as
        // \xNN.
        std::string shim;
        for (std::size_t at = hook.find(kLead) + kLead.size(); at + 4 <= hook.size() && hook[at] != '\'';
             at += hook[at] == '\\' ? 4 : 1)
          shim += hook[at] == '\\' ? static_cast<char>(strtol(hook.substr(at + 2, 2).c_str(), nullptr, 16))
                                   : hook[at];
        return file_id(shim).has_value();
      });
}

bool is_shim_preload(std::string_view entry) {
  const Path file = ldso::Loader(ldso::NewProgram{}).pick(std::string(entry).c_str()).path;
  return inspect_driver_file(file).nature == DriverFile::Nature::shim;
}

Variables preload_additions(const Installation& installation) {
  const Path shim = installation.preload();
  if (shim.native().find_first_of(":;") != std::string::npos) {
    throw std::runtime_error(
        "the path " + installation.prefix.string() +
        " has a colon or a semicolon, which LD_PRELOAD cannot contain. Move cudashim to another directory");
  }
  // LD_PRELOAD is split at spaces too, but the library path is not.
  if (contains(shim.native(), " "))
    return {{"LD_PRELOAD", shim.filename()}, {"LD_LIBRARY_PATH", shim.parent_path()}};
  return {{"LD_PRELOAD", shim}};
}

Variables environment_without_shim() {
  Editor editor;
  const auto take_back = [&](const char* name, const std::string& added) {
    std::string value = editor.value(name);
    if (remove_addition(value.data(), added.c_str()))
      editor.variables[name] = value.substr(0, value.find('\0'));
  };
  for (const char* name : kAddedVariables) {
    const std::string marker = std::string(kAddedPrefix) + name;
    if (!getenv(marker.c_str())) continue;
    take_back(name, editor.value(marker));
    editor.variables[marker] = "";
  }
  // A preload that the user has set by hand has no marker.
  const std::string preloads = editor.value("LD_PRELOAD");
  for (const std::string_view entry : preload_entries(preloads)) {
    if (is_shim_preload(entry)) take_back("LD_PRELOAD", std::string(entry));
  }
  if (getenv("CUDASHIM_ACTIVATED")) editor.variables["CUDASHIM_ACTIVATED"] = "";
  return editor.variables;
}

Variables shim_environment(const Context& context, const std::string& program, bool with_frameworks) {
  const Installation& installation = context.installation;
  if (const auto problem = installation.why_unusable(installation.preload())) {
    context.log.warn({event::kShimDamaged,
                      "going on without the shim: " + *problem +
                          ". The program runs as if cudashim were not installed. Install cudashim again."});
    return {};
  }
  Editor editor;
  add_preload(editor, installation);
  // The shim reads config files only once CUDA is used, which is too late for this setting.
  if (context.without_observing().settings.libraries_in_force() == LibraryPolicy::own)
    editor.set_default("CUDASHIM_LIBRARIES", "own");
  if (context.settings.mode != Mode::on) return editor.variables;
  // Triton searches `ldconfig -p` for a file to link against, and others link with plain -lcuda.
  if (!installation.why_untrusted(installation.stubs_directory()))
    editor.set_default("TRITON_LIBCUDA_PATH", installation.stubs_directory());
  if (!installation.why_untrusted(installation.link_directory()))
    editor.add_directory("LIBRARY_PATH", installation.link_directory());
  add_nvml(editor, context);
  const Application application = Application::started_as(program);
  if (context.settings.libraries == LibraryPolicy::own) add_own_libraries(editor, context, application);
  if (!with_frameworks) return editor.variables;
  const Decision decision = decide(context);
  add_data_directory_for_xla(editor, context, decision, application);
  for (const TritonCompiler& compiler : triton_compilers(context, decision, application))
    editor.set_default(compiler.variable, compiler.replacement);
  return editor.variables;
}

}  // namespace cudashim::cli
