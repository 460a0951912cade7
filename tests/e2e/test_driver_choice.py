"""Which driver a node gets, and from where."""

import shutil
import sys

import pytest

from tests.rig import code, drivers
from tests.rig.paths import PROGRAMS, tool
from tests.rig.sanitizers import foreign_host, needs_a_plain_process

OPEN = ("open_driver", "libcuda.so.1")


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
@pytest.mark.parametrize("interface", ["proc", "sys"])
def test_the_real_driver_that_matches_the_kernel_wins_over_an_older_one(node, interface, way):
    node.boot("590.48.01", interfaces=[interface])
    node.library_path(drivers.real(575), drivers.real(590))
    assert node.bare(*OPEN)["driver"] == str(drivers.real_file(575))
    assert getattr(node, way)(*OPEN)["driver"] == str(drivers.real_file(590))
    selected = node.doctor()["selected"]
    assert (selected["path"], selected["kind"]) == (str(drivers.real(590) / "libcuda.so.1"), "native")


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
def test_a_real_compat_is_held_to_the_branches_in_its_note(node, way):
    node.boot("550.90.07")
    node.library_path(drivers.real(595), drivers.real(590))
    node.environment["CUDASHIM_PROBE"] = "off"
    assert node.bare(*OPEN)["driver"] == str(drivers.real_file(595))
    assert getattr(node, way)(*OPEN)["driver"] == str(drivers.real_file(590))
    refused = node.doctor()["candidates"][0]
    assert not refused["usable"]
    assert "does not support kernel module 550.90.07" in refused["reason"]


@pytest.mark.parametrize("name", ["libcuda.so.1", "libcuda.so.575.57.08"])
def test_a_real_driver_is_known_by_its_content_when_its_name_is_silent_or_wrong(node, name):
    node.boot("590.48.01")
    renamed = drivers.link_or_copy(drivers.real_file(590), node.folder("renamed") / name)
    node.library_path(drivers.real(575))
    result = node.shimmed(*OPEN, CUDASHIM_SEARCH_PATH=renamed.parent)
    assert result["driver"] == str(renamed)


@pytest.mark.parametrize(
    "directory",
    [
        "/usr/local/nvidia/lib64",
        "/usr/local/nvidia/lib",
        "/usr/lib64-nvidia",
        "/.singularity.d/libs",
        "/usr/lib/x86_64-linux-gnu/nvidia/current",
        "/usr/lib64/nvidia",
        "/run/opengl-driver/lib",
        "/run/nvidia/driver/usr/lib64",
        "/run/nvidia/driver/usr/lib/x86_64-linux-gnu",
        "/x86_64-bottlerocket-linux-gnu/sys-root/usr/lib/nvidia/tesla",
        "/usr/local/glibc/usr/lib",
        "/opt/cray/nvidia/default/lib64",
    ],
)
def test_a_driver_where_the_loader_does_not_look_is_found_with_its_nvml(node, directory):
    node.boot("590.48.01")
    mounted = drivers.copy_real(590, node.folder(directory))
    shutil.copy(PROGRAMS / "libsim-nvml.so", mounted / "libnvidia-ml.so.1")
    assert "No such file" in node.bare(*OPEN)["error"]
    cured = node.shimmed(*OPEN, "libnvidia-ml.so.1")
    assert cured["driver"] == f"{directory}/libcuda.so.590.48.01"
    assert cured["libnvidia-ml.so.1"] == f"{directory}/libnvidia-ml.so.1"


def test_every_entry_of_the_loaders_cache_is_a_candidate(node):
    node.boot("590.48.01")
    node.ld_cache(drivers.real(575), drivers.real(590))
    assert node.bare(*OPEN)["version"] == 12090
    assert node.shimmed(*OPEN)["version"] == 13010


