// Sums an array with CUB, which chooses its block sizes by the target that the driver reports for its
// kernels.
#include <cstdio>
#include <cub/device/device_reduce.cuh>
#include <numeric>
#include <vector>

__global__ void nothing() {}

int main() {
  std::vector<unsigned> words(3'000'017);
  std::iota(words.begin(), words.end(), 1U);
  const size_t bytes = words.size() * sizeof words[0];
  const int count = static_cast<int>(words.size());
  unsigned* input = nullptr;
  unsigned* output = nullptr;
  void* scratch = nullptr;
  size_t scratch_size = 0;
  unsigned sum = 0;
  cudaFuncAttributes attributes{};
  cudaError_t result = cudaFuncGetAttributes(&attributes, nothing);
  if (!result) result = cudaMalloc(&input, bytes);
  if (!result) result = cudaMalloc(&output, sizeof sum);
  if (!result) result = cudaMemcpy(input, words.data(), bytes, cudaMemcpyHostToDevice);
  if (!result) result = cub::DeviceReduce::Sum(scratch, scratch_size, input, output, count);
  if (!result) result = cudaMalloc(&scratch, scratch_size);
  if (!result) result = cub::DeviceReduce::Sum(scratch, scratch_size, input, output, count);
  if (!result) result = cudaMemcpy(&sum, output, sizeof sum, cudaMemcpyDeviceToHost);
  printf("result=%d\ntarget=%d\nsum=%u\nexpected=%u\n", result, attributes.ptxVersion, sum,
         std::accumulate(words.begin(), words.end(), 0U));
}
