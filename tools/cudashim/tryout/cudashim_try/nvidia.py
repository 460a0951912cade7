"""Calls NVIDIA's own libraries and compilers, for the steps that several programs share."""

from __future__ import annotations

import ctypes
import glob
import os
import re
import shutil
import subprocess
import sys

from .run import CannotGoOnError, FailureError, Run

KERNEL = 'extern "C" __global__ void twice(float* x) { x[threadIdx.x] *= 2; }'
# Every CUDA release from 10 on knows this GPU, so it stands in for one that is unknown.
ANY_GPU = 75


def mapped_files() -> list[str]:
    with open("/proc/self/maps", errors="surrogateescape") as maps:
        return sorted({line[line.index("/") : -1] for line in maps if "/" in line})


def loaded_libraries() -> list[str]:
    return [path for path in mapped_files() if re.search(r"/lib(cu(?!rl|ps|dashim)|nv|npp|nccl)[^/]*$", path)]


def loaded(stem: str) -> list[str]:
    return [path for path in mapped_files() if re.search(rf"/{stem}(-[0-9a-f]{{8}})?\.so[^/]*$", path)]


def in_wheels(pattern: str) -> list[str]:
    return [
        file for site in sys.path for file in sorted(glob.glob(f"{glob.escape(site)}/nvidia/*/{pattern}"))
    ]


def find(stem: str) -> ctypes.CDLL | None:
    """The copy that NVIDIA's Python packages would use."""
    try:
        from cuda.pathfinder import load_nvidia_dynamic_lib

        load_nvidia_dynamic_lib(stem[3:])
    except (ImportError, RuntimeError):
        pass
    files = (
        loaded(stem)
        or in_wheels(f"lib/{stem}.so.*")
        or glob.glob(f"{glob.escape(sys.prefix)}/lib/{stem}.so.*")
    )
    return ctypes.CDLL(files[-1]) if files else None


def version_from(function: ctypes._NamedFuncPointer) -> tuple[int, int]:
    major, minor = ctypes.c_int(), ctypes.c_int()
    function(ctypes.byref(major), ctypes.byref(minor))
    return major.value, minor.value


def dotted(version: tuple[int, int]) -> str:
    return f"{version[0]}.{version[1]}"


def predates_gpu(run: Run, version: tuple[int, int]) -> bool:
    return bool(run.first_toolkit) and version < tuple(map(int, run.first_toolkit.split(".")))


def text_from(library: ctypes.CDLL, function: str, handle: ctypes.c_void_p) -> bytes:
    size = ctypes.c_size_t()
    library[function + "Size"](handle, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value + 1)
    library[function](handle, text)
    return text.value


def start_driver() -> None:
    driver, version = ctypes.CDLL("libcuda.so.1"), ctypes.c_int()
    result = driver.cuInit(0)
    if result != 0:
        raise FailureError(f"the driver does not start: cuInit gives error {result}")
    driver.cuDriverGetVersion(ctypes.byref(version))
    for runtime in loaded("libcudart"):
        major = int((re.findall(r"\.so\.(\d+)", os.path.basename(runtime)) or [0])[0])
        if major > version.value // 1000:
            raise FailureError(
                f"it has loaded {runtime}, but the driver supports only CUDA {version.value // 1000}"
            )


def compile_with_nvrtc(
    run: Run, nvrtc: ctypes.CDLL, source: str = KERNEL, more_options: tuple[str, ...] = ()
) -> bytes:
    """Gives PTX."""
    gpu, version, program = run.gpu or ANY_GPU, version_from(nvrtc.nvrtcVersion), ctypes.c_void_p()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"kernel.cu", 0, None, None)
    options = [os.fsencode(option) for option in (f"--gpu-architecture=compute_{gpu}", *more_options)]
    if nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*options)) == 0:
        return text_from(nvrtc, "nvrtcGetPTX", program)
    log = text_from(nvrtc, "nvrtcGetProgramLog", program).decode(errors="replace").strip()
    message = f"NVRTC {dotted(version)} cannot compile for sm_{gpu}: {log}"
    if predates_gpu(run, version):
        raise FailureError(
            f"{message}\nThe oldest NVRTC that knows this GPU is {run.first_toolkit}.",
            libraries=[{"name": "libnvrtc.so", "cuda": version[0], "oldest": run.first_toolkit}],
        )
    raise FailureError(message)


