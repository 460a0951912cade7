// One of CUB's or Thrust's algorithms, picked with -DALGORITHM=n, on elements of type -DELEMENT.
#if ALGORITHM == 0
#include <cub/device/device_reduce.cuh>
#define CALL cub::DeviceReduce::Sum(scratch, size, in, out, count)
#elif ALGORITHM == 1
#include <cub/device/device_scan.cuh>
#define CALL cub::DeviceScan::InclusiveSum(scratch, size, in, out, count)
#elif ALGORITHM == 2
#include <cub/device/device_radix_sort.cuh>
#define CALL cub::DeviceRadixSort::SortKeys(scratch, size, in, out, count)
#elif ALGORITHM == 3
#include <cub/device/device_select.cuh>
#define CALL cub::DeviceSelect::Unique(scratch, size, in, out, static_cast<int*>(scratch), count)
#elif ALGORITHM == 4
#include <thrust/execution_policy.h>
#include <thrust/transform.h>
#define CALL thrust::transform(thrust::device, in, in + count, out, cuda::std::negate<>())
#elif ALGORITHM == 5
#include <thrust/execution_policy.h>
#include <thrust/merge.h>
#define CALL thrust::merge(thrust::device, in, in + count, in, in + count, out)
#endif

void run(void* scratch, size_t size, ELEMENT* in, ELEMENT* out, int count) { CALL; }
