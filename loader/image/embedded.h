// The fatbins that nvcc embeds in executables, libraries, objects and archives.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "loader/image/compile_job.h"
#include "loader/image/fatbin.h"
#include "loader/support/elf_file.h"

namespace cudashim {

// Those in the sections that nvcc uses. `bytes` is the whole file. Throws BadImage.
std::vector<Fatbin> embedded_fatbins(const ElfFile& elf, std::string_view bytes);

// The newest CUDA version that any code for this GPU in a link input comes from.
CudaVersion newest_toolkit_in(const CodeInput& input, Arch gpu);

}  // namespace cudashim
