// lib/cudashim/stubs/libcuda.so: the driver's symbols without versions, for link steps such as Triton's.
// Like the toolkit's stub, it answers 34 if it is ever run.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUDASHIM_FUNCTION(symbol, name, since, per_thread) \
  extern "C" [[gnu::visibility("default")]] int symbol() { return 34; }
#include "tables/driver_api.inc"
// NOLINTEND(bugprone-macro-parentheses)
