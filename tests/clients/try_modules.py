"""usage: try_modules.py LIBRARY GPU. Asks about the library's modules that name no such GPU, as NCCL does at its start."""

import ctypes
import re
import struct
import subprocess
import sys

path, gpu = sys.argv[1], int(sys.argv[2])
driver, library = ctypes.CDLL("libcuda.so.1"), ctypes.CDLL(path)
base = ctypes.c_size_t.from_address(library._handle).value
sections = subprocess.run(["readelf", "-SW", path], capture_output=True, text=True).stdout
start, size = (int(word, 16) for word in re.search(r"\.nv_fatbin +\w+ +(\w+) \w+ (\w+)", sections).groups())


def field(layout, address):
    return struct.unpack(layout, ctypes.string_at(address, struct.calcsize(layout)))


def fatbins():
    """Each one's address, and the architectures of its entries."""
    address = base + start
    while address < base + start + size:
        entry, end = address + 16, address + 16 + field("<8xQ", address)[0]
        archs = set()
        while entry < end:
            header, payload, arch = field("<4xIQ12xI", entry)
            archs.add(arch)
            entry += header + payload
        yield address, archs
        address = (end + 7) // 8 * 8


def ask(address):
    loaded, kernel, value = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_int()
    preserved = (ctypes.c_int * 1)(1), (ctypes.c_void_p * 1)(1), 1
    error = driver.cuLibraryLoadData(
        ctypes.byref(loaded), ctypes.c_void_p(address), None, None, 0, *preserved
    )
    error = error or driver.cuLibraryGetKernel(ctypes.byref(kernel), loaded, b"any")
    return error or driver.cuKernelGetAttribute(ctypes.byref(value), 4, kernel, 0)


context = ctypes.c_void_p()
assert driver.cuInit(0) == driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0) == 0
driver.cuCtxSetCurrent(context)
modules = list(fatbins())
print(f"modules={len(modules)}")
print(
    "answers="
    + " ".join([str(ask(address)) for address in [a for a, archs in modules if gpu not in archs][:4]])
)
