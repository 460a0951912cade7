"""When a forward-compat driver replaces the native one. 803 and 804 need the simulated driver."""

import re
import shutil
import sys

import pytest

from tests.rig import code, drivers
from tests.rig.environments import PYTHON, cudart, linked, virtual_environment
from tests.rig.paths import PROGRAMS
from tests.rig.sanitizers import foreign_host

OPEN = ("open_driver", "libcuda.so.1")
COMPAT = "/usr/local/cuda/compat"


def test_one_image_with_compat_serves_a_newer_and_an_older_host(node):
    compat = drivers.simulated(node.folder(COMPAT), "535.104.05", compat_for=[470, 525], note=False)
    node.library_path(compat, node.install_driver("550.90.07"))
    assert node.bare(*OPEN)["init"] == 803
    cured = node.shimmed(*OPEN)
    assert (cured["init"], cured["version"], cured.stderr) == (0, 12040, "")

    node.library_path(compat, node.install_driver("470.82.01"))
    cured = node.shimmed(*OPEN)
    assert (cured["init"], cured["version"], cured.stderr) == (0, 12020, "")


def test_a_geforce_gets_the_native_driver(node):
    node.library_path(
        drivers.simulated(node.folder(COMPAT), "550.90.07", compat_for=[535]),
        node.install_driver("535.104.05"),
    )
    node.environment["SIM_GEFORCE"] = 1
    assert node.bare(*OPEN)["init"] == 804
    cured = node.shimmed(*OPEN)
    assert (cured["init"], cured["version"], cured.stderr) == (0, 12020, "")


@pytest.mark.parametrize(
    ("directory", "variables"),
    [
        (COMPAT, {}),
        ("/usr/local/cuda-13.1/compat/lib.real", {}),
        ("/opt/toolkit/compat", {"CUDA_HOME": "/opt/toolkit"}),
        ("/opt/env/cuda-compat", {"CONDA_PREFIX": "/opt/env"}),
    ],
)
def test_a_cuda_13_program_gets_the_real_compat_that_is_on_no_path(node, directory, variables):
    node.install_driver("535.104.05")
    drivers.copy_real(590, node.folder(directory))
    program = code.cudart_program(13, "static")
    assert node.bare(program, **variables)["result"] == 35
    # With no GPU here the real compat cannot pass a probe, and goes no further than 100.
    cured = node.shimmed(program, CUDASHIM_PROBE="off", **variables)
    assert (cured["result"], cured["version"]) == (100, 13010)


def test_a_conda_prefixs_program_gets_its_compat_driver_without_activation(node):
    node.install_driver("535.104.05")
    node.folder("env/conda-meta")
    drivers.copy_real(590, node.folder("env/cuda-compat"))
    inside, outside = (
        shutil.copy(code.cudart_program(13, "static"), node.folder(f"{name}/bin"))
        for name in ("env", "other")
    )
    # With no GPU no probe could succeed, and a real driver gets as far as 100.
    node.environment["CUDASHIM_PROBE"] = "off"
    assert [node.bare(inside)["result"], node.shimmed(outside)["result"]] == [35, 35]
    assert node.shimmed(inside)["result"] == 100


def test_a_compat_of_a_newer_major_wins_once_a_probe_has_seen_it_work(node):
    node.need_cuda(13)
    node.install_driver("535.104.05")
    drivers.simulated(node.folder(COMPAT), "580.65.06", compat_for=[535])
    assert node.bare(*OPEN)["version"] == 12020
    assert node.shimmed(*OPEN)["version"] == 13000
    assert node.probes() == ["580.65.06"]


