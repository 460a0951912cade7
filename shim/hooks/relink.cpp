// Keeps each input of a link. When the driver refuses an input or the link itself, this asks the planner for
// an nvJitLink to take over. The cuLink* hooks that call it are in link.cpp.
#include "shim/hooks/relink.h"

#include "loader/advice/run_time.h"
#include "loader/ptx/lexer.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/process.h"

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

template <class Finish>
CUresult Link::with_nvjitlink(Outcome outcome, Finish finish) {
  if (const auto arch = gpu(); arch && is_complete_) {
    const Arch portable{arch->number};
    const LinkRequest request{inputs_, driver_target().for_gpu(portable), context().settings.ptx,
                              outcome.wants_compiler};
    Toolchain toolchain = toolchain_for(nullptr);
    Lowerings lowerings(Lowerings::Keep::text_too, toolchain.cache_opener());
    const LinkPlan link = plan_link(request, lowerings, toolchain.finder());
    std::vector<std::string> failures;
    for (const Step& step : link.plan.steps) {
      try {
        finish([&] { return toolchain.link(inputs_, *arch, step, lowerings); }, step, toolchain);
        options_.report_no_error();
        return CUDA_SUCCESS;
      } catch (const CompileFailure& failure) {
        failures.emplace_back(failure.what());
      }
    }
    if (outcome.explanation.empty()) outcome.explanation = explain_link(request, link, failures);
  }
  explain(outcome, options_);
  return outcome.result;
}

CUresult Link::added_by_driver_alone(CUresult result) {
  if (result != CUDA_SUCCESS) return result;
  is_complete_ = false;
  return is_taken_over_ ? refusal_ : result;
}

CUresult Link::added(CUjitInputType type, const char* name, std::string_view bytes, const JitOptions& options,
                     Outcome outcome) {
  const CUresult driver_result = outcome.result;
  if (driver_result != CUDA_SUCCESS && !may_be_too_new(driver_result)) return driver_result;
  if (type == CU_JIT_INPUT_PTX) bytes = bytes.substr(0, bytes.find('\0'));
  inputs_.push_back({static_cast<CodeInput::Type>(type), name ? name : "input", std::string(bytes),
                     options.compiler_options()});
  has_recompiled_ |= outcome.wants_compiler;
  if (driver_result == CUDA_SUCCESS && !is_taken_over_) return CUDA_SUCCESS;

  // The driver no longer sees the inputs, so one that nvJitLink cannot serve gets the error that it would
  // give.
  if (is_taken_over_) outcome = {CUDA_ERROR_UNSUPPORTED_PTX_VERSION, {}, {}, {}, true};
  const CUresult result = with_nvjitlink(std::move(outcome), [](const auto&...) {});
  if (result != CUDA_SUCCESS) {
    inputs_.pop_back();
  } else if (!std::exchange(is_taken_over_, true)) {
    refusal_ = driver_result;
  }
  return result;
}

void Link::note_targets(const Image& image, OriginalTargets targets) {
  if (targets.empty())
    guarded([&] { targets = targets_of_linked_cubin(image); }, [&] { is_complete_ = false; });
  has_unlike_targets_ |= std::exchange(has_any_input_, true) && targets != original_targets_;
  if (!targets.empty()) original_targets_ = std::move(targets);
}

CUresult Link::with_original_targets(CUresult result, void* const* cubin, const std::size_t* size) const {
  if (result != CUDA_SUCCESS || !has_lowered_target()) return result;
  if (has_unlike_targets_ || !is_complete_) {
    explain({CUDA_ERROR_NO_BINARY_FOR_GPU, {}, words::kLinkMixesTargets}, options_);
    return CUDA_ERROR_NO_BINARY_FOR_GPU;
  }
  note_linked_cubin({static_cast<const char*>(*cubin), *size}, original_targets_);
  return result;
}

CUresult Link::completed(CUresult result, void** cubin, std::size_t* size) {
  if (is_taken_over_) result = cubin ? refusal_ : CUDA_ERROR_INVALID_VALUE;
  if (!may_be_too_new(result)) return result;
  const Outcome refused{result, {}, {}, {}, has_recompiled_};
  return with_nvjitlink(refused, [&](const auto& link, const Step& step, const Toolchain& toolchain) {
    const auto started = std::chrono::steady_clock::now();
    std::string& linked = cubins_[inputs_.size()];
    if (linked.empty()) linked = link();
    context().log.info({event::kLinkRepaired,
                        "finished a link with " + step.compiler->path.string(),
                        {{"path", step.compiler->path.string()}},
                        Effect::rescue});
    options_.append_info(toolchain.log());
    options_.add_wall_time(std::chrono::steady_clock::now() - started);
    *cubin = linked.data();
    if (size) *size = linked.size();
  });
}

}  // namespace cudashim::hooks
