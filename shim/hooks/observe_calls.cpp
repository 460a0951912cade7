// Watches the calls that start CUDA and load GPU code, and logs what a repair would have done for them.
#include "loader/advice/gpu_code.h"
#include "shim/hooks/load_plan.h"
#include "shim/hooks/observing.h"
#include "shim/hooks/watching.h"

namespace cudashim::hooks::observing {
namespace {

// It has the driver's answer to the original, and no way to submit anything.
class Observation : LoadPlan {
 public:
  Observation(const Load& load, CUresult result) : LoadPlan(load) { outcome_.result = result; }

  Outcome run() {
    make_plan();
    if (is_about_code(outcome_.result)) replan_after_refusal(nullptr);
    if (plan_.needs.may_be_repaired()) {
      const auto [step, verification] = forecast(request_, plan_, lowerings_, toolchain_);
      verification_ = verification;
      outcome_.would_be_repaired = step != nullptr;
      if (step) log_repair(*step);
      if (!step)
        outcome_.explanation =
            explain_fault(request_, plan_, file_holding(request_.image), failures_, driver_situation());
    } else {
      explain_missing_code();
    }
    log_explanation(outcome_);
    return std::move(outcome_);
  }
};

// Whether no repair helps, but the driver that the shim would have chosen takes it.
bool needs_other_driver(const Image& image) {
  const auto cuda = would_replace_driver() ? decision_when_on()->choice.cuda() : std::nullopt;
  if (!cuda) return false;
  Target other = Target::of_driver(*cuda, JitSwitches::from_environment());
  other.gpus = node_target().gpus;
  const Assessment needs = assess(image, node_target());
  return needs.fault != Fault::none && !needs.may_be_repaired() && assess(image, other).fault == Fault::none;
}

std::optional<Outcome> observe(CUresult result, Use use, const Image& image, const JitArguments& arguments) {
  if (needs_other_driver(image)) {
    note_driver_was_needed();
    return Outcome{.result = result, .would_be_repaired = true};
  }
  const bool is_refused = is_about_code(result) || result == CUDA_ERROR_NO_BINARY_FOR_GPU;
  const bool may_fail_later = use == Use::library && result == CUDA_SUCCESS;
  if (!image.is_repairable() || !(is_refused || (may_fail_later && may_need_repair(image, node_target()))))
    return std::nullopt;
  const Load load{use, image, JitOptions(arguments), {}};
  return Observation(load, result).run();
}

void watch_init(CUresult result, unsigned flags) { note_result_of_init(result, flags); }

void watch_module_data_ex(CUresult result, const CUmodule* /*module*/, const void* image, unsigned count,
                          const CUjit_option* options, void* const* values) {
  if (result == CUDA_SUCCESS) return drop_held_warning();
  observe(result, Use::module, Image::in_memory(image), JitArguments::only_to_read(count, options, values));
}

void watch_module_data(CUresult result, const CUmodule* module, const void* image) {
  watch_module_data_ex(result, module, image, 0, nullptr, nullptr);
}

void watch_module_file(CUresult result, const CUmodule* /*module*/, const char* file_name) {
  if (result == CUDA_SUCCESS) return drop_held_warning();
  observe(result, Use::module, Image::in_file(code_in_file(file_name)), {});
}

void watch_library(CUresult result, const CUlibrary* library, const LibrarySource& source,
                   const JitArguments& arguments) {
  const auto outcome = observe(result, Use::library, source.image, arguments);
  if (result != CUDA_SUCCESS) return;
  drop_held_warning();
  note_library(*library, source, outcome);
}

void watch_library_data(CUresult result, const CUlibrary* library, const void* code,
                        const CUjit_option* jit_options, void* const* jit_values, unsigned jit_count,
                        const CUlibraryOption* options, void* const* values, unsigned count) {
  watch_library(result, library, LibrarySource::in_memory(code, options, values, count),
                JitArguments::only_to_read(jit_count, jit_options, jit_values));
}

void watch_library_file(CUresult result, const CUlibrary* library, const char* file_name,
                        const CUjit_option* jit_options, void* const* jit_values, unsigned jit_count,
                        const CUlibraryOption* /*options*/, void* const* /*values*/, unsigned /*count*/) {
  const std::string code = code_in_file(file_name);
  watch_library(result, library, {Image::in_file(code), nullptr, file_name},
                JitArguments::only_to_read(jit_count, jit_options, jit_values));
}

void watch_library_unload(CUresult result, CUlibrary library) {
  if (result == CUDA_SUCCESS) forget_library(library);
}

void watch_link_create(CUresult result, unsigned /*count*/, const CUjit_option* /*options*/,
                       void* const* /*values*/, const CUlinkState* /*state*/) {
  log_explanation(outcome_of_link_create(result));
}

void watch_link_data(CUresult result, CUlinkState /*state*/, CUjitInputType type, const void* data,
                     std::size_t size, const char* /*name*/, unsigned count, const CUjit_option* options,
                     void* const* values) {
  observe(result, Use::link, LinkInput::in_memory(type, data, size).repairable_image(),
          JitArguments::only_to_read(count, options, values));
}

void watch_link_file(CUresult result, CUlinkState /*state*/, CUjitInputType type, const char* path,
                     unsigned count, const CUjit_option* options, void* const* values) {
  if (result == CUDA_SUCCESS) return;
  const std::string code = code_in_file(path);
  observe(result, Use::link, LinkInput{type, code, Image::in_file(code)}.repairable_image(),
          JitArguments::only_to_read(count, options, values));
}

}  // namespace

std::vector<Hook> hooks() {
  std::vector<Hook> all = proc_address_hooks();
  all.push_back(Watching<watch_init>::hook_on("cuInit"));
  if (!driver().handle || context().settings.ptx == PtxPolicy::off) return all;
  std::ranges::copy(resolving_hooks(), std::back_inserter(all));
  all.insert(all.end(), {
                            Watching<watch_module_file>::hook_on("cuModuleLoad"),
                            Watching<watch_module_data, 0>::hook_on("cuModuleLoadData"),
                            Watching<watch_module_data, 1>::hook_on("cuModuleLoadFatBinary"),
                            Watching<watch_module_data_ex>::hook_on("cuModuleLoadDataEx"),
                            Watching<watch_library_data>::hook_on("cuLibraryLoadData"),
                            Watching<watch_library_file>::hook_on("cuLibraryLoadFromFile"),
                            Watching<watch_library_unload>::hook_on("cuLibraryUnload"),
                            Watching<watch_link_create, 0>::hook_on("cuLinkCreate"),
                            Watching<watch_link_create, 1>::hook_on("cuLinkCreate_v2"),
                            Watching<watch_link_data, 0>::hook_on("cuLinkAddData"),
                            Watching<watch_link_data, 1>::hook_on("cuLinkAddData_v2"),
                            Watching<watch_link_file, 0>::hook_on("cuLinkAddFile"),
                            Watching<watch_link_file, 1>::hook_on("cuLinkAddFile_v2"),
                        });
  return all;
}

}  // namespace cudashim::hooks::observing
