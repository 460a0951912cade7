"""For a package that cudashim knows nothing about. It tries what the import has loaded."""

from __future__ import annotations

import ctypes
import mmap
import os

from . import nvidia
from .run import Run


def open_cublas_by_name() -> None:
    """Some packages, such as CTranslate2, open cuBLAS only when they first compute. Their files have its name."""
    for path in [] if nvidia.loaded("libcublas") else nvidia.mapped_files():
        if "-packages/" not in path or not os.path.isfile(path):
            continue
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as contents:
            start = contents.find(b"\0libcublas.so.1")
            # A file that names several versions is only looking for what there is.
            if start >= 0 and start == contents.rfind(b"\0libcublas.so.1"):
                ctypes.CDLL(contents[start + 1 : contents.find(b"\0", start + 1)].decode())


def prepare(run: Run) -> None:
    if run.is_for_a_gpu:
        with run.step("libraries"):
            open_cublas_by_name()
    # NVRTC's own package has no module, and cuda.core loads its compilers only when they are used.
    is_about_compilers = not run.modules or "cuda.core" in run.modules
    if is_about_compilers:
        nvidia.compile_and_link(run, nvidia.find("libnvrtc"), nvidia.find("libnvJitLink"))
    else:
        nvidia.compile_and_link(run, nvidia.first_loaded("libnvrtc"))
    if run.computes:
        with run.step("driver"):
            nvidia.start_driver()
