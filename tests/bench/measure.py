"""Side-by-side measurements on a staged node."""

import json
import sys
from pathlib import Path

from tests.rig.paths import BUILD, PROGRAMS, ROOT, tool


def medians(node, rounds, *cases):
    """Seconds for each (command, variables), from interleaved runs."""
    text = json.dumps([[list(map(str, command)), variables] for command, variables in cases], default=str)
    return node.bare(
        sys.executable, Path(__file__).with_name("timer.py"), rounds, text, MALLOC_PERTURB_=None
    ).json()


def private_kilobytes(node, *command, preload="", **variables):
    """The anonymous memory of a process as it exits."""
    both = f"{PROGRAMS / 'libmemory-at-exit.so'} {preload}"
    return node.bare(*command, LD_PRELOAD=both, MALLOC_PERTURB_=None, **variables)["private"]


def released_shim(release):
    """The shim of an earlier release, built once with the toolchain of this build."""
    source = BUILD / "releases" / release
    if not (source / "built").exists():
        source.mkdir(parents=True, exist_ok=True)
        tool("git", "-C", ROOT, "archive", "-o", source / "all.tar", release)
        tool("tar", "-xf", "all.tar", cwd=source)
        (source / "built").symlink_to(tool(source / "tools/dev", "build").split()[-1])
    return source / "built/stage/lib/libcudashim.so"


def row(work, result):
    print(f"| {work} | {result} |", flush=True)
