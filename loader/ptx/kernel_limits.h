// Whether a module's kernels ask for more than another target has: static shared memory, or resident blocks.
// The size of their parameters is in the table of forms.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "loader/ptx/directives.h"
#include "loader/ptx/scope.h"
#include "loader/ptx/statements.h"
#include "tables/versions.h"

namespace cudashim {

class KernelLimits {
 public:
  KernelLimits(Arch original, Arch target) : original_(original), target_(target) {}

  // Each statement in turn, once `scope` has had it.
  void read(const PtxStatement& statement, const PtxScope& scope);
  // At the module's end.
  std::optional<PtxSpot> excess() const;

 private:
  struct SharedUse {
    const char* heading = nullptr;
    std::uint64_t bytes = 0;
    bool has_call = false;
    // The module's variables that are counted already.
    std::unordered_set<std::string_view> counted;
  };

  void read_declaration(Tokens tokens, const PtxScope& scope);
  void read_launch_bounds(const Declared& declared, const char* place);
  SharedUse& present(const PtxScope& scope) { return scope.is_in_kernel() ? kernels_.back() : of_functions_; }

  Arch original_;
  Arch target_;
  int depth_ = 0;
  std::unordered_map<std::string_view, std::uint64_t> module_variables_;
  std::vector<SharedUse> kernels_{1};
  // A kernel that calls any function is taken to reach them all.
  SharedUse of_functions_;
  std::optional<PtxSpot> beyond_bounds_;
};

}  // namespace cudashim
