// Whether a program or library was built for a GPU, going by all of its modules together.
//
// One module without code for a GPU shows nothing: large libraries keep a set for each GPU, and try them all.
#pragma once

#include <cstddef>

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

  // Which modules a program will load is not in its files. Machine code shows that its makers built it for
  // this GPU, even in few modules. PTX runs on later GPUs by itself and shows no such thing, so it has to be
  // in most of them.
  bool serves_gpu() const { return is_built_for_gpu() || with_any_code * 2 >= modules; }
  bool is_built_for_gpu() const { return with_machine_code * 100 > modules; }
  bool has_own_code() const { return modules > 0 && serves_gpu(); }

  void add(const Image& module, Arch gpu, bool forces_ptx);
  Coverage& operator+=(const Coverage& other);
};

// Of the modules in a program or library. Throws BadImage.
Coverage coverage_of_file(const Path& path, Arch gpu, bool forces_ptx);

// Also under the name that auditwheel gives it: libcublas-1a2b3c4d.so.12.
bool is_copy_of_nvidia_library(const Path& file);

// Whether a file may be counting on error 209 for some of its modules, to go on to others. NVIDIA's libraries
// choose their own kernels, and refuse a GPU that they have dropped in their host code.
bool may_try_its_modules(const Path& name, const Coverage& coverage);

}  // namespace cudashim
