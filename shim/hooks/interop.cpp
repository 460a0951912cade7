// A compat driver cannot share memory with OpenGL, EGL, VDPAU or Vulkan, whose libraries stay the
// host's. These hooks are in place only under compat, and only add the explanation.
#include <array>
#include <utility>

#include "loader/advice/run_time.h"
#include "shim/hooks/watching.h"

namespace cudashim::hooks {
namespace {

// The calls with which interop begins.
constexpr std::array kSymbols{
    "cuEGLStreamConsumerConnect",
    "cuEGLStreamConsumerConnectWithFlags",
    "cuEGLStreamProducerConnect",
    "cuGLCtxCreate",
    "cuGLCtxCreate_v2",
    "cuGLGetDevices",
    "cuGLGetDevices_v2",
    "cuGLInit",
    "cuGLRegisterBufferObject",
    "cuGraphicsEGLRegisterImage",
    "cuGraphicsGLRegisterBuffer",
    "cuGraphicsGLRegisterImage",
    "cuGraphicsVDPAURegisterOutputSurface",
    "cuGraphicsVDPAURegisterVideoSurface",
    "cuImportExternalMemory",
    "cuImportExternalSemaphore",
    "cuVDPAUCtxCreate",
    "cuVDPAUCtxCreate_v2",
    "cuVDPAUGetDevice",
};

// Bad arguments, a missing context and a lack of memory are errors under any driver.
bool may_come_from_compat(CUresult result) {
  return result != CUDA_SUCCESS && result != CUDA_ERROR_INVALID_VALUE && result != CUDA_ERROR_OUT_OF_MEMORY &&
         result != CUDA_ERROR_NOT_INITIALIZED && result != CUDA_ERROR_INVALID_CONTEXT;
}

// Each takes at most five integers or pointers, which all travel in registers.
using Word = std::uintptr_t;

WarnOnce warn_of_interop;

template <std::size_t kIndex>
void watch_interop(CUresult result, Word /*a*/, Word /*b*/, Word /*c*/, Word /*d*/, Word /*e*/) {
  if (!may_come_from_compat(result)) return;
  const char* const symbol = kSymbols[kIndex];
  warn_of_interop({event::kInteropFailed,
                   words::interop_failed(symbol, result),
                   {{"function", symbol}, {"error", int(result)}}});
}

template <std::size_t... kIndices>
std::vector<Hook> all_hooks(std::index_sequence<kIndices...> /*indices*/) {
  return {Watching<watch_interop<kIndices>>::hook_on(kSymbols[kIndices])...};
}

}  // namespace

std::vector<Hook> interop_hooks() { return all_hooks(std::make_index_sequence<kSymbols.size()>()); }

}  // namespace cudashim::hooks
