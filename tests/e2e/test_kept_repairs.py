"""A repaired fatbin is held packed and without unused entries, and later processes read it from the cache."""

import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.rig import code
from tests.rig.compiling import load
from tests.rig.paths import ROOT, part, ptxas, tool
from tests.rig.ptx_examples import EXAMPLES

LZ4, ZSTD = 0x2000, 0x8000


@pytest.fixture
def node(node):
    node.install_driver("550.54.14", gpus=[80])
    return node


def large(node, text=None, arch=80):
    """Small code is not cached, so this has a table that does not pack well."""
    table = ", ".join(map(str, random.Random(1).randbytes(12_000)))
    text = (text or code.scale_ptx().read_text()) + f"\n.global .b8 table[12000] = {{{table}}};\n"
    return code.fatbin(("ptx", arch, node.write("large.ptx", text)), compress="lz4")


def given_to_driver(node, image, entry="cuLibraryLoadData", **variables):
    run = load(node.shimmed, image, entry=entry, SIM_DUMP="given.fatbin", **variables)
    assert (run["result"], run.stderr) == (0, "")
    return (node.directory / "given.fatbin").read_bytes()


def kept(node):
    """A file that is written again gets another inode."""
    return {path: path.stat().st_ino for path in node.home.rglob("repair-*")}


def listed(node, file="given.fatbin"):
    text = tool(part("nvcc") / "bin/cuobjdump", node.directory / file)
    return [f"{arch}.{kind}" for kind, arch in re.findall(r"Fatbin (elf|ptx) code:\n=+\narch = (\w+)", text)]


@pytest.mark.parametrize(
    ("driver", "packing", "judge"),
    [("550.54.14", ZSTD, "cusparse-12.4"), ("525.60.13", LZ4, "nvjitlink-12.1")],
)
def test_the_linker_of_the_drivers_release_reads_the_packed_form(node, driver, packing, judge):
    def link(file):
        library = next(part(judge).rglob("libnvJitLink.so.12"))
        run = node.bare(
            sys.executable,
            ROOT / "tests/clients/link_fatbin.py",
            library,
            file,
            "sm_80",
            LD_LIBRARY_PATH=None,
        )
        return run["status"], run["kernels"]

    node.install_driver(driver, gpus=[80])
    image = large(node)
    assert load(node.bare, image)["result"] == 222
    assert link(image) != (0, 1)
    flags = int.from_bytes(given_to_driver(node, image)[56:64], "little")
    assert flags & (LZ4 | ZSTD) == packing
    assert link("given.fatbin") == (0, 1)


def test_a_load_keeps_only_what_a_visible_gpu_uses_and_a_link_or_lower_keeps_all(node):
    readable = code.relabelled(code.scale_ptx(75), "8.2")
    cubins = [("elf", arch, code.cubin(ptxas("12.9"), readable, arch)) for arch in (75, 90)]
    image = code.fatbin(*cubins, ("ptx", 75, readable), ("ptx", 80, code.scale_ptx()))
    everything = ["sm_75.elf", "sm_90.elf", "sm_75.ptx", "sm_80.ptx"]
    assert listed(node, image) == everything
    node.install_driver("550.54.14", gpus=[80, 90])
    assert load(node.bare, image)["result"] == 222
    given_to_driver(node, image)
    assert listed(node) == ["sm_90.elf", "sm_80.ptx"]
    given_to_driver(node, image, CUDA_VISIBLE_DEVICES=0)
    assert listed(node) == ["sm_80.ptx"]
    assert node.cudashim("lower", image, "--isa", "8.4", "-o", "given.fatbin").status == 0
    assert listed(node) == everything
    linked = load(node.shimmed, image, entry="cuLinkAddData_v2", SIM_DUMP=node.folder("dumps"))
    assert linked["result"] == 0
    (fatbin,) = (
        path for path in (node.directory / "dumps").iterdir() if path.read_bytes()[:2] == b"\x50\xed"
    )
    fatbin.replace(node.directory / "given.fatbin")
    assert listed(node) == everything


