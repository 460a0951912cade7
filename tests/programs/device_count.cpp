// The first thing that a program asks of the CUDA runtime.
#include <cstdio>

extern "C" int cudaGetDeviceCount(int* count);
extern "C" int cudaDriverGetVersion(int* version);

int main() {
  int count = 0;
  int version = 0;
  const int result = cudaGetDeviceCount(&count);
  cudaDriverGetVersion(&version);
  printf("result=%d\nversion=%d\n", result, version);
  return 0;
}
