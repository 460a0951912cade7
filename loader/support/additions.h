// What `run`, `env` and the module files add to a variable is noted in a second one, CUDASHIM_ADDED_<NAME>,
// so that it can be taken back. The front uses this too, so it needs libc alone.
#pragma once

#include <cstring>

namespace cudashim {

inline constexpr const char* kAddedPrefix = "CUDASHIM_ADDED_";
// Not pointers, whose relocations every process would pay for.
inline constexpr char kAddedVariables[][32] = {
    "LD_PRELOAD",          "LD_LIBRARY_PATH",    "LIBRARY_PATH",
    "TRITON_LIBCUDA_PATH", "TRITON_PTXAS_PATH",  "TRITON_PTXAS_BLACKWELL_PATH",
    "XLA_FLAGS",           "CUDASHIM_LIBRARIES",
};

// The libraries that `run` preloads for one executable, and not for its children.
inline constexpr const char* kPreloadedOnce = "CUDASHIM_PRELOADED_ONCE";

// Takes each of the entries that were added out of a list with colons or spaces, and one separator with it.
// False if none is there.
inline bool remove_addition(char* list, const char* added) {
  const size_t length = strcspn(added, ":");
  const bool has_removed_others = added[length] && remove_addition(list, added + length + 1);
  for (char* start = list; length > 0 && *start; ++start) {
    const bool starts_entry = start == list || strchr(": ", start[-1]);
    if (!starts_entry || strncmp(start, added, length) != 0 || !strchr(": ", start[length])) continue;
    const char* end = start + length;
    if (start > list) {
      --start;
    } else if (*end) {
      ++end;
    }
    memmove(start, end, strlen(end) + 1);
    return true;
  }
  return has_removed_others;
}

}  // namespace cudashim
