"""Runs clang-tidy on the translation units that have changed since it last passed them.

usage: tidy.py BUILD_DIRECTORY [--all]

A unit is known by the text of its sources and of the project's headers that they include, and not by its place
or its commit. So the record in DEV_CACHE serves a working tree and a fresh clone alike. On a new machine every unit
counts as changed. That is affordable because `tools/dev lint` makes one unit of each library.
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
PASSED = Path(os.environ["DEV_CACHE"], "passed-clang-tidy")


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


def record_of(unit: Path, command: str) -> Path:
    files = [unit, *sorted(included_by(unit)), ROOT / ".clang-tidy"]
    facts = [str(shutil.which("clang-tidy")), command, *(file.read_text() for file in files)]
    return PASSED / hashlib.sha256(repr(facts).replace(str(ROOT), "").encode()).hexdigest()


def main(build: Path, reads_all: bool) -> None:
    entries = json.loads((build / "compile_commands.json").read_text())
    records = {
        entry["file"]: record_of(Path(entry["file"]), entry["command"])
        for entry in entries
        if entry["file"].endswith((".cpp", ".cxx"))
    }
    units = [unit for unit, record in records.items() if reads_all or not record.exists()]
    PASSED.mkdir(parents=True, exist_ok=True)

    def passes(unit: str) -> bool:
        # Compiler warnings are the build's to report; clang has its own about GCC's headers.
        options = ["--quiet", "-p", str(build), "--extra-arg=-w"]
        # CMake's unit for a library includes the library's source files.
        options += ["--checks=-bugprone-suspicious-include"] if unit.endswith(".cxx") else []
        done = subprocess.run(["clang-tidy", *options, unit], capture_output=True, text=True)
        if done.returncode == 0:
            records[unit].touch()
        else:
            print(done.stdout + done.stderr, end="")
        return done.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(passes, units)).count(False)
    print(f"clang-tidy: read {len(units)} of {len(records)} units, and found faults in {failures}")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--all" in sys.argv[2:])
