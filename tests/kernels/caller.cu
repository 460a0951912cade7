extern "C" __device__ unsigned triple(unsigned word);

extern "C" __global__ void scale(unsigned* words) { words[threadIdx.x] = triple(words[threadIdx.x]) + 1; }
