"""GPU code and CUDA programs, made by NVIDIA's real tools when a test first asks for them."""

import fcntl
import hashlib
import re
import sys
from pathlib import Path

from tests.rig.paths import CXX, MADE, PROGRAMS, ROOT, part, tool
from tests.rig.sanitizers import SANITIZERS

KERNELS = ROOT / "tests/kernels"


def made_once(name, recipe, make):
    """The file that `make(path)` writes, shared by all tests. `recipe` is all that it depends on."""
    directory = MADE / hashlib.sha256(repr((name, recipe)).encode()).hexdigest()[:16]
    directory.mkdir(parents=True, exist_ok=True)
    with (directory / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (directory / "done").exists():
            make(directory / name)
            (directory / "done").touch()
    return directory / name


def nvcc(name, *words, toolkit=None):
    """Runs nvcc 13.5, or another toolkit's. Words that are paths are source files."""
    toolkit = toolkit or part("nvcc")
    sources = [word.read_bytes() for word in words if isinstance(word, Path)]
    command = [toolkit / "bin/nvcc", "-ccbin", CXX, f"-L{toolkit}/lib", *words]
    return made_once(name, (command, sources), lambda path: tool(*command, "-o", path))


def nvrtc(source, version="13.4", *options):
    """PTX from the real NVRTC, which runs in a process of its own because it calls cuInit."""
    command = [
        sys.executable,
        ROOT / "tests/clients/nvrtc.py",
        part(f"nvrtc-{version}") / "lib",
        source,
        *options,
    ]
    return made_once(
        source.stem + ".ptx", (command, source.read_bytes()), lambda path: path.write_text(tool(*command))
    )


def scale_ptx(arch=80):
    """An ordinary kernel in PTX 9.4."""
    return nvrtc(KERNELS / "scale.cu", "13.4", f"-arch=compute_{arch}")


def relabelled(ptx, isa):
    """The same text with another .version."""
    text = re.sub(r"^\.version \S+", f".version {isa}", ptx.read_text(), count=1, flags=re.M)
    return made_once(ptx.name, text, lambda path: path.write_text(text))


def fatbin(*entries, compress="none", concat=False, options=None):
    """Packs ("ptx" or "elf", architecture, file) entries with NVIDIA's fatbinary."""
    modes = {"none": ["--compress=false"], "lz4": ["--compress-mode=speed"], "zstd": ["--compress-mode=size"]}
    images = [f"--image3=kind={kind},sm={arch},file={file}" for kind, arch, file in entries]
    packing = [
        *modes[compress],
        *([] if compress == "none" else ["--compress-all"]),
        *(["--concat"] if concat else []),
        *([f"--cmdline={options}"] if options else []),
    ]
    command = [part("nvcc") / "bin/fatbinary", "-64", *packing, *images]
    return made_once(
        "code.fatbin",
        (command, [file.read_bytes() for _, _, file in entries]),
        lambda path: tool(*command, f"--create={path}"),
    )


def cubin(compiler, ptx, arch=80, *options):
    command = [compiler, f"-arch=sm_{arch}", *options, ptx]
    return made_once(
        ptx.stem + ".cubin", (command, ptx.read_bytes()), lambda path: tool(*command, "-o", path)
    )


def cudart_program(major, linkage):
    """tests/programs/device_count.cpp with a real runtime."""
    lib = part(f"cuda-{major}") / "lib"
    shared = [next(lib.glob("libcudart.so.*")), f"-Wl,-rpath,{lib}"]
    runtime = [lib / "libcudart_static.a"] if linkage == "static" else shared
    main = PROGRAMS / "libdevice_count.a"
    command = [
        CXX,
        *([f"-fsanitize={SANITIZERS}"] if SANITIZERS else []),
        main,
        *runtime,
        "-ldl",
        "-lrt",
        "-pthread",
    ]
    return made_once("device_count", (command, main.read_bytes()), lambda path: tool(*command, "-o", path))


def wrapper_library(*nvcc_words):
    """A library whose function `wrapper` gives nvcc's real fatbin wrapper."""
    registrar = ["-Xlinker", f"--whole-archive,{PROGRAMS / 'libregistrar.a'},--no-whole-archive"]
    linking = ["--shared", "-Xcompiler=-fPIC", "--cudart=none", "--cudadevrt=none", *registrar]
    return nvcc("wrapper.so", *linking, *nvcc_words)
