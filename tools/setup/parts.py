"""The real drivers, compilers and clients that cudashim is built and tested with.

Each is pinned here, downloaded on first use, and kept in DEV_CACHE. None is ever committed.
"""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Part:
    # "wheel" and "package" come without their dependencies, "wheels" and "environment" with them. A
    # "download" is the wheel's file.
    source: Literal["wheel", "wheels", "download", "package", "environment"]
    pins: str
    inside: str = ""
    # conda offers such a build only on a machine with a GPU, or when it is told that there is one.
    is_gpu_build: bool = False

    @property
    def is_from_conda(self) -> bool:
        return self.source in ("package", "environment")


def _ptxas(version: str) -> Part:
    if int(version[:2]) >= 13:
        return Part("wheel", f"nvidia-cuda-nvcc=={version}", "nvidia/cu13")
    return Part("wheel", f"nvidia-cuda-nvcc-cu{version[:2]}=={version}", "nvidia/cuda_nvcc")


def _driver(version: str) -> Part:
    return Part("package", f"cuda-compat-impl={version}", "cuda-compat")


# `tools/dev download` gets these.
FOR_TESTS = {
    "cuda-13": Part("wheel", "nvidia-cuda-runtime==13.5.76 nvidia-cuda-profiler-api==13.5.76", "nvidia/cu13"),
    "cuda-12": Part("wheel", "nvidia-cuda-runtime-cu12==12.9.79", "nvidia/cuda_runtime"),
    "cuda-11": Part("wheel", "nvidia-cuda-runtime-cu11==11.8.89", "nvidia/cuda_runtime"),
    "nvcc": Part(
        "wheel",
        "nvidia-cuda-nvcc==13.5.37 nvidia-nvvm==13.5.37 nvidia-cuda-crt==13.5.37"
        " nvidia-cuda-runtime==13.5.37 nvidia-cuda-cccl==13.3.5.0.6 nvidia-cuda-cuobjdump==13.5.37",
        "nvidia/cu13",
    ),
    "ptxas-11.8": _ptxas("11.8.89"),
    "ptxas-12.0": _ptxas("12.0.140"),
    "ptxas-12.1": _ptxas("12.1.105"),
    "ptxas-12.2": _ptxas("12.2.140"),
    "ptxas-12.3": _ptxas("12.3.107"),
    "ptxas-12.4": _ptxas("12.4.131"),
    "ptxas-12.5": _ptxas("12.5.82"),
    "ptxas-12.6": _ptxas("12.6.85"),
    "ptxas-12.8": _ptxas("12.8.93"),
    "ptxas-12.9": _ptxas("12.9.86"),
    "ptxas-13.0": _ptxas("13.0.88"),
    "ptxas-13.1": _ptxas("13.1.115"),
    "ptxas-13.2": _ptxas("13.2.86"),
    "ptxas-13.3": _ptxas("13.3.73"),
    "ptxas-13.4": _ptxas("13.4.92"),
    "nvrtc-11.8": Part("wheel", "nvidia-cuda-nvrtc-cu11==11.8.89", "nvidia/cuda_nvrtc"),
    "nvrtc-11.7": Part("wheel", "nvidia-cuda-nvrtc-cu11==11.7.99"),
    "nvrtc-13.4": Part("wheel", "nvidia-cuda-nvrtc==13.4.92", "nvidia/cu13"),
    "nvjitlink-12.9": Part("wheel", "nvidia-nvjitlink-cu12==12.9.86", "nvidia/nvjitlink"),
    "libraries": Part(
        "wheel", "nvidia-cublas==13.1.0.3 nvidia-cusparse==12.6.3.3 nvidia-curand==10.4.0.35", "nvidia/cu13"
    ),
    "cudart-12.4": Part("wheel", "nvidia-cuda-runtime-cu12==12.4.127"),
    "cudart-12.6": Part("wheel", "nvidia-cuda-runtime-cu12==12.6.77"),
    "cusparse-12.4": Part("wheel", "nvidia-cusparse-cu12==12.3.1.170 nvidia-nvjitlink-cu12==12.4.127"),
    "nvjitlink-12.1": Part("wheel", "nvidia-nvjitlink-cu12==12.1.105", "nvidia/nvjitlink"),
    "compilers-13.0": Part("wheel", "nvidia-nvjitlink==13.0.88 nvidia-cuda-nvrtc==13.0.88"),
    "jax-plugin": Part("download", "jax-cuda13-plugin==0.10.2"),
    "cusparselt": Part("wheel", "nvidia-cusparselt-cu13==0.8.1.post1"),
    "bitsandbytes": Part("wheel", "bitsandbytes==0.50.2"),
    "triton": Part("wheel", "triton==3.6.0 setuptools==80.9.0"),
    "compute-sanitizer": Part("package", "cuda-sanitizer-api=13.2.23"),
    "cuda-gdb": Part("environment", "cuda-gdb=13.2.20"),
    "ucx": Part("wheel", "libucx-cu12==1.22.0", "libucx"),
    "nccl": Part("wheel", "nvidia-nccl-cu12==2.29.3", "nvidia/nccl"),
    "cupti": Part("wheel", "nvidia-cuda-cupti==13.5.76", "nvidia/cu13"),
    # pip's --target would lose their scripts.
    "easybuild": Part("download", "easybuild-framework==5.4.1 easybuild-easyblocks==5.4.1"),
    "driver-575": _driver("575.57.08"),
    "driver-590": _driver("590.48.01"),
    "driver-595": _driver("595.45.04"),
    "stubs": Part(
        "package",
        "cuda-driver-dev_linux-64=13.2.75 cuda-nvml-dev=13.2.51",
        "targets/x86_64-linux/lib/stubs",
    ),
    "nvlink-12.2": Part("package", "cuda-nvcc-tools=12.2.140"),
    "numba": Part(
        "environment",
        "python=3.11 numba=0.68.0 numpy=2.4.6 cuda-version=12.9 cuda-nvcc-impl=12.9.86"
        " cuda-nvrtc=12.9.86 cuda-bindings=12.9.6 cupy-core=13.4.1 ipykernel=6.30.1",
    ),
    "numba-11.8": Part("environment", "python=3.10 numba=0.57.1 numpy=1.24.4 cudatoolkit=11.8.0"),
    "openmm": Part("environment", "python=3.12 openmm=8.6.0 cuda-version=12.9 cuda-nvrtc=12.9.86"),
    "shells": Part("environment", "tcsh=6.24.16 fish=4.6.0"),
    "lmod": Part("environment", "lmod=8.7.25"),
    "environment-modules": Part("environment", "environment-modules=5.1.1"),
    "apptainer": Part("environment", "apptainer=1.4.5"),
    "unsquashfs-4.4": Part("environment", "squashfs-tools=4.4"),
    "kubernetes": Part("environment", "kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16"),
    "openmpi": Part("environment", "openmpi=5.0.11"),
    "uv": Part("wheel", "uv==0.13.15"),
    "java": Part("environment", "openjdk=25.0.2"),
    "node": Part("environment", "nodejs=24.16.0"),
    "go": Part("package", "go=1.25.10=h1a1113d_0"),
    "gcc-7": Part("environment", "gxx_impl_linux-64=7.5.0 libstdcxx-ng=7.5.0 spdlog=1.5.0"),
    "libelf": Part("environment", "elfutils=0.194"),
    "glibc-2.17": Part("package", "sysroot_linux-64=2.17", "x86_64-conda-linux-gnu/sysroot"),
    "glibc-2.28": Part("package", "sysroot_linux-64=2.28", "x86_64-conda-linux-gnu/sysroot"),
    "python-3.15": Part("environment", "python=3.15.1"),
    "linters": Part(
        "environment",
        "clang=22.1.0 clang-tools=22.1.0 clang-format=22.1.0 shellcheck=0.11.0 ruff=0.15.9 mypy=1.20.0",
    ),
}
PARTS = FOR_TESTS | {
    # For `tools/dev release-check`.
    "ucx-aarch64": Part("wheel", "libucx-cu12==1.22.0 --platform=manylinux_2_28_aarch64", "libucx"),
    # For `tools/dev bench recipes`.
    "conda": Part("environment", "conda=26.7.3"),
    # For `tools/dev bench libraries`.
    "cudnn-9.1": Part("wheel", "nvidia-cudnn-cu12==9.1.0.70 ctranslate2==4.5.0"),
    "cublas-12.4.5": Part("wheel", "nvidia-cublas-cu12==12.4.5.8"),
    "cublas-12.4.2": Part("wheel", "nvidia-cublas-cu12==12.4.2.65", "nvidia/cublas"),
    "toolkit-12.1": Part("environment", "cuda-libraries=12.1.1 cuda-version=12.1"),
    "tensorflow": Part("wheels", "tensorflow==2.20.0"),
    "torch-2.5": Part("wheels", "torch==2.5.1"),
    # For `tools/dev bench starts`.
    "libraries-12.9": Part("wheel", "nvidia-cublas-cu12==12.9.1.4 nvidia-cusparse-cu12==12.5.10.65"),
    # For `tools/dev bench verdicts`.
    "torch-2.16": Part("wheels", "torch==2.16.0"),
    "torch-2.7": Part("wheels", "torch==2.7.1"),
    "jax-and-cupy": Part("wheels", "jax-cuda13-plugin==0.10.2 cupy-cuda13x==14.2.0"),
    "gromacs": Part("environment", "gromacs=2026.3=nompi_cuda* cuda-version=12.9", is_gpu_build=True),
    "xgboost": Part("wheel", "xgboost==3.2.0"),
    "warp": Part("wheel", "warp-lang==1.20.1"),
    "onnxruntime": Part("wheel", "onnxruntime-gpu==1.32.0"),
    "ctranslate2": Part("wheel", "ctranslate2==4.9.4"),
    "cuml": Part("wheel", "libcuml-cu12==26.10.0"),
    "llama.cpp": Part("package", "llama.cpp=7880=cuda129_heccb243_0", is_gpu_build=True),
    "faiss": Part("package", "libfaiss=1.10.0=cuda129_mkl_h5f1db2f_300", is_gpu_build=True),
    "hoomd": Part("package", "hoomd=4.9.1=gpu_py313h9845d61_0", is_gpu_build=True),
    "cudnn-9.29": Part("wheel", "nvidia-cudnn-cu12==9.29.0.40"),
    "triton-3.9": Part("wheel", "triton==3.9.0"),
    "vllm": Part("wheel", "vllm==0.11.2"),
    "open3d": Part("wheel", "open3d==0.20.0"),
    # For `tools/dev bench tryout`.
    "cpu-frameworks": Part("wheels", "jax==0.10.2 onnxruntime==1.26.0"),
    # For `tools/dev bench neighbours`.
    "nsight": Part("package", "nsight-compute=2026.1.0.9"),
    "julia": Part("environment", "julia=1.12.5"),
    "cudnn-9.20": Part("wheel", "nvidia-cudnn-cu13==9.20.0.48", "nvidia/cudnn"),
    "cudnn-9.23": Part("wheel", "nvidia-cudnn-cu13==9.23.2.1", "nvidia/cudnn"),
}


