"""Turns cudashim on in a Python that cannot be started again with a preload.

A library that is opened late cannot replace `dlopen`, but later requests for its soname do get it. So the shim is
opened before Python's first extension module, and whoever then asks for libcuda.so.1 gets the shim. It loads no
driver until one is called. Python's own loads, of extension modules and by ctypes, are sent to its `dlopen` here.
"""

import _imp
import os
import sys

# Importing these would take longer than Python's whole start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec


def may_be_about_cuda(error: Exception) -> bool:
    return any(word in str(error) for word in ("libcu", "libn", "undefined symbol"))


class Loads:
    def __init__(self, shim: str, prefers_own: bool) -> None:
        self.shim, self.prefers_own = shim, prefers_own
        self.create_dynamic = _imp.create_dynamic
        self.intercept(_imp, "create_dynamic", self.create_module)
        self.intercept(_imp, "create_builtin", self.create_module)
        # Another .pth file may have imported ctypes already.
        self.intercept(sys.modules.get("_ctypes"), "dlopen", self.dlopen)
        self.intercept(sys.modules.get("ctypes"), "_dlopen", self.dlopen)

    @staticmethod
    def intercept(module: object, name: str, replacement: "Callable[..., object]") -> None:
        original = getattr(module, name, None)
        if original:
            setattr(module, name, lambda *arguments: replacement(original, *arguments))

    def open_shim(self) -> None:
        """Imports it as a module, which needs no ctypes. The import fails, but the library stays loaded."""
        try:  # noqa: SIM105
            self.create_dynamic(type(sys.__spec__)("cudashim_asleep", None, origin=self.shim))
        except ImportError:
            pass

    def open_through_shim(self, name: bytes, flags: int) -> int:
        """The handle, or 0."""
        import ctypes

        if not os.path.exists(self.shim):
            return 0
        dlopen = ctypes.PyDLL(self.shim).dlopen
        dlopen.restype = ctypes.c_void_p
        return int(dlopen(name, flags) or 0)

    def dlopen(
        self, original: "Callable[..., int]", name: "str | bytes | None", mode: int = os.RTLD_LOCAL
    ) -> int:
        if not name or name == self.shim:
            return original(name, mode)
        self.open_shim()
        path = os.fsencode(name)
        # These go to the shim first: the driver has other names than its soname, a truncated NVIDIA library would
        # crash the system loader, and CUDASHIM_LIBRARIES=own changes loads that would succeed.
        if self.prefers_own or os.path.basename(path).startswith(
            (b"libcuda", b"libnv", b"libcublas", b"libcudnn")
        ):
            return self.open_through_shim(path, mode | os.RTLD_NOW) or original(name, mode)
        try:
            return original(name, mode)
        except OSError as error:
            handle = self.open_through_shim(path, mode | os.RTLD_NOW) if may_be_about_cuda(error) else 0
            if not handle:
                raise
            return handle

    def create_module(self, original: "Callable[..., object]", spec: "ModuleSpec", *rest: object) -> object:
        path = os.fsencode(spec.origin or "")
        if spec.origin == "built-in" or b"/lib-dynload/" in path:
            module = original(spec, *rest)
            if spec.name == "_ctypes":
                self.intercept(module, "dlopen", self.dlopen)
            return module
        self.open_shim()
        if self.prefers_own:
            self.open_through_shim(path, sys.getdlopenflags())
        try:
            return original(spec, *rest)
        except ImportError as error:
            # The error has the file's path only if the system loader gave it, before any of the module ran.
            is_the_loaders = error.path == spec.origin and may_be_about_cuda(error)
            if not is_the_loaders or not self.open_through_shim(path, sys.getdlopenflags()):
                raise
        return original(spec, *rest)
