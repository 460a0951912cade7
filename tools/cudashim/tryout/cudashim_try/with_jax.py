from __future__ import annotations

import contextlib
import glob
import importlib
import os
import re
import sys
from importlib import metadata
from types import ModuleType

from . import nvidia
from .comparison import MATRIX, SIZE, require_device
from .run import FailureError, Run


def optional_module(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return None


def prepare(run: Run) -> None:
    import jax

    with run.step("build"):
        majors = sorted(map(int, run.sonames), reverse=True)
        plugins = [optional_module(f"jax_plugins.xla_cuda{major}") for major in majors]
        # Before its plugins, JAX had the code for CUDA in jaxlib.
        names = [f"jax_cuda{major}_plugin._versions" for major in majors] + ["jaxlib.cuda._versions"]
        versions = next(filter(None, map(optional_module, names)), None)
        if versions is None:
            raise run.found_cpu_build(f"JAX {jax.__version__}")
        cuda = versions.cuda_runtime_build_version() // 1000
        run.tell(versions={"JAX": jax.__version__, "CUDA": str(cuda)})
    with run.step("libraries"):
        plugin = next(filter(None, plugins), None)
        getattr(plugin, "_load_nvidia_libraries", lambda: None)()
        missing = [
            name for name in ("cudnn", "cublas", "cufft", "cusolver", "cusparse") if not loads(versions, name)
        ]
        if missing:
            raise FailureError(
                f"JAX cannot load these libraries of CUDA {cuda}: {', '.join(missing)}",
                libraries=[{"name": f"lib{name}.so", "cuda": cuda} for name in missing],
                with_pip=f"jax[cuda{cuda}]=={jax.__version__}",
            )
        nvidia.require_cudnn(versions.cudnn_get_version(), versions.cudnn_build_version(), cuda)
        # With a GPU, JAX does all this itself when it starts.
        if plugin and not run.computes:
            require_matching_plugin(cuda, jax.__version__)
            check_as_jax_does(plugin)
            require_libdevice(cuda, jax.__version__)
    nvidia.assemble_as_xla_does(run, cuda)


def require_matching_plugin(cuda: int, version: str) -> None:
    for name in (f"jax-cuda{cuda}-plugin", f"jax-cuda{cuda}-pjrt"):
        with contextlib.suppress(metadata.PackageNotFoundError):
            own, jaxlib = (re.findall(r"\d+", metadata.version(package))[:3] for package in (name, "jaxlib"))
            if own != jaxlib:
                raise FailureError(
                    f"{name} {'.'.join(own)} does not fit jaxlib {'.'.join(jaxlib)}",
                    with_pip=f"jax[cuda{cuda}]=={version}",
                )


def check_as_jax_does(plugin: ModuleType) -> None:
    try:
        getattr(plugin, "_import_extensions", lambda: None)()
        plugin._check_cuda_versions(raise_on_first_error=True)
    except Exception as error:
        # After the libraries it goes on to the GPUs, and other releases do not have this function.
        if str(error).startswith("Outdated"):
            raise


def require_libdevice(cuda: int, version: str) -> None:
    """XLA takes functions such as sin from this file of the toolkit."""
    roots = re.findall(r"xla_gpu_cuda_data_dir=\"?([^\s\"]+)", os.environ.get("XLA_FLAGS", ""))
    roots += [os.environ.get(name, sys.prefix) for name in ("CUDA_ROOT", "CUDA_DIR")] + glob.glob(
        "/usr/local/cuda*"
    )
    file = "nvvm/libdevice/libdevice.10.bc"
    if not nvidia.in_wheels(file) and not any(os.path.exists(os.path.join(root, file)) for root in roots):
        raise FailureError(
            f"JAX finds no CUDA toolkit with the file {file}", with_pip=f"jax[cuda{cuda}]=={version}"
        )


def loads(versions: ModuleType, library: str) -> bool:
    try:
        return bool(getattr(versions, f"{library}_get_version")())
    except RuntimeError:
        # Some of them cannot tell their version without a GPU.
        return bool(nvidia.loaded(f"lib{library}"))


def compute(device: str) -> dict[str, list[float]]:
    import jax

    # Where JAX would fall back to the CPU, this raises an error that says why.
    matrix = jax.device_put(jax.numpy.array(MATRIX), jax.devices(device)[0])
    image, window = matrix.reshape(1, SIZE, SIZE, 1), matrix.reshape(SIZE, SIZE, 1, 1)
    results = {
        "matrix product": matrix @ matrix,
        "product with exp(0)": matrix @ matrix * jax.numpy.exp(matrix - matrix),
        "convolution": jax.lax.conv(image, window, (1, 1), "VALID"),
    }
    for result in results.values():
        require_device(device, next(iter(result.devices())).platform)
    return {name: result.flatten().tolist() for name, result in results.items()}
