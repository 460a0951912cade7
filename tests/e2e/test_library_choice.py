"""Which copy a cure takes, on small stand-ins for NVIDIA's libraries."""

import shutil

import pytest

from tests.rig.environments import linked, load_in, virtual_environment
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host
CUDART = "libcudart.so.12"


class Places:
    """The system loader looks in `path`. The program's own wheels are in `wheel`, and CUDA_HOME is `toolkit`."""

    def __init__(self, node):
        self.node, (self.python, site) = node, virtual_environment(node)
        self.directories = {
            "path": node.folder("path"),
            "wheel": node.folder(f"{site.relative_to(node.directory)}/nvidia/any/lib"),
            "toolkit": node.folder("toolkit/lib64"),
        }
        node.library_path(self.directories["path"])
        node.environment["CUDA_HOME"] = node.directory / "toolkit"

    def put(self, place, *libraries):
        for library in libraries:
            shutil.copy(library, self.directories[place])

    def load(self, *names, **variables):
        """The place of each library that is then mapped."""
        self.result = load_in(self.node.shimmed, self.python, *names, **variables)
        return {
            line.split("=")[0]: place
            for line in self.result.stdout.splitlines()
            for place, directory in self.directories.items()
            if f"={directory}/" in line and not line.startswith("error=")
        }


@pytest.fixture
def places(node):
    return Places(node)


def test_a_load_that_works_is_changed_only_under_own_and_only_for_the_environments_copy(places):
    user = linked("libuser.so", linked(CUDART))
    for place in ("path", "toolkit"):
        places.put(place, linked(CUDART))
    assert places.load(user, CUDASHIM_LIBRARIES="own") == {CUDART: "path"}
    places.put("wheel", linked(CUDART))
    assert places.load(user) == {CUDART: "path"}
    assert places.load(user, CUDASHIM_LIBRARIES="own") == {CUDART: "wheel"}


def test_a_cure_at_any_depth_takes_all_that_it_can_from_one_set(places):
    part = linked("libcublasLt.so.12")
    blas = linked("libcublas.so.12", part)
    middle = linked("libmiddle.so", blas)
    places.put("path", middle, linked(CUDART), part)
    places.put("wheel", linked(CUDART), blas, part)
    assert places.load(linked("libuser.so", middle, linked(CUDART))) == {
        middle.name: "path",
        **dict.fromkeys([CUDART, blas.name, part.name], "wheel"),
    }


def test_a_copy_that_is_too_old_as_well_is_passed_over(places):
    older, newer = linked("libnccl.so.2"), linked("libnccl.so.2", defines=["ncclNew"])
    for place, library in {"path": older, "wheel": older, "toolkit": newer}.items():
        places.put(place, library)
    assert places.load(linked("libuser.so", newer, calls=["ncclNew"])) == {newer.name: "toolkit"}


def test_a_soname_of_two_majors_goes_by_the_runtime_that_is_linked_or_else_loaded(places):
    name = "libcudnn.so.9"
    for place, major in {"wheel": 13, "toolkit": 12}.items():
        places.put(place, linked(name, linked(f"libnvrtc.so.{major}")), linked(f"libnvrtc.so.{major}"))
    places.put("path", linked(CUDART))
    assert places.load(name)[name] == "wheel"
    assert places.load(linked("libuser.so", linked(name), linked(CUDART)))[name] == "toolkit"
    assert places.load(CUDART, name)[name] == "toolkit"


def test_the_driver_limits_a_request_by_name_and_not_a_dependency(node, places):
    node.library_path(node.install_driver("550.90.07"))
    newer = linked("libcudart.so.13")
    places.put("wheel", newer)
    places.put("toolkit", linked(CUDART))
    assert places.load(newer.name) == {}
    assert places.load("libcudart.so") == {CUDART: "toolkit"}
    assert places.load(linked("libuser.so", newer)) == {newer.name: "wheel"}


@pytest.mark.parametrize("absent", ["libabsent.so", "libcufft.so.11"])
def test_nothing_is_loaded_for_a_request_that_would_still_fail(places, absent):
    places.put("wheel", linked(CUDART))
    assert places.load(linked("libuser.so", linked(CUDART), linked(absent))) == {}
    assert (absent in places.result.stderr) == absent.startswith("libcu")


ASK_AGAIN = """
import ctypes, shutil, sys, time
def opens():
    try:
        return bool(ctypes.CDLL("libcudart.so.12"))
    except OSError:
        return False
missing = [opens() for _ in range(50)]
shutil.copy(sys.argv[1], sys.argv[2])
time.sleep(1.1)
print(any(missing), all(opens() for _ in range(50)))
"""


def test_a_library_that_is_installed_while_the_program_runs_is_found_from_then_on(node, places):
    command = (places.python, "-c", ASK_AGAIN, linked(CUDART), places.directories["wheel"])
    assert node.bare(*command).stdout == "False False\n"
    (places.directories["wheel"] / CUDART).unlink()
    assert node.shimmed(*command).stdout == "False True\n"