def test_a_second_start_reads_what_the_first_one_made(node):
    image = large(node)
    first = given_to_driver(node, image)
    files = kept(node)
    assert any(path.read_bytes().find(first[16:]) >= 0 for path in files)
    assert (given_to_driver(node, image), kept(node)) == (first, files)
    assert given_to_driver(node, image, CUDASHIM_CACHE_SIZE=0) == first


def test_a_load_that_needs_no_repair_writes_no_file(node):
    image = large(node, code.relabelled(code.scale_ptx(), "8.4").read_text())
    assert given_to_driver(node, image) == image.read_bytes()
    assert kept(node) == {}


def test_the_cache_never_answers_for_another_driver_gpu_or_module(node):
    text = code.scale_ptx().read_text()
    suffixed = code.scale_ptx(90).read_text().replace("sm_90", "sm_90a")
    results = set()
    for driver, gpu, image in (
        ("550.54.14", 80, large(node)),
        ("535.104.05", 80, large(node)),
        ("560.35.03", 80, large(node)),
        ("550.54.14", 80, large(node, text.replace(", 3, 1;", ", 5, 1;"))),
        ("570.124.06", 90, large(node, suffixed, "90a")),
        ("570.124.06", 120, large(node, suffixed, "90a")),
    ):
        node.install_driver(driver, gpus=[gpu])
        fresh = given_to_driver(node, image, CUDASHIM_CACHE_SIZE=0)
        assert given_to_driver(node, image) == given_to_driver(node, image) == fresh
        results.add(fresh)
    assert len(results) == 6


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + bytes([data[-1] ^ 1])],
    ids=["emptied", "cut short", "one bit"],
)
def test_a_damaged_entry_costs_only_time(node, damage):
    image = large(node)
    first = given_to_driver(node, image)
    whole = {path: path.read_bytes() for path in kept(node)}
    for path, data in whole.items():
        path.write_bytes(damage(data))
    assert given_to_driver(node, image) == first
    assert {path: path.read_bytes() for path in kept(node)} == whole != {}


@pytest.mark.parametrize(
    "mount", [["--size", "4096", "--tmpfs"], ["--ro-bind", "{}"]], ids=["full", "read-only"]
)
def test_so_does_a_cache_that_cannot_be_written(node, mount):
    image, cache = large(node), node.folder("cache")
    expected = given_to_driver(node, image, CUDASHIM_CACHE_SIZE=0)
    node.sandbox_options += (
        ["--perms", "0700"] * ("--tmpfs" in mount) + [word.format(cache) for word in mount] + [cache]
    )
    assert given_to_driver(node, image, CUDASHIM_CACHE_DIR=cache) == expected


def test_ranks_that_start_together_all_get_the_repair_and_leave_one_copy(node):
    image = large(node)
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: load(node.shimmed, image, entry="cuLibraryLoadData"), range(4)))
    assert [(run["result"], run.stderr) for run in runs] == [(0, "")] * 4
    assert len(kept(node)) == 2


def test_an_obstacle_is_told_in_the_same_words_from_the_cache(node):
    node.install_driver("535.104.05", gpus=[80])
    image = large(node, EXAMPLES["128-bit registers"].ptx("9.0"))
    first, second = (load(node.shimmed, image, CUDASHIM_PTX="lower") for _ in range(2))
    assert (first["result"], len(kept(node))) == (222, 1)
    assert "128-bit registers" in first.stderr
    assert (second["result"], second.stderr) == (222, first.stderr)


def test_check_and_observing_share_their_findings_with_the_shim(node):
    image = large(node)
    assert node.cudashim("check", "--json", image).json()["verdict"] == "repair"
    findings = kept(node)
    assert len(findings) == 1
    assert load(node.shimmed, image, CUDASHIM_OBSERVE=1)["result"] == 222
    assert kept(node) == findings
    given_to_driver(node, image)
    assert kept(node).items() > findings.items()
