"""Fatbins: which entry the driver would use, and what is done about it."""

import struct

import pytest

from tests.rig import code
from tests.rig.code import KERNELS
from tests.rig.paths import part, ptxas, tool
from tests.rig.sanitizers import needs_a_plain_process

PTX_ONLY = "-gencode=arch=compute_75,code=compute_75"


@pytest.fixture
def node(node):
    node.install_driver("535.104.05")
    return node


def old_ptx(arch=80):
    return code.relabelled(code.scale_ptx(arch), "8.0")


def old_cubin(arch):
    return "elf", arch, code.cubin(ptxas("12.2"), old_ptx(75), arch)


def new_ptx(arch=75):
    return "ptx", arch, code.scale_ptx(arch)


def load(run, image, *words, entry="cuModuleLoadDataEx", **variables):
    return run("load_kernel", "proc", entry, image, *words, **variables)


def arrives_untouched(node, image, *words, **variables):
    result = load(node.shimmed, image, *words, **variables)
    assert (result["result"], result.stderr) == (0, "")
    return node.trace("image")[-1][2].split()[0] == result["image"]


@pytest.mark.parametrize("compress", ["none", "lz4", "zstd"])
@pytest.mark.parametrize(
    "entry",
    ["cuModuleLoad", "cuModuleLoadData", "cuModuleLoadFatBinary", "cuLibraryLoadData", "cuLibraryLoadFromFile", "cuLinkAddData_v2", "cuLinkAddFile"],
)  # fmt: skip
def test_newer_ptx_is_lowered_inside_a_fatbin(node, entry, compress):
    node.install_driver("550.90.07")
    image = code.fatbin(old_cubin(75), new_ptx(), compress=compress)
    assert load(node.bare, image, entry=entry)["result"] == 222
    cured = load(node.shimmed, image, entry=entry)
    assert (cured["result"], cured.stderr) == (0, "")


@pytest.mark.parametrize("mode", ["LAZY", "EAGER"])
@pytest.mark.parametrize("entry", ["cuLibraryLoadData", "cuModuleLoadFatBinary"])
def test_nvccs_own_wrapper_is_repaired(node, entry, mode):
    node.install_driver("580.65.06")
    library = code.wrapper_library(PTX_ONLY, KERNELS / "scale.cu")
    assert load(node.bare, library, entry=entry, CUDA_MODULE_LOADING=mode)["result"] == 222
    assert load(node.shimmed, library, entry=entry, CUDA_MODULE_LOADING=mode)["result"] == 0


def test_the_prelinked_fatbins_of_a_separately_compiled_wrapper_are_repaired(node):
    node.install_driver("535.104.05", nvlink=part("nvlink-12.2") / "bin/nvlink")
    flags = ["-arch=sm_75", "--no-compress", "-Xcompiler=-fPIC"]
    objects = [code.nvcc(f"{name}.o", "-dc", *flags, KERNELS / f"{name}.cu") for name in ("caller", "callee")]
    library = code.wrapper_library(
        *objects, code.nvcc("link.o", "-dlink", "--cudadevrt=none", *flags, *objects)
    )
    assert load(node.bare, library, entry="cuLibraryLoadData")["result"] == 222
    assert load(node.shimmed, library, entry="cuLibraryLoadData")["result"] == 0


@pytest.mark.parametrize("kind", ["ptx", "elf"])
def test_zstd_is_unpacked_for_a_535_driver_and_left_for_a_550(node, kind):
    image = code.fatbin(("ptx", 80, old_ptx()) if kind == "ptx" else old_cubin(80), compress="zstd")
    assert load(node.bare, image)["result"] == 200
    assert not arrives_untouched(node, image)
    node.install_driver("550.90.07")
    assert arrives_untouched(node, image)


def test_a_cubin_of_a_newer_major_gives_way_to_the_ptx_beside_it(node):
    image = code.nvcc("both.fatbin", "-fatbin", "-arch=sm_80", KERNELS / "scale.cu")
    assert load(node.bare, image)["result"] == 200
    assert load(node.shimmed, image)["result"] == 0


