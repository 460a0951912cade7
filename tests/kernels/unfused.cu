// The usual way to keep a product from being fused into the sum.
extern "C" __global__ void scale(float* result, float a, float b, float c) {
  volatile float product = a * b;
  *result = product + c;
}
