// The one interface between the front and the core.
//
// A long job may have loaded the front before an upgrade, and open the core after it. So every change to
// these types needs a new kCoreEntry. An older front then does not find its entry, and goes on without the
// core.
#pragma once

#include "loader/driver/driver_request.h"
#include "loader/support/mode.h"
#include "loader/support/standard_error.h"

namespace cudashim {

// libc's own functions, past any library that hooks them: a hook would hand the shim its own functions back.
struct LibcLoader {
  void* (*open)(const char* name, int flags);
  void* (*find)(void* handle, const char* symbol);
};

// What the front gives to the core.
struct FrontApi {
  LibcLoader libc;
  void (*run_with_loader_lock)(void (*work)(const void* data), const void* data);
  const StandardError* standard_error;
  // Whether the driver's own dlopen calls reach the front.
  bool filters_dlopen;
};

// What the core gives to the front.
struct CoreApi {
  // If it is `off`, the front calls none of the functions below.
  Mode mode;
  // CUDASHIM_LIBRARIES=own: every load of CUDA's libraries goes through `library_to_open`, even one that
  // works.
  bool prefers_own_libraries;

  // False if the core has no driver to offer. The request then goes on as it would without the shim.
  bool (*load_driver)(const DriverRequest& request);
  // The hook or the driver's own function; null if the driver lacks it.
  void* (*find)(const char* symbol);
  // What to call in place of a function that the driver lacks.
  void* (*stand_in)(const char* symbol);
  // Puts the driver in the global scope, behind the front, for the symbols that the front lacks.
  void (*make_driver_global)();

  // What dlopen should open for one of the driver's names. Null means the front.
  const char* (*driver_to_open)(const DriverRequest& request);
  // What dlopen should open for any other name. The libraries that it lacks have been loaded by then.
  const char* (*library_to_open)(const char* name, int flags, const void* caller);
  // To be called after a load has brought in a library that has parts, such as cuDNN.
  void (*note_loaded_libraries)();
};

// Null if the core could not start.
using CoreEntry = const CoreApi* (*)(const char* core_path, const FrontApi* front);

inline constexpr const char* kCoreFile = "libcudashim-core.so";
inline constexpr const char* kCoreEntry = "cudashim_core_2";

}  // namespace cudashim
