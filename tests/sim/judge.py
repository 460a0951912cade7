"""Gives the simulated driver's images to real tools: ptxas compiles, cuobjdump unpacks, and nvlink both
chooses among a fatbin's entries and links.

usage: judge.py CONF DIRECTORY load|add|link GPU ptx|binary jit|no-jit
Reads input0, input1, ... in DIRECTORY, and writes result, log and cubin there.
"""

import contextlib
import os
import re
import struct
import subprocess
import sys
from dataclasses import dataclass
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


def compile_ptx(text, relocatable, options=()):
    if os.environ.get("CUDA_DISABLE_PTX_JIT") == "1":
        raise RefusalError(223, "")
    if jit != "jit":
        raise RefusalError(221, "")
    version = re.search(rb"^\s*\.version\s+(\d+\.\d+)", text, re.M)
    # No ptxas of 11.4 is to be had, so that driver checks the version and leaves the rest to 11.8's.
    if "isa" in conf and version and float(version[1]) > float(conf["isa"]):
        message = f"Unsupported .version {version[1].decode()}; current version is '{conf['isa']}'"
        raise RefusalError(222, message)
    Path("module.ptx").write_bytes(text.split(b"\0")[0])
    exact = "a" if gpu >= 90 and re.search(rb"^\s*\.target\s+sm_\d+[af]", text, re.M) else ""
    flags = [word for word in options if word not in ("-c", "--compile-only")] + ["-c"] * relocatable
    failed, log = run(conf["ptxas"], f"-arch=sm_{gpu}{exact}", *flags, "module.ptx", "-o", "module.cubin")
    if failed:
        raise RefusalError(222 if "Unsupported .version" in log else 218, log)
    return Path("module.cubin").read_bytes()


@dataclass
class Entry:
    kind: str  # "ELF" or "PTX"
    number: int
    arch: str
    # The file in which it has that number.
    file: str
    is_zstd: bool = False


def listed(file, is_zstd=False):
    _, listing = run(conf["cuobjdump"], "-lelf", "-lptx", file)
    rows = re.findall(r"^(ELF|PTX) file +(\d+): .*\.sm_(\w+)\.\w+$", listing, re.M)
    return [Entry(kind, int(number), arch, file, is_zstd) for kind, number, arch in rows]


def ask_nvlink(kind, archs):
    """Which of these NVIDIA's linker takes for this GPU, or -1. Each gets a stand-in that names it."""
    tools = Path(conf["cuobjdump"]).parent
    images = []
    for index, arch in enumerate(archs):
        file = f"choice{index}.ptx"
        # CUDA 13 has dropped the oldest targets.
        isa, compiler = (
            ("8.8", conf["older_ptxas"]) if int(arch.rstrip("af")) < 75 else ("9.4", tools / "ptxas")
        )
        Path(file).write_text(
            f".version {isa} .target sm_{arch} .address_size 64 .entry choice{index}() {{}}"
        )
        if kind == "ELF":
            assert not run(compiler, "-c", f"-arch=sm_{arch}", file, "-o", file + ".cubin")[0]
            file += ".cubin"
        images.append(f"--image3=kind={kind.lower()},sm={arch},file={file}")
    assert not run(
        tools / "fatbinary",
        "-64",
        "--cmdline=--compile-only",
        "--device-c",
        "--create=choices.fatbin",
        *images,
    )[0]
    # It looks at the entries for an exact target only when it links for that target.
    for target in [f"{gpu}a", gpu] if gpu >= 90 else [gpu]:
        failed, _ = run(tools / "nvlink", f"-arch=sm_{target}", "choices.fatbin", "-o", "chosen.cubin")
        if chosen := not failed and re.search(rb"\.text\.choice(\d+)", Path("chosen.cubin").read_bytes()):
            return int(chosen[1])
    return -1


