"""What repairing a whole library costs at each start, beside release 9fe726b."""

import shutil
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.bench.measure import medians, released_shim, row
from tests.rig import drivers
from tests.rig.node import Node
from tests.rig.paths import SHIM, in_parallel, part, system_library, tool

RELEASE = "9fe726b"
ROUNDS = 3


def start(node, library, *words, copies=1, shim=SHIM, **variables):
    """The processor seconds and the megabytes."""
    run = node.bare("time_start", library, copies, *words, LD_PRELOAD=shim, MALLOC_PERTURB_=None, **variables)
    assert (run.status, run.stderr) == (0, ""), run
    return float(run["seconds"]), run["bytes"] / 1e6


def empty_the_cache(node):
    node.cudashim("cache", "clear")


def four_ranks(node, library):
    with ThreadPoolExecutor(4) as pool:
        seconds, megabytes = zip(*pool.map(lambda _: start(node, library), range(4)), strict=True)
    return sum(seconds), max(megabytes)


def one_round(node, library):
    figures = {RELEASE: start(node, library, shim=released_shim(RELEASE))}
    figures["a plain unpack and pack"] = start(node, library, "floor", shim=None)
    empty_the_cache(node)
    figures["first start"] = start(node, library)
    figures["second start"] = start(node, library)
    empty_the_cache(node)
    figures["four ranks on a cold cache, in all"] = four_ranks(node, library)
    return figures


def compare_starts(node, name, library):
    rounds = [one_round(node, library) for _ in range(ROUNDS)]
    for work in rounds[0]:
        seconds, megabytes = map(statistics.median, zip(*(figures[work] for figures in rounds), strict=True))
        baseline = "first start" if work.startswith("four") else RELEASE
        ratio = statistics.median(figures[work][0] / figures[baseline][0] for figures in rounds)
        row(f"{name}: {work}", f"{seconds:.3f} s, {ratio:.3f}x of {baseline}; at most {megabytes:.0f} MB")


def growth(node, library):
    for work, variables in (("a second start", {}), ("no cache", {"CUDASHIM_CACHE_SIZE": 0})):
        once, tenfold = (start(node, library, copies=copies, **variables) for copies in (1, 10))
        row(
            f"ten times the modules, {work}",
            f"{tenfold[0] / once[0]:.1f}x the time, {tenfold[1] / once[1]:.1f}x the memory",
        )


def compare_ptx(node, name, library, arch):
    """cuobjdump must read each repaired fatbin, and find the same PTX for this GPU as in the release's."""
    old, new = node.folder("old"), node.folder("new")
    start(node, library, old, shim=released_shim(RELEASE))
    start(node, library, new)

    def ptx_in(file):
        with tempfile.TemporaryDirectory() as directory:
            tool(part("nvcc") / "bin/cuobjdump", "-xptx", "all", file, cwd=directory)
            return [ptx.read_bytes() for ptx in Path(directory).glob(f"*.sm_{arch}.ptx")]

    def is_the_same(file):
        ours = ptx_in(new / file.name)
        return len(ours) == 1 and ours[0] in ptx_in(file)

    files = list(old.iterdir())
    assert files and len(files) == len(list(new.iterdir()))
    assert all(in_parallel(is_the_same, files))
    row(
        f"{name}: repaired fatbins that cuobjdump reads, with the same PTX as {RELEASE}'s",
        f"all {len(files)}",
    )
    shutil.rmtree(old)
    shutil.rmtree(new)


def repeated_dlopen(node):
    others = [shutil.copy(system_library("libz.so.1"), node.folder("many") / f"{n}.so") for n in range(400)]
    runtime = part("cuda-13") / "lib/libcudart.so.13"
    node.boot("590.48.01")
    node.library_path(
        drivers.link_or_copy(drivers.real_file(590), node.folder("alone") / "libcuda.so.1").parent
    )
    for work, name in (
        ("the loaded libcudart", runtime.name),
        ("the same by its path", runtime),
        ("a missing NVML", "libnvidia-ml.so.1"),
        ("a missing cuBLAS", "libcublas.so.12"),
    ):
        ratios = []
        for shim in (SHIM, released_shim(RELEASE)):
            run = node.bare(
                "time_dlopen",
                name,
                LD_PRELOAD=":".join(map(str, [shim, runtime, *others])),
                MALLOC_PERTURB_=None,
            )
            ratios.append(float(run["ratio"]))
        row(
            f"dlopen of {work} again, with 400 libraries loaded",
            f"{ratios[0]:.2f}x bare; {RELEASE} takes {ratios[1]:.0f}x",
        )


def check_with_lowering(node):
    command = ("check", part("libraries-12.9"), "--driver", "535", "--gpu", "V100")
    programs = [shim.parents[1] / "bin/cudashim" for shim in (released_shim(RELEASE), SHIM, SHIM)]
    empty_the_cache(node)
    released, first, second = (medians(node, 1, ([program, *command], {}))[0] for program in programs)
    row(
        "`check` of cuBLAS and cuSPARSE 12.9, for a V100 with driver 535",
        f"{first / released:.2f}x of {RELEASE}'s {released:.1f} s; the second time {second / released:.2f}x",
    )


def run():
    attention = next(part("vllm").rglob("_vllm_fa2_C*.so"))
    tensorflow = next(part("tensorflow").rglob("libtensorflow_cc.so.2"))
    with tempfile.TemporaryDirectory() as directory:
        node = Node(directory)
        node.install_driver("550.54.14", gpus=[90], loads="instantly")
        compare_starts(node, "vLLM, driver 550", attention)
        growth(node, attention)
        compare_ptx(node, "vLLM, driver 550", attention, 80)
        node.install_driver("535.104.05", gpus=[90], loads="instantly")
        compare_starts(node, "vLLM, driver 535, which reads no zstd", attention)
        compare_ptx(node, "vLLM, driver 535", attention, 80)
        node.install_driver("570.124.06", gpus=[120], loads="instantly")
        compare_starts(node, "TensorFlow, RTX 5090", tensorflow)
        compare_ptx(node, "TensorFlow", tensorflow, 90)
        check_with_lowering(node)
        repeated_dlopen(node)
