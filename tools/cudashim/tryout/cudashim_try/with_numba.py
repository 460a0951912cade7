from __future__ import annotations

import sys
from typing import Any

import numba
import numpy
from numba import cuda

from . import nvidia
from .comparison import MATRIX, SIZE, require_device
from .run import Run


def square(matrix: Any, result: Any) -> None:
    row, column = cuda.blockIdx.x, cuda.threadIdx.x
    for k in range(SIZE):
        result[row, column] += matrix[row, k] * matrix[k, column]


def device_in_use() -> str:
    return "its simulator on the CPU" if numba.config.ENABLE_CUDASIM else "the GPU"


def prepare(run: Run) -> None:
    with run.step("build"):
        run.tell(versions={"Numba": numba.__version__})
        require_device("gpu", device_in_use(), "NUMBA_ENABLE_CUDASIM is set")
    with run.step("compile"):
        table = numba.float32[:, :]
        ptx, _ = cuda.compile_ptx(square, (table, table), cc=divmod(run.gpu or nvidia.ANY_GPU, 10))
        # Numba's built-in code leaves linking to the driver, and the package numba-cuda uses nvJitLink.
        linker = nvidia.find("libnvJitLink") if "numba_cuda" in sys.modules else None
        if linker:
            nvidia.link(run, linker, ptx.encode())
    if linker:
        nvidia.compile_and_link(run, nvidia.find("libnvrtc"), linker)


def compute(device: str) -> dict[str, list[float]]:
    require_device(device, device_in_use())
    matrix = numpy.array(MATRIX, dtype="float32")
    result = cuda.to_device(numpy.zeros_like(matrix))
    cuda.jit(square)[SIZE, SIZE](cuda.to_device(matrix), result)
    return {"kernel": result.copy_to_host().flatten().tolist()}
