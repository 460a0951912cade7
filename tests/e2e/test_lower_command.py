"""cudashim lower"""

import os
import re

import pytest

from tests.rig import code
from tests.rig.code import KERNELS
from tests.rig.paths import part, ptxas, tool
from tests.rig.ptx_examples import EXAMPLES, Example

PTX_ONLY = "-gencode=arch=compute_75,code=compute_75"


def lower(node, source, isa="8.2"):
    return node.cudashim("lower", source, "--isa", isa, "-o", node.folder("out") / "lowered")


def ptx_versions(path):
    return re.findall(r"^\.version (\S+)", tool(part("nvcc") / "bin/cuobjdump", "-all", "-ptx", path), re.M)


@pytest.mark.parametrize("form", ["ptx", "none", "lz4", "zstd"])
def test_a_lowered_file_loads_with_no_shim(node, form):
    node.install_driver("535.104.05")
    source = code.scale_ptx() if form == "ptx" else code.fatbin(("ptx", 80, code.scale_ptx()), compress=form)
    assert node.bare("load_kernel", "dlsym", "cuModuleLoad", source)["result"] != 0
    assert lower(node, source).status == 0
    assert node.bare("load_kernel", "dlsym", "cuModuleLoad", "out/lowered")["result"] == 0


@pytest.mark.parametrize(
    ("packing", "isa"),
    [("--no-compress", "7.4"), ("--compress-mode=speed", "7.4"), ("--compress-mode=default", "8.4")],
)
def test_a_librarys_fatbin_is_rewritten_in_its_place(node, packing, isa):
    node.install_driver("470.82.01" if isa == "7.4" else "550.90.07")
    library = code.wrapper_library(PTX_ONLY, packing, KERNELS / "scale.cu")
    load = ("load_kernel", "dlsym", "cuModuleLoadFatBinary")
    assert node.bare(*load, library)["result"] == 222
    assert lower(node, library, isa).status == 0
    lowered = (node.directory / "out/lowered").rename(node.directory / "lowered.so")
    assert (lowered.stat().st_size, ptx_versions(lowered)) == (library.stat().st_size, [isa])
    assert node.bare(*load, lowered)["result"] == 0


def test_an_executable_with_several_fatbins_still_runs(node):
    sources = [
        KERNELS / "caller.cu",
        KERNELS / "callee.cu",
        node.write("main.cpp", "int main() { return 7; }"),
    ]
    program = code.nvcc("program", "-rdc=true", "-arch=sm_80", "--cudadevrt=none", *sources)
    assert ptx_versions(program) == ["9.5", "9.5"]
    assert lower(node, program, "9.0").status == 0
    assert ptx_versions(node.directory / "out/lowered") == ["9.0", "9.0"]
    assert node.bare(node.directory / "out/lowered").status == 7


def test_a_file_can_be_lowered_onto_itself_and_again(node):
    source = node.write("kernel.ptx", code.scale_ptx().read_text())
    for count in (1, 0):
        assert f"lowered {count} of 1" in node.cudashim("lower", source, "--isa", "8.0", "-o", source).stdout
        assert source.read_text() == code.relabelled(code.scale_ptx(), "8.0").read_text()


def too_large_without_zstd(node):
    kernels = (f"__global__ void k{n}(double* x) {{ *x = sin(*x + {n}); }}\n" for n in range(20))
    return code.wrapper_library(PTX_ONLY, node.write("many.cu", "".join(kernels)))


def oversized(node):
    path = node.write("huge.ptx", code.scale_ptx().read_text())
    os.truncate(path, 3 << 30)
    return path


def unpacks_to_a_terabyte(node):
    whole = code.fatbin(("ptx", 80, code.scale_ptx()), compress="lz4").read_bytes()
    return node.write("bomb.fatbin", whole[:72] + (1 << 40).to_bytes(8, "little") + whole[80:])


BAD_INPUTS = {
    "128-bit registers (line 9) needs PTX 8.3": lambda node: node.write("new.ptx", EXAMPLES["128-bit registers"].ptx("9.0")),
    "no longer fits its place": too_large_without_zstd,
    "does not match the file": lambda node: node.write("cut.fatbin", code.fatbin(("ptx", 80, code.scale_ptx())).read_bytes()[:-9]),
    "over the limit of 1 GiB": unpacks_to_a_terabyte,
    "over the limit of 2 GiB": oversized,
    "holds no fatbin or PTX": lambda node: code.cubin(ptxas("13.5"), code.scale_ptx()),
    "neither a fatbin, nor an ELF file, nor PTX": lambda node: KERNELS / "scale.cu",
    "byte order mark": lambda node: node.write("bom.ptx", b"\xef\xbb\xbf" + code.scale_ptx().read_bytes()),
}  # fmt: skip


@pytest.mark.parametrize("cause", BAD_INPUTS)
def test_a_refusal_names_the_cause_and_leaves_the_output_as_it_was(node, cause):
    earlier = node.write("out/lowered", "earlier")
    result = lower(node, BAD_INPUTS[cause](node))
    assert result.status == 1
    assert cause in result.stderr
    assert (list(earlier.parent.iterdir()), earlier.read_text()) == ([earlier], "earlier")


def test_wrong_use_exits_with_2(node):
    mistaken = lower(node, code.scale_ptx(), "12.2")
    assert (mistaken.status, lower(node, "missing.ptx").status) == (2, 2)
    assert "CUDA 12.2 has PTX 8.2" in mistaken.stderr


def test_narrowing_a_family_target_is_said_and_refused_where_a_named_gpu_would_lose_its_code(node):
    source = node.write("family.ptx", Example("100f").ptx("9.0"))
    assert "narrowed the family target sm_100f to sm_100a" in lower(node, source, "8.7").stdout
    for_gpu = ("lower", source, "--isa", "8.7", "-o", "lowered.ptx", "--gpu")
    assert node.cudashim(*for_gpu, "B200").status == 0
    for gpu, words in (
        ("sm_103", "which came with PTX 8.8"),
        ("H100", "no code that such a driver could run on sm_90"),
    ):
        refused = node.cudashim(*for_gpu, gpu)
        assert refused.status == 1
        assert words in refused.stderr
