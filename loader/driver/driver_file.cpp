// Symbols and the first bytes of cuInit tell the shim and the toolkit's stub from a real driver. A real one
// counts as NVIDIA's if it has NVIDIA's ELF note, or a driver version in its name or among its strings.
#include "loader/driver/driver_file.h"

#include <algorithm>

#include "loader/support/json.h"
#include "loader/support/text.h"
#include "tables/releases.h"

namespace cudashim {
namespace {

using namespace std::string_view_literals;
using Nature = DriverFile::Nature;

// The driver spells out its version in the names of the files that it opens.
constexpr std::array kVersionLeads{"nvidia-application-profiles-"sv, "libnvidia-gpucomp.so."sv,
                                   "libnvidia-fatbinaryloader.so."sv};

// Every function of the toolkit's stub is `return 34`.
bool only_returns_34(std::string_view code) {
#if defined(__x86_64__)
  for (const std::string_view prologue : {"\xf3\x0f\x1e\xfa"sv, "\x55\x48\x89\xe5"sv}) {  // endbr64; a frame
    if (code.starts_with(prologue)) code.remove_prefix(prologue.size());
  }
  return code.starts_with("\xb8\x22\0\0\0\xc3"sv) || code.starts_with("\xb8\x22\0\0\0\x5d\xc3"sv);
#elif defined(__aarch64__)
  return contains(code.substr(0, 12), "\x40\x04\x80\x52\xc0\x03\x5f\xd6"sv);  // mov w0, #34; ret
#endif
}

// Everything but NVIDIA's own driver shows in the symbols.
Nature nature_by_symbols(const ElfFile& elf) {
  const std::vector<ElfFile::Symbol> symbols = elf.dynamic_symbols();
  if (symbols.empty()) return Nature::doubtful;  // its section headers were stripped
  const auto definition = [&](std::string_view name) {
    return std::ranges::find_if(symbols,
                                [&](const auto& symbol) { return symbol.defined && symbol.name == name; });
  };
  if (definition("cudashim_front") != symbols.end()) return Nature::shim;

  const auto init = definition("cuInit");
  if (init == symbols.end() || definition("cuDriverGetVersion") == symbols.end()) {
    // A wrapper may define a few functions and get the rest from a driver that it links.
    const bool links_driver = std::ranges::any_of(elf.links().needed, [](std::string_view name) {
      return contains(name, "libcuda") && name != "libcuda.so.1" && !contains(name, "libcudart");
    });
    return links_driver ? Nature::doubtful : Nature::not_a_driver;
  }
  if (only_returns_34(elf.read_at_address(init->address, 16))) return Nature::stub;
  // What imports nothing cannot reach a device, as far as files can tell.
  const bool imports = std::ranges::any_of(symbols, [](const auto& s) { return !s.defined && !s.weak; });
  return imports ? Nature::foreign : Nature::doubtful;
}

std::optional<CompatNote> read_note(const ElfFile& elf) {
  const auto section = elf.section(".note.cuda.fwd_compatibility");
  constexpr std::size_t kLongestNote = 4096;
  return section ? parse_compat_note(elf.read(section->offset, kLongestNote)) : std::nullopt;
}

bool agree(const DriverVersion& version, const CompatNote& note) {
  if (!note.kernel_branches.empty()) return std::ranges::max(note.kernel_branches) == version.branch();
  const Release* release = release_of_branch(version.branch());
  return release && release->cuda == note.cuda;
}

}  // namespace

std::optional<CudaVersion> DriverFile::cuda() const {
  if (note) return note->cuda;
  const Release* release = version ? release_of_branch(version->branch()) : nullptr;
  return release ? std::optional(release->cuda) : std::nullopt;
}

std::optional<DriverVersion> version_in_name(const Path& path) {
  const std::string name = path.filename();
  const std::size_t suffix = name.find(".so.");
  return suffix == std::string::npos ? std::nullopt : DriverVersion::parse(name.substr(suffix + 4));
}

std::optional<DriverVersion> version_in_content(std::string_view bytes) {
  for (const std::string_view lead : kVersionLeads) {
    std::string_view rest = bytes;
    for (std::size_t hit = 0; (hit = find_bytes(rest, lead)) != std::string_view::npos;) {
      rest.remove_prefix(hit + lead.size());
      if (auto version = DriverVersion::parse(rest.substr(0, rest.find_first_not_of("0123456789.")))) {
        return version;
      }
    }
  }
  return std::nullopt;
}

std::optional<DriverVersion> version_in_file(const Path& path) {
  for (const std::string_view lead : kVersionLeads) {
    if (auto version = parse_string_in_file(path, lead, version_in_content)) return version;
  }
  return std::nullopt;
}

std::optional<CompatNote> parse_compat_note(std::string_view section) {
  // Found by its braces, because the sizes in Jetson's note are wrong. The first 12 bytes are numbers.
  const std::size_t open = section.find('{', 12);
  const std::size_t close = section.rfind('}', section.find('\0', open));
  if (open == std::string_view::npos || close == std::string_view::npos || close < open) return std::nullopt;
  try {
    const auto json = nlohmann::json::parse(section.substr(open, close - open + 1));
    const auto cuda = CudaVersion::parse(json.at("CUDA version").get<std::string>());
    if (!cuda) return std::nullopt;
    return CompatNote{*cuda, json.value("driver", std::vector<int>{})};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

DriverFile inspect_driver_file(const Path& path, const std::optional<DriverVersion>& named,
                               const VersionSearch& search) {
  const ElfFile elf(path);
  DriverFile file;
  file.defect = elf.defect();
  if (file.defect != Defect::none) return file;
  file.nature = nature_by_symbols(elf);
  if (file.nature != Nature::foreign) return file;

  file.note = read_note(elf);
  const bool name_holds = named && (!file.note || agree(*named, *file.note));
  if (name_holds || search) file.version = name_holds ? named : search(path);
  if (file.version || file.note) file.nature = Nature::nvidia;
  return file;
}

}  // namespace cudashim
