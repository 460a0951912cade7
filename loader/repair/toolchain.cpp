// Turns a plan's steps into jobs for run_compiler: checking lowered PTX, compiling it, or linking. Each
// compiler gets PTX that is lowered to a version that it reads.
#include "loader/repair/toolchain.h"

#include "loader/support/text.h"
#include "tables/architectures.h"

namespace cudashim {
namespace {

using Result = Verification::Result;

// The first error in a compiler's log, without the name of our temporary file.
std::string first_complaint(std::string_view log) {
  const std::vector<std::string_view> lines = split(log, "\n");
  const auto error =
      std::ranges::find_if(lines, [](std::string_view line) { return !contains(line, "warning"); });
  std::string_view line = error == lines.end() ? "" : *error;
  if (const std::size_t place = line.find(", line "); place != std::string_view::npos)
    line.remove_prefix(place + 2);
  return std::string(trim(line));
}

}  // namespace

std::optional<std::string> Toolchain::ask(const Compiler& judge, const std::string& ptx) {
  // Validity is a matter of the PTX's own target. A compiler that has dropped that one still reads it.
  const auto header = read_ptx_header(ptx);
  const Arch arch = header && compiler_knows(*judge.version, header->target) ? header->target : Arch{75};
  const CodeInput input{CodeInput::Type::ptx, "module.ptx", ptx, {}};
  const CompileReply reply = run_compiler(context_, cache(), {judge.kind, judge.path, arch, {input}, true});
  if (!reply.succeeded)
    context_.log.detail("no answer from " + judge.path.string() + ": " + first_complaint(reply.log));
  return reply.succeeded ? std::optional(reply.log) : std::nullopt;
}

Verification Toolchain::verify(const RepairRequest& request, const Step& step, Lowerings& lowerings) {
  Verification verification;
  for (const PtxSource& source : step.findings.unknown.empty()
                                     ? std::vector<PtxSource>()
                                     : used_ptx(request.image, request.target, step.retargeting)) {
    if (lowerings.findings(source, step.isa).unknown.empty()) continue;
    // The next judge is tried if one crashes, hangs or fails without naming a line of the PTX.
    std::optional<std::string> complaints;
    for (auto judge = step.judges.begin(); judge != step.judges.end() && !complaints; ++judge) {
      complaints = ask(*judge, lowerings.text(source, step.isa));
      verification.judge = judge->path;
    }
    if (complaints && !complaints->empty())
      return {Result::refused, verification.judge, first_complaint(*complaints)};
    if (verification.result != Result::unverified)
      verification.result = complaints ? Result::accepted : Result::unverified;
  }
  return verification;
}

std::string Toolchain::run(const Compiler& compiler, Arch arch, std::vector<CodeInput> inputs) {
  CompileReply reply =
      run_compiler(context_, cache(), {compiler.kind, compiler.path, arch, std::move(inputs)});
  if (!reply.succeeded)
    throw CompileFailure(compiler.path.string() + " failed: " + first_complaint(reply.log));
  log_ += reply.log;
  return std::move(reply.cubin);
}

std::unique_ptr<Replacement> Toolchain::compile(const RepairRequest& request, const Step& step,
                                                Lowerings& lowerings,
                                                const std::vector<std::string>& options) {
  return compile_image(
      request.image, request.target,
      [&](const PtxSource& source, Arch arch) {
        CodeInput input{CodeInput::Type::ptx, "module.ptx", lowerings.text(source, step.isa), {}};
        const std::string own_options = options_for(source.options(), step.compiler->version.value());
        for (const std::string_view option : split(own_options, " ")) {
          if (option != "--compile-only" && option != "-c") input.options.emplace_back(option);
        }
        input.options.insert(input.options.end(), options.begin(), options.end());
        if (request.is_relocatable) input.options.emplace_back("--compile-only");
        return run(*step.compiler, arch, {std::move(input)});
      },
      step.retargeting, request.destination);
}

std::string Toolchain::link(const std::vector<CodeInput>& inputs, Arch arch, const Step& step,
                            Lowerings& lowerings) {
  const Arch gpu{arch.number};
  const Target linker = Target::of_driver(*step.compiler->version).for_gpu(gpu);
  std::vector<CodeInput> readable = inputs;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Image image = Image::in_file(inputs[index].bytes);
    if (assess(image, linker).may_be_repaired())
      readable[index].bytes = rewrite_image(image, linker, lowerings)->bytes();
  }
  return run(*step.compiler, arch, std::move(readable));
}

Forecast forecast(const RepairRequest& request, const Plan& plan, Lowerings& lowerings,
                  Toolchain& toolchain) {
  Forecast refused;
  for (const Step& step : plan.steps) {
    Verification verification = toolchain.verify(request, step, lowerings);
    if (verification.result != Result::refused) return {&step, std::move(verification)};
    if (refused.verification.result != Result::refused) refused.verification = std::move(verification);
  }
  return refused;
}

}  // namespace cudashim
