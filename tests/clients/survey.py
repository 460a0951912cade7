"""usage: survey.py TABLE. Prints, as JSON, what dlsym and cuGetProcAddress give for every function.

Addresses are given as FILE+OFFSET, so that two processes can be compared.
"""

import ctypes
import json
import os
import re
import sys
from pathlib import Path


class Where(ctypes.Structure):
    _fields_ = [("file", ctypes.c_char_p), ("base", ctypes.c_size_t), ("rest", ctypes.c_void_p * 2)]


def where(address):
    if not address:
        return None
    info = Where()
    libdl.dladdr(ctypes.c_void_p(address), ctypes.byref(info))
    return f"{os.path.basename(os.path.realpath(info.file.decode()))}+{address - info.base:#x}"


def by_dlsym(symbol):
    return where(ctypes.cast(getattr(cuda, symbol), ctypes.c_void_p).value) if hasattr(cuda, symbol) else None


def by_proc_address(name, version, flags):
    address, status = ctypes.c_void_p(), ctypes.c_int(-1)
    arguments = name.encode(), ctypes.byref(address), version, ctypes.c_uint64(flags), ctypes.byref(status)
    return cuda.cuGetProcAddress_v2(*arguments), status.value, where(address.value)


libdl, cuda = ctypes.CDLL("libdl.so.2"), ctypes.CDLL("libcuda.so.1")
rows = re.findall(r"\((\w+), (\w+), (\d+),", Path(sys.argv[1]).read_text())
queries = {
    (name, version, flags)
    for _, name, since in [*rows, ("", "noSuchFunction", 12000)]
    for version in (int(since), int(since) - 10, 12090)
    for flags in (0, 2)
    if int(since)
}
report = {
    "dlsym": {symbol: by_dlsym(symbol) for symbol, _, _ in rows},
    "proc": {" ".join(map(str, query)): by_proc_address(*query) for query in queries},
}
assert by_proc_address("", 12000, 0) == (0, 1, None), "cudart asks for the empty name"
print(json.dumps(report))
