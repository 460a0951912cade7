// The one interface between the front and the core. It goes by names and not by table positions, so a
// front that a long job loaded last week still works with the core of today's upgrade. A change
// that would break that needs another name for the entry, and then the front goes on without the core.
#pragma once

namespace cudashim {

// libc's own, past any library that hooks them: a hook would hand the shim its own functions back.
struct LibcLoader {
  void* (*open)(const char* name, int flags);
  void* (*find)(void* handle, const char* symbol);
};

struct CoreApi {
  // `requested` is what the application gave to dlopen, or null. `caller` is an address in the object
  // whose run paths count. `filtered` says whether the driver's own dlopen calls reach the front.
  void (*load_driver)(const char* requested, const void* caller, bool filtered);

  // The hook or the driver's own function; null if the driver lacks it.
  void* (*find)(const char* symbol);

  // What to call in place of a function that the driver lacks.
  void* (*stand_in)(const char* symbol);

  // What dlopen should open in place of `name`, once what that lacks has been loaded. Null means the front.
  const char* (*redirect)(const char* name, int flags, const void* caller);
  // Puts the driver in the global scope, behind the front, for the symbols that the front lacks.
  void (*make_driver_global)();
};

// A core from before this has none, and then the runtime's libraries are left alone.
struct LibraryApi {
  // CoreApi::redirect, for an older front that calls it after dlopen has failed.
  const char* (*cure)(const char* name, const void* caller);
  // After it has brought in a library that has parts.
  void (*note_loaded)();
  // Whether every request is to go through CoreApi::redirect first.
  bool (*prefers_own)();
};

using CoreEntry = const CoreApi* (*)(const char* core_path, const LibcLoader* loader);

inline constexpr const char* kCoreFile = "libcudashim-core.so";
inline constexpr const char* kCoreEntry = "cudashim_core";
inline constexpr const char* kLibraryApi = "cudashim_libraries";

}  // namespace cudashim
