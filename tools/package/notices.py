"""Copies the licence of each library that is linked into cudashim from the package that supplied it.

usage: notices.py DIRECTORY [CONDA_PREFIX]
"""

import json
import shutil
import sys
from pathlib import Path

# Each library's package on conda-forge and in Debian.
LIBRARIES = {
    "CLI11": ("cli11", "libcli11-dev"),
    "bzip2": ("bzip2", "libbz2-dev"),
    "fmt": ("fmt", "libfmt-dev"),
    "gcc-runtime": ("libstdcxx", "libstdc++6"),
    "libarchive": ("libarchive", "libarchive-dev"),
    "libelf": ("elfutils", "libelf-dev"),
    "libyaml": ("yaml", "libyaml-dev"),
    "lz4": ("lz4-c-static", "liblz4-dev"),
    "nlohmann-json": ("nlohmann_json", "nlohmann-json3-dev"),
    "openssl": ("openssl", "libssl-dev"),
    "spdlog": ("spdlog", "libspdlog-dev"),
    "tomlplusplus": ("tomlplusplus", "libtomlplusplus-dev"),
    "xxhash": ("xxhash", "libxxhash-dev"),
    "xz": ("liblzma-static", "liblzma-dev"),
    "zlib": ("zlib", "zlib1g"),
    "zstd": ("zstd-static", "libzstd-dev"),
}
LIBELF = """\
cudashim's portable build links libelf from elfutils {version} statically, and uses it under the GNU Lesser
General Public License, version 3 or later. Its source is at https://sourceware.org/elfutils/. To relink
cudashim with another libelf, build cudashim from its source with -DCUDASHIM_STATIC_LIBELF=ON and
-Dlibelf.a_PATH=FILE, or without them for the shared library.
"""


def from_conda(prefix: Path, package: str, destination: Path) -> None:
    (record,) = (
        json.loads(path.read_text()) for path in (prefix / "conda-meta").glob(f"{package}-[0-9]*.json")
    )
    installed = [prefix / name for name in record["files"] if name.startswith("share/licenses/")]
    for notice in installed:
        shutil.copy(notice, destination)
    if not installed:
        shutil.copytree(
            Path(record["extracted_package_dir"], "info/licenses"), destination, dirs_exist_ok=True
        )
    if package == "elfutils":
        (destination / "RELINKING").write_text(LIBELF.format(version=record["version"]))


def main() -> None:
    for library, (conda_package, debian_package) in LIBRARIES.items():
        destination = Path(sys.argv[1], library)
        destination.mkdir(parents=True, exist_ok=True)
        if len(sys.argv) > 2:
            from_conda(Path(sys.argv[2]), conda_package, destination)
        elif (notice := Path("/usr/share/doc", debian_package, "copyright")).exists():
            shutil.copy(notice, destination)


if __name__ == "__main__":
    main()
