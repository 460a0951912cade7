"""The front's tests, cross-built and run under qemu-user."""

import os
import platform
import re
import shutil
from pathlib import Path

import pytest

from tests.rig import code, drivers
from tests.rig.paths import PROGRAMS, UNOPTIMISED, dev, part, release_check, tool
from tests.shipping.test_modules import INITS

pytestmark = release_check


@pytest.fixture(scope="module")
def build():
    if platform.freedesktop_os_release()["ID"] != "debian" or not (
        os.geteuid() == 0 or shutil.which("qemu-aarch64")
    ):
        pytest.skip("the cross build needs Debian's cross compiler and qemu-user")
    return Path(dev("build", toolchain="aarch64", **UNOPTIMISED).strip())


@pytest.fixture
def run(node, build):
    def under_qemu(program, *words, way="preload", path=(), **variables):
        libraries = re.search("CMAKE_LIBRARY_PATH:.*=(.*)", (build / "CMakeCache.txt").read_text())[1]
        first = [build / "stage/lib/cudashim"] if way == "library path" else []
        guest = ["-E", "LD_LIBRARY_PATH=" + ":".join(map(str, [*first, *path, libraries]))]
        guest += ["-E", f"LD_PRELOAD={build}/stage/lib/libcudashim.so"] if way == "preload" else []
        return node.bare(
            "qemu-aarch64",
            "-L",
            "/usr/aarch64-linux-gnu",
            *guest,
            build / "tests" / program,
            *words,
            **variables,
        )

    return under_qemu


@pytest.fixture
def driver(node, build):
    node.boot("535.104.05")
    return drivers.simulated(node.folder("driver"), "535.104.05", built=build / "tests")


def test_the_front_has_the_same_exports_and_needs_only_libc(build):
    def exports(stage):
        return set(tool("nm", "-Dj", "--defined-only", stage / "lib/libcudashim.so").split())

    assert exports(build / "stage") == exports(Path(os.environ["CUDASHIM_BUILD"]) / "stage")
    needed = re.findall(r"NEEDED.*\[(.*)\]", tool("readelf", "-d", build / "stage/lib/libcudashim.so"))
    assert set(needed) - {"ld-linux-aarch64.so.1"} == {"libc.so.6"}  # that is part of glibc


@pytest.mark.parametrize("way", ["preload", "library path"])
def test_a_linked_program_starts_and_a_missing_function_gives_an_error(run, driver, way):
    assert "undefined symbol: cuCtxGetDevice_v2" in run("linked_driver", way="bare", path=[driver]).stderr
    cured = run("linked_driver", "call", way=way, path=[driver])
    assert (cured["version"], cured["init"], cured["call"]) == (12020, 0, 36)


@pytest.mark.parametrize("way", ["preload", "library path"])
def test_dlsym_is_truthful_past_a_stub_and_an_x86_driver(node, run, build, driver, way):
    path = [drivers.real(590), build / "stage/lib/cudashim/stubs", driver]
    assert run("open_driver", "libcuda.so", way="bare", path=path)["init"] == 34
    cured = run("open_driver", "libcuda.so", way=way, path=path)
    assert (cured["init"], cured["driver"]) == (0, str(driver / "libcuda.so.535.104.05"))
    missing = run("open_driver", "libcuda.so", way=way, path=path, ALSO_CALL="cuCtxGetDevice_v2")
    assert "undefined symbol: cuCtxGetDevice_v2" in missing["error"]


@pytest.mark.parametrize("route", ["linked", "dlsym", "proc"])
def test_eight_arguments_reach_a_hook_and_ptx_is_lowered(run, driver, route):
    load = ("load_kernel", route, "cuLibraryLoadData", code.scale_ptx())
    assert (run(*load, way="bare", path=[driver])["result"], run(*load, path=[driver])["result"]) == (222, 0)


@pytest.mark.parametrize("program", ["ucx_hooks", "ucx_hooks_linked"])
@pytest.mark.parametrize("order", ["driver-first", "ucx-first"])
def test_ucx_patches_the_drivers_functions_for_every_route(run, driver, program, order):
    bare, shimmed = (
        run(program, part("ucx-aarch64") / "lib", order, way=way, path=[driver])
        for way in ("bare", "preload")
    )
    assert "dlsym:1 cuGetProcAddress:1" in bare["seen"]
    assert (shimmed["installed"], shimmed["seen"]) == (0, bare["seen"])


def test_origin_works_in_dlopen(run, build):
    result = run(
        "open_driver", "libcuda.so.1", build / "tests/libplugin.so", PLUGIN_OPENS="$ORIGIN/libsim-nvml.so"
    )
    assert (result["init"], result["$ORIGIN/libsim-nvml.so"]) == (100, "found")


@pytest.mark.parametrize("system", INITS)
def test_one_module_serves_both_processors_with_the_same_variables(
    node, build, packages, documented, rootfs, system
):
    shutil.copy(packages[0], node.directory)
    tool("tar", "-czf", node.directory / "cudashim-0-linux-aarch64.tar.gz", "-C", build, "stage")
    node.folder("/opt")
    node.boot("535.104.05")
    drivers.simulated(node.folder("x86"), "535.104.05")
    drivers.simulated(node.folder("arm"), "535.104.05", built=build / "tests")
    libraries = re.search("CMAKE_LIBRARY_PATH:.*=(.*)", (build / "CMakeCache.txt").read_text())[1]
    # qemu itself is an x86-64 program, and its guest inherits its variables, as a task on another node does.
    jobs = f"""
      CUDASHIM_SEARCH_PATH=x86 {PROGRAMS}/open_driver libcuda.so.1 || true
      CUDASHIM_SEARCH_PATH=arm qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH={libraries} \\
        {build}/tests/open_driver libcuda.so.1 || true
      {part("apptainer")}/bin/apptainer exec --no-privs --contain {rootfs} /open_driver libcuda.so.1 || true
    """
    start = f"set -e; source {part(system) / INITS[system]}\n"
    assert node.bare("bash", "-c", start + jobs).stdout.count("cannot open") == 3
    setup = documented("modules.md", "sh")[3] + "module load cudashim-apptainer; cudashim --version\n"
    result = node.bare("bash", "-c", start + setup + jobs)
    assert re.findall(r"init=(\d+)", result.stdout) == ["0", "0", "100"], result
    assert result.stdout.startswith("cudashim ") and "ld.so" not in result.stderr