@needs_a_plain_process
def test_the_callers_own_run_path_is_searched(node):
    program = node.directory / "program"
    tool("patchelf", "--set-rpath", drivers.real(575), "--output", program, PROGRAMS / "open_driver")
    assert (
        node.shimmed(program, "libcuda.so.1")["version"]
        == node.bare(program, "libcuda.so.1")["version"]
        == 12090
    )


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
@foreign_host
def test_the_run_path_of_the_library_that_links_the_driver_is_searched(node, way):
    library = node.directory / "user.so"
    tool("patchelf", "--add-needed", "libcuda.so.1", "--output", library, PROGRAMS / "libsim-nvml.so")
    tool("patchelf", "--set-rpath", drivers.real(575), library)
    script = f"import ctypes as c; v = c.c_int(); c.CDLL('{library}').cuDriverGetVersion(c.byref(v)); print(v.value)"
    assert node.bare(sys.executable, "-c", script).stdout == "12090\n"
    # Here the first call comes from Python, as it seems to when the library makes a tail call.
    assert getattr(node, way)(sys.executable, "-c", script).stdout == "12090\n"


def test_the_working_directory_is_searched_only_if_the_loaders_path_names_it(node):
    drivers.simulated(node.directory, "535.104.05")
    assert node.shimmed(*OPEN)["version"] != 12020
    assert node.shimmed(*OPEN, LD_LIBRARY_PATH="/nowhere:")["version"] == 12020


@pytest.mark.parametrize(
    ("present", "asked"), [("libcuda.so.1", "libcuda.so"), ("libcuda.so.1.1", "libcuda.so.1")]
)
def test_a_driver_is_found_under_another_of_its_names(node, present, asked):
    library = drivers.link_or_copy(drivers.real_file(590), node.folder("lib") / present)
    node.library_path(library.parent)
    assert "No such file" in node.bare("open_driver", asked)["error"]
    assert node.shimmed("open_driver", asked)["driver"] == str(library)


def test_wsls_library_wins_over_a_linux_driver(node):
    node.environment["SIM_GPUS"] = "86"
    node.place("/dev/dxg")
    drivers.wrapper(node.folder("/usr/lib/wsl/lib"))
    inner = drivers.simulated(node.folder("drivers/nv_dispi"), "550.90.07", name="libcuda.so.1", init=0)
    node.environment["SIM_WRAPPED"] = inner / "libcuda.so.1"
    node.ld_cache(drivers.copy_real(590, node.folder("linux")))
    jit = node.folder("jit")
    drivers.point(jit / "libnvidia-ptxjitcompiler.so.1", inner / "libnvidia-ptxjitcompiler.so.1")
    node.library_path(jit)
    assert node.bare(*OPEN)["init"] == 100

    cured = node.shimmed(*OPEN)
    assert (cured["driver"], cured["init"], cured.stderr) == ("/usr/lib/wsl/lib/libcuda.so.1", 0, "")
    assert node.shimmed("load_kernel", "proc", "cuModuleLoadData", code.scale_ptx())["result"] == 0


def test_wsl_with_another_vendors_gpu_stays_silent(node):
    node.place("/dev/dxg")
    result = node.shimmed(*OPEN)
    assert (result["init"], result.stderr) == (100, "")


def test_after_an_upgrade_without_a_reboot_the_matching_copy_is_used(node):
    node.boot("550.90.07")
    system = drivers.simulated(node.folder("lib"), "550.90.07")
    node.library_path(drivers.simulated(system, "550.107.02"))
    assert node.bare(*OPEN)["init"] == 803
    cured = node.shimmed(*OPEN)
    assert (cured["init"], cured["driver"]) == (0, str(system / "libcuda.so.550.90.07"))
    assert node.probes() == []


def test_with_no_matching_copy_both_versions_and_the_remedy_are_given(node):
    node.boot("550.90.07")
    node.library_path(drivers.simulated(node.folder("lib"), "550.107.02"))
    bare, shimmed = node.bare(*OPEN), node.shimmed(*OPEN)
    assert (bare["init"], bare.stderr, shimmed["init"]) == (803, "", 803)
    (line,) = shimmed.stderr.splitlines()
    assert (
        "kernel module 550.90.07; the nearest is 550.107.02. The driver was upgraded, but its old module is still loaded. Reboot"
        in line
    )


