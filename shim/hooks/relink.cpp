#include "shim/hooks/relink.h"

#include <algorithm>

#include "loader/image/embedded.h"
#include "loader/image/ptx_lexer.h"
#include "shim/hooks/process.h"
#include "shim/hooks/target.h"

namespace cudashim::hooks {
namespace {

// The driver's linker has no one code for an input that is too new.
bool may_be_too_new(CUresult result) {
  return is_about_code(result) || result == CUDA_ERROR_NO_BINARY_FOR_GPU;
}

// Whether the code that a GPU would get from an input is for its `a` or `f` target.
bool is_specific(const CodeInput& input, Arch gpu) {
  if (const auto header = read_ptx_header(input.bytes)) return header->target.scope != Arch::Scope::portable;
  const auto fatbin = Fatbin::at(input.bytes);
  const auto entry = fatbin ? select_entry(*fatbin, gpu, driver_target()) : std::nullopt;
  return entry && entry->arch().scope != Arch::Scope::portable;
}

}  // namespace

bool Link::can_keep(CUjitInputType type, std::string_view bytes) {
  return type <= CU_JIT_INPUT_LIBRARY && !bytes.empty() &&
         (type != CU_JIT_INPUT_PTX || read_ptx_header(bytes));
}

std::optional<Arch> Link::gpu() const {
  std::optional<Arch> gpu = options_.target();
  if (const auto current = current_gpu(); !gpu && !current.empty()) gpu = current.front();
  for (const CodeInput& input : inputs_) {
    if (gpu && is_specific(input, {gpu->number})) gpu->scope = Arch::Scope::exact;
  }
  return gpu;
}

std::optional<Obstacle> Link::beyond_driver(std::string_view input) const {
  const Image image = Image::in_file(input);
  const Arch arch{gpu().value_or(Arch{}).number};
  Target target = driver_target();
  target.gpus = {&arch, 1};
  if (!plan_repair(image, target).lower) return std::nullopt;
  auto obstacle = lower_image(image, target).obstacle;
  return obstacle && obstacle->needs_driver ? obstacle : std::nullopt;
}

CudaVersion Link::newest_input() const {
  CudaVersion newest;
  const Arch arch{gpu().value_or(Arch{}).number};
  for (const CodeInput& input : inputs_) newest = std::max(newest, newest_toolkit_in(input, arch));
  return newest;
}

template <class Step>
CUresult Link::with_nvjitlink(Outcome outcome, Step step) {
  const CudaVersion driver = driver_target().cuda;
  const CudaVersion newest = newest_input();
  const auto arch = gpu();
  if (arch && is_whole_ && may_compile() && (newest > driver || outcome.wants_compiler)) {
    try {
      Recompiler recompiler = make_recompiler(nullptr);
      step(recompiler, *arch, newest);
      options_.report_no_error();
      return CUDA_SUCCESS;
    } catch (const CompileFailure& failure) {
      if (outcome.explanation.empty()) {
        const std::string input = newest > driver ? "CUDA " + newest.str() : "a newer compiler";
        outcome.explanation = "this driver's linker, of CUDA " + driver.str() +
                              ", is too old for an input from " + input + ", and " + failure.what() +
                              ". Install a newer nvJitLink of CUDA " + std::to_string(driver.major) +
                              ", or a newer driver.";
      }
    }
  }
  if (!outcome.explanation.empty()) explain(outcome, options_);
  return outcome.result;
}

CUresult Link::added_by_driver_alone(CUresult result) {
  if (result != CUDA_SUCCESS) return result;
  is_whole_ = false;
  return is_taken_over_ ? refusal_ : result;
}

CUresult Link::added(CUjitInputType type, const char* name, std::string_view bytes, const JitOptions& options,
                     Outcome outcome) {
  const CUresult driver_result = outcome.result;
  if (driver_result != CUDA_SUCCESS && !may_be_too_new(driver_result)) return driver_result;
  const bool is_for_nvjitlink = is_taken_over_ || driver_result != CUDA_SUCCESS;
  if (const auto obstacle = is_for_nvjitlink ? beyond_driver(bytes) : std::nullopt) {
    if (is_taken_over_) outcome.result = CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
    if (outcome.explanation.empty())
      outcome.explanation = "this driver cannot run the PTX: " + describe(*obstacle) + '.';
    explain(outcome, options_);
    return outcome.result;
  }
  if (type == CU_JIT_INPUT_PTX) bytes = bytes.substr(0, bytes.find('\0'));
  inputs_.push_back({static_cast<CodeInput::Type>(type), name ? name : "input", std::string(bytes),
                     options.compiler_options()});
  has_recompiled_ |= outcome.wants_compiler;
  if (driver_result == CUDA_SUCCESS) return CUDA_SUCCESS;

  const CUresult result =
      with_nvjitlink(std::move(outcome), [&](Recompiler& recompiler, Arch arch, CudaVersion newest) {
        recompiler.require_linker(arch, newest);
      });
  if (result == CUDA_SUCCESS) {
    is_taken_over_ = true;
    refusal_ = driver_result;
  } else {
    inputs_.pop_back();
  }
  return result;
}

CUresult Link::completed(CUresult result, void** cubin, std::size_t* size) {
  if (is_taken_over_) result = cubin ? refusal_ : CUDA_ERROR_INVALID_VALUE;
  if (!may_be_too_new(result)) return result;
  return with_nvjitlink({result, {}, {}, has_recompiled_},
                        [&](Recompiler& recompiler, Arch arch, CudaVersion newest) {
                          const auto started = std::chrono::steady_clock::now();
                          std::string& linked = cubins_[inputs_.size()];
                          if (linked.empty()) linked = recompiler.link(inputs_, arch, newest);
                          context().log.info("finished a link with " + recompiler.used().string());
                          options_.append_info(recompiler.log());
                          options_.add_wall_time(std::chrono::steady_clock::now() - started);
                          *cubin = linked.data();
                          if (size) *size = linked.size();
                        });
}

}  // namespace cudashim::hooks
