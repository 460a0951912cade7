"""Side-by-side measurements on a staged node."""

import json
import sys
from pathlib import Path

from tests.rig.paths import PROGRAMS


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


def row(work, result):
    print(f"| {work} | {result} |", flush=True)
