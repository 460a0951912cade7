extern "C" __global__ void scale(unsigned* words) { words[threadIdx.x] = words[threadIdx.x] * 3 + 1; }
