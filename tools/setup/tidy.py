"""Runs clang-tidy on the translation units that have changed since it last passed them.

usage: tidy.py BUILD_DIRECTORY [--all]

A unit is known by the text of its sources and of the project's headers that they include, and not by its place
or its commit. The digests of the units that have passed are committed in passed-clang-tidy.txt, so that a new
machine reads only what has changed too.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PASSED = Path(__file__).with_name("passed-clang-tidy.txt")


def included_by(unit: Path) -> set[Path]:
    found: set[Path] = set()
    unread = [unit]
    while unread:
        file = unread.pop()
        for name in re.findall(r'^\s*#\s*include "(.*)"', file.read_text(), re.M):
            new = {path.resolve() for path in (file.parent / name, ROOT / name) if path.is_file()} - found
            found |= new
            unread += new
    return found


def digest_of(unit: Path) -> str:
    files = [unit, *sorted(included_by(unit)), ROOT / ".clang-tidy"]
    # The name of this directory has a digest of the linters' versions.
    linters = Path(str(shutil.which("clang-tidy"))).parents[1].name
    facts = [linters, *(file.read_text() for file in files)]
    return hashlib.sha256(repr(facts).replace(str(ROOT), "").encode()).hexdigest()[:32]


def main(build: Path, reads_all: bool) -> None:
    files = [entry["file"] for entry in json.loads((build / "compile_commands.json").read_text())]
    digests = {file: digest_of(Path(file)) for file in files if file.endswith((".cpp", ".cxx"))}
    passed = set() if reads_all else set(PASSED.read_text().split())
    units = [unit for unit, digest in digests.items() if digest not in passed]

    def passes(unit: str) -> bool:
        # Compiler warnings are the build's to report; clang has its own about GCC's headers.
        options = ["--quiet", "-p", str(build), "--extra-arg=-w"]
        # CMake's unit for a library includes the library's source files.
        options += ["--checks=-bugprone-suspicious-include"] if unit.endswith(".cxx") else []
        done = subprocess.run(["clang-tidy", *options, unit], capture_output=True, text=True)
        if done.returncode == 0:
            passed.add(digests[unit])
        else:
            print(done.stdout + done.stderr, end="")
        return done.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(passes, units)).count(False)
    if not reads_all and not os.environ.get("CI"):
        PASSED.write_text("".join(f"{digest}\n" for digest in sorted(passed & set(digests.values()))))
    print(f"clang-tidy: read {len(units)} of {len(digests)} units, and found faults in {failures}")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--all" in sys.argv[2:])
