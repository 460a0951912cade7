// How the entries that cudashim adds to a variable are taken back. This is the only place that knows.
//
// `run`, `env`, an enabled Python and the module files note what they add to NAME in CUDASHIM_ADDED_NAME. The
// front and `cudashim env --unset` remove exactly that. Since the front uses this file, it may need only
// libc.
#pragma once

#include <cstring>

namespace cudashim {

inline constexpr const char* kAddedPrefix = "CUDASHIM_ADDED_";
// These are arrays, because pointers would cost every process a relocation each.
inline constexpr char kAddedVariables[][32] = {
    "LD_PRELOAD",          "LD_LIBRARY_PATH",    "LIBRARY_PATH",
    "TRITON_LIBCUDA_PATH", "TRITON_PTXAS_PATH",  "TRITON_PTXAS_BLACKWELL_PATH",
    "XLA_FLAGS",           "CUDASHIM_LIBRARIES",
};

// The libraries that `run` preloads for one executable, and not for its children.
inline constexpr const char* kPreloadedOnce = "CUDASHIM_PRELOADED_ONCE";

// Removes each entry of `added`, with one separator, from a list that has colons or spaces between its
// entries. False if the list has none of them.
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
