// For a Docker or OCI image, only what is in it counts. Under Apptainer the user's settings and compat
// packages count too, and the user's variables win over the image's.
#include "tools/cudashim/predict/container_setup.h"

#include "loader/advice/findings.h"
#include "loader/driver/candidates.h"
#include "tables/directories.h"
#include "tools/cudashim/support/container_root.h"

namespace cudashim::cli {
namespace {

constexpr std::array kSearchVariables{"LD_LIBRARY_PATH", "CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"};

// A link may stand anywhere on the way to a compat directory, so each way is followed to its end.
std::vector<Path> directories_in(const ContainerRoot& root, const Environment& variables,
                                 std::vector<Path> named) {
  for (const char* name : kSearchVariables) {
    for (const std::string value = variables(name).value_or("");
         const std::string_view entry : split(value, ":"))
      named.emplace_back(entry);
  }
  named.emplace_back("/usr/local/cuda");
  std::vector<Path> directories;
  for (const Path& directory : named) {
    directories.push_back(root.resolve(std::filesystem::absolute(directory)));
    for (const char* below : kCompatSubdirectories)
      directories.push_back(root.resolve(std::filesystem::absolute(directory) / below));
  }
  return directories;
}

bool does_shim_look_in(const Path& directory, const std::vector<Path>& named) {
  if (std::ranges::count(named, directory) > 0 || contains(directory.native(), "/share/cudashim/compat/"))
    return true;
  return std::ranges::any_of(kCompatSubdirectories, [&](const std::string& below) {
    if (!directory.native().ends_with('/' + below)) return false;
    const Path prefix = directory.native().substr(0, directory.native().size() - below.size() - 1);
    const bool is_usual_toolkit = prefix.parent_path().native().ends_with("/usr/local") &&
                                  prefix.filename().native().starts_with("cuda");
    return is_usual_toolkit || is_conda_prefix(prefix);
  });
}

Settings settings_in(const ContainerRoot& root, const Environment& variables) {
  std::vector<ConfigFile> files;
  for (const char* name : {"/opt/cudashim-baked/etc/cudashim.toml", "/etc/cudashim.toml"}) {
    if (auto text = read_file(root.resolve(name))) files.push_back({name, std::move(text)});
  }
  return parse_settings(variables, files);
}

// One condition of NVIDIA_REQUIRE_CUDA, such as "driver>=535" or "brand=tesla".
bool meets_condition(const Machine& machine, std::string_view condition) {
  const std::string_view subject = condition.substr(0, condition.find_first_of("<>=!"));
  const std::string_view wanted = condition.substr(subject.size());
  if (subject == "cuda") return satisfies(machine.driver.cuda.str(), wanted);
  if (subject == "driver") return machine.driver.branch == 0 || satisfies(machine.driver.name, wanted);
  if (subject == "arch")
    return satisfies(fmt::format("{}.{}", machine.gpu.arch.major(), machine.gpu.arch.number % 10), wanted);
  const bool is_consumers = contains(wanted, "geforce") || contains(wanted, "titan");
  return subject != "brand" || (is_consumers != machine.gpu.takes_compat) != wanted.starts_with('!');
}

// Spaces separate alternatives, and commas separate conditions that must all hold.
Prediction start_on(const Machine& machine, ContainerVariables variables) {
  // NVIDIA's runtime takes an image with only this variable for an old one of its own, and adds the
  // condition.
  const std::vector<std::string_view> numbers = split(variables["CUDA_VERSION"], ".");
  if (numbers.size() > 1 && variables["NVIDIA_REQUIRE_CUDA"].empty())
    variables["NVIDIA_REQUIRE_CUDA"] = fmt::format("cuda>={}.{}", numbers[0], numbers[1]);
  for (const auto& [name, value] : variables) {
    if (!name.starts_with("NVIDIA_REQUIRE_") || name.starts_with("NVIDIA_REQUIRE_JETPACK")) continue;
    const std::string lower = lowercase(value);
    const std::vector<std::string_view> alternatives = split(lower, " ");
    const auto holds = [&](std::string_view all) {
      return std::ranges::all_of(split(all, ","),
                                 [&](std::string_view one) { return meets_condition(machine, one); });
    };
    if (alternatives.empty() || std::ranges::any_of(alternatives, holds)) continue;
    Prediction refusal = Prediction::of(words::refused_by_runtime(
        name, std::string(alternatives.front()) + (alternatives.size() > 1 ? " ..." : "")));
    refusal.is_refused_by_runtime = true;
    return refusal;
  }
  return {};
}

}  // namespace

ContainerSetup setup_inside(const ContainerImage& image, const Path& name, const NodeSetup& setup,
                            const std::vector<Machine>& machines) {
  const ContainerRoot root(image.root);
  const Environment of_image = [&](const char* variable) {
    return image.variables.contains(variable) ? std::optional(image.variables.at(variable)) : std::nullopt;
  };
  const Environment variables = [&](const char* variable) {
    return !image.is_isolated && environment(variable) ? environment(variable) : of_image(variable);
  };
  const Settings settings = settings_in(root, variables);
  ContainerSetup inside{image.is_isolated ? NodeSetup() : setup,
                        machines,
                        directories_in(root, of_image, settings.search_path),
                        {name, {}, image}};
  NodeSetup& own = inside.setup;
  own.container_root = image.root;
  for (const Settings::Given& given : settings.given) {
    if (given.variable == "CUDASHIM_PTX") own.policy = settings.ptx;
    if (given.variable == "CUDASHIM_RETARGET") own.retarget = settings.retarget;
    if (given.variable == "CUDASHIM_COMPAT") own.compat = settings.compat;
  }
  if (settings.mode != Mode::on)
    std::tie(own.policy, own.compat) = std::pair(PtxPolicy::off, CompatPolicy::off);
  own.switches = {variables("CUDA_FORCE_PTX_JIT") == "1", variables("CUDA_DISABLE_PTX_JIT") == "1"};
  // The container gets this node's own driver, and not the compat driver that the user's programs get.
  for (Machine& machine : inside.machines) {
    if (image.is_isolated && setup.compat_in_use)
      machine.driver.cuda = setup.compat_in_use->native_cuda.value_or(machine.driver.cuda);
  }
  const std::string preloads =
      read_file(root.resolve("/etc/ld.so.preload")).value_or("") + of_image("LD_PRELOAD").value_or("");
  inside.deployment.is_baked = contains(preloads, "libcudashim.so");
  inside.deployment.compat = own.compat;
  // Other variables may hold secrets, and these are printed.
  std::erase_if(inside.deployment.image->variables, [](const auto& variable) {
    const std::string& key = variable.first;
    return std::ranges::count(kSearchVariables, key) == 0 && !key.starts_with("CUDASHIM_") &&
           !contains(key, "_PTX_JIT") && !(key.starts_with("NVIDIA_") && contains(key, "_REQUIRE"));
  });
  return inside;
}

std::vector<Path> directories_to_search(const Settings& settings) {
  return directories_in(ContainerRoot("/"), environment, settings.search_path);
}

void add_compat_drivers(Scan& scan, const std::vector<Path>& searched, NodeSetup& setup) {
  for (const Scan::File& file : scan.files) {
    if (!is_compat_driver(file.path)) continue;
    const DriverFile driver = inspect_driver_file(file.path, version_in_name(real_path(file.path)));
    if (!driver.version) continue;
    if (does_shim_look_in(real_path(file.path.parent_path()), searched)) {
      setup.compat_drivers.push_back({.path = file.path, .file = driver, .in_compat_directory = true});
    } else {
      scan.left_out.push_back("the shim does not look for a compat driver in " +
                              file.path.parent_path().string() +
                              "; to use the one there, add that directory to CUDASHIM_SEARCH_PATH");
    }
  }
}

void add_refusals(const ContainerImage& image, const std::vector<Machine>& machines, Inventory& inventory) {
  const auto found = image.variables.find("NVIDIA_DISABLE_REQUIRE");
  const bool is_disabled = found != image.variables.end() &&
                           std::ranges::count(std::array{"1", "t", "true"}, lowercase(found->second)) > 0;
  if (is_disabled || !image.is_isolated) return;
  InventoryFile entry;
  entry.path = image.root;
  entry.predictions =
      mapped(machines, [&](const Machine& machine) { return start_on(machine, image.variables); });
  entry.coverage.resize(machines.size());
  const auto refusal = std::ranges::find_if(entry.predictions, &Prediction::is_refused_by_runtime);
  if (refusal == entry.predictions.end()) return;
  inventory.notes.push_back(
      fmt::format("{} needs NVIDIA_DISABLE_REQUIRE=1, or else {}", image.root.string(), refusal->reason));
  inventory.files.push_back(std::move(entry));
}

}  // namespace cudashim::cli
