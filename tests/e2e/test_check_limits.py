"""`check` says only what it knows."""

import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.environments import compiled, cudart, linked
from tests.rig.packages import conda_package, library, module, pip_package
from tests.rig.paths import PROGRAMS, installed, part, ptxas, tool


def check(node, *words, driver=580, gpu="A100", **variables):
    return node.cudashim("check", *words, "--driver", driver, "--gpu", gpu, **variables)


def verdict(node, *words, **options):
    return check(node, *words, "--json", **options).json()["verdict"]


def test_gccs_openmp_offload_code_is_judged(node):
    source = node.write(
        "offload.c", "int main() { int x = 1;\n#pragma omp target map(tofrom: x)\nx *= 3;\nreturn x; }"
    )
    options = (
        "-fopenmp",
        "-foffload=nvptx-none",
        "-foffload-options=nvptx-none=-misa=sm_80",
        "-fno-stack-protector",
        "-fcf-protection=none",
    )
    tool(installed("gcc-12"), *options, source, "-o", node.directory / "offload")
    assert [verdict(node, "offload", gpu=gpu) for gpu in ("A100", "V100")] == ["runs", "cannot"]


def test_clangs_openmp_offload_code_is_judged(node):
    """In the section and with the call that clang has for it."""
    cubin = code.cubin(ptxas("12.9"), code.relabelled(code.scale_ptx(), "8.0"))
    embedded = f'asm(".section .llvm.offloading, \\"a\\"; .long 0xad10ff10; .balign 8; .incbin \\"{cubin}\\"; .text");'
    program = compiled(
        "offload.so", embedded + "void __tgt_register_lib(); void start() { __tgt_register_lib(); }"
    )
    assert [verdict(node, program, gpu=gpu) for gpu in ("A100", "V100")] == ["runs", "cannot"]


def test_a_file_that_opens_the_driver_is_never_said_not_to_use_cuda(node):
    opener = compiled(
        "libfilter.so", '#include <dlfcn.h>\nvoid* start() { return dlopen("libcuda.so.1", 1); }'
    )
    assert "does not use CUDA" in check(node, compiled("libplain.so", "int f;")).stdout
    for path in (opener, opener.parent):
        text = check(node, path).stdout
        assert ("open the driver themselves" in text, "not use CUDA" in text, "No file" in text) == (
            True,
            False,
            False,
        )


def test_a_named_path_never_passes_unread_and_what_is_left_out_is_named(node):
    archive = node.folder("env/lib") / "libkernels.a"
    tool("ar", "rc", archive, code.nvcc("scale.o", "-c", code.KERNELS / "scale.cu"))
    for path in (node.write("train.py", "import torch"), archive):
        result = check(node, path)
        assert (result.status, f"cannot read {path}" in result.stderr) == (1, True)
    conda_package(node.folder("env"), "python", {})
    conda_package(node.folder("env/envs/gpu"), "kernels", {"lib/libk.so": library(module(cubins=[70]))})
    node.write("env/share/Dockerfile.conda", "FROM scratch\n")
    result = check(node, "env")
    assert (result.status, "No file there" in result.stdout) == (0, False)
    for words in ("env/envs were left out", "static archives or LTO code: libkernels.a"):
        assert words in result.stdout


def test_a_library_that_is_too_old_or_absent_is_in_the_first_line(node):
    program = linked("solver", cudart("cudart-12.6"), calls=["cudaGetDriverEntryPointByVersion"])
    node.library_path(cudart("cudart-12.4").parent)
    assert "undefined symbol" in node.shimmed(program).stderr
    too_old = check(node, program)
    assert (
        too_old.status,
        "it cannot start: " in too_old.stdout,
        "lacks cudaGetDriverEntry" in too_old.stdout,
    ) == (1, True, True)
    node.library_path(cudart("cudart-12.6").parent)
    assert check(node, program).stdout.splitlines()[0].endswith("runs as it is")
    node.library_path()
    absent = check(node, program)
    assert (absent.status, absent.stdout.splitlines()[0].endswith("once it is given libcudart.so.12")) == (
        0,
        True,
    )


def test_a_described_node_has_none_of_this_machines_toolkits(node):
    node.install_driver("580.65.06")
    toolkit = node.folder("/usr/local/cuda/lib64")
    shutil.copy(cudart("cudart-12.6"), toolkit)
    program = linked("solver", cudart("cudart-12.6"))
    for here in ("repair", "runs"):
        report = node.cudashim("check", program, "--json").json()
        assert (report["verdict"], report["missing"]) == (here, [])
        report = check(node, program, "--json").json()
        assert (report["verdict"], report["missing"]) == ("runs", ["libcudart.so.12"])
        node.ld_cache(toolkit)


