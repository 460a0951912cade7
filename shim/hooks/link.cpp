// Each call but the last two has the form of CUDA 5.5 and a _v2, with the same arguments. cudart asks
// for the old one.
#include "loader/advice/run_time.h"
#include "shim/hooks/driver.h"
#include "shim/hooks/handle_map.h"
#include "shim/hooks/hooks.h"
#include "shim/hooks/process.h"
#include "shim/hooks/relink.h"
#include "shim/hooks/repair.h"

namespace cudashim::hooks {
namespace {

using Links = HandleMap<CUlinkState, Link>;

CUjitInputType type_of(const Replacement& replacement) {
  if (replacement.kind() == Replacement::Kind::cubin) return CU_JIT_INPUT_CUBIN;
  return replacement.kind() == Replacement::Kind::ptx ? CU_JIT_INPUT_PTX : CU_JIT_INPUT_FATBINARY;
}

// The driver keeps no reference to an input, so a replacement is freed when this returns.
template <class AddOriginal>
CUresult add_input(int revision, CUlinkState state, const LinkInput& input, const char* name,
                   const JitArguments& arguments, const AddOriginal& add_original) {
  const auto submit = [&](const Replacement* repaired) {
    if (!repaired) return add_original();
    // A cubin takes no options, and PTX is counted with its NUL.
    const CUjitInputType type = type_of(*repaired);
    const std::string& bytes = repaired->bytes();
    return driver().link_add_data[revision](
        state, type, const_cast<char*>(bytes.data()), bytes.size() + (type == CU_JIT_INPUT_PTX ? 1 : 0), name,
        type == CU_JIT_INPUT_CUBIN ? 0 : arguments.count, arguments.options, arguments.values);
  };
  const std::shared_ptr<Link> link = Links::get(state);
  // Its record could not be made, so nothing could say later which targets were lowered.
  if (!link) return add_original();
  const Image repairable = driver().link_add_data[revision] ? input.repairable_image() : Image{};
  if (!Link::can_keep(input.type, input.bytes)) return link->added_by_driver_alone(add_original());

  const Load load{Use::link, repairable, link->options().overridden_by(JitOptions(arguments)), {}};
  Outcome outcome = link->is_taken_over() ? Outcome{} : submit_with_repair(load, std::cref(submit));
  if (outcome.result == CUDA_SUCCESS) link->note_targets(input.image, std::move(outcome.original_targets));
  return guarded([&] { return link->added(input.type, name, input.bytes, load.options, outcome); },
                 [&] { return link->added_by_driver_alone(outcome.result); });
}

template <int kRevision>
CUresult link_create(unsigned count, CUjit_option* options, void** values, CUlinkState* state) {
  const JitOptions given({count, options, values});
  const CUresult result = driver().link_create[kRevision](count, options, values, state);
  guarded([&] {
    if (result == CUDA_SUCCESS) Links::put(*state, std::make_shared<Link>(given));
    explain(outcome_of_link_create(result), given);
  });
  return result;
}

template <int kRevision>
CUresult link_add_data(CUlinkState state, CUjitInputType type, void* data, std::size_t size, const char* name,
                       unsigned count, CUjit_option* options, void** values) {
  return add_input(
      kRevision, state, LinkInput::in_memory(type, data, size), name, {count, options, values}, [&] {
        return driver().link_add_data[kRevision](state, type, data, size, name, count, options, values);
      });
}

template <int kRevision>
CUresult link_add_file(CUlinkState state, CUjitInputType type, const char* path, unsigned count,
                       CUjit_option* options, void** values) {
  const auto add_original = [&] {
    return driver().link_add_file[kRevision](state, type, path, count, options, values);
  };
  if (!path) return add_original();
  const std::string code = code_in_file(path);
  return add_input(kRevision, state, {type, code, Image::in_file(code)}, path, {count, options, values},
                   add_original);
}

CUresult link_complete(CUlinkState state, void** cubin, std::size_t* size) {
  const std::shared_ptr<Link> link = Links::get(state);
  const bool is_ours = link && link->is_taken_over();
  std::size_t own_size = 0;
  if (link && link->has_lowered_target() && !size) size = &own_size;
  const CUresult result = is_ours ? CUDA_ERROR_UNKNOWN : driver().link_complete(state, cubin, size);
  if (!link) return result;
  return guarded(
      [&] { return link->with_original_targets(link->completed(result, cubin, size), cubin, size); },
      [&] { return link->has_lowered_target() ? CUDA_ERROR_OUT_OF_MEMORY : result; });
}

CUresult link_destroy(CUlinkState state) {
  const std::shared_ptr<Link> link = Links::get(state);
  const CUresult result = driver().link_destroy(state);
  if (result == CUDA_SUCCESS && link) Links::erase(state, link.get());
  return result;
}

}  // namespace

LinkInput LinkInput::in_memory(CUjitInputType type, const void* data, std::size_t size) {
  const std::string_view bytes(static_cast<const char*>(data), data ? size : 0);
  // With a wrapper, the size is not that of the code.
  if (type != CU_JIT_INPUT_FATBINARY || !bytes.starts_with(FatbinWrapper::kMagic))
    return {type, bytes, Image::in_file(bytes)};
  const Image image = Image::in_memory(data);
  return {type, image.bytes, image};
}

Image LinkInput::repairable_image() const {
  return type == (image.kind == Image::Kind::ptx ? CU_JIT_INPUT_PTX : CU_JIT_INPUT_FATBINARY) ? image
                                                                                              : Image{};
}

Outcome outcome_of_link_create(CUresult result) {
  // With no handle from the driver, there is no link for another linker to finish.
  if (result != CUDA_ERROR_JIT_COMPILER_NOT_FOUND) return {result};
  return {result, {}, words::kLinkNeedsJit};
}

std::vector<Hook> link_hooks() {
  return {{"cuLinkCreate", erased(link_create<0>)},    {"cuLinkCreate_v2", erased(link_create<1>)},
          {"cuLinkAddData", erased(link_add_data<0>)}, {"cuLinkAddData_v2", erased(link_add_data<1>)},
          {"cuLinkAddFile", erased(link_add_file<0>)}, {"cuLinkAddFile_v2", erased(link_add_file<1>)},
          {"cuLinkComplete", erased(link_complete)},   {"cuLinkDestroy", erased(link_destroy)}};
}

}  // namespace cudashim::hooks
