"""Makes the tarball, the wheel and the debug symbols from an installed tree, and is pip's build backend.

usage: packages.py TREE MACHINE OUTPUT_DIRECTORY
"""

import base64
import hashlib
import io
import os
import platform
import re
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(cudashim VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
SOURCES = (
    "CMakeLists.txt CONTRIBUTING.md LICENSE README.md pyproject.toml docs loader shim tables tests tools"
)
METADATA = f"""\
Metadata-Version: 2.1
Name: cudashim
Version: {VERSION}
Summary: Makes a CUDA program run on whatever node it lands on
License: Apache-2.0
"""


def for_everyone(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def make_tarball(tree: Path, path: Path, mode: Literal["w:gz", "w:xz"]) -> Path:
    with tarfile.open(path, mode) as tar:
        tar.add(tree, arcname=f"cudashim-{VERSION}", filter=for_everyone)
    return path


def _strip(tree: Path, symbols: Path) -> None:
    """Moves the symbols into files where gdb looks for them, once they are unpacked over the tree."""
    objcopy = os.environ.get("OBJCOPY", "objcopy")
    for file in sorted(tree.rglob("*")):
        if file.is_symlink() or not file.is_file() or not file.read_bytes().startswith(b"\x7fELF"):
            continue
        names = symbols / file.parent.relative_to(tree) / ".debug" / f"{file.name}.debug"
        names.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([objcopy, "--only-keep-debug", file, names], check=True)
        subprocess.run([objcopy, "--strip-all", f"--add-gnu-debuglink={names}", file], check=True)


def _platform_tag(tree: Path, machine: str) -> str:
    programs = [tree / "bin/cudashim", *(tree / "lib/cudashim").glob("*cudashim*")]
    content = b"".join(program.read_bytes() for program in programs)
    newest_glibc = max(int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", content))
    is_portable = newest_glibc <= 17 and b"\0libelf.so.1\0" not in content
    return f"manylinux2014_{machine}" if is_portable else f"linux_{machine}"


def make_wheel(tree: Path, machine: str, directory: Path) -> Path:
    """Only the command goes on the path. In an environment's lib, ldconfig would take the shim for libcuda."""
    tag = f"py3-none-{_platform_tag(tree, machine)}"
    data, info = f"cudashim-{VERSION}.data", f"cudashim-{VERSION}.dist-info"
    # A wheel holds no links, so each becomes a copy.
    sources = {
        f"{data}/data/libexec/cudashim/{file.relative_to(tree)}": file for file in sorted(tree.rglob("*"))
    }
    sources[f"{data}/scripts/cudashim"] = tree / "bin/cudashim"
    for shared in ("share/man/man1/cudashim.1", "share/bash-completion/completions/cudashim"):
        sources[f"{data}/data/{shared}"] = tree / shared
    files = {
        name: (file.read_bytes(), os.access(file, os.X_OK))
        for name, file in sources.items()
        if file.is_file()
    }
    wheel = f"Wheel-Version: 1.0\nGenerator: cudashim\nRoot-Is-Purelib: false\nTag: {tag}\n"
    files |= {f"{info}/METADATA": (METADATA.encode(), False), f"{info}/WHEEL": (wheel.encode(), False)}

    record = ""
    for name, (content, _) in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{info}/RECORD"] = (f"{record}{info}/RECORD,,\n".encode(), False)

    path = directory / f"cudashim-{VERSION}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for name, (content, is_program) in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if is_program else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # pip's isolation would hide the toolchain's own packages from it.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    with tempfile.TemporaryDirectory() as tree, tempfile.TemporaryDirectory() as symbols:
        subprocess.run([ROOT / "tools/dev", "install", tree], check=True, env=environment)
        _strip(Path(tree), Path(symbols))
        return make_wheel(Path(tree), platform.machine(), Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    def without_caches(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        return None if "__pycache__" in entry.name else for_everyone(entry)

    name = f"cudashim-{VERSION}"
    with tarfile.open(Path(sdist_directory, f"{name}.tar.gz"), "w:gz") as tar:
        for source in SOURCES.split():
            tar.add(ROOT / source, arcname=f"{name}/{source}", filter=without_caches)
        info = tarfile.TarInfo(f"{name}/PKG-INFO")
        info.size, info.mtime = len(METADATA), time.time()
        tar.addfile(info, io.BytesIO(METADATA.encode()))
    return f"{name}.tar.gz"


def main(tree: Path, machine: str, directory: Path) -> None:
    stem = f"cudashim-{VERSION}-linux-{machine}"
    with tempfile.TemporaryDirectory() as symbols:
        _strip(tree, Path(symbols))
        print(make_tarball(tree, directory / f"{stem}.tar.gz", "w:gz"))
        print(make_wheel(tree, machine, directory))
        print(make_tarball(Path(symbols), directory / f"{stem}-debug.tar.xz", "w:xz"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
