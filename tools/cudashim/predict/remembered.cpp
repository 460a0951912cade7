// Stores a package's inventory in the cache. Declared in archives.h.
//
// The key has a digest of this program, so an entry is read only by the code that wrote it. Plain values are
// therefore stored as they lie in memory. Each struct is taken apart by a structured binding, which stops
// compiling when the struct gains a field.
#include <cstring>

#include "loader/support/text.h"
#include "tools/cudashim/predict/archives.h"

namespace cudashim::cli {
namespace {

// It stands for the package's name in stored paths, since the same wheel may be in several projects.
constexpr const char* kStoredName = "<package>";

// One description of a value serves both directions.
class Transfer {
 public:
  // For writing.
  Transfer() = default;
  explicit Transfer(std::string_view stored) : is_reading_(true), rest_(stored) {}

  template <class... Values>
  void operator()(Values&... values) {
    (one(values), ...);
  }
  const std::string& written() const { return written_; }

 private:
  void bytes(void* start, std::size_t size) {
    if (!is_reading_) {
      written_.append(static_cast<const char*>(start), size);
    } else if (size > 0) {
      rest_.remove_prefix(rest_.copy(static_cast<char*>(start), size));
    }
  }

  template <class Value>
    requires std::is_trivially_copyable_v<Value>
  void one(Value& value) {
    bytes(&value, sizeof value);
  }

  template <class List>
    requires requires(List list) { list.resize(0); }
  void one(List& list) {
    std::size_t size = list.size();
    one(size);
    list.resize(size);
    for (auto& item : list) one(item);
  }

  template <class Item>
    requires(!std::is_trivially_copyable_v<Item>)
  void one(std::optional<Item>& value) {
    bool is_set = value.has_value();
    one(is_set);
    if (is_set) one(value ? *value : value.emplace());
  }

  template <class Item>
  void one(std::set<Item>& set) {
    std::vector<Item> items(set.begin(), set.end());
    one(items);
    set.insert(items.begin(), items.end());
  }

  template <class First, class Second>
  void one(std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }

  void one(Path& path) {
    std::string text = path;
    one(text);
    path = text;
  }

  void release(const Release*& pointer) {
    int branch = pointer ? pointer->branch : 0;
    one(branch);
    pointer = release_of_branch(branch);
  }

  void one(Prediction& prediction) {
    auto& [verdict, reason, remedy, compat, needs, unverified, no_code, older, forced, local, processor,
           dropped, generated, refused, preferred, requirement, library] = prediction;
    (*this)(verdict, reason, remedy, unverified, no_code, older, forced, local, processor, dropped, generated,
            refused, preferred, requirement, library);
    release(compat);
    release(needs);
  }

  void one(UnknownForm& unknown) {
    auto& [form, line] = unknown;
    (*this)(form, line);
  }

  void one(WantedLibrary& library) {
    auto& [name, major, oldest, is_only_one] = library;
    (*this)(name, major, oldest, is_only_one);
  }

  void one(Compiler& compiler) {
    auto& [kind, path, version] = compiler;
    (*this)(kind, path, version);
  }

  void one(Package& package) {
    auto& [manager, name, version, requirements, is_importable, home, lines, installer, build] = package;
    (*this)(manager, name, version, requirements, is_importable, home, lines, installer, build);
  }

  // The predictions and the coverage are in the columns. A runtime can be missing only from a whole
  // environment.
  void one(InventoryFile& file) {
    auto& [path, kind, named, damaged, modules, major, compiler, linker, runtime, missing_runtime, imports,
           loading, code, owner, deployment, predictions, coverage] = file;
    (*this)(path, kind, named, damaged, modules, major, compiler, linker, runtime, imports, loading,
            code.cubins, code.ptx, code.tile_ir, owner, deployment);
  }

  void one(RememberedPackage::Column& column) { (*this)(column.predictions, column.coverage); }

  // The other fields are empty for a package that was read whole.
  void one(Inventory& inventory) {
    (*this)(inventory.files, inventory.packages, inventory.notes, inventory.torch_exports,
            inventory.with_unsupported_code, inventory.opening_driver);
  }

