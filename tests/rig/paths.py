"""What `tools/dev` has built, and the real parts."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tools.setup import parts

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["CUDASHIM_BUILD"])
# What the tests have made with other tools. Every build uses the same, so the sanitizers' runs find it made.
MADE = ROOT / "build/made"
PROGRAMS = BUILD / "tests"
PREFIX = BUILD / "stage"
SHIM = PREFIX / "lib/libcudashim.so"
# With a clock that brings its time limits within a test's reach.
HURRIED_SHIM = f"{PROGRAMS / 'libfast-clock.so'}:{SHIM}"
SHIM_DIRECTORY = PREFIX / "lib/cudashim"
CUDASHIM = PREFIX / "bin/cudashim"
CC = os.environ.get("CC", "gcc")
CXX = os.environ.get("CXX", "g++")

# Each real ptxas, and the newest PTX that it reads.
COMPILER_ISA = {
    "11.8": "7.8", "12.0": "8.0", "12.1": "8.1", "12.2": "8.2", "12.3": "8.3", "12.4": "8.4", "12.5": "8.5", "12.6": "8.5",
    "12.8": "8.7", "12.9": "8.8", "13.0": "9.0", "13.1": "9.1", "13.2": "9.2", "13.3": "9.3", "13.4": "9.4", "13.5": "9.5",
}  # fmt: skip

# For a further build whose speed is beside the point. It takes half the time.
UNOPTIMISED = {"CMAKE_BUILD_TYPE": "None"}

# For a command outside a staged node, which would otherwise find this machine's.
NO_COMPILER = {"CUDASHIM_COMPILER": "/no/compiler"}

# Only packaging needs such a test, and it makes a build of its own. `tools/dev release-check` runs these.
release_check = pytest.mark.release_check

part = parts.fetch


def ptxas(version):
    return (
        part("nvcc" if f"nvcc=={version}." in parts.PARTS["nvcc"].pins else f"ptxas-{version}") / "bin/ptxas"
    )


def tool(*command, **options):
    """Runs something that must succeed, outside any staged node."""
    words = [str(word) for word in command]
    # Some tools print raw bytes, as readelf does with a checksum.
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def in_parallel(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def dev(*words, toolchain, **variables):
    """Runs tools/dev for another toolchain. Parallel tests take turns."""
    environment = {name: value for name, value in os.environ.items() if name not in ("CC", "CXX")}
    if toolchain == "conda" and not environment.get("DEV_CONDA"):
        raise parts.NeedsCondaError("the portable build needs micromamba on the PATH")
    lock = ROOT / f"build/{toolchain}.lock"
    return tool(
        "flock", lock, ROOT / "tools/dev", *words, env=environment | variables | {"DEV_TOOLCHAIN": toolchain}
    )


def portable_build():
    """The one that is packaged. It runs on glibc 2.17."""
    return BUILD if BUILD.name.startswith("conda") else Path(dev("build", toolchain="conda").split()[-1])


def installed(program):
    """One of the distribution's programs, which tools/dev installs where it may."""
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def system_library(name):
    listing = tool("/sbin/ldconfig", "-p").splitlines()
    return Path(next(line.split("=> ")[1] for line in listing if line.split()[0] == name and "64" in line))
