"""What lowering cannot do: newer compilers, and saying why not."""

import pytest

from tests.rig import code, drivers
from tests.rig.code import KERNELS
from tests.rig.compiling import example, load, logging_ptxas, on_path
from tests.rig.node import is_running
from tests.rig.paths import HURRIED_SHIM, PROGRAMS, SHIM, part, ptxas, tool
from tests.rig.ptx_examples import Example

SITE = "venv/lib/python3.11/site-packages/nvidia"


@pytest.fixture
def node(node):
    node.install_driver("535.104.05")
    return node


@pytest.mark.parametrize(("name", "gpu"), [("pragma used_bytes_mask", 80), ("vector atomics", 90)])
def test_a_newer_hint_is_dropped_and_a_newer_instruction_expanded(node, name, gpu):
    node.install_driver("525.60.13", gpus=[gpu])
    assert load(node.bare, example(node, name))["result"] == 222
    cured = load(node.shimmed, example(node, name), CUDASHIM_LOG="info")
    assert cured["result"] == 0
    assert f"lowered PTX 9.0 to 8.0; rewrote {name}" in cured.stderr


def test_large_parameters_are_not_compiled_for_a_driver_whose_jit_is_missing(node):
    node.install_driver("525.60.13", jit=False)
    compiles = logging_ptxas(node)
    assert load(node.shimmed, example(node, "kernel parameters over 4096 bytes"))["result"] == 221
    assert not compiles.exists()


def test_large_parameters_are_refused_even_with_a_compiler_at_hand(node):
    node.install_driver("525.60.13")
    compiles = logging_ptxas(node)
    source = example(node, "kernel parameters over 4096 bytes")
    bare, shimmed = load(node.bare, source), load(node.shimmed, source)
    (line,) = shimmed.stderr.splitlines()
    assert shimmed["result"] == bare["result"] == 222
    assert (
        "kernel parameters over 4096 bytes (line 4) needs PTX 8.1. It needs a driver for CUDA 12.1 or later. Install a newer driver library that needs no root, such as cuda-compat-12-8"
        in line
    )
    assert "upgrade the driver to 580 or later" in line
    assert shimmed["errors"] == f"{bare['errors']}{line} "
    assert shimmed["error_size"] == len(shimmed["errors"])
    assert not compiles.exists()


@pytest.mark.parametrize(
    "place", ["PATH", "pip", "conda", "toolkit", "setting", "pip nvJitLink", "compat on a GeForce"]
)
def test_what_cannot_be_lowered_is_recompiled_with_what_the_environment_has(node, place):
    assert load(node.bare, example(node))["result"] == 222
    refused = load(node.shimmed, example(node))
    assert refused["result"] == 222
    assert "128-bit registers (line 9) needs PTX 8.3" in refused.stderr

    root = ptxas("12.9").parents[1]
    if place.startswith("pip"):
        node.environment["VIRTUAL_ENV"] = node.directory / "venv"
        drivers.point(node.folder(SITE) / "wheel", part("nvjitlink-12.9") if "nvJitLink" in place else root)
    elif place.startswith("compat"):
        node.environment.update(SIM_GEFORCE=1, CUDASHIM_COMPAT="off")
        node.mounts["/usr/local/cuda/compat"] = drivers.real(575)
    else:
        variables = {
            "PATH": ("PATH", on_path(ptxas("12.9"))),
            "conda": ("CONDA_PREFIX", root),
            "toolkit": ("CUDA_HOME", root),
            "setting": ("CUDASHIM_COMPILER", ptxas("12.9")),
        }
        node.environment.update([variables[place]])
    cured = load(node.shimmed, example(node))
    assert (cured["result"], cured["errors"], cured.stderr) == (0, "", "")
    assert load(node.shimmed, example(node), CUDASHIM_PTX="lower")["result"] == 222


def test_compilers_that_are_too_old_or_of_the_next_major_are_passed_over_with_the_reason(node):
    unfit = [ptxas("11.8"), ptxas("12.0"), ptxas("13.0")]
    reasons = [
        f"{unfit[0]}: it is from CUDA 11.8, but this driver needs code from CUDA 12",
        f"{unfit[1]}: it is from CUDA 12.0, and 128-bit registers",
        f"{unfit[2]}: it is from CUDA 13.0, but this driver needs code from CUDA 12",
    ]
    refused = load(node.shimmed, example(node), PATH=on_path(*unfit))
    cured = load(node.shimmed, example(node), PATH=on_path(*unfit, ptxas("12.4")), CUDASHIM_LOG="info")
    assert (refused["result"], cured["result"]) == (222, 0)
    assert all(reason in refused["errors"] and reason in cured.stderr for reason in reasons)
    assert f"compiled PTX 9.0 with {ptxas('12.4')}" in cured.stderr


def test_a_compiler_that_does_not_know_the_gpu_is_passed_over(node):
    node.install_driver("570.86.15", gpus=[120])
    refused = load(node.shimmed, code.scale_ptx(), CUDASHIM_PTX="compile", PATH=on_path(ptxas("12.4")))
    assert "it is from CUDA 12.4, which does not support sm_120" in refused.stderr


def test_jit_options_and_a_fatbins_own_reach_the_compiler_and_the_outputs_are_filled(node):
    compiles = logging_ptxas(node)
    image = code.nvcc(
        "options.fatbin",
        "-fatbin",
        "-gencode=arch=compute_80,code=compute_80",
        "--fmad=false",
        KERNELS / "scale.cu",
    )
    result = load(
        node.shimmed, image, "jit.0=40", "jit.7=2", "jit.12=1", "jit.13=1", "jit.14=1", CUDASHIM_PTX="compile"
    )
    assert result["result"] == 0
    expected = (
        "--fmad false --maxrregcount=40 --opt-level=2 --generate-line-info --verbose --def-load-cache=cg"
    )
    assert compiles.read_text().strip().endswith(expected)
    assert "Compiling entry function 'scale' for 'sm_80'" in result["info"]
    assert float(result["milliseconds"]) > 0


