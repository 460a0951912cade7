"""Links that the driver's linker is too old for."""

import shutil
import struct

import pytest

from tests.rig import code
from tests.rig.code import KERNELS
from tests.rig.compiling import example, load, logging_ptxas, nvjitlink
from tests.rig.paths import part, ptxas, tool
from tests.rig.ptx_examples import Example


@pytest.fixture(params=["add", "complete"])
def linker(node, request):
    """A driver that links with the real nvlink 12.2, and finds an input too new at one call or the other."""
    node.install_driver("535.104.05", nvlink=part("nvlink-12.2") / "bin/nvlink", link_checks=request.param)
    return node


def relocatable(name):
    return code.nvrtc(KERNELS / name, "13.4", "-arch=compute_80", "-rdc=true")


def newer_input(kind):
    """The callee, from CUDA 12.9."""
    if kind == "cubin":
        return code.cubin(ptxas("12.9"), code.relabelled(relocatable("callee.cu"), "8.8"), 80, "-c")
    words = ["-dc", "-arch=sm_80"] if kind == "o" else ["-lib", "-rdc=true", "-arch=sm_80"]
    return code.nvcc(f"callee.{kind}", *words, KERNELS / "callee.cu", toolkit=part("numba"))


@pytest.mark.parametrize("entry", ["cuLinkAddData_v2", "cuLinkAddFile"])
@pytest.mark.parametrize("kind", ["cubin", "o", "a"])
def test_a_link_with_an_input_from_a_newer_minor_is_finished_by_nvjitlink(linker, kind, entry):
    inputs = [code.relabelled(relocatable("caller.cu"), "8.0"), newer_input(kind)]
    bare = load(linker.bare, *inputs, entry=entry)
    assert "newer than toolkit" in bare["errors"]

    refused = load(linker.shimmed, *inputs, entry=entry)
    assert refused["result"] == bare["result"]
    assert "too old for GPU code from CUDA 12.9, and no nvJitLink" in refused["errors"]

    cured = load(linker.shimmed, *inputs, entry=entry, CUDASHIM_COMPILER=nvjitlink())
    assert (cured["result"], cured["errors"], cured["error_size"], cured.stderr) == (0, "", 0, "")
    assert float(cured["milliseconds"]) > 0


def test_inputs_that_follow_the_one_refused_are_linked_and_lowered_too(linker):
    inputs = [newer_input("cubin"), relocatable("caller.cu")]
    assert load(linker.shimmed, *inputs, entry="cuLinkAddData", CUDASHIM_COMPILER=nvjitlink())["result"] == 0


@pytest.mark.parametrize("checks", ["add", "complete"])
def test_nvjitlink_is_not_handed_what_the_driver_could_not_run(node, checks):
    node.install_driver("525.60.13", nvlink=part("nvlink-12.2") / "bin/nvlink", link_checks=checks)
    inputs = [newer_input("cubin"), example(node, "kernel parameters over 4096 bytes")]
    result = load(node.shimmed, *inputs, entry="cuLinkAddData", CUDASHIM_COMPILER=nvjitlink())
    assert result["result"] == 222
    assert "kernel parameters" in result["errors"]


def test_invalid_ptx_in_a_link_is_not_left_for_nvjitlink(linker):
    source = linker.write("invalid.ptx", code.scale_ptx().read_text().replace("ret;", "retreat;"))
    result = load(linker.shimmed, source, entry="cuLinkAddData", CUDASHIM_COMPILER=nvjitlink())
    assert result["result"] == 222
    assert "retreat" in result["errors"]
    assert "Install a newer nvJitLink" not in result["errors"]


def test_a_link_that_the_driver_can_finish_starts_no_compiler(linker):
    inputs = [relocatable("caller.cu"), relocatable("callee.cu")]
    assert load(linker.shimmed, *inputs, entry="cuLinkAddData", CUDASHIM_COMPILER=nvjitlink())["result"] == 0
    assert not (linker.home / ".cache").exists()