class NeedsCondaError(Exception):
    """The part comes from conda-forge, and there is no conda."""


def _install_command(name: str, directory: Path) -> list[str]:
    part = PARTS[name]
    only = ["--no-deps"] if part.source in ("wheel", "package") else []
    if part.source == "download":
        return [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--dest",
            str(directory),
            *part.pins.split(),
        ]
    if part.source in ("wheel", "wheels"):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", *only, "--no-compile"]
        return [*pip, "--root-user-action=ignore", "--target", str(directory), *part.pins.split()]
    conda = os.environ.get("DEV_CONDA")
    if not conda:
        raise NeedsCondaError(f"{name} comes from conda-forge: put micromamba on the PATH")
    create = [conda, "create", "--quiet", "--yes", "--prefix", str(directory)]
    return [*create, "--override-channels", "--channel", "conda-forge", *only, *part.pins.split()]


def fetch(name: str) -> Path:
    part = PARTS[name]
    cache = Path(os.environ["DEV_CACHE"])
    directory = cache / f"{name}-{hashlib.sha256(part.pins.encode()).hexdigest()[:8]}"
    complete = directory / ".complete"
    command = _install_command(name, directory)
    if not complete.exists():
        # Parallel tests ask at once. conda's parts have one lock for all, because they share its package cache.
        with (cache / f"{'conda' if part.is_from_conda else name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                print(f"Downloading {part.pins}", file=sys.stderr)
                shutil.rmtree(directory, ignore_errors=True)
                environment = os.environ | {"CONDA_OVERRIDE_CUDA": "12.9"} if part.is_gpu_build else None
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
                complete.touch()
    return directory / part.inside


def every_ptxas() -> list[Path]:
    return [fetch(name) / "bin/ptxas" for name in PARTS if name.startswith("ptxas-") or name == "nvcc"]


if __name__ == "__main__":
    try:
        if sys.argv[1] == "--for-tests":
            # conda's come last, to leave its lock to a build that starts at the same time.
            for name in sorted(FOR_TESTS, key=lambda name: PARTS[name].is_from_conda):
                fetch(name)
        else:
            print(fetch(sys.argv[1]))
    except NeedsCondaError as error:
        sys.exit(f"tools/dev: {error}")
