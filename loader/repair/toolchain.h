// Runs the compilers that a plan names.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "loader/repair/plan.h"
#include "loader/repair/rewrite.h"

namespace cudashim {

struct CompileFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Whether a step's lowered PTX is valid.
struct Verification {
  enum class Result : std::uint8_t { known, accepted, refused, unverified };

  Result result = Result::known;
  Path judge;
  // The judge's first complaint.
  std::string complaint;
};

class Toolchain {
 public:
  using Find = std::function<Compilers(const Cache&)>;

  // Touches nothing until a compiler is needed.
  Toolchain(const Context& context, Find find) : context_(context), find_(std::move(find)) {}

  // For plan_repair.
  FindCompilers finder() {
    return [this]() -> const Compilers& {
      return compilers_ ? *compilers_ : compilers_.emplace(find_(cache()));
    };
  }

  // For Lowerings.
  Lowerings::OpenCache cache_opener() {
    return [this]() -> const Cache& { return cache(); };
  }

  // Asks the first of the step's judges that answers, if the step has unknown forms.
  Verification verify(const RepairRequest& request, const Step& step, Lowerings& lowerings);

  // Both throw CompileFailure. `options` are in ptxas's words, and override those in a fatbin.
  std::unique_ptr<Replacement> compile(const RepairRequest& request, const Step& step, Lowerings& lowerings,
                                       const std::vector<std::string>& options);
  std::string link(const std::vector<CodeInput>& inputs, Arch arch, const Step& step, Lowerings& lowerings);

  // What the compilers said when they succeeded.
  const std::string& log() const { return log_; }

 private:
  const Cache& cache() { return cache_ ? *cache_ : cache_.emplace(context_.settings); }
  // Nothing if it gives no answer, and else its complaints.
  std::optional<std::string> ask(const Compiler& judge, const std::string& ptx);
  std::string run(const Compiler& compiler, Arch arch, std::vector<CodeInput> inputs);

  const Context& context_;
  Find find_;
  std::optional<Cache> cache_;
  std::optional<Compilers> compilers_;
  std::string log_;
};

// The first of a plan's steps that no judge refuses, for the commands that have no driver to try them on.
struct Forecast {
  const Step* step = nullptr;
  // That step's, or with none the first refusal.
  Verification verification;
};

Forecast forecast(const RepairRequest& request, const Plan& plan, Lowerings& lowerings, Toolchain& toolchain);

}  // namespace cudashim
