// Every function exists, and says "not supported" unless another file defines it.
#include "tests/sim/sim.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread)            \
  extern "C" [[gnu::visibility("default"), gnu::weak]] int symbol() { \
    SIM_PATCHABLE;                                                    \
    return 801;                                                       \
  }
#include "tables/driver_api.inc"
// NOLINTEND(bugprone-macro-parentheses)