@pytest.mark.parametrize("inner_name", ["libcuda.so.535.104.05", "libcuda.so.1"])
def test_a_sharing_wrapper_stays_in_place(node, inner_name):
    node.boot("535.104.05")
    native = drivers.simulated(node.folder("/usr/lib64-nvidia"), "535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    wrapper = drivers.wrapper(node.folder("wrapper"))
    node.library_path(wrapper, native)
    node.environment["SIM_WRAPPED"] = native / inner_name
    assert node.shimmed(*OPEN) == node.bare(*OPEN)
    assert node.shimmed(*OPEN)["driver"] == str(wrapper / "libcuda.so.1")
    assert node.doctor()["selected"]["kind"] == "foreign"


@pytest.mark.parametrize("inner_name", ["libcuda.so.590.48.01", "libcuda.so"])
def test_a_wrapper_around_a_real_driver_stays_in_place(node, inner_name):
    node.boot("590.48.01")
    node.library_path(drivers.wrapper(node.folder("wrapper")), drivers.real(590))
    node.environment["SIM_WRAPPED"] = inner_name
    assert node.shimmed(*OPEN) == node.bare(*OPEN)
    assert node.shimmed(*OPEN)["version"] == 13010


def test_another_vendors_library_works_and_refuses_an_image_before_it_is_repaired(node):
    node.environment["SIM_GPUS"] = "80"
    node.library_path(drivers.simulated(node.folder("zluda"), "535.104.05", name="libcuda.so.1", init=0))
    assert node.shimmed(*OPEN) == node.bare(*OPEN)
    load = ("load_kernel", "dlsym", "cuModuleLoadData", code.scale_ptx())
    cured = node.shimmed(*load)
    first, second = node.trace("image")
    assert (cured["result"], first[2].split()[0]) == (0, cured["image"])
    assert second[2].split()[0] != cured["image"]
    assert node.bare(*load)["result"] == 222


def test_without_a_version_file_a_probe_finds_the_driver_that_works(node):
    node.boot("550.90.07", interfaces=[])
    stale = drivers.simulated(node.folder("stale"), "535.104.05")
    node.library_path(stale, drivers.simulated(node.folder("host"), "550.90.07"))
    assert node.bare(*OPEN)["init"] == 803
    assert node.shimmed(*OPEN)["init"] == 0


@pytest.mark.parametrize(("compat_cuda", "expected"), [(12020, 12020), (11040, 11080)])
def test_on_a_jetson_cuda_versions_are_compared(node, compat_cuda, expected):
    node.need_cuda(12)
    node.boot("540.4.0")
    node.place("/etc/nv_tegra_release", "# R36 (release)")
    tegra = node.folder("/usr/lib/x86_64-linux-gnu/tegra")
    drivers.simulated(tegra, "520.1.0", name="libcuda.so.1.1", init=0)
    compat = node.folder("/usr/local/cuda/compat_orin")
    drivers.simulated(compat, "535.1.0", name="libcuda.so.1.1", init=0, cuda=compat_cuda)
    drivers.add_note(compat / "libcuda.so.1.1", compat_cuda, [])
    node.library_path(tegra)
    assert node.bare(*OPEN)["version"] == 11080
    assert node.shimmed(*OPEN)["version"] == expected


def test_a_driver_that_does_not_load_gives_way_to_the_next(node):
    node.boot("535.104.05")
    first = drivers.simulated(node.folder("first"), "535.104.05")
    tool("patchelf", "--add-needed", "libgone.so", first / "libcuda.so.535.104.05")
    node.library_path(first, drivers.simulated(node.folder("second"), "535.104.05"))
    assert "libgone.so" in node.bare(*OPEN)["error"]
    cured = node.shimmed(*OPEN)
    assert cured["init"] == 0
    assert "libgone.so" in cured.stderr


@pytest.mark.parametrize("name", ["libcuda.so.1", "libcuda.so"])
def test_no_driver_is_said_to_be_loaded_until_one_is(node, name):
    """Julia asks so before it chooses its own."""
    drivers.point(node.install_driver("550.90.07") / "libcuda.so", "libcuda.so.1")
    script = f"""if True:
        import ctypes, os
        dlopen = ctypes.CDLL(None).dlopen
        print("before=%s" % bool(dlopen(b"{name}", os.RTLD_LAZY | os.RTLD_NOLOAD)))
        print("mapped=%s" % ("550.90.07" in open("/proc/self/maps").read()))
        ctypes.CDLL("{name}")
        print("after=%s" % bool(dlopen(b"{name}", os.RTLD_LAZY | os.RTLD_NOLOAD)))
    """
    for run in (node.bare, node.shimmed):
        assert run(sys.executable, "-c", script).stdout == "before=False\nmapped=False\nafter=True\n"