def test_no_part_of_cudnn_makes_up_for_those_that_every_call_needs(node):
    wide, narrow = (library(module(cubins=archs)) for archs in ([70, 80], [80]))
    pip_package(node.folder("site"), "torch", {"torch/libtorch.so": wide}, ["nvidia-cudnn-cu12"])
    pip_package(
        node.folder("site"),
        "nvidia-cudnn-cu12",
        {"libcudnn_engines_precompiled.so.9": wide, "libcudnn_ops.so.9": narrow},
    )
    assert [verdict(node, "site", gpu=gpu) for gpu in ("A100", "V100")] == ["runs", "cannot"]


def test_a_profilers_library_does_not_fail_the_package_that_brings_it(node):
    cupti = part("cupti") / "lib/libcupti.so.13"
    pip_package(node.folder("site"), "triton", {"triton/lib/cupti-blackwell/libcupti.so.13": cupti})
    assert verdict(node, cupti, driver=570, gpu="RTX 4090") == "cannot"
    assert verdict(node, "site", driver=570, gpu="RTX 4090") == "runs"


@pytest.mark.parametrize(("defined", "outcome"), [("_ZN3c103oldEv", "runs"), ("_ZN3c103newEv", "cannot")])
def test_an_extension_for_another_torch_cannot_run(node, defined, outcome):
    torch = linked("libc10.so", defines=[defined])
    extension = linked("_C.abi3.so", torch, cudart("cudart-12.6"), calls=["_ZN3c103oldEv"])
    pip_package(node.folder("site"), "torch", {"torch/lib/libc10.so": torch})
    pip_package(node.folder("site"), "vllm", {"vllm/_C.abi3.so": extension}, ["torch (==2.9.0)"])
    report = check(node, "site", "--json").json()
    assert (report["verdict"], report["commands"]) == (
        outcome,
        ["pip install torch==2.9.0"] * (outcome == "cannot"),
    )


def test_the_processor_is_open_unless_it_is_named_or_implied(node):
    program = PROGRAMS / "linked_driver"
    assert (
        verdict(node, program, gpu="H100")
        == verdict(node, program, "--processor", "x86-64", gpu="GH200")
        == "runs"
    )
    assert (
        verdict(node, program, gpu="GH200")
        == verdict(node, program, "--processor", "ARM64", gpu="H100")
        == "cannot"
    )
    assert check(node, program, "--processor", "vax").status == 2


def test_a_compat_driver_counts_only_where_the_shim_looks(node):
    conda_package(node.folder("env"), "solver", {"bin/solver": code.cudart_program(13, "static")})
    drivers.simulated(node.folder("env/opt/compat"), "580.65.06", compat_for=[535])
    assert verdict(node, "env", driver=535) == "compat"
    (node.directory / "env/opt/compat").rename(node.directory / "env/cuda-compat")
    assert verdict(node, "env", driver=535) == "repair"


def test_a_compiler_that_a_framework_brings_is_no_reason_for_a_repair(node):
    nvrtc = part("nvrtc-13.4") / "lib/libnvrtc.so.13"
    pip_package(node.folder("site"), "nvidia-cuda-nvrtc", {"nvidia/libnvrtc.so.13": nvrtc})
    assert verdict(node, "site") == "repair"
    pip_package(
        node.folder("site"),
        "torch",
        {"torch/libtorch.so": library(module(cubins=[80]))},
        ["nvidia-cuda-nvrtc"],
    )
    text = check(node, "site").stdout
    assert (
        text.splitlines()[0].endswith("runs as it is"),
        "if your program compiles kernels with it, it needs cudashim" in text,
    ) == (True, True)


@pytest.mark.parametrize(
    ("name", "arch"), [("NVIDIA B300 SXM6 AC", "sm_103"), ("H100 CNX", "sm_90"), ("A100 PCIe Turbo", "sm_80")]
)
def test_a_datacenter_gpu_may_have_any_words_after_its_name(node, name, arch):
    assert check(node, code.scale_ptx(), "--json", gpu=name).json()["machines"][0]["arch"] == arch


def test_lto_code_with_a_fatbins_name_is_left_out_and_not_damaged(node):
    node.write("env/libdevice.ltoir.fatbin", b"\xed\x43\x4e\x7f" + bytes(100))
    result = node.cudashim("check", "env", "--driver", 580, "--gpu", "A100")
    assert (result.status, "LTO code: libdevice.ltoir.fatbin" in result.stdout) == (0, True)
