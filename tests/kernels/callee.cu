extern "C" __device__ unsigned triple(unsigned word) { return word * 3; }
