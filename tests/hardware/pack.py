"""usage: pack.py BUNDLE. Packs the hardware suite into one file that Python runs."""

import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from tests.hardware.answers import RUNTIMES
from tests.hardware.images import images
from tests.rig import code, drivers
from tests.rig.code import KERNELS
from tests.rig.paths import PREFIX, PROGRAMS, part, tool

HERE = Path(__file__).parent
LIMIT = 60 << 20
GLIBC = re.compile(r"lib(c|m|dl|rt|pthread)\.so|libcuda\.so")
UNPACK_AND_RUN = """\
import subprocess, sys, tarfile, tempfile, zipfile

with tempfile.TemporaryDirectory(dir=".") as directory, zipfile.ZipFile(sys.argv[0]) as bundle:
    tarfile.open(fileobj=bundle.open("suite.tar.xz"), mode="r|xz").extractall(directory)
    sys.exit(subprocess.call([sys.executable, directory + "/suite.py", *sys.argv[1:]]))
"""


def gather(directory):
    newer, main = code.scale_ptx(75), HERE / "runtime_main.cu"
    ptx_only = "-gencode=arch=compute_75,code=compute_75"
    # Machine code for Turing alone, so that any later GPU needs the PTX of the separate parts.
    separate = [
        "-rdc=true",
        "-arch=sm_75",
        "--cudadevrt=none",
        main,
        KERNELS / "caller.cu",
        KERNELS / "callee.cu",
    ]
    files = {
        "new.ptx": newer,
        "9.2.ptx": code.relabelled(newer, "9.2"),
        "old.ptx": code.relabelled(newer, "7.0"),
        "new.fatbin": code.fatbin(("ptx", 75, newer), compress="zstd"),
        "runtime": code.nvcc("runtime", ptx_only, main, KERNELS / "scale.cu"),
        "reduction": code.nvcc(
            "reduction", "-gencode=arch=compute_121,code=compute_121", HERE / "reduction.cu"
        ),
        "runtime-separate": code.nvcc("runtime", *separate),
        **{
            name: PROGRAMS / name
            for name in ("load_kernel", "open_driver", "register_kernel", "ucx_hooks", "ucx_hooks_linked")
        },
        **{
            f"libcudart-{major}.so": next((part(f"cuda-{major}") / "lib").glob("libcudart.so.*"))
            for major in RUNTIMES
        },
        **{name: HERE / name for name in ("suite.py", "answers.py", "frameworks.py")},
    }
    for name, source in files.items():
        shutil.copy(source, directory / name)
    (directory / "images").mkdir()
    for name, source in images().items():
        shutil.copy(source, directory / "images" / name)
    shutil.copytree(PREFIX, directory / "shim", symlinks=True)
    for name in ("stub", "stale", "compat", "lib"):
        (directory / name).mkdir()
    drivers.broken(directory / "stub", "stub")
    drivers.copy_real(575, directory / "stale")
    drivers.copy_real(595, directory / "compat")
    for file in [*part("ucx").glob("lib/**/lib*.so.0"), *part("ucx").parent.glob("*.libs/libcudart*")]:
        if file.name.startswith(("libucm", "libucs.", "libcudart")):
            copy = directory / "ucx" / file.relative_to(part("ucx").parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
    jit = f"libnvidia-ptxjitcompiler.so.{drivers.REAL[595]}"
    shutil.copy(drivers.real(595) / jit, directory / "compat")
    drivers.point(directory / "compat/libnvidia-ptxjitcompiler.so.1", jit)

    programs = [
        directory / name for name in ("runtime", "load_kernel", "shim/lib/cudashim/libcudashim-core.so")
    ]
    for name, path in re.findall(r"(\S+) => (/\S+)", tool("ldd", *programs)):
        if not GLIBC.match(name):
            shutil.copy(path, directory / "lib" / name)


def pack(bundle):
    with tempfile.TemporaryDirectory() as directory, zipfile.ZipFile(bundle, "w") as archive:
        gather(Path(directory))
        archive.writestr("__main__.py", UNPACK_AND_RUN)
        with (
            archive.open("suite.tar.xz", "w") as file,
            tarfile.open(fileobj=file, mode="w:xz", preset=1) as tar,
        ):
            tar.add(directory, arcname=".")
    size = bundle.stat().st_size
    assert size < LIMIT, f"the bundle takes {size >> 20} MiB"
    return size


if __name__ == "__main__":
    print(f"{pack(Path(sys.argv[1])) / 2**20:.1f} MiB. On a machine with a GPU, run: python3 {sys.argv[1]}")
