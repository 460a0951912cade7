// Gives each driver function one address, whether it is asked for by dlsym or by cuGetProcAddress.
//
// Libraries such as UCX hook a function by overwriting its first instructions, and count on every caller
// passing through them. So the address must be one that can be patched, and must not change once it has been
// given out. It is the driver's own wherever it can be. It is the trampoline for a function that was looked
// up before the driver was loaded, for one that is our code, and for one whose trampoline has been patched.
#include <algorithm>
#include <cstring>

#include "loader/ldso/loaded_objects.h"
#include "shim/front/front.h"
#include "shim/front/symbols.h"

namespace cudashim::front {
namespace {

// The instruction with which every trampoline begins.
#if defined(__x86_64__)
constexpr std::uint32_t kUnpatched = 0x000000b8;  // mov $0, %eax
#elif defined(__aarch64__)
constexpr std::uint32_t kUnpatched = 0xd2800010;  // mov x16, #0
#endif

std::atomic<bool> goes_by_trampoline[kFunctionCount];

bool is_patched(unsigned index) {
  return *reinterpret_cast<const volatile std::uint32_t*>(trampoline_of(index)) != kUnpatched;
}

void* address_of(unsigned index) {
  void* const function = cudashim_slots[index].load();
  if (!function || is_patched(index)) goes_by_trampoline[index].store(true);
  return goes_by_trampoline[index].load() ? const_cast<char*>(trampoline_of(index)) : function;
}

// cuGetProcAddress, and cuGetProcAddress_v2, which adds the last argument. One form serves for both, since
// that argument travels in a register.
using GetProcAddress = int (*)(const char* name, void** function, int version, std::uint64_t flags,
                               void* status);
constexpr const char kGetProcAddress[][20] = {"cuGetProcAddress", "cuGetProcAddress_v2"};
std::atomic<void*> next_get_proc_address[2];

// The address under which we have made known what cuGetProcAddress has answered to a name.
void* known_address(const char* name, void* answer) {
  const auto* const first = std::partition_point(kSymbolStarts.begin(), kSymbolStarts.end(), [&](auto start) {
    return strcmp(kSymbols + start, name) < 0;
  });
  // A name stands for the symbols that add a suffix to it. The null driver has one body for all of them.
  void* known = answer;
  const size_t length = strlen(name);
  for (auto index = static_cast<unsigned>(first - kSymbolStarts.begin());
       index < kFunctionCount && starts_with(symbol_of(index), name); ++index) {
    const char after_name = symbol_of(index)[length];
    if ((after_name != '\0' && after_name != '_') || cudashim_slots[index].load() != answer) continue;
    if (void* const address = address_of(index); address != answer) known = address;
    if (is_patched(index)) break;
  }
  return known;
}

template <int kForm>
int get_proc_address(const char* name, void** function, int version, std::uint64_t flags, void* status) {
  const auto next = reinterpret_cast<GetProcAddress>(next_get_proc_address[kForm].load());
  const int result = next(name, function, version, flags, status);
  if (result != 0 || !*function) return result;
  if (*function == next_get_proc_address[0].load()) *function = reinterpret_cast<void*>(get_proc_address<0>);
  if (*function == next_get_proc_address[1].load()) *function = reinterpret_cast<void*>(get_proc_address<1>);
  *function = known_address(name, *function);
  return result;
}

// What stands in front of `function`, if that is a form of cuGetProcAddress; else null.
void* wrap_get_proc_address(const char* symbol, void* function) {
  for (const int form : {0, 1}) {
    if (strcmp(symbol, kGetProcAddress[form]) != 0) continue;
    next_get_proc_address[form].store(function);
    return reinterpret_cast<void*>(form == 0 ? get_proc_address<0> : get_proc_address<1>);
  }
  return nullptr;
}

}  // namespace

bool has_given_out_trampolines() {
  return std::ranges::any_of(goes_by_trampoline, [](const auto& flag) { return flag.load(); });
}

void fill_slots(FindFunction find, void* driver, const void* in_core) {
  const std::string_view core_code = in_core ? ldso::segment_at(in_core) : std::string_view();
  // With the shim switched off, every address is the driver's own unless one was asked for too early.
  const bool uses_trampolines = in_core || has_given_out_trampolines();
  for (unsigned index = 0; index < kFunctionCount; ++index) {
    void* function = find(driver, symbol_of(index));
    // A wrapper that links libcuda.so.1 leads back to us for whatever it does not define.
    if (!function || function_at(function) < kFunctionCount) continue;
    void* const wrapper = uses_trampolines ? wrap_get_proc_address(symbol_of(index), function) : nullptr;
    if (wrapper || (function >= core_code.begin() && function < core_code.end()))
      goes_by_trampoline[index].store(true);
    cudashim_slots[index].store(wrapper ? wrapper : function);
  }
}

}  // namespace cudashim::front

std::atomic<void*> cudashim_slots[cudashim::front::kFunctionCount];

// What dlsym gets. This also runs during relocation, so it must call nothing outside this library.
extern "C" void* cudashim_look_up(unsigned index) { return cudashim::front::address_of(index); }