  bool is_reading_ = false;
  std::string_view rest_;
  std::string written_;
};

// All that a prediction depends on, but for the compilers.
std::string describe(const Machine& machine, const NodeSetup& setup) {
  const auto number = [](auto value) { return static_cast<int>(value); };
  const auto version_of = [](const std::optional<DriverVersion>& version) {
    return version ? version->str() : "";
  };
  std::string text = fmt::format(
      "{} {} {} {} {} {} {} / {} {} {} {} {} {} {}", machine.driver.branch,
      version_of(machine.driver.version), machine.driver.cuda.str(), machine.gpu.name, machine.gpu.arch.str(),
      machine.gpu.takes_compat, machine.gpu.processor ? name_of(*machine.gpu.processor) : "",
      number(setup.compat), number(setup.policy), number(setup.retarget), setup.switches.forced,
      setup.switches.disabled, setup.is_this_node, setup.has_jit_library);
  if (const auto& compat = setup.compat_in_use)
    text += fmt::format("\n{} {}", compat->version.str(), compat->native_cuda.value_or(CudaVersion{}).str());
  for (const Candidate& compat : setup.compat_drivers)
    text += fmt::format("\n{} {} {}", compat.path.string(), version_of(compat.file.version),
                        compat.in_search_path);
  return text;
}

}  // namespace

void rename_compilers(std::vector<Compiler>& compilers, const Path& from, const Path& to) {
  for (Compiler& compiler : compilers) compiler.path = to / compiler.path.lexically_relative(from);
}

RememberedPackage::RememberedPackage(const Cache& cache, const std::string& hash, Path name)
    : cache_(cache), name_(std::move(name)) {
  static const std::string program = digest({MappedFile("/proc/self/exe").bytes()});
  if (hash.empty()) return;
  key_ = "package-" + digest({program, hash});
  const std::optional<std::string> stored = cache.load(key_);
  if (!stored) return;
  is_known_ = true;
  Transfer reader(*stored);
  reader(compilers_, inventory_, columns_);
  rename_compilers(compilers_, kStoredName, name_);
}

std::optional<std::vector<Compiler>> RememberedPackage::compilers() const {
  return is_known_ ? std::optional(compilers_) : std::nullopt;
}

std::optional<Inventory> RememberedPackage::inventory(const Question& question,
                                                      const std::function<std::string()>& compilers) const {
  if (!is_known_) return std::nullopt;
  Inventory inventory = inventory_;
  const auto find = [&](const std::string& key) {
    return std::ranges::find(columns_, key, &std::pair<std::string, Column>::first);
  };
  for (const Machine& machine : inventory.files.empty() ? std::span<const Machine>() : question.machines) {
    const std::string key = describe(machine, question.setup);
    const auto column = find(key) != columns_.end() ? find(key) : find(key + compilers());
    if (column == columns_.end()) return std::nullopt;
    for (std::size_t index = 0; index < inventory.files.size(); ++index) {
      inventory.files[index].predictions.push_back(column->second.predictions[index]);
      inventory.files[index].coverage.push_back(column->second.coverage[index]);
    }
  }
  inventory.rename(kStoredName, name_);
  return inventory;
}

void RememberedPackage::store(const Question& question, const std::function<std::string()>& compilers,
                              std::vector<Compiler> its_compilers, Inventory inventory) {
  if (key_.empty()) return;
  inventory.rename(name_, kStoredName);
  rename_compilers(its_compilers, name_, kStoredName);
  constexpr std::size_t kMostColumns = 500;
  // Two installers may unpack a wheel's files into other places, and so into another order.
  if (columns_.size() > kMostColumns ||
      !std::ranges::equal(inventory.files, inventory_.files, {}, &InventoryFile::path, &InventoryFile::path))
    columns_.clear();
  for (std::size_t index = 0; index < question.machines.size(); ++index) {
    const std::string key = describe(question.machines[index], question.setup) +
                            (inventory.depends_on_compilers ? compilers() : "");
    std::erase_if(columns_, [&](const auto& column) { return column.first == key; });
    columns_.emplace_back(
        key,
        Column{mapped(inventory.files, [&](const InventoryFile& file) { return file.predictions[index]; }),
               mapped(inventory.files, [&](const InventoryFile& file) { return file.coverage[index]; })});
  }
  Transfer writer;
  writer(its_compilers, inventory, columns_);
  cache_.store(key_, writer.written());
}

}  // namespace cudashim::cli
