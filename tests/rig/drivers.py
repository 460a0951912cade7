"""Puts driver files into directories: real ones, simulated ones, and broken ones."""

import json
import os
import shlex
import shutil
import struct
import sys

from tests.rig.paths import MADE, PROGRAMS, ROOT, part, ptxas, system_library, tool

REAL = {575: "575.57.08", 590: "590.48.01", 595: "595.45.04"}
REAL_CUDA = {575: 12090, 590: 13010, 595: 13020}
BORROWING = "535.104.05"
# Where the simulated driver keeps the real tools' verdicts, and which entry nvlink takes for which GPU.
CHOICES = MADE / "choices"
JUDGE = shlex.join([sys.executable, "-IS", str(ROOT / "tests/sim/remembering_judge.py"), str(CHOICES)])

# By branch: the CUDA version, and the real ptxas that judges for it.
SIMULATED = {
    470: (11040, "11.8"),
    520: (11080, "11.8"),
    525: (12000, "12.0"),
    535: (12020, "12.2"),
    550: (12040, "12.4"),
    560: (12060, "12.6"),
    570: (12080, "12.8"),
    575: (12090, "12.9"),
    580: (13000, "13.0"),
    590: (13010, "13.1"),
    595: (13020, "13.2"),
    620: (13050, "13.5"),
}


def real(branch):
    """The directory of one of NVIDIA's drivers."""
    return part(f"driver-{branch}")


def real_file(branch):
    return real(branch) / f"libcuda.so.{REAL[branch]}"


def link_or_copy(source, destination):
    """A file that is really at the destination, which a symbolic link would not be."""
    try:
        os.link(source, destination)
    except OSError:
        shutil.copy(source, destination)
    return destination


def copy_real(branch, directory):
    link_or_copy(real_file(branch), directory / real_file(branch).name)
    point(directory / "libcuda.so.1", real_file(branch).name)
    return directory


def point(link, target):
    link.unlink(missing_ok=True)
    link.symlink_to(target)


def add_note(library, cuda, kernels):
    fields = {"format": 1, "CUDA version": f"{cuda // 1000}.{cuda % 1000 // 10}"}
    text = json.dumps(fields | ({"driver": list(kernels)} if kernels else {})).encode() + b"\0"
    note = library.with_name("note")
    note.write_bytes(struct.pack("<III", 19, len(text), 0) + b"NVIDIA Corporation\0\0" + text)
    tool("objcopy", f"--add-section=.note.cuda.fwd_compatibility={note}", library)
    note.unlink()


def simulated(
    directory, version, compat_for=(), *, jit=True, name=None, note=True, built=PROGRAMS, **settings
):
    """A simulated driver, which is a compat one if it is given kernel branches. Returns its directory."""
    branch = int(version.split(".")[0])
    cuda, compiler = SIMULATED[branch]
    cuda = settings.setdefault("cuda", cuda)
    exports = 11040 if cuda < 12000 else 12020 if cuda < 13000 else 99999
    library = directory / (name or f"libcuda.so.{version}")
    library.unlink(missing_ok=True)
    shutil.copy(built / f"libsim-{exports}.so", library)
    if library.name != "libcuda.so.1":
        point(directory / "libcuda.so.1", library.name)
    if compat_for and note:
        add_note(library, cuda, [*compat_for, branch])
    if jit:
        shutil.copy(built / "libsim-jit.so", directory / f"libnvidia-ptxjitcompiler.so.{version}")
        point(directory / "libnvidia-ptxjitcompiler.so.1", f"libnvidia-ptxjitcompiler.so.{version}")
    CHOICES.mkdir(parents=True, exist_ok=True)
    conf = {
        "version": version,
        "kernels": " ".join(map(str, compat_for)),
        "judge": JUDGE,
        "ptxas": ptxas(compiler),
        "cuobjdump": part("nvcc") / "bin/cuobjdump",
        "older_ptxas": ptxas("12.9"),
        "choices": CHOICES,
        **({"isa": "7.4"} if branch == 470 else {}),
        **settings,
    }
    library.with_name(library.name + ".conf").write_text("".join(f"{k}={v}\n" for k, v in conf.items()))
    return directory


def borrowing(directory):
    """tests/sim/borrowing_driver.cpp, which has no compiler."""
    shutil.copy(PROGRAMS / "libsim-borrowing.so", directory / f"libcuda.so.{BORROWING}")
    point(directory / "libcuda.so.1", f"libcuda.so.{BORROWING}")
    return directory


def wrapper(directory):
    shutil.copy(PROGRAMS / "libsim-wrapper.so", directory / "libcuda.so.1")
    return directory


def broken(directory, kind, name="libcuda.so.1"):
    path = directory / name
    whole = (PROGRAMS / "libsim-12020.so").read_bytes()
    if kind == "libelf":
        path.symlink_to(system_library("libelf.so.1"))
    elif kind == "stub":
        shutil.copy(part("stubs") / "libcuda.so", path)
    elif kind == "truncated":
        with real_file(590).open("rb") as driver:
            path.write_bytes(driver.read(4 << 20))
    elif kind == "dangling":
        path.symlink_to("libcuda.so.535.104.05")
    elif kind == "loop":
        path.symlink_to(name)
    elif kind == "directory":
        path.mkdir()
    elif kind == "fifo":
        os.mkfifo(path)
    else:
        contents = {
            "empty": b"",
            "text": b"INPUT(libcuda.so.1)\n" * 9,
            "32-bit": whole[:4] + b"\1" + whole[5:],
        }
        path.write_bytes(contents[kind])
    return directory
