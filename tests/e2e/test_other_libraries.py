"""libcudart and NVML."""

import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.paths import PROGRAMS, part

OPEN = ("open_driver", "libcuda.so.1")
WHEEL = "lib/python3.11/site-packages/nvidia/cuda_runtime/lib"


def install_runtime(directory, major):
    return str(shutil.copy(next((part(f"cuda-{major}") / "lib").glob("libcudart.so.*")), directory))


@pytest.mark.parametrize(
    ("directory", "variables"),
    [
        ("/opt/toolkit/lib64", {"CUDA_HOME": "/opt/toolkit"}),
        ("/opt/env/lib", {"CONDA_PREFIX": "/opt/env"}),
        (f"/opt/venv/{WHEEL}", {"VIRTUAL_ENV": "/opt/venv"}),
        ("/usr/local/cuda-12.9/lib64", {}),
    ],
)
def test_a_runtime_that_the_loader_would_miss_is_found(node, directory, variables):
    node.library_path(drivers.real(575))
    install_runtime(node.folder(directory), 12)
    name = "libcudart.so.12"
    assert node.bare(*OPEN, name, **variables)[name] == "none"
    assert node.shimmed(*OPEN, name, **variables)[name] == f"{directory}/{name}"


def test_a_program_finds_the_wheels_of_its_own_environment(node):
    program = shutil.copy(PROGRAMS / "open_driver", node.folder("venv/bin"))
    runtime = install_runtime(node.folder(f"venv/{WHEEL}"), 12)
    assert node.shimmed(program, "libcuda.so.1", "libcudart.so.12")["libcudart.so.12"] == runtime


def test_an_invalid_runtime_is_passed_over_and_a_working_one_left_alone(node):
    name = "libcudart.so.12"
    install_runtime(node.folder("/usr/local/cuda/lib64"), 12)
    node.library_path(drivers.broken(node.folder("first"), "empty", name), drivers.real(575))
    assert node.bare(*OPEN, name)[name] == "none"
    assert node.shimmed(*OPEN, name)[name] == f"/usr/local/cuda/lib64/{name}"
    working = install_runtime(node.directory / "first", 12)
    assert node.shimmed(*OPEN, name)[name] == working


def test_a_versioned_name_never_changes_major(node):
    install_runtime(node.folder("/usr/local/cuda/lib64"), 13)
    assert node.shimmed(*OPEN, "libcudart.so.12")["libcudart.so.12"] == "none"


@pytest.mark.parametrize(("branch", "expected"), [(575, ".so.12"), (590, ".so.13")])
def test_the_bare_name_gets_the_newest_runtime_that_the_driver_can_run(node, branch, expected):
    node.library_path(drivers.real(branch))
    for major in (11, 12, 13):
        install_runtime(node.folder(f"/usr/local/cuda-{major}.0/lib64"), major)
    assert node.bare(*OPEN, "libcudart.so")["libcudart.so"] == "none"
    assert node.shimmed(*OPEN, "libcudart.so")["libcudart.so"].endswith(expected)


@pytest.mark.parametrize("linkage", ["static", "shared"])
def test_a_runtime_a_major_ahead_gets_one_line_with_the_compat_package(node, linkage):
    node.boot("575.57.08")
    node.library_path(drivers.real(575))
    program = code.cudart_program(13, linkage)
    # The runtime unloads a driver that it cannot use, which leaks.
    bare, shimmed = node.bare(program, ASAN_OPTIONS="detect_leaks=0"), node.shimmed(program)
    assert (bare["result"], bare.stderr, shimmed["result"]) == (35, "", 35)
    (line,) = shimmed.stderr.splitlines()
    assert "CUDA 13 code cannot run on this driver, which supports only CUDA 12.9" in line
    assert "cuda-compat-13-1" in line


def test_a_cuda_12_runtime_on_a_cuda_11_driver_gets_that_line_too(node):
    node.install_driver("470.82.01")
    shimmed = node.shimmed(code.cudart_program(12, "static"))
    (line,) = shimmed.stderr.splitlines()
    assert shimmed["result"] == 35
    assert "CUDA 12 code cannot run" in line
    assert "cuda-compat-12-8" in line


@pytest.mark.parametrize(("branch", "major"), [(590, 13), (575, 12), (575, 11)])
def test_a_runtime_that_the_driver_can_run_gets_no_line(node, branch, major):
    node.boot(drivers.REAL[branch])
    node.library_path(drivers.real(branch))
    result = node.shimmed(code.cudart_program(major, "shared"))
    assert (result["result"], result["version"], result.stderr) == (100, drivers.REAL_CUDA[branch], "")


def test_nvml_follows_the_kernel_module_past_the_real_stub_and_past_compat(node):
    node.need_cuda(13)
    node.boot("535.104.05")
    native = drivers.simulated(node.folder("host"), "535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    nvml = shutil.copy(PROGRAMS / "libsim-nvml.so", native / "libnvidia-ml.so.535.104.05")
    name = "libnvidia-ml.so.1"
    stub = shutil.copy(part("stubs") / "libnvidia-ml.so", node.folder("stubs") / name)
    node.library_path(stub.parent, native)
    assert node.bare(*OPEN, name)[name] == str(stub)
    cured = node.shimmed(*OPEN, name)
    assert (cured["version"], cured[name]) == (13000, str(nvml))
