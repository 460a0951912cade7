// Holds off pthread_cancel for the length of a scope. Both the front and the core use it.
#pragma once

#include <pthread.h>

namespace cudashim {

// The shim reads files and waits where the call that it stands in for would not, and must not add
// cancellation points to it.
class NoCancellation {
 public:
  NoCancellation() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state_); }
  NoCancellation(const NoCancellation&) = delete;
  NoCancellation& operator=(const NoCancellation&) = delete;
  ~NoCancellation() { pthread_setcancelstate(state_, &state_); }

 private:
  int state_ = 0;
};

}  // namespace cudashim
