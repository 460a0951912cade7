// Launches `scale` through the CUDA runtime, and prints what load_kernel would.
#include <cstdio>

extern "C" __global__ void scale(unsigned* words);

int main() {
  unsigned words[32];
  unsigned* on_device = nullptr;
  for (unsigned index = 0; index < 32; ++index) words[index] = index + 1;
  cudaError_t result = cudaMalloc(&on_device, sizeof words);
  if (!result) result = cudaMemcpy(on_device, words, sizeof words, cudaMemcpyHostToDevice);
  if (!result) {
    scale<<<1, 32>>>(on_device);
    result = cudaGetLastError();
  }
  if (!result) result = cudaMemcpy(words, on_device, sizeof words, cudaMemcpyDeviceToHost);
  printf("result=%d\nwords=", result);
  for (const unsigned word : words) printf("%u ", word);
  printf("\n");
}