@pytest.mark.parametrize(
    ("gpu", "words", "variables", "untouched"),
    [
        (80, [], {}, True),
        (86, [], {}, True),
        (90, [], {}, False),
        (80, [], {"CUDA_FORCE_PTX_JIT": 1}, False),
        (80, ["jit.10=0"], {}, True),
        (86, ["jit.10=0"], {}, False),
        (86, ["jit.10=1"], {}, True),
        (80, ["jit.9=90"], {}, False),
        (90, ["jit.9=80"], {}, True),
    ],
)
def test_a_fatbin_is_repaired_only_if_the_driver_would_use_its_ptx(node, gpu, words, variables, untouched):
    node.boot("535.104.05", gpus=[gpu])
    image = code.fatbin(old_cubin(80), new_ptx())
    assert load(node.bare, image, *words, **variables)["result"] == (0 if untouched else 222)
    assert arrives_untouched(node, image, *words, **variables) == untouched


@pytest.mark.parametrize(
    ("target", "gpu", "used"),
    [("90a", 90, True), ("90a", 100, False), ("100f", 103, True), ("100f", 120, False)],
)
def test_specific_targets_are_used_only_on_their_own_gpus(node, target, gpu, used):
    node.install_driver("580.65.06", gpus=[gpu])
    image = code.fatbin(("ptx", 80, old_ptx()), new_ptx(target))
    assert load(node.bare, image)["result"] == (222 if used else 0)
    assert arrives_untouched(node, image) != used


def test_a_module_is_judged_for_its_contexts_gpu_and_a_library_for_all(node):
    node.boot("535.104.05", gpus=[80, 90])
    image = code.fatbin(old_cubin(80), new_ptx())
    assert arrives_untouched(node, image, "device=0")
    assert not arrives_untouched(node, image, "device=1")
    assert not arrives_untouched(node, image, "device=0", entry="cuLibraryLoadData")
    assert arrives_untouched(node, image, entry="cuLibraryLoadData", CUDA_VISIBLE_DEVICES=0)


def test_entries_of_unknown_kinds_are_kept(node):
    lto = "-gencode=arch=compute_80,code=[compute_80,lto_80]"
    image = code.nvcc("lto.fatbin", "-fatbin", lto, KERNELS / "scale.cu")
    original, offset = image.read_bytes(), 16
    while (header := struct.unpack_from("<HxxIQ", original, offset))[0] != 8:
        offset += header[1] + header[2]
    assert load(node.shimmed, image, SIM_DUMP="dump")["result"] == 0
    assert original[offset : offset + header[1] + header[2]] in (node.directory / "dump").read_bytes()
    assert ".version 8.2" in tool(part("nvcc") / "bin/cuobjdump", "-ptx", node.directory / "dump")


@pytest.mark.parametrize(
    ("offset", "damage"),
    [(16 + 4, b"\1\0"), (16 + 8, b"\xff" * 8), (16 + 56, struct.pack("<Q", 1 << 40)), (16 + 56, b"\7"), (16 + 80, b"\0" * 8)],
    ids=["header size", "payload size", "over the limit", "unpacked size", "compressed data"],
)  # fmt: skip
def test_a_malformed_fatbin_reaches_the_driver_unchanged(node, offset, damage):
    whole = code.fatbin(new_ptx(), compress="zstd").read_bytes()
    image = node.write("bad.fatbin", whole[:offset] + damage + whole[offset + len(damage) :])
    shimmed = load(node.shimmed, image)
    assert [rest.split()[0] for _, _, rest in node.trace("image")] == [shimmed["image"]]
    assert (shimmed["result"], shimmed.stderr) == (load(node.bare, image)["result"], "")


def test_no_code_for_this_gpu_stays_a_quiet_209(node):
    result = load(node.shimmed, code.fatbin(old_cubin(90)))
    assert (result["result"], result.stderr) == (209, "")


@pytest.mark.parametrize("entry", ["cuModuleLoadFatBinary", "cuLibraryLoadData", "cuLinkAddData_v2"])
@needs_a_plain_process
def test_ten_thousand_loads_and_unloads_leave_memory_flat(node, entry):
    is_link = entry.startswith("cuLink")
    image = code.fatbin(new_ptx()) if is_link else code.wrapper_library(PTX_ONLY, KERNELS / "scale.cu")
    result = load(node.shimmed, image, "repeat=10000", entry=entry, SIM_TRACE=None)
    assert result["result"] == 0
    # In KB. Keeping each repaired image would take 6000. Libraries' handles may touch all 512 of a fixed table.
    assert result["growth"] < (700 if entry == "cuLibraryLoadData" else 200)
