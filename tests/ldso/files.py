"""Libraries and programs with any dynamic section, made from a few blanks. A linker for each would take hours."""

import struct

from tests.rig import code
from tests.rig.paths import CC, tool

DT_NEEDED, DT_STRTAB, DT_SONAME, DT_RPATH, DT_RUNPATH = 1, 5, 14, 15, 29
# Room for the entries, and as a run path for their strings.
ROOM = ["-Wl,--spare-dynamic-tags=16,-rpath," + "x" * 4000]
MARK = b"PATH_OF_THIS_FILE".ljust(200, b".")
SOURCE = f"""
void* dlopen(const char*, int);
long write(int, const void*, unsigned long);
void* open_from_library(const char* name, int mode) {{ void* volatile handle = dlopen(name, mode); return handle; }}
__attribute__((constructor)) static void start(void) {{ write(1, "started {MARK.decode()}\\n", {len(MARK) + 9}); }}
"""
# What a library defines or needs beside that.
SYMBOLS = {
    "plain": "",
    "old runtime": "int cudaOld(void) { return 1; }",
    "new runtime": "int cudaOld(void) { return 1; } int cudaNew(void) { return 2; }",
    "calls old": "int cudaOld(void); int use(void) { return cudaOld(); }",
    "calls new": "int cudaNew(void); int use(void) { return cudaNew(); }",
    "points to new": "int cudaNew(void); int (*use)(void) = cudaNew;",
    "calls nothing known": "int nobody_has(void); int use(void) { return nobody_has(); }",
    "points to nothing known": "int nobody_has(void); int (*use)(void) = nobody_has;",
}
DRIVER_SYMBOLS = {
    "driver": "int cuInit(void) { return 0; } int cuDriverGetVersion(int* version) { *version = 12020; return 0; }",
    "stub": "int cuInit(void) { return 34; } int cuDriverGetVersion(void) { return 34; }",
    "calls the driver": "int cuInit(void); int use(void) { return cuInit(); }",
    "points to the driver": "int cuInit(void); int (*use)(void) = cuInit;",
    "points to a newer driver": "int cuCtxGetDevice_v2(void); int (*use)(void) = cuCtxGetDevice_v2;",
}


def blank_library(symbols):
    """It links no libc, and so loads under any."""
    source = SOURCE + (SYMBOLS | DRIVER_SYMBOLS)[symbols]
    command = [CC, "-shared", "-fPIC", "-nostdlib", "-w", "-Wl,-z,lazy,-Bsymbolic", *ROOM, "-xc", "-"]
    # cudashim never unloads a driver, so this one does not leave either.
    command += ["-Wl,-z,nodelete"] * (symbols == "driver")
    return code.made_once(
        "blank.so", (command, source), lambda path: tool(*command, "-o", path, input=source)
    )


def with_links(blank, entries, name=""):
    """The blank's bytes, with these (tag, text) entries in place of its run path."""
    data = bytearray(blank.replace(MARK, name.encode().ljust(len(MARK))))
    (table,), (count,) = struct.unpack_from("Q", data, 32), struct.unpack_from("H", data, 56)
    segments = [struct.unpack_from("IIQQQQ", data, table + 56 * index) for index in range(count)]
    start, size = next((offset, size) for kind, _, offset, _, _, size in segments if kind == 2)
    dynamic = [entry for entry in struct.iter_unpack("qQ", data[start : start + size]) if entry[0] != 0]
    address = dict(dynamic)[DT_STRTAB]
    strings = next(
        offset + address - base
        for kind, _, offset, base, _, length in segments
        if kind == 1 and base <= address < base + length
    )
    free = next(value for tag, value in dynamic if tag in (DT_RPATH, DT_RUNPATH))
    dynamic = [entry for entry in dynamic if entry[0] not in (DT_RPATH, DT_RUNPATH)]
    for tag, text in entries:
        dynamic.append((tag, free))
        data[strings + free : strings + free + len(text) + 1] = text.encode() + b"\0"
        free += len(text) + 1
    packed = b"".join(struct.pack("qQ", *entry) for entry in dynamic)
    assert len(packed) < size
    data[start : start + size] = packed.ljust(size, b"\0")
    return data
