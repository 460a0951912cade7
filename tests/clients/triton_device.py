"""What Triton does before its first kernel: it finds the driver, and builds a module against it."""

import ctypes

from triton.backends.nvidia.driver import CudaUtils

utilities = CudaUtils()
ctypes.CDLL("libcuda.so.1").cuInit(0)
print(f"multiprocessors={utilities.get_device_properties(0)['multiprocessor_count']}")
