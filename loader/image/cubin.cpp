// Reads a cubin's ELF header and notes. ABI 8 moved the GPU within `e_flags`, and moved the PTX target and
// the compiler's version out of the header into notes.
#include "loader/image/cubin.h"

#include <elf.h>

#include "loader/support/bytes.h"
#include "loader/support/text.h"

namespace cudashim {

std::optional<CubinHeader> read_cubin_header(std::string_view bytes) {
  if (bytes.size() < sizeof(Elf64_Ehdr) || !bytes.starts_with(ELFMAG)) return std::nullopt;
  const auto header = load<Elf64_Ehdr>(bytes, 0);
  constexpr int kMachineCuda = 190;
  if (header.e_machine != kMachineCuda) return std::nullopt;
  const int abi = header.e_ident[EI_ABIVERSION];
  return CubinHeader{abi, {static_cast<int>((abi >= 8 ? header.e_flags >> 8 : header.e_flags) & 0xff)}};
}

std::string_view cubin_section(std::string_view bytes, std::string_view name) {
  if (!read_cubin_header(bytes)) return {};
  const auto header = load<Elf64_Ehdr>(bytes, 0);
  const auto part = [&](std::size_t start, std::size_t size) {
    return bytes.substr(std::min(start, bytes.size()), size);
  };
  const std::string_view table = part(header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
  const std::size_t count = table.size() / sizeof(Elf64_Shdr);
  if (header.e_shstrndx >= count) return {};
  const auto section = [&](std::size_t index) { return load<Elf64_Shdr>(table, index * sizeof(Elf64_Shdr)); };
  for (std::size_t index = 0; index < count; ++index) {
    const std::string_view its_name =
        part(section(header.e_shstrndx).sh_offset + section(index).sh_name, name.size() + 1);
    if (its_name.substr(0, its_name.find('\0')) == name)
      return part(section(index).sh_offset, section(index).sh_size);
  }
  return {};
}

int cubin_ptx_target(std::string_view bytes) {
  const auto header = read_cubin_header(bytes);
  if (header && header->abi < 8) return static_cast<int>(load<Elf64_Ehdr>(bytes, 0).e_flags >> 16 & 0xff);
  // Behind the note's own header, its owner's name and its version.
  constexpr std::size_t kTargetAt = 26;
  for (const char* name : {".note.nv.cuinfo", ".note.nv.cuver"}) {
    if (const std::string_view note = cubin_section(bytes, name); note.size() >= kTargetAt + 2)
      return load<std::uint16_t>(note, kTargetAt);
  }
  return 0;
}

std::optional<CudaVersion> cubin_toolkit(std::string_view bytes) {
  const auto header = read_cubin_header(bytes);
  if (!header) return std::nullopt;
  if (header->abi < 8) {
    const auto number = static_cast<int>(load<Elf64_Ehdr>(bytes, 0).e_version % 1000);
    return CudaVersion{number / 10, number % 10};
  }
  // Later ones quote the tool's --version in a note.
  return release_in_banner(bytes);
}

std::optional<CudaVersion> release_in_banner(std::string_view bytes) {
  for (std::size_t lead = 0; (lead = find_bytes(bytes, kBannerLead)) != std::string_view::npos;) {
    bytes.remove_prefix(lead + kBannerLead.size());
    const std::string_view number = bytes.substr(0, 8);
    if (const auto version = CudaVersion::parse(number.substr(0, number.find(',')))) return version;
  }
  return std::nullopt;
}

}  // namespace cudashim
