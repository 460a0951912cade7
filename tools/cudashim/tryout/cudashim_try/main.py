"""Runs one program's steps in order, and reports how far they got."""

from __future__ import annotations

import ctypes
import fcntl
import importlib
import json
import os
import re
import sys
import traceback
from collections.abc import Callable

from . import nvidia
from .comparison import compare
from .run import CannotGoOnError, FailureError, Run


def missing_libraries(errors: str) -> list[str]:
    return re.findall(r"(lib[\w-]+\.so[.\d]*): cannot open shared object", errors)


def load_after_torch(load: Callable[[str], object], name: str) -> None:
    """An extension of PyTorch often has no path to PyTorch's libraries. Its users import PyTorch first."""
    try:
        load(name)
    except (ImportError, OSError) as error:
        if "torch" in sys.modules or not re.search(r"lib(torch|c10)\w*\.so: cannot open", str(error)):
            raise
        importlib.import_module("torch")
        load(name)


def load_other_extensions(run: Run) -> None:
    """Only the files are loaded. Importing them out of their package's order would give false errors."""
    loaded = set(nvidia.mapped_files())
    for path in run.extensions:
        if os.path.realpath(path) in loaded:
            continue
        run.tell(loading=path)
        try:
            load_after_torch(lambda name: ctypes.CDLL(name, sys.getdlopenflags()), path)
        except Exception as error:
            missing = "".join(missing_libraries(str(error))[:1])
            # The driver's library is on the nodes that have a GPU.
            if run.computes or missing != "libcuda.so.1":
                run.tell(warning=f"{os.path.basename(path)} does not load: {error}", missing=missing)
    run.tell(loading="")


def report_failure(run: Run, error: BaseException) -> None:
    details = traceback.format_exc()
    cure: dict[str, object] = {"libraries": [{"name": name} for name in missing_libraries(details)]}
    # A package may wrap the loader's error in one of its own.
    for cause in (error, error.__context__):
        if isinstance(cause, ImportError) and cause.path:
            cure["file"] = cause.path
    if isinstance(error, FailureError):
        run.tell(error=str(error), **{**cure, **error.cure})
    else:
        run.tell(error=f"{type(error).__name__}: {error}".strip(), traceback=details, **cure)


def run_steps(run: Run) -> None:
    with run.step("import"):
        for name in run.modules:
            load_after_torch(importlib.import_module, name)
        program = importlib.import_module(f".{run.program}", __package__)
    program.prepare(run)
    if not run.computes:
        raise CannotGoOnError("the rest needs a GPU")
    if hasattr(program, "compute"):
        with run.step("compute"):
            # A GPU may be set to serve only one process at a time. The lock ends with this process.
            fcntl.flock(os.open(run.lock_file, os.O_CREAT | os.O_RDWR), fcntl.LOCK_EX)
            compare(program.compute("gpu"))


def main() -> None:
    with open(sys.argv.pop()) as request:
        run = Run(json.load(request))
    try:
        run_steps(run)
        run.tell(end="")
    except CannotGoOnError as reason:
        run.tell(end=str(reason))
    except BaseException as error:
        report_failure(run, error)
        run.extensions = []
    run.tell(loaded=nvidia.loaded_libraries())
    load_other_extensions(run)
    # A framework's own clean-up takes a while, and is not what is being tried.
    os._exit(0)
