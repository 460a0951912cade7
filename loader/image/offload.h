// GPU code as compilers embed it for OpenMP offload, which is in no fatbin: clang's cubins, and GCC's PTX.
#pragma once

#include <vector>

#include "loader/image/image.h"
#include "loader/support/elf_file.h"

namespace cudashim {

// Empty unless the file registers such code with either compiler's runtime.
std::vector<Image> offload_images(const ElfFile& elf, const MappedFile& file);

}  // namespace cudashim
