// The PTX compilers in the application's environment, and running them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/environment/environment.h"
#include "loader/repair/compile_job.h"
#include "loader/support/cache.h"
#include "loader/support/context.h"

namespace cudashim {

struct Compiler {
  CompilerKind kind;
  Path path;
  // Nothing if it does not run.
  std::optional<CudaVersion> version;
};

struct CompilerSearch {
  Application application;
  // Where else its libraries are, and where the node's drivers keep their JIT compilers.
  std::vector<Path> library_directories;
};

// By the file's name.
CompilerKind compiler_kind(const Path& path);

// CUDASHIM_COMPILER alone if it is set. Otherwise ptxas from the PATH comes first.
std::vector<Path> compiler_files(const Settings& settings, const CompilerSearch& search);

// Takes the version from the file's bytes and runs nothing, so it cannot see through a wrapper script.
Compiler read_compiler(const Path& path);

// Runs each for its version.
std::vector<Compiler> ask_compilers(const Context& context, const Cache& cache,
                                    const std::vector<Path>& files);

// The driver's own major version, or the last one before it that compiles for this GPU.
int compiler_major_for(CudaVersion driver, Arch arch);

// Why a compiler's code would be no use to this driver and GPU; nothing if it would do.
std::optional<std::string> why_unfit(const Compiler& compiler, CudaVersion driver, Arch arch);

// Through the cache. A compiler that crashes or hangs fails with a log that says so.
CompileReply run_compiler(const Context& context, const Cache& cache, const CompileJob& job);

}  // namespace cudashim
