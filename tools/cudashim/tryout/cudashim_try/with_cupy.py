from __future__ import annotations

import glob
import importlib
import re
import sys

from . import nvidia
from .comparison import MATRIX
from .run import FailureError, Run


def header_options(release: tuple[int, int]) -> tuple[str, ...]:
    import cupy

    # Some releases add the headers of pip or conda at a later stage, or when conda has been activated.
    directories = glob.glob(f"{glob.escape(sys.prefix)}/targets/*/include")
    directories += getattr(cupy._environment, "_get_include_dir_from_conda_or_wheel", lambda *_: [])(*release)
    try:
        own = getattr(cupy._core.core, "assemble_cupy_compiler_options", lambda _: ())(())
    except RuntimeError as error:
        raise FailureError(f'CuPy cannot open source file "cuda_fp16.h": {error}') from error
    return (*own, *(f"-I{directory}" for directory in directories))


def prepare(run: Run) -> None:
    import cupy

    with run.step("build"):
        cuda = cupy.cuda.driver.get_build_version() // 1000
        run.tell(versions={"CuPy": cupy.__version__, "CUDA": str(cuda)})
    # CuPy compiles its kernels with the runtime's headers.
    toolkit = [{"name": f"lib{name}.so", "cuda": cuda} for name in ("nvrtc", "cudart", "cublas")]
    with run.step("libraries"):
        try:
            nvrtc = importlib.import_module("cupy_backends.cuda.libs.nvrtc")
            run.tell(versions={"NVRTC": nvidia.dotted(nvrtc.getVersion())})
        except (ImportError, RuntimeError) as error:
            raise FailureError(f"{type(error).__name__}: {error}", libraries=toolkit) from error
    nvidia.compile_and_link(run, nvidia.first_loaded("libnvrtc"))
    compiler = nvidia.first_loaded("libnvrtc")
    try:
        # CuPy's own way to compile asks the GPU. Every kernel includes this file, and through it the runtime's headers.
        if compiler and not run.computes:
            with run.step("compile"):
                nvidia.compile_with_nvrtc(
                    run, compiler, "#include <cupy/carray.cuh>", header_options(nvrtc.getVersion())
                )
    except FailureError as error:
        # The options are not public and differ between releases, so no other error is believed.
        if re.search(r'open source file "(vector_types|cuda_fp16)', str(error)):
            release = nvrtc.getVersion()
            headers = {"name": "libcudart.so", "cuda": cuda, "oldest": nvidia.dotted(release), "only": True}
            raise FailureError(str(error), libraries=[headers] if release[0] == cuda else toolkit) from error


def compute(device: str) -> dict[str, list[float]]:
    # CuPy never falls back to the CPU. Its counterpart there is NumPy.
    matrix = importlib.import_module("cupy" if device == "gpu" else "numpy").array(MATRIX, dtype="float32")
    results = {"sum of products": (matrix[:, :, None] * matrix[None]).sum(1)}
    # cuBLAS is optional.
    if device == "cpu" or nvidia.loaded("libcublas") or nvidia.in_wheels("lib/libcublas.so.*"):
        results["matrix product"] = matrix @ matrix
    return {name: result.flatten().tolist() for name, result in results.items()}
