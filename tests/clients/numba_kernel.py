"""An ordinary Numba program."""

import os

import numpy
from numba import cuda

if "RUNTIME_VERSION" in os.environ:
    # With no GPU, the 11.8 runtime cannot be asked its own version.
    cuda.runtime.get_version = lambda: tuple(map(int, os.environ["RUNTIME_VERSION"].split(".")))


@cuda.jit
def scale(words):
    index = cuda.grid(1)
    words[index] = words[index] * 3 + 1


words = cuda.to_device(numpy.arange(1, 33, dtype=numpy.uint32))
scale[1, 32](words)
print("sum=" + str(words.copy_to_host().sum()))
