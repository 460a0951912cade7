"""Follows our own advice: for a real environment that fails on a node, it runs the printed command, and checks again."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from tests.bench.measure import row
from tests.rig.packages import downloaded_by
from tests.rig.paths import CUDASHIM, part, tool

# What is installed, by what, and the driver and GPU that it fails on.
PAIRS = [
    ("torch==2.16.0", "uv", 550, "RTX 4090"),
    ("torch==2.16.0", "uv", 580, "GTX 1080"),
    ("jax[cuda13]==0.10.2", "uv", 570, "V100"),
    ("tensorflow[and-cuda]==2.20.0 nvidia-cudnn-cu12==9.29.0.40", "uv", 580, "V100"),
    ("cupy-cuda13x==14.2.0", "pip", 535, "RTX 3090"),
    ("onnxruntime-gpu==1.32.0", "pip", 570, "RTX 4090"),
    ("onnxruntime-gpu==1.32.0", "uv", 580, "B200"),
    ("nvidia-cublas==13.1.0.3", "pip", 580, "V100"),
    ("nvidia-cudnn-cu12==9.29.0.40", "uv", 580, "V100"),
]


def is_reachable(command):
    try:
        for index in re.findall(r"--index-url (\S+)", command):
            urllib.request.urlopen(index + "/torch/", timeout=10).close()
    except OSError:
        return False
    return True


def follow(prefix, requirements, installer, driver, gpu):
    tool(sys.executable, "-m", "venv", prefix)
    variables = os.environ | {
        "VIRTUAL_ENV": str(prefix),
        # They would grow by some 30 GB.
        "UV_CACHE_DIR": str(prefix.with_name("cache")),
        "PIP_NO_CACHE_DIR": "1",
        "PATH": f"{prefix}/bin:{part('uv')}/bin:{os.environ['PATH']}",
    }
    tool(*(["uv", "pip"] if installer == "uv" else ["pip"]), "install", *requirements.split(), env=variables)

    def check():
        command = [CUDASHIM, "check", "--driver", str(driver), "--gpu", gpu, "--json"]
        return json.loads(subprocess.run(command, env=variables, capture_output=True).stdout)

    before = check()
    assert before["verdict"] == "cannot", before["verdict"]
    for command in before["commands"]:
        shown = f"`{downloaded_by(command)}`"
        if not is_reachable(command):
            row(
                f"{requirements} on {gpu} with {driver}",
                f"{shown}: skipped, since its index cannot be reached",
            )
            continue
        tool("sh", "-c", command, env=variables)
        after = check()
        assert after["verdict"] in ("runs", "repair"), (command, after["packages"][0])
        row(f"{requirements} on {gpu} with {driver}", f"{shown}: {after['verdict']}")
        return
    raise AssertionError(f"there is no command to follow: {before['remedy']}")


def run():
    failures = []
    for pair in PAIRS:
        with tempfile.TemporaryDirectory() as directory:
            try:
                follow(Path(directory) / "venv", *pair)
            except AssertionError as failure:
                row(str(pair), f"FAILED: {failure}")
                failures.append(pair)
    assert not failures, failures
