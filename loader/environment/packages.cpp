// Reads pip's *.dist-info directories and conda's conda-meta/*.json directly. Neither tool is run.
#include "loader/environment/packages.h"

#include <algorithm>
#include <map>
#include <set>

#include "loader/environment/python.h"
#include "loader/support/json.h"
#include "loader/support/text.h"
#include "tables/libraries.h"

namespace cudashim {
namespace {

// RECORD is CSV, and quotes a name that has a comma.
std::string_view name_in_record(std::string_view line) {
  if (line.starts_with('"')) return line.substr(1, line.rfind('"') - 1);
  return line.substr(0, line.find(','));
}

// An environment's files may be links into a cache, and a library has several names.
std::vector<Path> names_of(const Path& file) {
  const Path absolute = std::filesystem::absolute(file).lexically_normal();
  return {real_path(absolute), real_path(absolute.parent_path()) / absolute.filename()};
}

class OwnerFinder {
 public:
  OwnerFinder(const std::vector<Path>& files, std::vector<Package>& packages) : packages_(packages) {
    for (const Path& file : files) {
      for (const Path& name : names_of(file)) {
        claims_[name];
        file_names_.insert(name.filename());
        for (Path above = name; above.has_relative_path();) above_.insert(above = above.parent_path());
      }
    }
    std::set<Path> sites = above_;
    // A wheel's programs lie beside site-packages, and not below it.
    for (const Path& directory : above_) {
      if (directory.filename() != "bin") continue;
      for (const Path& site : Python{}.sites_below(directory.parent_path())) sites.insert(real_path(site));
    }
    const auto add_each = std::bind_front(&OwnerFinder::add, this);
    for (const Path& site : sites) for_each_pip_package(site, add_each);
    // What conda has installed has pip's records too, but it is conda that can replace it.
    for (const Path& prefix : above_) for_each_conda_package(prefix, add_each);
  }

  std::optional<std::size_t> owner_of(const Path& file) const {
    for (const Path& name : names_of(file)) {
      if (const auto owner = claims_.at(name)) return owner;
    }
    return std::nullopt;
  }

 private:
  void add(Package package, const std::vector<std::string>& files) {
    for (const std::string& file : files) {
      package.is_importable |= is_extension_module(file);
      if (!file_names_.contains(file.substr(file.rfind('/') + 1))) continue;
      const auto claim = claims_.find((package.home / file).lexically_normal());
      if (claim != claims_.end()) claim->second = packages_.size();
    }
    packages_.push_back(std::move(package));
  }

