// The environment's own Python says where its packages are, and each package's list of files says what to
// import.
#include "tools/cudashim/tryout/subjects.h"

#include <algorithm>
#include <map>
#include <set>

#include "loader/advice/advice.h"
#include "loader/libraries/names.h"
#include "tools/cudashim/launch/environment.h"
#include "tools/cudashim/predict/inventory.h"
#include "tools/cudashim/support/terminal.h"

namespace cudashim::cli {
namespace {

struct Framework {
  // The program is with_MODULE.py.
  const char* module;
  // A package of the framework has this file.
  const char* telltale;
  // If a pip package's name starts with one of these, the framework was installed for a GPU.
  const char* gpu_packages;
};

constexpr Framework kFrameworks[] = {
    {"torch", "torch/__init__.py", "torch pytorch"},
    {"jax", "jaxlib/__init__.py", "jax-cuda"},
    {"tensorflow", "tensorflow/__init__.py", "tensorflow"},
    {"cupy", "cupy/__init__.py", "cupy"},
    {"numba", "numba/__init__.py", "numba-cuda"},
    {"triton", "triton/backends/nvidia/compiler.py", "triton pytorch-triton"},
    {"onnxruntime", "onnxruntime/__init__.py", "onnxruntime-gpu"},
};

Path interpreter_of(const std::string& name) {
  const auto given = name.empty() ? active_environment() : name;
  if (!given && !is_present(".venv")) {
    const std::vector<Path> on_path = find_on_path("python3");
    return on_path.empty() ? throw WrongUse("no environment is active. Activate one, or give its path")
                           : on_path.front();
  }
  const Path path = std::filesystem::absolute(given.value_or(".venv")).lexically_normal();
  for (const Path& program : {path, path / "bin/python", path / "bin/python3"}) {
    if (is_regular_file(program)) return program;
  }
  throw WrongUse(path.string() + " is neither a Python environment nor a Python interpreter");
}

void activate(const Path& prefix) {
  unsetenv("VIRTUAL_ENV");
  if (is_conda_prefix(prefix)) setenv("CONDA_PREFIX", prefix.c_str(), 1);
  if (VirtualEnvironment::at(prefix)) setenv("VIRTUAL_ENV", prefix.c_str(), 1);
  const std::string programs = (prefix / "bin").string() + ':';
  if (const std::string path = environment("PATH").value_or(""); !path.starts_with(programs))
    setenv("PATH", (programs + path).c_str(), 1);
}

// Its files below site-packages, relative to that.
std::vector<std::string_view> python_files(const TriedEnvironment& environment, const Package& package) {
  constexpr std::string_view kSite = "site-packages/";
  std::vector<std::string_view> found;
  for (const std::string_view file :
       environment.files[static_cast<std::size_t>(&package - environment.packages.data())]) {
    if (package.manager == Package::Manager::pip && !file.starts_with("..")) found.push_back(file);
    if (package.manager == Package::Manager::conda && contains(file, kSite))
      found.push_back(file.substr(file.find(kSite) + kSite.size()));
  }
  return found;
}

// NVIDIA's wheels of libraries have nothing but empty __init__.py files.
bool has_python_code(const TriedEnvironment& environment, const Package& package) {
  return std::ranges::any_of(python_files(environment, package), [](std::string_view file) {
    return is_extension_module(file) ||
           (file.ends_with(".py") && !(file.starts_with("nvidia/") && file.ends_with("/__init__.py")));
  });
}

// The outermost packages and modules, as paths: "cuda/bindings" in the namespace package cuda.
std::set<std::string> outermost_modules(const std::vector<std::string_view>& files) {
  std::set<std::string> all;
  for (const std::string_view file : files) {
    if (file.ends_with("/__init__.py") && file != "nvidia/__init__.py")
      all.emplace(file.substr(0, file.rfind('/')));
    if (!contains(file, "/") && (file.ends_with(".py") || is_extension_module(file)))
      all.emplace(file.substr(0, file.find('.')));
  }
  std::set<std::string> outermost = all;
  std::erase_if(outermost, [&](const std::string& module) {
    for (Path above = Path(module).parent_path(); !above.empty(); above = above.parent_path()) {
      if (all.contains(above)) return true;
    }
    return module.find_first_of("-. ") != std::string::npos;
  });
  return outermost;
}

// A wheel may hold more than the package that its users import, such as its tests.
std::vector<std::string> modules_to_import(const TriedEnvironment& environment, const Package& package) {
  const std::vector<std::string_view> files = python_files(environment, package);
  const auto rank = [&](const std::string& module) {
    const auto is_its_library = [&](std::string_view file) {
      return contains(file, ".so") && file.starts_with(module + '/');
    };
    if (comparable_name(module) == comparable_name(package.name)) return 3;
    const std::string_view strays =
        " test tests doc docs example examples benchmark benchmarks scripts setup conftest ";
    if (module.starts_with('_') || contains(strays, ' ' + module + ' ')) return 0;
    return std::ranges::any_of(files, is_its_library) ? 2 : 1;
  };
  std::map<int, std::vector<std::string>> by_rank;
  for (std::string module : outermost_modules(files)) {
    std::vector<std::string>& equals = by_rank[rank(module)];
    std::ranges::replace(module, '/', '.');
    equals.push_back(std::move(module));
  }
  return by_rank.empty() ? std::vector<std::string>() : by_rank.rbegin()->second;
}

bool uses_cuda(const Path& library) {
  const MappedFile file(library);
  const Contents contents = read_contents(library, file);
  return contents.concerns_cuda() || std::ranges::any_of(contents.needed, [](const std::string& name) {
           return may_be_nvidia_library(name.c_str()) || contains(name, "_cuda.");
         });
}

// Adds the packages without Python code that `user` requires.
void add_libraries_below(const TriedEnvironment& environment, const Package& user, bool with_indirect,
                         std::vector<const Package*>& members) {
  for (const Package& other : environment.packages) {
    const std::string name = comparable_name(other.name);
    const bool is_required =
        with_indirect ? std::ranges::count(user.requirements, name) > 0 : user.always_requires(name);
    if (!is_required || std::ranges::count(members, &other) > 0 || has_python_code(environment, other))
      continue;
    members.push_back(&other);
    if (with_indirect) add_libraries_below(environment, other, true, members);
  }
}

bool is_for_gpus(const Package& package, const Framework& framework) {
  const std::string name = comparable_name(package.name);
  const auto is_its_start = [&](std::string_view start) {
    return name == start || (name.starts_with(start) && contains(start, "cu"));
  };
  return std::ranges::any_of(split(framework.gpu_packages, " "), is_its_start);
}

}  // namespace

EnvironmentChanges without_cudashim() {
  EnvironmentChanges changes{{"CUDASHIM_DISABLE", "1"}};
  for (const auto& [name, value] : environment_without_shim())
    changes[name] = value.empty() ? std::nullopt : std::optional(value);
  return changes;
}

TriedEnvironment TriedEnvironment::open(const std::string& name) {
  constexpr const char* kTellPaths =
      R"(import os, sys; open(3, "wb").write(os.fsencode("\0".join([sys.prefix] + sys.path))))";
  TriedEnvironment found{{}, interpreter_of(name), {}, {}};
  const std::string reply =
      run_child({found.python, "-Bc", kTellPaths}, without_cudashim(), std::chrono::minutes(2)).reply;
  const std::vector<std::string_view> paths = split(reply, {"\0", 1});
  if (paths.empty())
    throw std::runtime_error(found.python.string() + " does not start as Python 3. Run it to see why");
  found.prefix = paths.front();
  activate(found.prefix);
  const bool is_conda = is_conda_prefix(found.prefix);
  const VisitPackage add = [&](Package package, const std::vector<std::string>& its_files) {
    if (is_conda && package.installer == "conda") return;
    package.is_importable = std::ranges::any_of(its_files, is_extension_module);
    found.packages.push_back(std::move(package));
    found.files.push_back(its_files);
  };
  for_each_conda_package(found.prefix, add);
  std::set<Path> sites;
  for (const std::string_view site : std::span(paths).subspan(1)) {
    if (sites.insert(real_path(site)).second) for_each_pip_package(real_path(site), add);
  }
  return found;
}

std::string TriedEnvironment::as_argument() const {
  return shell_word((VirtualEnvironment::at(prefix) || is_conda_prefix(prefix) ? prefix : python).native());
}

std::vector<Path> TriedEnvironment::shared_libraries_of(const Package& package) const {
  std::vector<Path> libraries;
  for (const std::string& file : files[static_cast<std::size_t>(&package - packages.data())]) {
    if (!file.ends_with(".so") && !contains(file, ".so.")) continue;
    std::error_code ignored;
    const Path path = (package.home / file).lexically_normal();
    if (is_regular_file(symlink_status(path, ignored))) libraries.push_back(path);
  }
  return libraries;
}

std::vector<Subject> find_frameworks(const TriedEnvironment& environment, bool is_for_a_gpu) {
  std::vector<Subject> subjects;
  for (const Framework& framework : kFrameworks) {
    const auto main = std::ranges::find_if(environment.packages, [&](const Package& package) {
      return std::ranges::count(python_files(environment, package), framework.telltale) > 0;
    });
    if (main == environment.packages.end()) continue;
    Subject subject{&*main, fmt::format("with_{}", framework.module), {framework.module}, {&*main}};
    bool is_wanted = main->always_requires("cuda-version") ||
                     (is_for_a_gpu && is_meant_for_gpu(*main, environment.packages));
    for (const Package& other : environment.packages) {
      is_wanted |= is_for_gpus(other, framework);
      const bool is_part =
          is_for_gpus(other, framework) || (project_of(other) && project_of(other) == project_of(*main));
      if (is_part && &other != subject.package) subject.members.push_back(&other);
    }
    for (const Package* part : std::vector(subject.members))
      add_libraries_below(environment, *part, true, subject.members);
    if (is_wanted) subjects.push_back(std::move(subject));
  }
  return subjects;
}

std::vector<Subject> find_other_subjects(const TriedEnvironment& environment,
                                         const std::vector<Subject>& frameworks) {
  std::map<const Package*, bool> known;
  const auto has_cuda_library = [&](const Package* package) {
    const auto [entry, is_new] = known.try_emplace(package);
    if (is_new) entry->second = std::ranges::any_of(environment.shared_libraries_of(*package), uses_cuda);
    return entry->second;
  };
  std::set<std::string> imported;
  for (const Framework& framework : kFrameworks) imported.insert(framework.module);
  std::vector<Subject> subjects;
  for (const Package& package : environment.packages) {
    const auto has_it = [&](const Subject& framework) {
      return std::ranges::count(framework.members, &package) > 0;
    };
    if (std::ranges::any_of(frameworks, has_it) || package.name == "cudashim") continue;
    Subject subject{&package, Subject::kAnyPackage, {}, {&package}};
    // Without a framework, nothing else would try the compiler.
    if (frameworks.empty() && contains(comparable_name(package.name), "cuda-nvrtc") &&
        has_cuda_library(&package))
      subjects.push_back(subject);
    if (!has_python_code(environment, package)) continue;
    add_libraries_below(environment, package, false, subject.members);
    if (std::ranges::none_of(subject.members, has_cuda_library)) continue;
    subject.modules = modules_to_import(environment, package);
    if (!subject.modules.empty() && imported.insert(subject.modules.front()).second)
      subjects.push_back(std::move(subject));
  }
  return subjects;
}

}  // namespace cudashim::cli
