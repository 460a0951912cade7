"""Each fatbin that we write, field by field against what NVIDIA's fatbinary makes of the same code."""

import re
import struct

import pytest

from tests.rig import code
from tests.rig.compiling import load
from tests.rig.paths import part, ptxas, tool

FIELDS = [
    "kind",
    "version",
    "header",
    "payload",
    "packed",
    "options",
    "minor",
    "major",
    "arch",
    "name",
    "name_size",
    "flags",
    "reserved",
    "unpacked",
]


def entries(fatbin):
    """Of each: its fields, the rest of its header, and its code."""
    data, found, offset = fatbin.read_bytes(), [], 16
    assert struct.unpack_from("<IHHQ", data) == (0xBA55ED50, 1, 16, len(data) - 16)
    while offset < len(data):
        entry = dict(zip(FIELDS, struct.unpack_from("<HHIQIIHHIIIQQQ", data, offset), strict=True))
        start = offset + entry["header"]
        found.append(
            entry | {"rest": data[offset + 64 : start], "code": data[start : start + entry["payload"]]}
        )
        offset = start + entry["payload"]
    return found


def given_to_driver(node, fatbin, **variables):
    dump = node.directory / "given.fatbin"
    assert load(node.bare, fatbin)["result"] in (200, 222)
    result = load(node.shimmed, fatbin, SIM_DUMP=dump, **variables)
    assert result["result"] == 0, result
    return entries(dump)


def assert_like_fatbinarys_ptx(node, entry, arch, driver, options=None):
    """Lowered PTX is packed. Two packers give different bytes, so cuobjdump unpacks ours first."""
    tool(part("nvcc") / "bin/cuobjdump", "-xptx", "all", "../given.fatbin", cwd=node.folder("unpacked"))
    (file,) = node.folder("unpacked").iterdir()
    packing = "zstd" if driver >= "550" else "lz4"
    (made,) = entries(code.fatbin(("ptx", arch, file), compress=packing, options=options))
    assert entry["payload"] == -(-entry["packed"] // 8) * 8
    assert entry | {field: made[field] for field in ("payload", "packed", "code")} == made


def by_fatbinary(node, entry, arch):
    (made,) = entries(code.fatbin(("elf", arch, node.write("same.cubin", entry["code"]))))
    return made


@pytest.mark.parametrize("compress", ["none", "lz4", "zstd"])
@pytest.mark.parametrize(
    ("driver", "gpu", "arch", "lowered_arch"),
    [
        ("535.104.05", 80, 75, 75),
        ("535.104.05", 90, "90a", "90a"),
        ("570.124.06", 100, "100f", "100a"),
        ("580.65.06", 103, "100f", "100f"),
        ("580.65.06", 120, 120, 120),
    ],
)
def test_lowered_ptx(node, driver, gpu, arch, lowered_arch, compress):
    node.install_driver(driver, gpus=[gpu])
    original = code.fatbin(("ptx", arch, code.scale_ptx(arch)), compress=compress)
    (ours,) = given_to_driver(node, original)
    assert_like_fatbinarys_ptx(node, ours, lowered_arch, driver)


@pytest.mark.parametrize("policy", ["lower", "compile"])
def test_options_that_are_too_new_and_change_no_result_are_left_out(node, policy):
    node.install_driver("535.104.05")
    options = "--split-compile 2 --fmad false -Ofc=max --verbose2 -maxrregcount=40"
    old_ptx = code.fatbin(("ptx", 75, code.relabelled(code.scale_ptx(75), "7.0")), options=options)
    assert re.search("Unknown option.*split-compile", load(node.bare, old_ptx)["errors"])
    dump = node.directory / "given.fatbin"
    original = code.fatbin(("ptx", 75, code.scale_ptx(75)), options=options)
    settings = {"CUDASHIM_PTX": policy, "CUDASHIM_COMPILER": ptxas("12.4")}
    assert load(node.shimmed, original, SIM_DUMP=dump, **settings)["result"] == 0
    ours = entries(dump)[0]
    if policy == "lower":
        assert_like_fatbinarys_ptx(node, ours, 75, "535", "--fmad false -maxrregcount=40")
    else:
        assert ours == by_fatbinary(node, ours, 80)


def test_an_option_that_is_too_new_and_matters_keeps_the_drivers_error(node):
    node.install_driver("535.104.05")
    original = code.fatbin(("ptx", 75, code.scale_ptx(75)), options="--maxntid=64")
    refused = load(node.shimmed, original, CUDASHIM_PTX="lower")
    assert refused["result"] == load(node.bare, original)["result"] != 0
    assert "maxntid" in refused.stderr


@pytest.mark.parametrize(
    ("driver", "compiler", "gpu", "arch", "compiled_arch"),
    [
        ("535.104.05", "12.9", 80, 75, 80),
        ("535.104.05", "12.9", 90, "90a", "90a"),
        ("570.124.06", "12.9", 100, "100a", "100a"),
        ("570.124.06", "12.8", 120, 90, 120),
        ("580.65.06", "13.2", 90, 90, 90),
        ("580.65.06", "13.2", 103, "100f", "103a"),
        ("580.65.06", "13.5", 120, 120, 120),
    ],
)
def test_recompiled_code(node, driver, compiler, gpu, arch, compiled_arch):
    node.install_driver(driver, gpus=[gpu])
    original = code.fatbin(("ptx", arch, code.scale_ptx(arch)))
    cubin, ptx = given_to_driver(node, original, CUDASHIM_PTX="compile", CUDASHIM_COMPILER=ptxas(compiler))
    assert cubin == by_fatbinary(node, cubin, compiled_arch)
    assert [ptx] == entries(original)
