from __future__ import annotations

from . import nvidia
from .comparison import MATRIX, SIZE, require_device
from .run import Run


def prepare(run: Run) -> None:
    import torch

    with run.step("build"):
        if torch.version.cuda is None:
            raise run.found_cpu_build(f"torch {torch.__version__}")
        run.tell(versions={"torch": str(torch.__version__), "CUDA": torch.version.cuda})
    with run.step("libraries"):
        # PyTorch compares this with the version that it was built with.
        run.tell(versions={"cuDNN": str(torch.backends.cudnn.version())})
    nvidia.compile_and_link(run, nvidia.first_loaded("libnvrtc") or nvidia.find("libnvrtc"))


def compute(device: str) -> dict[str, list[float]]:
    import torch

    matrix = torch.tensor(MATRIX, device="cuda" if device == "gpu" else device)
    # These use cuBLAS, cuDNN and PyTorch's own kernels. With a window of one pixel, a convolution is a product.
    results = {
        "matrix product": matrix @ matrix,
        "convolution": torch.conv2d(matrix.reshape(1, SIZE, SIZE, 1), matrix.reshape(SIZE, SIZE, 1, 1)),
        "sum of products": (matrix[:, :, None] * matrix[None, :, :]).sum(1),
    }
    for result in results.values():
        require_device(device, result.device.type)
    return {name: result.flatten().tolist() for name, result in results.items()}
