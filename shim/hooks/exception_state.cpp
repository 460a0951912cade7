// Replaces the C++ runtime's record of each thread's exceptions, in the core's own copy of that runtime.
//
// The runtime keeps it in thread-local storage. In a library that came by dlopen, glibc allocates that at a
// thread's first use, and ends the process if it cannot. The first use is often the throw of std::bad_alloc,
// which is the moment at which the core must hand back to the application unharmed.
#include <cxxabi.h>
#include <pthread.h>

#include <cstdlib>
#include <utility>

namespace {

// The Itanium C++ ABI gives the layout.
struct ExceptionState {
  void* caught;
  unsigned uncaught;
};

pthread_key_t state_key;
bool has_state_key;
// For any thread that has no memory left for its own.
ExceptionState spare_state;

[[gnu::constructor]] void make_state_key() { has_state_key = pthread_key_create(&state_key, free) == 0; }

void* state_of_this_thread(bool may_make_one) {
  void* state = has_state_key ? pthread_getspecific(state_key) : nullptr;
  // An exception must end with the record that it began with.
  const bool is_using_spare = spare_state.caught || spare_state.uncaught > 0;
  if (!state && has_state_key && may_make_one && !is_using_spare) {
    state = calloc(1, sizeof(ExceptionState));
    if (pthread_setspecific(state_key, state) != 0) free(std::exchange(state, nullptr));
  }
  return state ? state : &spare_state;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the ABI's names
namespace __cxxabiv1 {
extern "C" __cxa_eh_globals* __cxa_get_globals() noexcept {
  return static_cast<__cxa_eh_globals*>(state_of_this_thread(true));
}
extern "C" __cxa_eh_globals* __cxa_get_globals_fast() noexcept {
  return static_cast<__cxa_eh_globals*>(state_of_this_thread(false));
}
}  // namespace __cxxabiv1
// NOLINTEND(bugprone-reserved-identifier)
