from __future__ import annotations

import os
from typing import Any

from . import nvidia
from .comparison import MATRIX, SIZE, require_device
from .run import FailureError, Run

PROVIDERS = {"gpu": "CUDAExecutionProvider", "cpu": "CPUExecutionProvider"}
PROVIDER_LIBRARY = "libonnxruntime_providers_cuda"


def message(*fields: tuple[int, int | bytes]) -> bytes:
    """In Protocol Buffers' encoding, since the package onnx may be missing. Each field has its number in onnx.proto."""

    def number(value: int) -> bytes:
        return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)

    return b"".join(
        number(field << 3) + number(value)
        if isinstance(value, int)
        else number(field << 3 | 2) + number(len(value)) + value
        for field, value in fields
    )


def model(operator: bytes) -> bytes:
    """One operator, from the float tensors a and b to c."""
    node = message((1, b"a"), (1, b"b"), (2, b"c"), (4, operator))
    a, b, c = (message((1, name), (2, message((1, message((1, 1)))))) for name in (b"a", b"b", b"c"))
    graph = message((1, node), (2, b"square"), (11, a), (11, b), (12, c))
    return message((1, 7), (7, graph), (8, message((2, 13))))


def session_for(operator: bytes, device: str) -> Any:
    import onnxruntime

    return onnxruntime.InferenceSession(model(operator), providers=[PROVIDERS[device]])


def prepare(run: Run) -> None:
    import onnxruntime

    with run.step("build"):
        if PROVIDERS["gpu"] not in onnxruntime.get_available_providers():
            raise run.found_cpu_build(f"ONNX Runtime {onnxruntime.__version__}")
        run.tell(versions={"ONNX Runtime": onnxruntime.__version__})
    with run.step("libraries"):
        # Only ONNX Runtime itself can load this library. It does so before it looks for a GPU.
        session_for(b"MatMul", "gpu")
        if not nvidia.loaded(PROVIDER_LIBRARY):
            raise FailureError(
                f"ONNX Runtime falls back to the CPU: {run.printed_line_with('Failed to load')}",
                file=os.path.join(os.path.dirname(onnxruntime.__file__), f"capi/{PROVIDER_LIBRARY}.so"),
            )


def compute(device: str) -> dict[str, list[float]]:
    import numpy

    matrix = numpy.array(MATRIX, dtype="float32")
    work = {
        "matrix product": (b"MatMul", matrix, matrix),
        "convolution": (b"Conv", matrix.reshape(1, SIZE, SIZE, 1), matrix.reshape(SIZE, SIZE, 1, 1)),
    }
    results = {}
    for name, (operator, a, b) in work.items():
        session = session_for(operator, device)
        results[name] = session.run(None, {"a": a, "b": b})[0].flatten().tolist()
        # It may also fall back during a run.
        require_device(device, session.get_providers()[0])
    return results
