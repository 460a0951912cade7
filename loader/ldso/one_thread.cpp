// In the command and in the helper, no other thread calls dlopen, so they need no lock. The front and the
// core have definitions of their own.
#include "loader/ldso/loader_lock.h"

namespace cudashim::ldso {

[[gnu::weak]] void run_with_loader_lock(void (*work)(const void* data), const void* data) { work(data); }

}  // namespace cudashim::ldso