@foreign_host
def test_a_compat_that_nobody_asked_for_is_only_for_a_program_that_needs_it(node):
    node.install_driver("535.104.05")
    toolkit = node.folder("toolkit")
    drivers.simulated(node.folder("toolkit/compat"), "580.65.06", compat_for=[535])
    drivers.link_or_copy(cudart("cuda-13"), node.folder("toolkit/lib64") / "libcudart.so.13")
    node.environment["CUDA_HOME"] = toolkit
    # The interop that a compat driver would take away.
    assert node.shimmed(*OPEN, ALSO_CALL="cuGLInit") == node.bare(*OPEN, ALSO_CALL="cuGLInit")
    assert node.probes() == []
    assert "interop" in node.shimmed(*OPEN, ALSO_CALL="cuGLInit", CUDASHIM_COMPAT="prefer").stderr

    def driver_of(*command):
        said = node.shimmed(*command, CUDASHIM_LOG="info").stderr
        return re.search(r"using .*/(compat|driver-535)", said)[1]

    driver = PROGRAMS / "libsim-99999.so"
    opens_the_driver = "import ctypes; ctypes.CDLL('libcuda.so.1')"
    for major, expected in [(12, "driver-535"), (13, "compat")]:
        runtime = cudart(f"cuda-{major}")
        plugin = linked("libplugin.so", driver, runtime, options=[f"-Wl,-rpath,{runtime.parent}"])
        python, _ = virtual_environment(node, name=f"venv-{major}")
        node.write(f"venv-{major}/lib/{PYTHON}/site-packages/nvidia/wheel/lib/{runtime.name}")
        assert driver_of(code.cudart_program(major, "static")) == expected
        assert driver_of("open_libraries", plugin) == expected
        assert driver_of(python, "-c", opens_the_driver) == expected
    # It links a function that came with CUDA 13.
    assert driver_of("linked_driver") == "compat"


@foreign_host
def test_a_runtime_that_comes_too_late_for_an_unasked_compat_is_told_the_setting(node):
    node.install_driver("535.104.05")
    drivers.simulated(node.folder(COMPAT), "580.65.06", compat_for=[535])
    script = f"import ctypes; ctypes.CDLL('libcuda.so.1'); ctypes.CDLL('{cudart('cuda-13')}').cudaFree(0)"
    assert "CUDASHIM_COMPAT=prefer" in node.shimmed(sys.executable, "-c", script).stderr
    assert "CUDA 13 code" not in node.shimmed(sys.executable, "-c", script, CUDASHIM_COMPAT="prefer").stderr


def test_of_two_real_drivers_in_one_directory_the_link_does_not_decide(node):
    node.boot("590.48.01")
    node.library_path(drivers.copy_real(575, drivers.copy_real(590, node.folder("lib"))))
    assert node.bare(*OPEN)["version"] == 12090
    assert node.shimmed(*OPEN)["version"] == 13010


@pytest.mark.parametrize(("older_compat", "expected"), [(True, 13000), (False, 12020)])
def test_a_v100_is_not_given_a_compat_that_dropped_it(node, older_compat, expected):
    node.need_cuda(13)
    newest = drivers.simulated(node.folder(COMPAT), "590.48.01", compat_for=[535])
    node.library_path(newest, node.install_driver("535.104.05", gpus=[70, 80]))
    if older_compat:
        drivers.simulated(node.folder("/usr/local/cuda-13.0/compat"), "580.65.06", compat_for=[535])
    bare = node.bare(*OPEN)
    assert (bare["init"], bare["context"]) == (0, 101)
    # The first job sees only the newer GPU, and its probe must not mislead the second.
    node.shimmed(*OPEN, CUDA_VISIBLE_DEVICES=1)
    cured = node.shimmed(*OPEN)
    assert (cured["version"], cured["context"]) == (expected, 0)


