// Linked with nvcc's objects in the runtime's place, since cudart goes no further without a real driver.
// `wrapper` then gives what nvcc's own start-up code hands to the runtime.
#pragma GCC visibility push(default)

static const void* registered;

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
const void* wrapper() { return registered; }

void* __cudaRegisterFatBinary(const void* image) {
  registered = image;
  return nullptr;
}

void __cudaRegisterFatBinaryEnd() {}
void __cudaUnregisterFatBinary() {}
void __cudaRegisterFunction() {}
void __cudaInitModule() {}
void __cudaPopCallConfiguration() {}
void __cudaGetKernel() {}
void __cudaLaunchKernel() {}
}
// NOLINTEND(bugprone-reserved-identifier)
