"""usage: link_fatbin.py NVJITLINK FATBIN ARCH. Prints the status of linking it, and whether the kernel is there."""

import ctypes
import sys
from pathlib import Path

FATBIN = 4
library = ctypes.CDLL(sys.argv[1])
data = Path(sys.argv[2]).read_bytes()


def call(name, *arguments):
    return getattr(library, f"__nvJitLink{name}_12_0")(*arguments)


handle, size = ctypes.c_void_p(), ctypes.c_size_t()
status = (
    call("Create", ctypes.byref(handle), 1, (ctypes.c_char_p * 1)(f"-arch={sys.argv[3]}".encode()))
    or call("AddData", handle, FATBIN, data, ctypes.c_size_t(len(data)), b"repaired")
    or call("Complete", handle)
    or call("GetLinkedCubinSize", handle, ctypes.byref(size))
)
cubin = ctypes.create_string_buffer(size.value)
status = status or call("GetLinkedCubin", handle, cubin)
print(f"status={status}\nkernels={int(b'.text.scale' in cubin.raw)}")
