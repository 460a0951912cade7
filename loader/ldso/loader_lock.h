// Runs code while the system loader's own lock is held.
//
// dlinfo(RTLD_DI_SERINFO) takes no lock, yet it reads run paths that another thread's dlopen may free. The
// chain of loaded objects changes in the same way. So both are read only under the lock that dlopen holds.
#pragma once

namespace cudashim::ldso {

// shim/front/loader_lock.cpp has the way to get that lock. The work may run on another thread that holds it.
void run_with_loader_lock(void (*work)(const void* data), const void* data);

template <class Work>
void with_loader_lock(const Work& work) {
  run_with_loader_lock([](const void* data) { (*static_cast<const Work*>(data))(); }, &work);
}

}  // namespace cudashim::ldso
