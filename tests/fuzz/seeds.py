"""Good inputs for each target to start from, made by the real tools, and the inputs that once broke it."""

import json
import struct
from pathlib import Path

from tests.rig import code, drivers
from tests.rig.node import BANNER
from tests.rig.paths import ptxas, tool
from tests.rig.ptx_examples import EXAMPLES


def fatbin(node):
    ptx, later = code.scale_ptx(), code.scale_ptx(90)
    cubin = code.cubin(ptxas("13.5"), ptx)
    yield cubin.read_bytes()
    for compress in ("none", "lz4", "zstd"):
        yield code.fatbin(("ptx", 80, ptx), compress=compress).read_bytes()
        yield code.fatbin(
            ("elf", 80, cubin), ("ptx", 80, ptx), ("ptx", 90, later), compress=compress
        ).read_bytes()


def ptx(node):
    yield code.scale_ptx().read_bytes()
    for example in EXAMPLES.values():
        yield example.ptx("9.5").encode()


def versions(node):
    note = json.dumps({"format": 1, "CUDA version": "13.1", "driver": [535, 590]}).encode()
    yield struct.pack("<III", 19, len(note), 0) + b"NVIDIA Corporation\0\0" + note + b"\0"
    yield BANNER.format("550.90.07").encode()
    yield tool(ptxas("12.9"), "--version").encode()
    yield from (b"550.90.07", b"12.4", b"sm_90a", b"/lib/libcuda.so.570.144")
    yield b"\0nvidia-application-profiles-575.57.08-rc\0libnvidia-gpucomp.so.575.57.08\0"
    yield b"cuGetExportTable\0cuLibraryLoadData\0cudaErrorInsufficientDriver\0"


def ld_cache(node):
    root = node.folder("small")
    drivers.simulated(node.folder("small/lib"), "535.104.05")
    node.folder("small/etc")
    for layout in ("new", "compat"):
        tool("bwrap", "--dev-bind", "/", "/", "--unshare-user", "--uid", 0, "--cap-add", "CAP_SYS_CHROOT",
             "/sbin/ldconfig", "-r", root, "-c", layout, "-X", "-i")  # fmt: skip
        cache = (root / "etc/ld.so.cache").read_bytes()
        assert b"/lib/libcuda.so.1" in cache
        yield cache


TARGETS = {make.__name__: make for make in (fatbin, ptx, versions, ld_cache)}


def seed_files(target, node):
    made = [node.write(f"seeds/{target}/{n}", seed) for n, seed in enumerate(TARGETS[target](node))]
    return made + sorted(Path(__file__).parent.glob(f"findings/{target}/*"))
