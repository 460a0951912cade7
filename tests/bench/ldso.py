"""Drawn layouts, bare and shimmed, on three releases of glibc."""

import signal
import tempfile

from tests.bench.measure import released_shim, row
from tests.ldso.compare import FAMILIES, compare
from tests.rig.node import Node
from tests.rig.paths import in_parallel, portable_build

LAYOUTS = 10_000


def compared(seeds, *words, **options):
    with tempfile.TemporaryDirectory() as directory:
        return compare(Node(directory), seeds, *words, **options)


def differences_in(release, seeds, family, build):
    return compared(seeds, family, build=build, shim=released_shim(release))["differences"]


def crashes_on_threads(build):
    """That release read run paths without the loader's lock."""
    found = differences_in("9fe726b", range(2000), "threads", build)
    crashes = [one for one in found if one["shimmed"].get("status") == -signal.SIGSEGV]
    row("9fe726b, 2,000 layouts on threads", f"{len(found)} differ: {len(crashes)} crash")
    assert crashes


def lost_loads(build):
    """That release opened bare names by their paths."""
    found = differences_in("52ca4b3", range(2000), "plain", build)
    loads = [(one["bare"], one["shimmed"]) for one in found if one["kind"] == "load"]
    lost = sum("opened" in bare and "failed" in shimmed for bare, shimmed in loads)
    untuned = sum(
        str(bare).count("glibc-hwcaps") > str(shimmed).count("glibc-hwcaps") and "opened" in shimmed
        for bare, shimmed in loads
    )
    row(
        "52ca4b3, 2,000 layouts",
        f"{len(found)} differ: {lost} loads that worked fail, {untuned} lose a tuned build",
    )
    assert lost and untuned


def run():
    build, differences = portable_build(), []
    cases = [(family, glibc) for glibc in (None, "2.17", "2.28") for family in FAMILIES]
    results = in_parallel(lambda case: compared(range(LAYOUTS), *case, build), cases)
    for (family, glibc), result in zip(cases, results, strict=True):
        differences += (found := result.pop("differences"))
        row(
            f"glibc {glibc or 'of this machine'}, {family}",
            f"{len(found)} of {LAYOUTS} differ; loads: {result}",
        )
    assert not differences, differences[:3]
    crashes_on_threads(build)
    lost_loads(build)