  std::vector<Package>& packages_;
  std::map<Path, std::optional<std::size_t>> claims_;
  std::set<std::string> file_names_;
  std::set<Path> above_;
};

// NVIDIA's other projects, such as cuDF, name their packages after the CUDA version: libcudf-cu12.
bool is_nvidias_package(std::string_view name) {
  const std::size_t number = name.find_last_not_of("0123456789") + 1;
  return name.starts_with("nvidia-") || name.starts_with("tensorrt") ||
         (number < name.size() && name.substr(0, number).ends_with("-cu"));
}

}  // namespace

void for_each_pip_package(const Path& site, const VisitPackage& visit) {
  for (const std::string& name : list_directory(site)) {
    if (!name.ends_with(".dist-info")) continue;
    Package package = read_pip_metadata(MappedFile(site / name / "METADATA").bytes());
    // NAME-VERSION.dist-info
    const std::string stem = Path(name).stem();
    if (package.name.empty()) package.name = stem.substr(0, stem.rfind('-'));
    if (package.version.empty()) package.version = stem.substr(stem.rfind('-') + 1);
    package.installer = trim(read_file(site / name / "INSTALLER").value_or(""));
    package.home = site;
    const MappedFile record(site / name / "RECORD");
    visit(std::move(package), mapped(split(record.bytes(), "\r\n"), [](const std::string_view line) {
            return std::string(name_in_record(line));
          }));
  }
}

void for_each_conda_package(const Path& prefix, const VisitPackage& visit) {
  for (const std::string& name : list_directory(prefix / "conda-meta")) {
    std::vector<std::string> files;
    if (!name.ends_with(".json")) continue;
    if (auto package = read_conda_record(MappedFile(prefix / "conda-meta" / name).bytes(), &files)) {
      package->home = prefix;
      visit(std::move(*package), files);
    }
  }
}

bool Package::always_requires(const std::string& other) const {
  return std::ranges::any_of(requirement_lines, [&](const std::string& line) {
    return required_name(line) == other && !contains(line, "extra ");
  });
}

std::string Package::requirement_on(std::string_view other) const {
  for (const std::string& line : requirement_lines) {
    if (manager != Manager::pip || required_name(line) != other || contains(line, "extra ")) continue;
    std::string constraint = line.substr(0, line.find(';'));
    std::erase_if(constraint, [](char c) { return contains(" ()", {&c, 1}); });
    if (constraint.find_first_of("<>=") != std::string::npos) return constraint;
  }
  return "";
}

std::string comparable_name(std::string_view name) {
  std::string plain = lowercase(trim(name));
  std::ranges::replace_if(plain, [](char c) { return c == '_' || c == '.'; }, '-');
  return plain;
}

std::string required_name(std::string_view requirement) {
  return comparable_name(requirement.substr(0, requirement.find_first_of(" \t<>=!~;[(@")));
}

bool is_extension_module(std::string_view file_name) {
  const std::string_view name = file_name.substr(file_name.rfind('/') + 1);
  return name.ends_with(".so") &&
         (name.starts_with('_') || contains(name, ".cpython-") || contains(name, ".abi3."));
}

Package read_pip_metadata(std::string_view text) {
  Package package;
  // The description follows the first blank line.
  const std::string_view headers = text.substr(0, std::min(text.find("\n\n"), text.find("\n\r\n")));
  for (const std::string_view line : split(headers, "\r\n")) {
    const std::size_t colon = line.find(':');
    const std::string key = lowercase(line.substr(0, colon));
    const std::string_view value = trim(line.substr(colon + 1));
    if (key == "name") package.name = value;
    if (key == "version") package.version = value;
    if (key != "requires-dist") continue;
    package.requirements.push_back(required_name(value));
    package.requirement_lines.emplace_back(value);
  }
  return package;
}

std::optional<Package> read_conda_record(std::string_view text, std::vector<std::string>* files) {
  using nlohmann::json;
  // It repeats the list of files at ten times the size.
  const auto is_wanted = [](int /*depth*/, json::parse_event_t event, const json& parsed) {
    return event != json::parse_event_t::key || parsed != "paths_data";
  };
  try {
    const json record = json::parse(text, is_wanted);
    Package package{Package::Manager::conda, record.at("name"), record.value("version", ""), {}, false, {}};
    package.requirement_lines = record.value("depends", std::vector<std::string>());
    package.requirements = mapped(package.requirement_lines, required_name);
    package.build = record.value("build", "");
    if (files) *files = record.value("files", std::vector<std::string>());
    return package;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

std::vector<std::optional<std::size_t>> find_owners(const std::vector<Path>& files,
                                                    std::vector<Package>& packages) {
  const OwnerFinder finder(files, packages);
  return mapped(files, [&](const Path& file) { return finder.owner_of(file); });
}

std::vector<Claim> nvidia_libraries_listed_in(const Path& site) {
  constexpr std::size_t kLongestRecord = std::size_t{16} << 20;
  std::vector<Claim> claims;
  for (const std::string& name : list_directory(site)) {
    const std::string package = comparable_name(name.substr(0, name.find('-')));
    if (!name.ends_with(".dist-info") || !is_nvidias_package(package)) continue;
    const std::string record = read_file(site / name / "RECORD", kLongestRecord).value_or("");
    for (const std::string_view line : split(record, "\r\n")) {
      const std::string_view file = name_in_record(line);
      const std::string file_name(file.substr(file.rfind('/') + 1));
      if (!contains(file_name, ".so") || !may_be_nvidia_library(file_name.c_str()) ||
          contains(file, "stubs/"))
        continue;
      claims.push_back({site / file, site / name, package, std::string(line.substr(line.rfind(',') + 1))});
    }
  }
  return claims;
}

bool Claim::is_intact() const {
  return size.empty() || size == std::to_string(file_id(file).value_or(FileId{}).size);
}

Package Claim::owner() const {
  const std::string stem = records.stem();
  return {.name = package,
          .version = stem.substr(stem.find('-') + 1),
          .requirements = {},
          .home = records.parent_path(),
          .installer = std::string(trim(read_file(records / "INSTALLER").value_or("")))};
}

Path site_of(const Path& file) {
  for (Path above = file.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (above.filename() == "site-packages" || above.filename() == "dist-packages") return above;
  }
  // `pip install --target` makes a directory of any name: SITE/nvidia/WHEEL/lib/FILE.
  const Path wheels = file.parent_path().parent_path().parent_path();
  return wheels.filename() == "nvidia" ? wheels.parent_path() : Path();
}

std::vector<Claim> claims_on(const Path& file) {
  const Path real = real_path(file.parent_path()) / file.filename();
  const Path site = site_of(real);
  std::vector<Claim> claims = site.empty() ? std::vector<Claim>() : nvidia_libraries_listed_in(site);
  std::erase_if(claims, [&](const Claim& claim) { return claim.file != real; });
  return claims;
}

}  // namespace cudashim
