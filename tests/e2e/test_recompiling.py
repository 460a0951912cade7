"""What lowering cannot do: newer compilers, newer linkers, and saying why not."""

import shutil
import struct

import pytest

from tests.e2e.ptx_examples import EXAMPLES
from tests.rig import code, drivers
from tests.rig.code import KERNELS
from tests.rig.paths import PROGRAMS, SHIM, part, ptxas, tool

SITE = "venv/lib/python3.11/site-packages/nvidia"


@pytest.fixture
def node(node):
    node.install_driver("535.104.05")
    return node


def example(node, name="128-bit registers"):
    return node.write("example.ptx", EXAMPLES[name].ptx("9.0"))


def load(run, *words, entry="cuModuleLoadDataEx", **variables):
    return run("load_kernel", "proc", entry, *words, **variables)


def on_path(*compilers):
    return ":".join([*(str(compiler.parent) for compiler in compilers), "/usr/bin:/bin"])


def nvjitlink():
    return part("nvjitlink-12.9") / "lib/libnvJitLink.so.12"


def logging_ptxas(node, then=""):
    """The real ptxas 12.9 behind a script that keeps the arguments of each compile."""
    script = f'#!/bin/sh\n[ "$1" = --version ] || {{ echo "$@" >>{node.directory}/compiles; {then or ":"}; }}\nexec {ptxas("12.9")} "$@"\n'
    path = node.write("bin/ptxas", script)
    path.chmod(0o755)
    node.environment["PATH"] = on_path(path)
    return node.directory / "compiles"


@pytest.mark.parametrize(("name", "gpu"), [("pragma used_bytes_mask", 80), ("vector atomics", 90)])
def test_p6_a_newer_hint_is_dropped_and_a_newer_instruction_expanded(node, name, gpu):
    node.install_driver("525.60.13", gpus=[gpu])
    assert load(node.bare, example(node, name))["result"] == 222
    cured = load(node.shimmed, example(node, name), CUDASHIM_LOG="info")
    assert cured["result"] == 0
    assert f"lowered PTX 9.0 to 8.0; rewrote {name}" in cured.stderr


def test_large_parameters_are_not_compiled_for_a_driver_whose_jit_is_missing(node):
    node.install_driver("525.60.13", jit=False)
    compiles = logging_ptxas(node)
    assert load(node.shimmed, example(node, "kernel parameters over 4352 bytes"))["result"] == 221
    assert not compiles.exists()


def test_p6_large_parameters_are_refused_even_with_a_compiler_at_hand(node):
    node.install_driver("525.60.13")
    compiles = logging_ptxas(node)
    source = example(node, "kernel parameters over 4352 bytes")
    bare, shimmed = load(node.bare, source), load(node.shimmed, source)
    (line,) = shimmed.stderr.splitlines()
    assert shimmed["result"] == bare["result"] == 222
    assert (
        "kernel parameters over 4352 bytes (line 4) needs PTX 8.1. It needs driver 530 or later, or cuda-compat-12-8"
        in line
    )
    assert shimmed["errors"] == f"{bare['errors']}{line} "
    assert shimmed["error_size"] == len(shimmed["errors"])
    assert not compiles.exists()


@pytest.mark.parametrize(
    "place", ["PATH", "pip", "conda", "toolkit", "setting", "pip nvJitLink", "compat on a GeForce"]
)
def test_p6_what_cannot_be_lowered_is_recompiled_with_what_the_environment_has(node, place):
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


def test_p4_compilers_that_are_too_old_or_of_the_next_major_are_passed_over_with_the_reason(node):
    unfit = [ptxas("11.8"), ptxas("12.0"), ptxas("13.0")]
    reasons = [
        f"{unfit[0]}: it is 11.8, and this driver needs code from CUDA 12",
        f"{unfit[1]}: it is 12.0, and 128-bit registers",
        f"{unfit[2]}: it is 13.0, and this driver needs code from CUDA 12",
    ]
    refused = load(node.shimmed, example(node), PATH=on_path(*unfit))
    cured = load(node.shimmed, example(node), PATH=on_path(*unfit, ptxas("12.4")), CUDASHIM_LOG="info")
    assert (refused["result"], cured["result"]) == (222, 0)
    assert all(reason in refused["errors"] and reason in cured.stderr for reason in reasons)
    assert f"compiled PTX 9.0 with {ptxas('12.4')}" in cured.stderr


def test_a_compiler_that_does_not_know_the_gpu_is_passed_over(node):
    node.install_driver("570.86.15", gpus=[120])
    refused = load(node.shimmed, code.scale_ptx(), CUDASHIM_PTX="compile", PATH=on_path(ptxas("12.4")))
    assert "it is 12.4, which does not know sm_120" in refused.stderr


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


def test_a_lazily_loaded_library_is_explained_only_at_info(node):
    quiet = load(node.shimmed, example(node), entry="cuLibraryLoadData")
    assert (quiet["result"], quiet.stderr) == (222, "")
    assert (
        "128-bit registers"
        in load(node.shimmed, example(node), entry="cuLibraryLoadData", CUDASHIM_LOG="info").stderr
    )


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
    assert "too old for an input from CUDA 12.9, and no nvJitLink" in refused["errors"]

    cured = load(linker.shimmed, *inputs, entry=entry, CUDASHIM_COMPILER=nvjitlink())
    assert (cured["result"], cured["errors"], cured.stderr) == (0, "", "")


def test_inputs_that_follow_the_one_refused_are_linked_and_lowered_too(linker):
    inputs = [newer_input("cubin"), relocatable("caller.cu")]
    assert load(linker.shimmed, *inputs, entry="cuLinkAddData", CUDASHIM_COMPILER=nvjitlink())["result"] == 0


def test_nvjitlink_is_not_handed_what_the_driver_could_not_run(node):
    node.install_driver("525.60.13", nvlink=part("nvlink-12.2") / "bin/nvlink", link_checks="add")
    inputs = [newer_input("cubin"), example(node, "kernel parameters over 4352 bytes")]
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
