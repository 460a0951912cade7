#include "loader/image/embedded.h"

#include "loader/image/cubin.h"
#include "loader/image/plan.h"
#include "tables/releases.h"

namespace cudashim {

std::vector<Fatbin> embedded_fatbins(const ElfFile& elf, std::string_view bytes) {
  std::vector<Fatbin> fatbins;
  for (const ElfFile::Section& section : elf.sections()) {
    if (section.name != ".nv_fatbin" && section.name != "__nv_relfatbin") continue;
    if (section.offset > bytes.size() || section.size > bytes.size() - section.offset) {
      throw BadImage("section " + std::string(section.name) + " reaches past the end of the file");
    }
    std::string_view rest = bytes.substr(section.offset, section.size);
    // Zeros pad each fatbin to its alignment.
    for (std::size_t start = 0; (start = rest.find_first_not_of('\0')) != std::string_view::npos;) {
      rest.remove_prefix(start);
      const auto fatbin = Fatbin::at(rest);
      if (!fatbin || !fatbin->is_whole()) {
        throw BadImage("the fatbin at offset " + std::to_string(rest.data() - bytes.data()) +
                       " is malformed or over 2 GiB");
      }
      fatbins.push_back(*fatbin);
      rest.remove_prefix(fatbin->bytes().size());
    }
  }
  return fatbins;
}

CudaVersion newest_toolkit_in(const CodeInput& input, Arch gpu) {
  CudaVersion newest = cubin_toolkit(input.bytes).value_or(CudaVersion{});
  // Found by their magic, which serves for objects and archives alike. A false hit could only make us
  // try nvJitLink on a link that has failed already.
  std::string_view rest = input.bytes;
  for (std::size_t start = 0; (start = rest.find(Fatbin::kMagic)) != std::string_view::npos;) {
    rest.remove_prefix(start);
    const auto fatbin = Fatbin::at(rest);
    rest.remove_prefix(fatbin ? fatbin->bytes().size() : 1);
    const auto entry =
        fatbin ? select_entry(*fatbin, gpu, Target::of_driver(releases().back().cuda)) : std::nullopt;
    if (entry && entry->is_cubin()) {
      newest = std::max(newest, cubin_toolkit(entry->contents()).value_or(CudaVersion{}));
    } else if (entry && input.type != CodeInput::Type::fatbin) {
      // Inside an object, PTX is out of lowering's reach.
      if (const Release* release = first_release_with(entry->isa())) newest = std::max(newest, release->cuda);
    }
  }
  return newest;
}

}  // namespace cudashim