def choose(entries, kind):
    entries = [entry for entry in entries if entry.kind == kind]
    if not entries:
        return None
    archs = [entry.arch for entry in entries]
    # nvlink 13 does not link for these. The programming guide has the rule, which knows no suffix yet.
    if gpu < 75:
        oldest = gpu // 10 * 10 if kind == "ELF" else 0
        fitting = [entry for entry in entries if entry.arch.isdigit() and oldest <= int(entry.arch) <= gpu]
        return max(fitting, key=lambda entry: int(entry.arch), default=None)
    # A symbolic link holds the answer, since it appears whole.
    answer = Path(conf["choices"], "-".join([kind, str(gpu), *archs]))
    if not answer.is_symlink():
        with contextlib.suppress(FileExistsError):
            answer.symlink_to(str(ask_nvlink(kind, archs)))
    index = int(os.readlink(answer))
    return entries[index] if index >= 0 else None


def check_cubin(cubin):
    Path("image.cubin").write_bytes(cubin)
    abi, (flags,) = cubin[8], struct.unpack_from("<I", cubin, 48)
    # cuobjdump 13 does not list every cubin of the older ABI, whose flags name the GPU and mark an exact target.
    older = Entry("ELF", 1, f"{flags & 0xFF}{'a' if flags & 0x800 else ''}", "image.cubin")
    entry = choose(listed("image.cubin") if abi >= 8 else [older], "ELF")
    if not entry:
        raise RefusalError(209, "")
    if abi >= 8 and int(entry.arch.rstrip("af")) < 100 and cuda < 13000:
        raise RefusalError(200, "")
    return cubin


def entries_of(fatbin):
    """Each goes into a fatbin of its own, so that cuobjdump's list can be matched with its packing."""
    entries, offset = [], 16
    while offset < len(fatbin):
        kind, header, payload, flags = struct.unpack_from("<HxxIQ24xQ", fatbin[offset:].ljust(64))
        size = max(header, 64) + payload
        if offset + size > len(fatbin):
            raise RefusalError(200, "")
        file = f"entry{offset}.fatbin"
        Path(file).write_bytes(fatbin[:8] + struct.pack("<Q", size) + fatbin[offset : offset + size])
        is_concatenated = kind == 0x100
        if not is_concatenated or cuda >= 13040:
            entries += listed(file, bool(flags & 0x8000))
        offset += size
    return entries


def options_of(entry):
    """Those that nvcc has left for the driver's compiler."""
    found = re.findall(
        r"^Fatbin ptx code:$(.*?)^\s*\.version", run(conf["cuobjdump"], "-ptx", entry.file)[1], re.M | re.S
    )
    options = (
        re.search(r"^ptxasOptions =(.*)", found[entry.number - 1], re.M)
        if len(found) >= entry.number
        else None
    )
    return options[1].split() if options else []


def entry_of(fatbin):
    """The code that this GPU gets and its options, or None. The programming guide puts machine code before PTX."""
    entries = entries_of(fatbin)
    cubin, ptx = choose(entries, "ELF"), choose(entries, "PTX")
    prefers_ptx = preference == "ptx" and ptx and cubin and int(cubin.arch.rstrip("af")) != gpu
    entry = ptx if os.environ.get("CUDA_FORCE_PTX_JIT") == "1" or prefers_ptx else cubin or ptx
    if not entry:
        return None
    if entry.is_zstd and cuda < 12040:
        raise RefusalError(200, "")
    failed, log = run(conf["cuobjdump"], f"-x{entry.kind.lower()}", "all", entry.file)
    extracted = re.findall(rf"Extracting .* {entry.number}: (\S+)", log)
    if failed or not extracted:
        raise RefusalError(200, log)
    return Path(extracted[0]).read_bytes(), options_of(entry) if entry.kind == "PTX" else []


def machine_code(image, relocatable):
    options = []
    if image.startswith(b"\x50\xed\x55\xba"):
        if not (chosen := entry_of(image)):
            raise RefusalError(209, "")
        image, options = chosen
    if image.startswith((b"!<arch>", b"\x7fELF")):
        is_cubin = image[18:20] == b"\xbe\0"
        return check_cubin(image) if is_cubin else image
    if b".version" not in image:
        raise RefusalError(200, "")
    return compile_ptx(image, relocatable, options)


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
