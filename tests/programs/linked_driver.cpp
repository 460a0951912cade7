// Links the driver with BIND_NOW, and names a function of CUDA 13. It calls that only if given an argument.
#include <cuda.h>

#include <cstdio>

int main(int count, char** /*arguments*/) {
  int version = 0;
  cuDriverGetVersion(&version);
  printf("version=%d\ninit=%d\n", version, cuInit(0));
  CUdevice device = 0;
  for (int calls = 1; calls < count; ++calls) printf("call=%d\n", cuCtxGetDevice_v2(&device, nullptr));
  return 0;
}