@pytest.mark.parametrize("form", ["ptx", "fatbin"])
def test_a_library_is_compiled_for_every_visible_gpu(node, form):
    node.boot("535.104.05", gpus=[80, 90, 80])
    compiles = logging_ptxas(node)
    image = example(node) if form == "ptx" else code.fatbin(("ptx", 80, example(node)))
    result = load(
        node.shimmed, image, entry="cuLibraryLoadData", CUDA_MODULE_LOADING="EAGER", SIM_DUMP="dump"
    )
    assert result["result"] == 0
    assert [line.split()[0] for line in compiles.read_text().splitlines()] == [
        "--gpu-name=sm_80",
        "--gpu-name=sm_90",
    ]
    assert tool(part("nvcc") / "bin/cuobjdump", "-lelf", node.directory / "dump").count(".cubin") == 2


@pytest.mark.parametrize("entry", ["cuModuleLoadData", "cuLibraryLoadData"])
def test_a_compiler_stands_in_for_the_drivers_missing_jit(node, entry):
    for file in (node.directory / "driver-535.104.05").glob("libnvidia-ptxjitcompiler*"):
        file.unlink()
    source = code.relabelled(code.scale_ptx(), "8.0")
    assert load(node.bare, source, entry=entry)["result"] == 221
    assert load(node.shimmed, source, entry=entry, PATH=on_path(ptxas("12.0")))["result"] == 0
    refused = load(node.shimmed, source, entry=entry, CUDASHIM_LOG="info")
    assert refused["result"] == 221
    assert "libnvidia-ptxjitcompiler is missing" in refused.stderr


@pytest.mark.parametrize("entry", ["cuModuleLoadData", "cuLibraryLoadData", "cuLinkAddData_v2"])
def test_cuda_disable_ptx_jit_forbids_our_compiling_too(node, entry):
    compiles = logging_ptxas(node)
    for run in (node.bare, node.shimmed):
        assert load(run, example(node), entry=entry, CUDA_DISABLE_PTX_JIT=1)["result"] == 223
    assert not compiles.exists()
    assert load(node.shimmed, example(node), entry="cuModuleLoadData", CUDA_DISABLE_PTX_JIT=0)["result"] == 0


@pytest.mark.parametrize(("size", "result"), [(4096, 0), (4097, 222)])
def test_the_limit_on_parameters_is_the_drivers_although_its_compiler_takes_more(node, size, result):
    node.install_driver("525.60.13")
    large = Example("80", before=f".entry big(.param .b8 table[{size}]) {{ ret; }}")
    assert load(node.shimmed, node.write("large.ptx", large.ptx("9.0")))["result"] == result


def test_16_processes_run_the_compiler_once(node):
    compiles = logging_ptxas(node, then="sleep 1")
    script = 'for i in $(seq 16); do LD_PRELOAD="$0" "$@" & done; wait'
    results = node.bare(
        "bash", "-c", script, SHIM, PROGRAMS / "load_kernel", "dlsym", "cuModuleLoad", example(node)
    )
    assert results.stdout.count("result=0") == 16
    assert len(compiles.read_text().splitlines()) == 1


@pytest.mark.parametrize("change", ["content", "options", "target", "compiler", "damage"])
def test_a_compiled_result_is_kept_until_something_changes(node, change):
    compiles, source = logging_ptxas(node), example(node)
    for _ in range(2):
        assert load(node.shimmed, source)["result"] == 0
    assert len(compiles.read_text().splitlines()) == 1
    if change == "content":
        source.write_text(source.read_text().replace("[x], z", "[x], y"))
    elif change == "target":
        node.boot("535.104.05", gpus=[86])
    elif change == "compiler":
        logging_ptxas(node, then="true")
    elif change == "damage":
        (entry,) = (node.home / ".cache/cudashim").glob("code-*")
        entry.write_bytes(entry.read_bytes().replace(b"scale", b"scalp"))
    assert load(node.shimmed, source, *(["jit.7=1"] if change == "options" else []))["result"] == 0
    assert len(compiles.read_text().splitlines()) == 2


def test_a_compiler_that_is_killed_leaves_the_drivers_error_and_no_file(node):
    logging_ptxas(node, then="kill -9 $$")
    result = load(node.shimmed, example(node))
    assert result["result"] == 222
    assert "ended by signal 9" in result.stderr
    assert list((node.directory / "tmp").iterdir()) == []
    assert list((node.home / ".cache/cudashim").glob("code-*")) == []


def test_a_module_whose_variables_the_driver_must_bind_is_not_recompiled(node):
    logging_ptxas(node)
    assert load(node.shimmed, example(node))["result"] == 0
    refused = load(node.shimmed, example(node), "jit.19=1")
    assert refused["result"] == 222
    assert "CU_JIT_GLOBAL_SYMBOL_NAMES" in refused["errors"]


def test_a_compiler_that_hangs_is_given_up_on(node):
    logging_ptxas(node, then=f"echo $$ >{node.directory}/pid; exec sleep 600")
    node.doctor()  # asks for the compiler's version at the usual pace
    result = load(node.bare, example(node), LD_PRELOAD=HURRIED_SHIM)
    (line,) = result.stderr.splitlines()
    assert result["result"] == 222
    assert "it did not finish in 120 s" in line
    assert not is_running(int((node.directory / "pid").read_text()))
