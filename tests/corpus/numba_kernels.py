"""usage: numba_kernels.py DIRECTORY. Writes the PTX of some Numba kernels there."""

import math
import sys
from pathlib import Path

from numba import cuda, float32, float64, int32, int64


def saxpy(x):
    i = cuda.grid(1)
    if i < x.size:
        x[i] = 2 * x[i] + x[0]


def histogram(x):
    cuda.atomic.add(x, int32(x[cuda.grid(1)]) % 16, 1)


def block_sum(x):
    partial = cuda.shared.array(128, float32)
    partial[cuda.threadIdx.x] = x[cuda.grid(1)]
    cuda.syncthreads()
    x[0] = partial[0] + cuda.shfl_sync(-1, partial[127], 0)


def waves(x):
    x[0] = math.sin(x[1]) * math.exp(x[2]) + math.sqrt(x[3])


# With no GPU, the runtime cannot be asked its own version.
cuda.runtime.get_version = lambda: (12, 9)

for kernel in (saxpy, histogram, block_sum, waves):
    for element in (float32, float64, int64):
        for capability in ((7, 5), (8, 0), (9, 0)):
            ptx, _ = cuda.compile_ptx(kernel, (element[:],), cc=capability)
            Path(sys.argv[1], f"{kernel.__name__}-{element}-{capability[0]}").write_text(ptx)
