// The fatbins that nvcc embeds in executables, libraries, objects and archives.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "loader/image/fatbin.h"
#include "loader/support/elf_file.h"

namespace cudashim {

enum class Sections : std::uint8_t { nvccs, all_data };

// Those in these sections, less nvcc's placeholders for Tile IR. Throws BadImage for a malformed one in a
// section that holds nothing else.
std::vector<Fatbin> embedded_fatbins(const ElfFile& elf, const MappedFile& file, Sections where);
// The same for all of its data, inside an application, where no file is mapped. It holds one fatbin at a
// time, and cuts large code short. So only the entries' headers, and has_kernels, can be relied on.
void read_embedded_fatbins(const ElfFile& elf, const std::function<void(const Fatbin&)>& visit);

// False for LTO code, and for what nvcc makes of a source file or a link that has no device code.
bool has_kernels(const Fatbin& fatbin);

// Any that are in these bytes, found by their magic, which serves for objects and archives alike. There may
// be false hits.
std::vector<Fatbin> fatbins_anywhere_in(std::string_view bytes);

}  // namespace cudashim