def test_ptx_in_a_link_is_recompiled_as_relocatable_code(node):
    node.install_driver("535.104.05")
    logging_ptxas(node)
    assert load(node.shimmed, example(node), entry="cuLinkAddData_v2", SIM_DUMP="dump")["result"] == 0
    assert struct.unpack_from("<H", (node.directory / "dump").read_bytes(), 16) == (1,)  # ET_REL


@pytest.mark.parametrize("with_ptxas", [True, False])
def test_ptx_that_needs_a_newer_compiler_is_linked_by_nvjitlink(linker, with_ptxas):
    if with_ptxas:
        logging_ptxas(linker)
    assert load(linker.shimmed, example(linker), entry="cuLinkAddData_v2")["result"] != 0
    shutil.copy(nvjitlink(), linker.directory / "driver-535.104.05")
    assert load(linker.shimmed, example(linker), entry="cuLinkAddData_v2")["result"] == 0


def kernel(node, name, arch="80"):
    return node.write(f"{name}.ptx", Example(arch).ptx("8.0").replace("scale", name))


def relink(node, *words, entry="cuLinkAddData_v2"):
    """A link that nvJitLink must finish, for its first input."""
    return load(
        node.shimmed,
        newer_input("cubin"),
        *words,
        entry=entry,
        CUDASHIM_COMPILER=nvjitlink(),
        SIM_DUMP="dump",
    )


def linked_elf(node):
    return tool(part("nvcc") / "bin/cuobjdump", "-elf", node.directory / "dump")


def test_a_links_options_reach_each_input_once(linker):
    assert relink(linker, kernel(linker, "scale"), kernel(linker, "other"), "jit.32=32")["result"] == 0
    assert linked_elf(linker).count("0x20 0x1 0x1") == 2


def test_one_inputs_options_never_reach_another(linker):
    refused = relink(linker, kernel(linker, "scale"), kernel(linker, "other"), "input2.32=64")
    assert refused["result"] != 0
    assert "different JIT options" in refused["errors"]


def test_an_inputs_options_override_the_links(node):
    node.install_driver("535.104.05")
    compiles = logging_ptxas(node)
    words = ("jit.32=128", "jit.14=1", "jit.0=40", "input0.32=64", "input0.14=0")
    assert load(node.shimmed, example(node), *words, entry="cuLinkAddData_v2")["result"] == 0
    assert compiles.read_text().strip().endswith("--maxrregcount=40 --maxntid=64 --compile-only")


def test_an_input_that_is_added_after_a_first_result_is_in_the_second(linker):
    assert relink(linker, kernel(linker, "first"), kernel(linker, "scale"), "early=1")["result"] == 0
    assert ".text.scale" in linked_elf(linker)


def test_a_callers_mistake_gets_the_drivers_error_after_nvjitlink_has_taken_over(linker):
    assert relink(linker, "missing.ptx", entry="cuLinkAddFile_v2")["result"] == 301
    text = linker.write("text.ptx", "not PTX")
    assert relink(linker, text)["result"] == load(linker.bare, text, entry="cuLinkAddData_v2")["result"] != 0


def test_a_fatbin_for_an_exact_target_is_linked_for_it(linker):
    linker.boot("535.104.05", gpus=[90])
    newer = code.cubin(ptxas("12.9"), kernel(linker, "other", "90"), 90, "-c")
    image = code.fatbin(("ptx", "90a", kernel(linker, "scale", "90a")))
    assert (
        load(linker.shimmed, newer, image, entry="cuLinkAddData_v2", CUDASHIM_COMPILER=nvjitlink())["result"]
        == 0
    )


def test_a_link_that_cannot_start_without_the_drivers_compiler_is_explained(node):
    node.install_driver("535.104.05", jit=False)
    bare, shimmed = (
        load(run, kernel(node, "scale"), entry="cuLinkAddData_v2") for run in (node.bare, node.shimmed)
    )
    assert bare["result"] == shimmed["result"] == 221
    assert (
        "cannot be linked, because the driver's library libnvidia-ptxjitcompiler is missing" in shimmed.stderr
    )
