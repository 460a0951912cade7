#include "loader/image/recompiler.h"

#include "loader/support/text.h"

namespace cudashim {
namespace {

std::optional<std::string> why_no_linker(const Compiler& compiler, CudaVersion newest_input) {
  if (compiler.kind != CompilerKind::nvjitlink) return "it is no linker";
  if (compiler.version < newest_input) return "it is older than an input of CUDA " + newest_input.str();
  return std::nullopt;
}

}  // namespace

Recompiler::Recompiler(const Context& context, const CompilerSearch& search, CudaVersion driver)
    : context_(context),
      cache_(context.settings),
      driver_(driver),
      compilers_(find_compilers(context, cache_, search)) {}

template <class Attempt>
void Recompiler::try_each(Arch arch, const std::string& wanted, Attempt attempt) {
  std::vector<std::string> reasons;
  for (const Compiler& compiler : compilers_) {
    auto reason = why_unfit(compiler, driver_, arch);
    if (!reason) reason = attempt(compiler);
    if (!reason) return;
    reasons.push_back(compiler.path.string() + ": " + *reason);
    context_.log.info("passed over " + reasons.back());
  }
  throw CompileFailure(reasons.empty() ? "no " + wanted + " was found"
                                       : "no " + wanted + " fits (" + join(reasons, "; ") + ')');
}

std::optional<std::string> Recompiler::run(const Compiler& compiler, Arch arch, std::vector<CodeInput> inputs,
                                           std::string& cubin) {
  // The compiler may be newer than the driver and still older than the PTX.
  const CudaVersion version = compiler.version.value_or(driver_);
  for (CodeInput& input : inputs) {
    const Image image = Image::in_file(input.bytes);
    if (image.kind == Image::Kind::other) continue;
    Target target = Target::of_driver(version);
    const Arch gpu{arch.number};
    target.gpus = {&gpu, 1};
    if (!plan_repair(image, target).needs_rewrite()) continue;
    const Lowered lowered = lower_image(image, target);
    if (lowered.obstacle) return "it is " + version.str() + ", and " + describe(*lowered.obstacle);
    input.bytes = lowered.image->bytes();
  }
  CompileReply reply =
      run_compiler(context_, cache_, {compiler.kind, compiler.path, arch, std::move(inputs)});
  if (!reply.succeeded) return "it failed: " + std::string(trim(reply.log.substr(0, reply.log.find('\n'))));
  cubin = std::move(reply.cubin);
  used_ = compiler.path;
  log_ += reply.log;
  return std::nullopt;
}

std::string Recompiler::compile(const PtxUnit& unit, const std::vector<std::string>& options,
                                bool relocatable) {
  CodeInput input{CodeInput::Type::ptx, "module.ptx", unit.text, {}};
  for (const std::string_view option : split(unit.options, " ")) {
    if (option != "--compile-only" && option != "-c") input.options.emplace_back(option);
  }
  input.options.insert(input.options.end(), options.begin(), options.end());
  if (relocatable) input.options.emplace_back("--compile-only");

  std::string cubin;
  try_each(unit.arch, "compiler", [&](const Compiler& compiler) -> std::optional<std::string> {
    if (relocatable && compiler.kind == CompilerKind::nvjitlink) return "it makes no relocatable code";
    return run(compiler, unit.arch, {input}, cubin);
  });
  return cubin;
}

void Recompiler::require_linker(Arch arch, CudaVersion newest_input) {
  try_each(arch, "nvJitLink",
           [&](const Compiler& compiler) { return why_no_linker(compiler, newest_input); });
}

std::string Recompiler::link(const std::vector<CodeInput>& inputs, Arch arch, CudaVersion newest_input) {
  std::string cubin;
  try_each(arch, "nvJitLink", [&](const Compiler& compiler) {
    const auto reason = why_no_linker(compiler, newest_input);
    return reason ? reason : run(compiler, arch, inputs, cubin);
  });
  return cubin;
}

}  // namespace cudashim
