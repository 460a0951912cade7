#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "loader/image/compilers.h"
#include "loader/image/rewrite.h"

namespace cudashim {

// Says what each compiler lacked.
struct CompileFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Makes machine code for one driver, with the first compiler that can.
class Recompiler {
 public:
  Recompiler(const Context& context, const CompilerSearch& search, CudaVersion driver);

  // `options` are in ptxas's words, and override the unit's own.
  std::string compile(const PtxUnit& unit, const std::vector<std::string>& options, bool relocatable);

  // With an nvJitLink of at least version `newest_input`.
  std::string link(const std::vector<CodeInput>& inputs, Arch arch, CudaVersion newest_input);
  // Throws what link() would throw for want of a linker.
  void require_linker(Arch arch, CudaVersion newest_input);

  // The compiler that last succeeded, and what it said.
  const Path& used() const { return used_; }
  const std::string& log() const { return log_; }

 private:
  // `attempt` gives the reason why the compiler did not do, or nothing.
  template <class Attempt>
  void try_each(Arch arch, const std::string& wanted, Attempt attempt);
  std::optional<std::string> run(const Compiler& compiler, Arch arch, std::vector<CodeInput> inputs,
                                 std::string& cubin);

  const Context& context_;
  Cache cache_;
  CudaVersion driver_;
  std::vector<Compiler> compilers_;
  Path used_;
  std::string log_;
};

}  // namespace cudashim
