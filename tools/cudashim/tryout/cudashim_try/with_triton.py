from __future__ import annotations

import importlib.util
import os
import shutil
import sysconfig

import triton
import triton.language as tl

from .comparison import MATRIX, SIZE, require_device
from .run import CannotGoOnError, FailureError, Run

# Triton's oldest GPU, which stands in for one that is unknown.
AMPERE = 80


@triton.jit
def square(matrix, result):  # type: ignore[no-untyped-def]  # Triton gives annotations a meaning of its own.
    row, span = tl.program_id(0), tl.arange(0, 16)
    products = tl.load(matrix + row * 16 + span)[:, None] * tl.load(
        matrix + span[:, None] * 16 + span[None, :]
    )
    tl.store(result + row * 16 + span, tl.sum(products, 0))


def require_build_tools() -> None:
    """Triton compiles a module in C before its first launch."""
    # PyTorch brings Triton along, and works without it.
    error = CannotGoOnError if importlib.util.find_spec("torch") else FailureError
    if not os.environ.get("CC") and not shutil.which("gcc") and not shutil.which("clang"):
        raise error("Triton, and so torch.compile, needs a C compiler. Install gcc, or set CC")
    if not os.path.exists(os.path.join(sysconfig.get_config_var("INCLUDEPY"), "Python.h")):
        raise error("Triton, and so torch.compile, needs Python.h. Install the system's package python3-dev")


def prepare(run: Run) -> None:
    with run.step("build"):
        run.tell(versions={"Triton": triton.__version__})
        require_device("gpu", device_in_use(), "TRITON_INTERPRET is set")
    release = tuple(map(int, triton.__version__.split(".")[:2]))
    # Earlier releases cannot compile without a GPU.
    if release >= (3, 0):
        with run.step("compile"):
            from triton.backends.compiler import GPUTarget

            signature = dict.fromkeys(("matrix", "result") if release >= (3, 2) else (0, 1), "*fp32")
            source = triton.compiler.ASTSource(fn=square, signature=signature)
            triton.compile(source, target=GPUTarget("cuda", run.gpu or AMPERE, 32))
    if run.is_for_a_gpu:
        with run.step("compile"):
            require_build_tools()
    if run.computes and not importlib.util.find_spec("torch"):
        raise CannotGoOnError("Triton needs PyTorch to launch a kernel")


def device_in_use() -> str:
    return "its interpreter on the CPU" if os.environ.get("TRITON_INTERPRET") == "1" else "the GPU"


def compute(device: str) -> dict[str, list[float]]:
    import torch

    require_device(device, device_in_use())
    matrix = torch.tensor(MATRIX, device="cuda" if device == "gpu" else device)
    result = torch.zeros_like(matrix)
    square[(SIZE,)](matrix, result)
    return {"kernel": result.flatten().tolist()}
