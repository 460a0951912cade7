// Whether a program or library was built for a GPU, going by all of its modules together.
//
// One module without code for a GPU shows nothing: large libraries keep a set for each GPU, and try them all.
#pragma once

#include <cstddef>
#include <span>

#include "loader/image/image.h"
#include "loader/support/files.h"
#include "tables/versions.h"

namespace cudashim {

// How many modules have something for one GPU, whatever the driver.
struct Coverage {
  std::size_t modules = 0;
  std::size_t with_machine_code = 0;
  // With machine code, PTX or Tile IR.
  std::size_t with_any_code = 0;

  // The *common code* is in the modules that are built for the most GPUs: it is what a program needs on every
  // one of them. This is how many GPUs that is, and how many of those modules have nothing for this one.
  std::size_t common_width = 0;
  std::size_t common_without_code = 0;

  // PTX runs on later GPUs by itself and does not show that anyone meant it to, so it has to be in most
  // modules.
  bool serves_gpu() const { return is_built_for_gpu() || with_any_code * 2 >= modules; }
  // A few kernels for a GPU do not make up for common code that lacks it, and one in a hundred is a stray.
  bool is_built_for_gpu() const {
    return with_any_code > common_without_code && with_machine_code * 100 > modules;
  }
  bool has_own_code() const { return modules > 0 && serves_gpu(); }

  void add(const Image& module, Arch gpu, bool forces_ptx);
  Coverage& operator+=(const Coverage& other);
};

// Of a file's modules, in its order. `file` is searched only if the first of them has no code for the GPU.
Coverage coverage_of_modules(const Path& name, const MappedFile& file, std::span<const Image> modules,
                             Arch gpu, bool forces_ptx);

// Of the modules in a program or library. Throws BadImage.
Coverage coverage_of_file(const Path& path, Arch gpu, bool forces_ptx);

// Also under the name that auditwheel gives it: libcublas-1a2b3c4d.so.12.
bool is_copy_of_nvidia_library(const Path& file);

// Whether a file may be counting on error 209 for some of its modules, to go on to others. NVIDIA's libraries
// choose their own kernels, and refuse a GPU that they have dropped in their host code.
bool may_try_its_modules(const Path& name, const Coverage& coverage);

}  // namespace cudashim
