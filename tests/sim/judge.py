"""Gives the simulated driver's images to real tools: ptxas compiles, cuobjdump unpacks, nvlink links.

usage: judge.py CONF DIRECTORY load|add|link GPU ptx|binary jit|no-jit
Reads input0, input1, ... in DIRECTORY, and writes result, log and cubin there.
"""

import os
import re
import struct
import subprocess
import sys
from pathlib import Path

conf_file, directory, step, gpu, preference, jit = sys.argv[1:]
conf = dict(line.split("=", 1) for line in Path(conf_file).read_text().splitlines())
cuda, gpu = int(conf["cuda"]), int(gpu)
os.chdir(directory)


class RefusalError(Exception):
    pass


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    return done.returncode, done.stdout


def compile_ptx(text, relocatable):
    if jit != "jit":
        raise RefusalError(221, "")
    version = re.search(rb"^\s*\.version\s+(\d+\.\d+)", text, re.M)
    # No ptxas of 11.4 is to be had, so that driver checks the version and leaves the rest to 11.8's.
    if "isa" in conf and version and float(version[1]) > float(conf["isa"]):
        message = f"Unsupported .version {version[1].decode()}; current version is '{conf['isa']}'"
        raise RefusalError(222, message)
    Path("module.ptx").write_bytes(text.split(b"\0")[0])
    exact = "a" if re.search(rb"^\s*\.target\s+sm_\d+[af]", text, re.M) else ""
    flags = ["-c"] if relocatable else []
    failed, log = run(conf["ptxas"], f"-arch=sm_{gpu}{exact}", *flags, "module.ptx", "-o", "module.cubin")
    if failed:
        raise RefusalError(222 if "Unsupported .version" in log else 218, log)
    return Path("module.cubin").read_bytes()


def runs_here(arch, is_cubin, flags=0):
    if flags & 0x100000:
        return arch == gpu
    return arch <= gpu and (arch // 10 == gpu // 10 or not (is_cubin or flags & 0x200000))


def check_cubin(cubin):
    abi, (flags,) = cubin[8], struct.unpack_from("<I", cubin, 48)
    arch = (flags >> 8 if abi >= 8 else flags) & 0xFF
    if not runs_here(arch, is_cubin=True):
        raise RefusalError(209, "")
    if abi >= 8 and arch < 100 and cuda < 13000:
        raise RefusalError(200, "")
    return cubin


def entry_of(fatbin):
    """The code that this GPU gets, or None."""
    usable, counts, offset = {1: [], 2: []}, {1: 0, 2: 0}, 16
    while offset < len(fatbin):
        if offset + 64 > len(fatbin):
            raise RefusalError(200, "")
        kind, header, payload, arch, flags = struct.unpack_from("<HxxIQ12xI8xQ", fatbin, offset)
        offset += max(header, 64) + payload
        if kind in counts:
            counts[kind] += 1
            if runs_here(arch, kind == 2, flags):
                usable[kind].append((arch, -counts[kind], kind, flags))
    if offset != len(fatbin):
        raise RefusalError(200, "")
    ptx, cubin = max(usable[1], default=None), max(usable[2], default=None)
    if os.environ.get("CUDA_FORCE_PTX_JIT") == "1" or (
        preference == "ptx" and ptx and cubin and cubin[0] != gpu
    ):
        cubin = None
    if not (cubin or ptx):
        return None
    _, number, kind, flags = cubin or ptx
    if flags & 0x8000 and cuda < 12040:
        raise RefusalError(200, "")
    Path("image.fatbin").write_bytes(fatbin)
    failed, log = run(conf["cuobjdump"], "-xptx" if kind == 1 else "-xelf", "all", "image.fatbin")
    extracted = re.findall(rf"Extracting .* {-number}: (\S+)", log)
    if failed or not extracted:
        raise RefusalError(200, log)
    return Path(extracted[0]).read_bytes()


def machine_code(image, relocatable):
    if image.startswith(b"\x50\xed\x55\xba"):
        image = entry_of(image)
        if image is None:
            raise RefusalError(209, "")
    if image.startswith((b"!<arch>", b"\x7fELF")):
        is_cubin = image[18:20] == b"\xbe\0"
        return check_cubin(image) if is_cubin else image
    if b".version" not in image:
        raise RefusalError(200, "")
    return compile_ptx(image, relocatable)


def link(objects):
    if "nvlink" not in conf:
        return objects[0]
    names = []
    for index, code in enumerate(objects):
        suffix = "a" if code.startswith(b"!<arch>") else "cubin" if code[18:20] == b"\xbe\0" else "o"
        names.append(f"object{index}.{suffix}")
        Path(names[-1]).write_bytes(code)
    failed, log = run(conf["nvlink"], f"-arch=sm_{gpu}", *names, "-o", "linked.cubin")
    if failed:
        raise RefusalError(999, log)
    return Path("linked.cubin").read_bytes()


def add(image):
    code = machine_code(image, relocatable=True)
    # Which call of a real driver finds an input too new is unknown, so tests try both.
    if conf.get("link_checks") == "add":
        try:
            link([code])
        except RefusalError as refusal:
            if "newer than" in refusal.args[1]:
                raise
    return code


def load(image, *prelinked):
    if prelinked and entry_of(image) is None:
        return link([machine_code(part, relocatable=True) for part in prelinked])
    return machine_code(image, relocatable=False)


inputs = [Path(f"input{index}").read_bytes() for index in range(len(os.listdir()))]
try:
    result, log, cubin = 0, "", link(inputs) if step == "link" else {"add": add, "load": load}[step](*inputs)
except RefusalError as refusal:
    result, log, cubin = *refusal.args, b""
Path("result").write_text(str(result))
Path("log").write_text(log)
Path("cubin").write_bytes(cubin)
