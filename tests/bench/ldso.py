"""Drawn layouts, bare and shimmed, on three releases of glibc."""

import tempfile
from pathlib import Path

from tests.bench.measure import row
from tests.ldso.compare import compare
from tests.rig.node import Node
from tests.rig.paths import ROOT, in_parallel, portable_build, tool

LAYOUTS = 10_000
# It opened bare names by their paths, so the comparison must be able to see what that does.
FAULTY_RELEASE = "52ca4b3"


def compared(seeds, *words, **options):
    with tempfile.TemporaryDirectory() as directory:
        return compare(Node(directory), seeds, *words, **options)


def faults_of_the_release(build):
    with tempfile.TemporaryDirectory() as source:
        tool("git", "-C", ROOT, "archive", "-o", f"{source}/all.tar", FAULTY_RELEASE)
        tool("tar", "-xf", "all.tar", cwd=source)
        shim = Path(tool(f"{source}/tools/dev", "build").split()[-1]) / "stage/lib/libcudashim.so"
        found = compared(range(2000), False, build=build, shim=shim)["differences"]
    loads = [(one["bare"], one["shimmed"]) for one in found if one["kind"] == "load"]
    lost = sum("opened" in bare and "failed" in shimmed for bare, shimmed in loads)
    untuned = sum(
        str(bare).count("glibc-hwcaps") > str(shimmed).count("glibc-hwcaps") and "opened" in shimmed
        for bare, shimmed in loads
    )
    row(
        f"{FAULTY_RELEASE}, 2,000 layouts",
        f"{len(found)} differ: {lost} loads that worked fail, {untuned} lose a tuned build",
    )
    assert lost and untuned


def run():
    build, differences = portable_build(), []
    cases = [(with_cuda, glibc) for glibc in (None, "2.17", "2.28") for with_cuda in (False, True)]
    results = in_parallel(lambda case: compared(range(LAYOUTS), *case, build), cases)
    for (with_cuda, glibc), result in zip(cases, results, strict=True):
        differences += (found := result.pop("differences"))
        row(
            f"glibc {glibc or 'of this machine'}, {'with' if with_cuda else 'without'} CUDA",
            f"{len(found)} of {LAYOUTS} differ; loads: {result}",
        )
    assert not differences, differences[:3]
    faults_of_the_release(build)
