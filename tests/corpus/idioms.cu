// One of the things that kernels commonly do, picked with -DIDIOM=n.
#if IDIOM == 0
extern "C" __global__ void part_of_a_vector(float4* v) { v[1].x = v[0].x + v[0].w; }
#elif IDIOM == 1
extern "C" __global__ void mathematics(double* x) { *x = lgamma(*x) + erfinv(x[1]) * powf(x[2], 1.5f); }
#elif IDIOM == 2
extern "C" __global__ void warp_sum(int* x) {
  int sum = x[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  atomicAdd(x, sum + __popc(__ballot_sync(~0u, sum > 0)) + __match_any_sync(~0u, sum));
}
#elif IDIOM == 3
extern "C" __global__ void transpose(float* x) {
  __shared__ float tile[32][33];
  tile[threadIdx.y][threadIdx.x] = __ldg(x + threadIdx.y * 32 + threadIdx.x);
  __syncthreads();
  __stcs(x + threadIdx.y * 32 + threadIdx.x, tile[threadIdx.x][threadIdx.y]);
}
#elif IDIOM == 4
#include <cuda_bf16.h>
#include <cuda_fp16.h>
extern "C" __global__ void halves(__half2* h, __nv_bfloat16* b) {
  *h = __hfma2(h[0], h[1], h2exp(h[2]));
  *b = b[0] * b[1] + __float2bfloat16(__low2float(*h));
}
#elif IDIOM == 5
#include <cuda/atomic>
extern "C" __global__ void spin_lock(int* word) {
  cuda::atomic_ref<int, cuda::thread_scope_device> lock(*word);
  while (lock.exchange(1, cuda::memory_order_acquire)) __nanosleep(8);
  cuda::atomic_thread_fence(cuda::memory_order_release);
  lock.store(0, cuda::memory_order_relaxed);
}
#elif IDIOM == 6
#include <mma.h>
using namespace nvcuda::wmma;
extern "C" __global__ void tensor_cores(const half* in, float* out) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in + 256, 16);
  fill_fragment(c, 0);
  mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 16, mem_row_major);
}
#elif IDIOM == 7
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
extern "C" __global__ void groups(int* x) {
  __shared__ int staged[256];
  const auto block = cg::this_thread_block();
  cg::memcpy_async(block, staged, x, sizeof staged);
  cg::wait(block);
  *x = cg::reduce(cg::tiled_partition<32>(block), staged[threadIdx.x], cg::plus<int>());
}
#elif IDIOM == 8
struct Shape {
  __device__ virtual float area() const { return 1; }
};
__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
extern "C" __global__ void calls(Shape** shapes) {
  shapes[1] = new Shape;
  printf("%f %d\n", shapes[0]->area(), fibonacci(threadIdx.x));
}
#elif IDIOM == 9
extern "C" __global__ void vector_atomic(float2* sums) {
#if __CUDA_ARCH__ >= 900
  sums[1] = atomicAdd(sums, make_float2(1, 2));
#else
  sums[1] = make_float2(atomicAdd(&sums->x, 1), atomicAdd(&sums->y, 2));
#endif
}
#elif IDIOM == 10
struct Table {
  int values[64];
};
extern "C" __global__ void constants(const __grid_constant__ Table table, cudaTextureObject_t image,
                                     float* out) {
  *out = tex2D<float>(image, table.values[threadIdx.x], __fdividef(*out, 3));
}
#elif IDIOM == 11
#include <cuda/barrier>
extern "C" __global__ void split_barrier(int* x) {
  auto& barrier = *reinterpret_cast<cuda::barrier<cuda::thread_scope_block>*>(__cvta_shared_to_generic(0));
  if (threadIdx.x == 0) init(&barrier, blockDim.x);
  __syncthreads();
  auto token = barrier.arrive();
  x[threadIdx.x] = 1;
  barrier.wait(cuda::std::move(token));
}
#endif
