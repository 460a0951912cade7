"""Runs pip so that it cannot build a package, since building runs the package's code.

usage: guarded_pip.py                      prints the versions of Python and pip
       guarded_pip.py DIRECTORY ARG...     runs pip

DIRECTORY/withheld has a line "NAME VERSION" for each package that pip is to take as given. It gets an empty wheel.
If pip tries to build a source archive, that archive's name and version are written to DIRECTORY/unbuilt.
"""

from __future__ import annotations

import hashlib
import os
import re
import runpy
import sys
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

HARMLESS_PROGRAMS = ("keyring", "lsb_release", "uname")
SOURCE_ARCHIVE = re.compile(r"(.+)-(\d[^-]*?)\.(zip|tgz|tar(\.\w+)?)")


def empty_wheel(directory: Path, name: str, version: str) -> str:
    """Returns the requirement that asks for it."""
    stem = f"{re.sub(r'[-.]', '_', name)}-{version}"
    path = directory / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(
            f"{stem}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    return f"{name} @ {path.as_uri()}#sha256={hashlib.sha256(path.read_bytes()).hexdigest()}"


def forbid_builds(directory: Path) -> None:
    opened: list[str] = []

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str):
            archive = SOURCE_ARCHIVE.fullmatch(os.path.basename(arguments[0]))
            if archive:
                opened.append(f"{archive[1]} {archive[2]}")
        elif event == "subprocess.Popen" and os.path.basename(arguments[1][0]) not in HARMLESS_PROGRAMS:
            if opened:
                (directory / "unbuilt").write_text(opened[-1])
            raise PermissionError("cudashim does not let pip build packages or run other programs")

    sys.addaudithook(watch)


def main() -> None:
    if len(sys.argv) == 1:
        pips = [found.version for found in metadata.distributions(name="pip")]
        print("{}.{}".format(*sys.version_info), *pips[:1])
        return
    directory = Path(sys.argv.pop(1)).absolute()
    if (directory / "withheld").exists():
        lines = (directory / "withheld").read_text().splitlines()
        sys.argv += [empty_wheel(directory, *line.split()) for line in lines]
    forbid_builds(directory)
    runpy.run_module("pip", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
