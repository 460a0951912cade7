// A file's imports show which compiler's OpenMP runtime it registers with. Its data is then searched for the
// bytes with which that compiler's GPU code starts.
#include "loader/image/offload.h"

#include <elf.h>

#include <algorithm>

#include "loader/ptx/lexer.h"

namespace cudashim {

std::vector<Image> offload_images(const ElfFile& elf, const MappedFile& file) {
  std::vector<std::string_view> starts;
  for (const ElfFile::Import& import : elf.imports()) {
    if (import.symbol == "__tgt_register_lib") starts.emplace_back(ELFMAG);
    if (import.symbol.starts_with("GOMP_offload_register")) starts.emplace_back("// BEGIN PREAMBLE");
  }
  std::vector<Image> images;
  for (const ElfFile::Section& section : starts.empty() ? std::vector<ElfFile::Section>() : elf.sections()) {
    const bool may_hold_code = section.is_loaded_data || section.name == ".llvm.offloading";
    if (!may_hold_code || section.offset > file.bytes().size()) continue;
    for (const std::string_view start : starts) {
      std::string_view rest = file.bytes().substr(section.offset, section.size);
      for (std::size_t at = 0; (at = file.find(rest, start)) != std::string_view::npos;
           rest.remove_prefix(at + 1)) {
        Image image = Image::in_file(rest.substr(at));
        // A cubin is judged by its header.
        if (image.kind == Image::Kind::cubin) image.bytes = image.bytes.substr(0, sizeof(Elf64_Ehdr));
        if (image.kind != Image::Kind::other) images.push_back(image);
      }
    }
  }
  // GCC's pieces are linked into one module, and those of its own libraries name the oldest target.
  const auto target_of = [](const Image& image) {
    return read_ptx_header(image.bytes).value_or(PtxHeader{}).target;
  };
  const Arch latest = images.empty() ? Arch{} : target_of(std::ranges::max(images, {}, target_of));
  std::erase_if(images, [&](const Image& image) {
    return image.kind == Image::Kind::ptx && target_of(image) < latest;
  });
  return images;
}

}  // namespace cudashim
