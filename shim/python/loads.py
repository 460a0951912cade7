"""Gives the shim to a Python that cannot be started again with it, when that first loads machine code.

A library that is opened late cannot stand in front of `dlopen`, but it does answer to its soname. So the shim
is opened first, asleep, and whatever asks for libcuda.so.1 afterwards gets it. Python's own loads, of
extension modules and by ctypes, are passed through the shim's `dlopen` by hand.

start.py runs this in any Python from 3.6 on, in the middle of an import, so it imports next to nothing.
"""

import _imp
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from typing import Any

# start.py gives these: the shim's file, and one of the two functions of _imp that make a module from C.
variable_is: "Callable[..., bool]"
SHIM_PATH: bytes
FUNCTION: str
ORIGINAL: "Callable[..., object]"
SHIM = os.fsdecode(SHIM_PATH)
opened: "list[str]" = []


def open_shim() -> None:
    """An import that fails for want of an entry point leaves its library loaded, and needs no ctypes."""
    if opened:
        return
    opened.append(SHIM)
    try:  # noqa: SIM105
        _imp.create_dynamic(type(sys.__spec__)("cudashim_asleep", None, origin=SHIM))
    except ImportError:
        pass


def open_through_shim(name: bytes, flags: int) -> int:
    """The handle, or 0."""
    import ctypes

    if not os.path.exists(SHIM):
        return 0
    dlopen = ctypes.PyDLL(SHIM).dlopen
    dlopen.restype = ctypes.c_void_p
    return int(dlopen(name, flags) or 0)


def may_be_about_cuda(error: Exception) -> bool:
    return any(word in str(error) for word in ("libcu", "libn", "undefined symbol"))


def filter_ctypes(module: "Any") -> None:
    original = module.dlopen
    # It has been done already.
    if hasattr(original, "__code__"):
        return

    def dlopen(name: "str | bytes | None", mode: int = os.RTLD_NOW | os.RTLD_LOCAL) -> "Any":
        if not name or name == SHIM:
            return original(name, mode)
        open_shim()
        path = os.fsencode(name)
        # The driver has other names than its soname, a file that is cut short would crash the loader, and
        # `own` changes loads that would work.
        goes_first = os.path.basename(path).startswith((b"libcuda", b"libnv", b"libcublas", b"libcudnn"))
        if goes_first or variable_is("CUDASHIM_LIBRARIES", "own"):
            return open_through_shim(path, mode | os.RTLD_NOW) or original(name, mode)
        try:
            return original(name, mode)
        except OSError as error:
            handle = open_through_shim(path, mode | os.RTLD_NOW) if may_be_about_cuda(error) else 0
            if not handle:
                raise
            return handle

    module.dlopen = dlopen
    if hasattr(sys.modules.get("ctypes"), "_dlopen"):
        sys.modules["ctypes"]._dlopen = dlopen  # type: ignore[attr-defined]


def load_extension(spec: "ModuleSpec", *rest: object) -> object:
    open_shim()
    path, flags = os.fsencode(spec.origin or ""), sys.getdlopenflags()
    if variable_is("CUDASHIM_LIBRARIES", "own"):
        open_through_shim(path, flags)
    try:
        return ORIGINAL(spec, *rest)
    except ImportError as error:
        # The error has the file's path only if the system loader gave it, before any of the module ran.
        is_the_loaders = error.path == spec.origin and may_be_about_cuda(error)
        if not is_the_loaders or not open_through_shim(path, flags):
            raise
    return ORIGINAL(spec, *rest)


def create_module(spec: "ModuleSpec", *rest: object) -> object:
    is_pythons_own = spec.origin == "built-in" or "/lib-dynload/" in (spec.origin or "")
    load = ORIGINAL if is_pythons_own or spec.origin == SHIM else load_extension
    module = load(spec, *rest)
    if spec.name == "_ctypes" and hasattr(module, "dlopen"):
        filter_ctypes(module)
    return module


setattr(_imp, FUNCTION, create_module)
if "_ctypes" in sys.modules:
    filter_ctypes(sys.modules["_ctypes"])
