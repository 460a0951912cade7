// Stands in for the simulated driver's JIT compiler and for NVML, which tests only need to find.
#include <sys/ioctl.h>

extern "C" [[gnu::visibility("default")]] int sim_companion() { return ioctl(-1, 0); }
