"""Libraries that no table has: those that NVIDIA's packages list, and those that lie beside the driver."""

import shutil

import pytest

from tests.rig import drivers
from tests.rig.environments import cudart, linked, load_in, virtual_environment
from tests.rig.packages import pip_package
from tests.rig.paths import CUDASHIM
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

ENCODER, DECODER = "libnvidia-encode.so.1", "libnvcuvid.so.1"


@pytest.mark.parametrize(
    ("package", "file"),
    [
        ("tensorrt_libs", "tensorrt_libs/libnvinfer.so.8"),
        ("cutensor-cu12", "cutensor/lib/libcutensor.so.2"),
        ("libcudf-cu12", "libcudf/lib64/libcudf.so"),
        ("nvidia-cusparselt-cu12", "cusparselt/lib/libcusparseLt.so.0"),
        ("nvidia-something-new", "anywhere/libnccl_new.so.3"),
    ],
)
def test_a_library_is_found_in_its_packages_list_of_files(node, package, file):
    python, site = virtual_environment(node, "cudart-12.6")
    name = file.rsplit("/", 1)[1]
    library = linked(name, cudart("cudart-12.6"))
    pip_package(site, package, {file: library})
    for request in (name, linked("libprovider.so", library)):
        assert name in load_in(node.bare, python, request)["error"]
        cured = load_in(node.shimmed, python, request)
        assert (cured["error"], cured[name], cured.stderr) == ("", str(site / file), "")
    for setting in ({"CUDASHIM_OBSERVE": 1}, {"CUDASHIM_LIBRARIES": "off"}):
        assert name in load_in(node.shimmed, python, name, **setting)["error"]


def test_no_library_is_taken_from_another_makers_package_or_for_another_cuda(node):
    python, site = virtual_environment(node, "cudart-12.6")
    pip_package(site, "cuba", {"cuba/libcuba.so.4": linked("libcuba.so.4")})
    pip_package(site, "nvidia-thing", {"thing/libz2.so.1": linked("libz2.so.1")})
    pip_package(site, "cutensor-cu13", {"cutensor/lib/libcutensor.so.2": linked("libcutensor.so.2")})
    for request in (["libcuba.so.4"], ["libz2.so.1"], [cudart("cudart-12.6"), "libcutensor.so.2"]):
        shimmed = load_in(node.shimmed, python, *request)
        assert (shimmed["error"], shimmed.stderr) == (load_in(node.bare, python, *request)["error"], "")
        assert "cannot open" in shimmed["error"]


def video_libraries(directory, version):
    for name, library in {
        DECODER: linked(DECODER),
        ENCODER: linked(ENCODER, linked(DECODER)),
        "libnvoptix.so.1": linked("libnvoptix.so.1"),
    }.items():
        shutil.copy(library, directory / f"{name[:-1]}{version}")
        drivers.point(directory / name, f"{name[:-1]}{version}")


@pytest.fixture
def driver(node):
    """It is off the loader's path, as on GKE."""
    node.boot("535.104.05")
    return drivers.simulated(node.folder("/usr/local/nvidia/lib64"), "535.104.05")


@pytest.mark.parametrize("with_compat", [False, True])
def test_the_drivers_other_libraries_come_from_beside_it(node, driver, with_compat):
    python, _ = virtual_environment(node)
    video_libraries(driver, "535.104.05")
    if with_compat:
        node.library_path(drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535]))
    for request in (ENCODER, "libnvoptix.so.1", linked("libdecoding.so", linked(DECODER))):
        assert "cannot open" in load_in(node.bare, python, request)["error"]
        cured = load_in(node.shimmed, python, "libcuda.so.1", request)
        assert (cured["error"], cured.stderr) == ("", "")
    program = linked("transcode", linked(DECODER))
    assert (node.bare(program).status, node.bare(CUDASHIM, "run", "--", program).status) == (127, 0)


def test_one_of_another_version_is_not_taken(node, driver):
    video_libraries(driver, "550.54.14")
    assert "cannot open" in load_in(node.shimmed, virtual_environment(node)[0], ENCODER)["error"]


def test_a_container_without_the_capability_for_video_is_told_so_once(node, driver):
    python, _ = virtual_environment(node)
    script = (
        f"import ctypes\nfor name in {[ENCODER, DECODER]}:\n try: ctypes.CDLL(name)\n except OSError: pass"
    )
    (line,) = node.shimmed(
        python, "-c", script, NVIDIA_DRIVER_CAPABILITIES="compute,utility"
    ).stderr.splitlines()
    assert line.endswith("NVIDIA_DRIVER_CAPABILITIES=compute,utility,video.")
    for capabilities in (None, "all", "compute,video"):
        assert node.shimmed(python, "-c", script, NVIDIA_DRIVER_CAPABILITIES=capabilities).stderr == ""
