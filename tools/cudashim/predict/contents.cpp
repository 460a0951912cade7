// Tells a file's kind by its first bytes. Of a program or library it reads the needed libraries, the symbols
// and the embedded GPU code; a statically linked CUDA runtime is recognised by its strings.
#include "tools/cudashim/predict/contents.h"

#include <elf.h>

#include <algorithm>
#include <cstdlib>

#include "loader/driver/driver_file.h"
#include "loader/environment/packages.h"
#include "loader/image/cubin.h"
#include "loader/image/embedded.h"
#include "loader/image/image.h"
#include "loader/image/offload.h"
#include "loader/libraries/runtimes.h"
#include "loader/repair/compilers.h"
#include "loader/support/text.h"
#include "tools/cudashim/deployed/input_kind.h"

namespace cudashim::cli {
namespace {

using Kind = Contents::Kind;

// auditwheel makes libcuda-1a2b3c4d.so.535.104.05 of libcuda.so.1.
bool is_renamed_driver(std::string_view name) {
  return name.starts_with("libcuda-") && contains(name, ".so");
}

void read_driver(const Path& path, const ElfFile& elf, Contents& contents) {
  const DriverFile file = inspect_driver_file(path, version_in_name(path), version_in_file);
  if (file.nature != DriverFile::Nature::nvidia) return;
  contents.kind = Kind::driver;
  contents.clashing_symbol.clear();
  contents.driver_version = file.version;
  if (!equal(elf.links().soname, "libcuda.so.1") || !path.filename().native().starts_with("libcuda.so"))
    contents.renamed_driver = path.filename();
}

// False if it has nothing to do with the driver.
bool read_links(const Links& links, Contents& contents) {
  bool links_driver = false;
  for (const std::string_view name : links.needed) {
    links_driver |= name == "libcuda.so.1" || name == "libcuda.so";
    if (is_renamed_driver(name)) contents.renamed_driver = name;
    if (const std::size_t suffix = name.find(".so.");
        name.starts_with("libcudart") && suffix != std::string::npos) {
      contents.runtime_major = static_cast<int>(strtol(&name[suffix + 4], nullptr, 10));
    }
  }
  return links_driver || contents.runtime_major > 0 || !contents.renamed_driver.empty();
}

// Linkers put the table of sections last.
bool is_cut_short(std::string_view bytes) {
  if (bytes.size() < sizeof(Elf64_Ehdr)) return true;
  const auto header = load<Elf64_Ehdr>(bytes, 0);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB) return false;
  return header.e_shoff > bytes.size() || header.e_shnum * sizeof(Elf64_Shdr) > bytes.size() - header.e_shoff;
}

// The strings around the first `piece` in a file's constants.
std::string_view strings_near(const ElfFile& elf, const MappedFile& file, std::string_view piece) {
  const auto section = elf.section(".rodata");
  if (!section || section->offset > file.bytes().size()) return {};
  const std::string_view text = file.bytes().substr(section->offset, section->size);
  const std::size_t hit = file.find(text, piece);
  constexpr std::size_t kReach = std::size_t{1} << 20;
  return hit == std::string_view::npos ? "" : text.substr(hit - std::min(hit, kReach), 2 * kReach);
}

// False for a driver, of which nothing more is to be read.
bool read_symbols(const ElfFile& elf, Contents& contents, bool& opens_libraries) {
  // A program's own symbols come before those of any preloaded library.
  const bool may_clash = !contents.is_program && !std::string_view(elf.links().soname).starts_with("libcuda");
  const std::string file = contents.name.filename();
  const std::string entry_of_extension = "PyInit_" + file.substr(0, file.find('.'));
  contents.is_extension = is_extension_module(file);
  for (const ElfFile::Symbol& symbol : elf.dynamic_symbols()) {
    if (may_clash && symbol.defined && find_driver_function(symbol.name))
      contents.clashing_symbol = symbol.name;
    if (symbol.defined && symbol.name == "cuInit") return false;
    contents.is_extension |= symbol.defined && symbol.name == entry_of_extension;
    opens_libraries |= symbol.name == "dlopen";
    const DriverFunction* function =
        symbol.defined || symbol.weak ? nullptr : find_driver_function(symbol.name);
    if (function && (!contents.newest_import || function->since > contents.newest_import->since))
      contents.newest_import = function;
  }
  return true;
}

void read_binary(const Path& path, const MappedFile& file, Contents& contents) {
  if (is_cut_short(file.bytes())) {
    // Some packages keep the bare headers of programs as test data.
    constexpr std::size_t kSmallestProgram = 1024;
    if (file.bytes().size() >= kSmallestProgram || is_named_like_code(path))
      throw BadImage("it is truncated");
    return;
  }
  const ElfFile elf(path);
  const Links& links = elf.links();
  contents.is_program = links.is_program;
  contents.soname = links.soname;
  contents.needed.assign(links.needed.begin(), links.needed.end());
  const bool links_cuda = read_links(links, contents);
  bool opens_libraries = false;
  if (!read_symbols(elf, contents, opens_libraries)) {
    read_driver(path, elf, contents);
    return;
  }
  for (const Fatbin& fatbin : embedded_fatbins(elf, file, Sections::all_data)) {
    if (has_kernels(fatbin)) contents.modules.push_back({Image::Kind::fatbin, fatbin.bytes()});
    file.note_read(fatbin.bytes().size());
  }
  std::ranges::copy(offload_images(elf, file), std::back_inserter(contents.modules));
  if (opens_libraries && contents.runtime_major == 0) {
    const std::string_view strings = strings_near(elf, file, kRuntimeMark);
    // cudashim holds the same strings, in order to look for them.
    if (!contains(strings, "cudashim_front")) contents.runtime_major = runtime_major_in(strings);
  }
  if (const std::string_view soname = links.soname;
      soname.starts_with("libnvrtc.") || soname.starts_with("libnvvm."))
    contents.generates_ptx = release_in_banner(strings_near(elf, file, kBannerLead));
  if (std::string_view(links.soname).starts_with("libnvJitLink."))
    contents.links_code_up_to = read_compiler(path).version;

  const bool concerns_cuda = links_cuda || contents.links_code_up_to || contents.runtime_major > 0 ||
                             contents.newest_import || contents.generates_ptx || !contents.modules.empty();
  if (!concerns_cuda && opens_libraries) {
    const std::string_view strings = strings_near(elf, file, "libcuda.so");
    contents.only_opens_driver = !strings.empty() && !contains(strings, "cudashim");
  }
  if (!concerns_cuda && !contents.only_opens_driver) return;
  contents.kind = Kind::binary;
  const auto machine = load<Elf64_Ehdr>(file.bytes(), 0).e_machine;
  contents.processor = machine == EM_X86_64 ? Processor::x86_64
                                            : (machine == EM_AARCH64 ? Processor::aarch64 : Processor::other);
  for (const std::string_view directory : split(links.run_path, ":")) {
    if ((Path(directory) / "").parent_path().filename() == "stubs") contents.stubs_on_run_path = directory;
  }
}

void read_fatbin(const Image& image, std::string_view bytes, Contents& contents) {
  contents.kind = Kind::fatbin;
  const auto fatbin = Fatbin::at(bytes);
  if (!fatbin || !fatbin->is_complete()) throw BadImage("the fatbin is malformed or over 2 GiB");
  CodeListing code;
  code.add(image);
  if (code.str().empty()) {
    contents.kind = Kind::other;
    contents.unsupported_code = "LTO code";
  } else {
    contents.modules = {image};
  }
}

}  // namespace