def test_an_empty_compat_package_leaves_the_native_driver_and_doctor_says_so(node):
    node.boot("590.48.01")
    node.folder(COMPAT)
    drivers.copy_real(590, node.folder("/usr/local/nvidia/lib64"))
    node.library_path(COMPAT)
    assert "No such file" in node.bare(*OPEN)["error"]
    assert node.shimmed(*OPEN)["version"] == 13010
    assert f"{COMPAT}: the compat package is empty" in node.cudashim("doctor").stdout


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
@pytest.mark.parametrize(("host_has_jit", "failure"), [(True, "crash"), (False, "221")])
def test_compat_gets_its_own_jit_compiler(node, host_has_jit, failure, way):
    node.environment["CUDASHIM_COMPAT"] = "prefer"
    node.boot("535.104.05")
    native = drivers.simulated(node.folder("host"), "535.104.05", jit=host_has_jit)
    compat = drivers.simulated(node.folder(COMPAT), "580.65.06", compat_for=[535])
    node.library_path(native)
    load = ("load_kernel", "dlsym", "cuModuleLoadData", code.relabelled(code.scale_ptx(), "8.0"))
    bare = node.bare(*load, LD_PRELOAD=compat / "libcuda.so.1")
    assert bare.status == 134 if failure == "crash" else bare["result"] == 221
    cured = getattr(node, way)(*load, CUDASHIM_PTX="off")
    assert cured["result"] == 0


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
def test_a_real_drivers_companions_come_from_its_own_set(node, way):
    node.boot("590.48.01")
    node.library_path(drivers.real(575), drivers.real(590))
    names = ["libnvidia-ptxjitcompiler.so.1", "libnvidia-nvvm.so.4"]
    bare, cured = node.bare("open_driver", drivers.real_file(590), *names), getattr(node, way)(*OPEN, *names)
    assert all(bare[name].endswith("575.57.08") for name in names)
    assert all(cured[name].endswith("590.48.01") for name in names)


def test_a_compat_without_a_jit_compiler_is_not_given_the_hosts(node):
    node.need_cuda(13)
    node.install_driver("535.104.05")
    drivers.simulated(node.folder(COMPAT), "580.65.06", compat_for=[535], jit=False)
    name = "libnvidia-ptxjitcompiler.so.1"
    assert node.bare(*OPEN, name)[name].endswith("535.104.05")
    assert node.shimmed(*OPEN, name)[name] == "none"


def test_a_compat_of_the_same_major_on_no_path_is_left_alone(node):
    node.install_driver("535.104.05")
    drivers.simulated(node.folder(COMPAT), "570.86.15", compat_for=[535])
    assert node.shimmed(*OPEN) == node.bare(*OPEN)
    assert node.probes() == []


@pytest.mark.parametrize(
    ("variables", "asked", "expected"),
    [
        ({"CUDASHIM_COMPAT": "prefer"}, "libcuda.so.1", 12080),
        ({"CUDASHIM_SEARCH_PATH": COMPAT}, "libcuda.so.1", 12080),
        ({}, f"{COMPAT}/libcuda.so.1", 12080),
        ({"CUDASHIM_COMPAT": "off"}, f"{COMPAT}/libcuda.so.1", 12020),
    ],
)
def test_a_compat_of_the_same_major_is_used_when_asked_for(node, variables, asked, expected):
    node.install_driver("535.104.05")
    drivers.simulated(node.folder(COMPAT), "570.86.15", compat_for=[535])
    assert node.shimmed("open_driver", asked, **variables)["version"] == expected


@foreign_host
def test_failed_graphics_interop_under_compat_names_the_setting(node):
    node.need_cuda(13)
    node.install_driver("535.104.05")
    drivers.simulated(node.folder(COMPAT), "580.65.06", compat_for=[535])
    script = """if True:
        import ctypes
        for _ in range(2):
            print("result=%d" % ctypes.CDLL("libcuda.so.1").cuGraphicsGLRegisterBuffer(0, 1, 0))
    """
    under_compat = node.shimmed(sys.executable, "-c", script)
    (line,) = under_compat.stderr.splitlines()
    assert under_compat["result"] == 801
    assert "CUDASHIM_COMPAT=off" in line
    assert node.shimmed(sys.executable, "-c", script, CUDASHIM_COMPAT="off").stderr == ""


@pytest.mark.parametrize("sdk", ["/opt/nvidia/hpc_sdk", "/apps/nvhpc"])
def test_the_compat_driver_of_the_hpc_sdk_is_found(node, sdk):
    node.need_cuda(13)
    node.install_driver("535.104.05")
    release = f"{sdk}/Linux_x86_64/25.9"
    drivers.simulated(node.folder(f"{release}/cuda/13.0/compat"), "580.65.06", compat_for=[535])
    module = {"NVHPC_ROOT": release if sdk.startswith("/apps") else None}
    assert node.bare("open_driver", "libcuda.so.1", **module)["version"] == 12020
    assert node.shimmed("open_driver", "libcuda.so.1", **module)["version"] == 13000
