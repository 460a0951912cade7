"""Follows the plan for a real uv project on a mixed fleet, and measures what a second check and a large fleet cost."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from tests.bench.measure import row
from tests.rig import drivers
from tests.rig.paths import CUDASHIM, part, tool

PYPROJECT = """[project]
name = "trainer"
version = "1"
requires-python = ">=3.11,<3.13"
dependencies = ["torch", "bitsandbytes", "cupy-cuda13x"]
"""
V100, T4, A100, H100 = "Tesla V100-SXM2-32GB", "Tesla T4", "NVIDIA A100-SXM4-80GB", "NVIDIA H100 80GB HBM3"
POOLS = [(V100, "470.256.02"), (V100, "535.104.05"), (V100, "580.65.06"), (T4, "470.256.02"), (T4, "550.90.07"),
         (A100, "470.256.02"), (A100, "535.104.05"), (A100, "570.86.15"), (H100, "535.104.05"), (H100, "580.65.06")]  # fmt: skip


def write_nodes(path, count):
    lines = [f"node{number}: {', '.join(POOLS[number % len(POOLS)])}\n" for number in range(count)]
    path.write_text("".join(lines))
    return path


class Team:
    """A project, with its own caches and compat store."""

    def __init__(self, directory):
        self.directory = directory
        self.variables = os.environ | {
            "PATH": f"{part('uv')}/bin:{os.environ['PATH']}",
            "UV_SYSTEM_CERTS": "1",
            **{f"XDG_{kind}_HOME": str(directory / kind.lower()) for kind in ("CACHE", "DATA")},
        }
        (directory / "project").mkdir()
        (directory / "project/pyproject.toml").write_text(PYPROJECT)
        self.shell("uv lock --directory project")

    def shell(self, command):
        return tool("sh", "-c", command, env=self.variables, cwd=self.directory)

    def check(self, nodes, path="project", **variables):
        """The report, and the seconds that it took."""
        started = time.perf_counter()
        words = [CUDASHIM, "check", path, "--nodes", nodes, "--json"]
        done = subprocess.run(
            words, env=self.variables | variables, cwd=self.directory, stdout=subprocess.PIPE
        )
        return json.loads(done.stdout), time.perf_counter() - started


def by_hand(step, package, team):
    """Only NVIDIA's own repository has this package, so a simulated one stands in for the download."""
    assert package == "cuda-compat-12-8"
    (download := team.directory / "compat").mkdir()
    drivers.simulated(download, "570.86.15", compat_for=[470, 535, 550])
    return f"{step['text'].split('`')[1]} {download}"


def follow_plan(team, nodes):
    before, first = team.check(nodes)
    # With no installer on the PATH, nothing can be downloaded.
    again, second = team.check(nodes, PATH="/nowhere")
    assert again == before
    row(
        "A second `check` of the lock file",
        f"1/{first / second:.0f} of the first ({second:.2f} s and {first:.0f} s)",
    )
    many = write_nodes(team.directory / "many", 5000)
    few, all_nodes = (min(team.check(listing)[1] for _ in range(5)) for listing in (nodes, many))
    row("5,000 nodes", f"{all_nodes / few:.2f}x of their 10 pools ({all_nodes:.2f} s)")

    for step in before["plan"]["steps"]:
        row("Step", step["text"])
        team.shell(step["command"] or by_hand(step, before["plan"]["compat"], team))
    shutil.rmtree(team.directory / "cache/uv")
    after, _ = team.check(nodes)
    for old, promise, new in zip(before["pools"], before["plan"]["pools"], after["pools"], strict=True):
        row(
            f"{old['gpu']} with {old['driver']}",
            f"was {old['verdict']}; promised {promise['outcome']}; is {new['verdict']}",
        )
        assert (promise["outcome"] in ("runs", "compat")) == (new["verdict"] in ("runs", "repair")), new


def run():
    with tempfile.TemporaryDirectory() as directory:
        follow_plan(Team(Path(directory)), write_nodes(Path(directory, "nodes"), len(POOLS)))