Contents read_contents(const Path& path, const MappedFile& file) {
  Contents contents;
  contents.name = path;
  contents.file = &file;
  const std::string_view bytes = file.bytes();
  const Image image = Image::in_file(bytes);
  try {
    if (image.kind == Image::Kind::ptx) {
      contents.kind = Kind::ptx;
      contents.modules = {image};
    } else if (bytes.starts_with(Fatbin::kMagic)) {
      read_fatbin(image, bytes, contents);
    } else if (image.kind != Image::Kind::other) {
      contents.kind = image.kind == Image::Kind::cubin ? Kind::cubin : Kind::tile_ir;
      if (image.kind == Image::Kind::cubin && is_cut_short(bytes)) throw BadImage("it is truncated");
      contents.modules = {image};
    } else if (bytes.starts_with(ELFMAG)) {
      read_binary(path, file, contents);
    } else if (bytes.starts_with("!<arch>\n")) {
      contents.unsupported_code = "a static archive";
    } else if (bytes.starts_with(kLtoMagic)) {
      contents.unsupported_code = "LTO code";
    }
  } catch (const BadImage& problem) {
    if (contents.kind == Kind::other) contents.kind = Kind::binary;
    contents.damage = problem.what();
    contents.modules.clear();
  }
  return contents;
}

std::string_view name_of(Processor processor) {
  using enum Processor;
  return look_up(processor, {{x86_64, "x86_64"}, {aarch64, "aarch64"}, {other, "another processor"}});
}

std::string_view name_of(Kind kind) {
  using enum Kind;
  return look_up(kind, {{ptx, "ptx"},
                        {cubin, "cubin"},
                        {tile_ir, "tile-ir"},
                        {fatbin, "fatbin"},
                        {binary, "binary"},
                        {driver, "driver"},
                        {other, "other"}});
}

}  // namespace cudashim::cli
