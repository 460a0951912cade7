"""Makes the tarball and the wheel from an installed tree, and is pip's build backend.

usage: packages.py TREE MACHINE OUTPUT_DIRECTORY
"""

import base64
import hashlib
import os
import platform
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(cudashim VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
METADATA = f"""\
Metadata-Version: 2.1
Name: cudashim
Version: {VERSION}
Summary: Makes a CUDA program run on whatever node it lands on
License: Apache-2.0
"""


def _for_everyone(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def make_tarball(tree: Path, machine: str, directory: Path) -> Path:
    path = directory / f"cudashim-{VERSION}-linux-{machine}.tar.gz"
    with tarfile.open(path, "w:gz") as tar:
        tar.add(tree, arcname=f"cudashim-{VERSION}", filter=_for_everyone)
    return path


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
    with tempfile.TemporaryDirectory() as tree:
        subprocess.run([ROOT / "tools/dev", "install", tree], check=True, env=environment)
        return make_wheel(Path(tree), platform.machine(), Path(wheel_directory)).name


if __name__ == "__main__":
    for make in (make_tarball, make_wheel):
        print(make(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])))
