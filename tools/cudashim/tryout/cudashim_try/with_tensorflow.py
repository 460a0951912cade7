from __future__ import annotations

import contextlib
import ctypes
import mmap
import os

from . import nvidia
from .comparison import MATRIX, SIZE, require_device
from .run import CannotGoOnError, FailureError, Run

# If it cannot open one of these, TensorFlow uses no GPU.
LIBRARIES = ("libcudart", "libcublas", "libcufft", "libcusolver", "libcusparse")


def can_open(soname: str, directory: str) -> bool:
    """TensorFlow opens its libraries by name, and its run path may lead to NVIDIA's wheels."""
    with open(os.path.join(directory, "libtensorflow_framework.so.2"), "rb") as file:
        contents = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
    wheels = nvidia.in_wheels(f"lib/{soname}")
    on_run_path = [path for path in wheels if contents.find("/".join(path.split("/")[-4:-1]).encode()) >= 0]
    for name in (soname, *on_run_path):
        with contextlib.suppress(OSError):
            return bool(ctypes.CDLL(name))
    return False


def prepare(run: Run) -> None:
    import tensorflow

    with run.step("build"):
        build = tensorflow.sysconfig.get_build_info()
        if not build.get("is_cuda_build"):
            raise run.found_cpu_build(f"TensorFlow {tensorflow.__version__}")
        cuda, cudnn = (int(build[key].split(".")[0]) for key in ("cuda_version", "cudnn_version"))
        run.tell(
            versions={
                "TensorFlow": tensorflow.__version__,
                "CUDA": build["cuda_version"],
                "cuDNN": str(cudnn),
            }
        )
    if not run.is_for_a_gpu:
        raise CannotGoOnError("no GPU was named, and this build also runs on the CPU")
    with run.step("libraries"):
        known = run.sonames.get(str(cuda), {})
        sonames = [known[name] for name in LIBRARIES if name in known] + [f"libcudnn.so.{cudnn}"]
        # With a GPU, TensorFlow must look first, since it would take what this program has loaded.
        has_found_gpu = run.computes and tensorflow.config.list_physical_devices("GPU")
        directory = os.path.dirname(tensorflow.__file__)
        missing = [soname for soname in sonames if not has_found_gpu and not can_open(soname, directory)]
        if missing:
            raise FailureError(
                f"TensorFlow will use only the CPU, because it cannot load {', '.join(missing)}",
                libraries=[{"name": soname, "cuda": cuda} for soname in missing],
                with_pip=f"tensorflow[and-cuda]=={tensorflow.__version__}",
            )
    nvidia.assemble_as_xla_does(run, cuda)


def compute(device: str) -> dict[str, list[float]]:
    import tensorflow

    if not tensorflow.config.list_physical_devices(device.upper()):
        raise FailureError("TensorFlow finds no GPU, so it would compute on the CPU")
    with tensorflow.device(device.upper()):
        matrix = tensorflow.constant(MATRIX)
        image, window = (
            tensorflow.reshape(matrix, (1, SIZE, 1, SIZE)),
            tensorflow.reshape(matrix, (1, 1, SIZE, SIZE)),
        )
        results = {
            "matrix product": tensorflow.matmul(matrix, matrix),
            "convolution": tensorflow.nn.conv2d(image, window, 1, "VALID"),
        }
    for result in results.values():
        require_device(device, result.device)
    return {name: result.numpy().flatten().tolist() for name, result in results.items()}
