"""`cudashim check` on real environments whose verdicts are known."""

import re
import subprocess
import sys
import tempfile
import time

from tests.bench.measure import row
from tests.rig.node import Node
from tests.rig.packages import library, module, pip_package
from tests.rig.paths import CUDASHIM, part, tool
from tests.rig.real_packages import CASES, is_right


def cost_of(*paths):
    """Seconds and peak resident megabytes of the second of two runs."""
    command = [CUDASHIM, "check", *paths, "--driver", "580", "--gpu", "A100"]
    subprocess.run(command, capture_output=True)
    started = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", PEAK, *command], capture_output=True, text=True)
    return time.perf_counter() - started, int(done.stdout) / 1024


PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def vllm_is_refused_and_repaired(node):
    extension = part("vllm") / "vllm/vllm_flash_attn/_vllm_fa2_C.abi3.so"
    tool(part("nvcc") / "bin/cuobjdump", "-xptx", "all", extension, cwd=node.folder("vllm"))
    with_kernels = [file for file in node.folder("vllm").iterdir() if ".entry" in file.read_text()]
    smallest = min(with_kernels, key=lambda file: file.stat().st_size)
    kernel = re.search(r"\.entry (\w+)", smallest.read_text())[1]
    node.install_driver("550.90.07", gpus=[90])
    command = ("load_kernel", "proc", "cuLibraryLoadData", smallest, f"kernel={kernel}")
    assert [run(*command)["result"] for run in (node.bare, node.shimmed)] == [222, 0]
    row(
        "vLLM's flash attention on a simulated H100 with driver 550",
        "222 without the shim, and loads with it",
    )


def growth(node):
    for index in range(5000):
        site = node.folder(f"apps/{index // 10}/site")
        files = {f"p{index}/lib{index}.so": library(module(cubins=[80]))}
        for place in (site, *(node.folder(f"site-{size}") for size in (100, 1000) if index < size)):
            pip_package(place, f"p{index}", files, [f"p{index + 1}"])

    def seconds(*words):
        started = time.perf_counter()
        tool(CUDASHIM, "matrix", *words, "--json", cwd=node.directory)
        return time.perf_counter() - started

    trees = [f"apps/{index}" for index in range(500)]
    each = ("--each", "--driver", "535,580", "--gpu", "V100,A100")
    for name, few, many in [
        ("`matrix` on 1,000 packages", ["site-100"], ["site-1000"]),
        ("`matrix --each` on 500 trees", [*each, *trees[:50]], [*each, *trees]),
    ]:
        small, large = (min(seconds(*words) for _ in range(3)) for words in (few, many))
        row(name, f"{large / small:.1f}x of a tenth as many ({large:.2f} s)")


def run():
    wrong = 0
    print("| Installed | Driver | GPU | True | `check` | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as directory:
        node = Node(directory)
        for case in CASES:
            paths = [case.path(), *([part(case.compat)] if case.compat else [])]
            for driver, gpu, truth in case.cells:
                result = node.cudashim("check", *paths, "--driver", driver, "--gpu", gpu, "--json")
                verdict = result.json()["verdict"]
                wrong += not is_right(verdict, truth)
                mark = "right" if is_right(verdict, truth) else "WRONG"
                print(f"| {case.name} | {driver} | {gpu} | {truth} | {verdict} | {mark} |", flush=True)
        print()
        growth(node)
        vllm_is_refused_and_repaired(node)
    newer, older = part("torch-2.16"), part("torch-2.7")
    for name, paths in {"torch 2.16": [newer], "torch 2.7": [older], "both": [newer, older]}.items():
        seconds, megabytes = cost_of(*paths)
        row(f"`check` on {name}, warm", f"{seconds:.2f} s, {megabytes:.0f} MB resident at most")
    if wrong:
        sys.exit(f"{wrong} verdicts are wrong")