def link(run: Run, linker: ctypes.CDLL, ptx: bytes) -> None:
    """With nvJitLink, which refuses the code of any compiler that is newer than itself."""
    # Until 12.3 it cannot be asked for its version, but the names of its functions have it.
    versions = [(major, minor) for major in map(int, run.sonames) for minor in range(20)]
    known = [one for one in versions if hasattr(linker, "__nvJitLinkCreate_{}_{}".format(*one))]
    version = version_from(linker.nvJitLinkVersion) if hasattr(linker, "nvJitLinkVersion") else known[-1]
    pattern = (
        "nvJitLink{}" if hasattr(linker, "nvJitLinkCreate") else "__nvJitLink{{}}_{}_{}".format(*known[-1])
    )
    handle, options = ctypes.c_void_p(), (ctypes.c_char_p * 1)(f"-arch=sm_{run.gpu or ANY_GPU}".encode())
    name, ptx_input = f"nvJitLink {dotted(version)}", 2
    if linker[pattern.format("Create")](ctypes.byref(handle), 1, options) != 0:
        if predates_gpu(run, version):
            wanted = {"name": "libnvJitLink.so", "cuda": version[0], "oldest": run.first_toolkit}
            raise FailureError(f"{name} does not know sm_{run.gpu}", libraries=[wanted])
        # Some releases refuse to start beside a driver that has no GPU.
        raise (FailureError if run.computes else CannotGoOnError)(f"{name} does not start on this node")
    add, complete = linker[pattern.format("AddData")], linker[pattern.format("Complete")]
    if add(handle, ptx_input, ptx, ctypes.c_size_t(len(ptx) + 1), b"kernel") == 0 and complete(handle) == 0:
        return
    log = ctypes.create_string_buffer(1 << 16)
    linker[pattern.format("GetErrorLog")](handle, log)
    message = f"{name} refuses the compiler's code: {log.value.decode(errors='replace').strip()}"
    release = re.search(rb"release (\d+)\.(\d+)", ptx)
    compiler = (int(release[1]), int(release[2])) if release else version
    if compiler <= version:
        raise FailureError(message)
    raise FailureError(message, compiler=dotted(compiler), linker=dotted(version))


def compile_and_link(run: Run, nvrtc: ctypes.CDLL | None, linker: ctypes.CDLL | None = None) -> None:
    if nvrtc:
        with run.step("compile"):
            ptx = compile_with_nvrtc(run, nvrtc)
            if linker:
                link(run, linker, ptx)


def first_loaded(stem: str) -> ctypes.CDLL | None:
    return next(map(ctypes.CDLL, loaded(stem)), None)


def assemble_as_xla_does(run: Run, cuda_major: int) -> None:
    """XLA, the compiler of JAX and TensorFlow, runs ptxas. Without one it leaves the work to the driver."""
    ptxas = next(iter(in_wheels("bin/ptxas")), None) or shutil.which("ptxas")
    if not ptxas:
        return
    with run.step("compile"):
        gpu = run.gpu or ANY_GPU
        ptx = ".version 6.3\n.target sm_50\n.address_size 64\n.visible .entry nothing() { ret; }\n"
        command = [ptxas, f"-arch=sm_{gpu}", "-o", os.devnull, "--input-as-string", ptx]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            raise FailureError(
                f"{ptxas} cannot compile for sm_{gpu} in CUDA {cuda_major}: {done.stderr.strip()}"
            )


def require_cudnn(found: int, built_with: int, cuda_major: int) -> None:
    """XLA refuses a cuDNN of another major version than its build's, or of an earlier minor one."""

    def parsed(number: int) -> tuple[int, int]:
        major, rest = divmod(number, 10000 if number >= 90000 else 1000)
        return major, rest // 100

    have, need = parsed(found), parsed(built_with)
    if have[0] != need[0] or have < need:
        raise FailureError(
            f"it was built with cuDNN {dotted(need)}, but finds cuDNN {dotted(have)}, which it refuses",
            libraries=[{"name": f"libcudnn.so.{need[0]}", "cuda": cuda_major, "oldest": dotted(need)}],
        )
