"""First use at awkward moments, and in programs with unusual habits."""

import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.compiling import load, logging_ptxas
from tests.rig.paths import PROGRAMS, tool
from tests.rig.sanitizers import SANITIZERS, has_threads, needs_a_plain_process

OPEN = ("open_driver", "libcuda.so.1")


# A sanitizer's own allocator can stay locked in a forked child.
FORK = pytest.param("fork", marks=needs_a_plain_process)


@pytest.mark.parametrize("moment", ["threads", "constructor", FORK, "atexit", "cancelled"])
@has_threads
def test_first_use_at_an_awkward_moment_a_thousand_times(node, moment):
    node.boot("575.57.08")
    node.library_path(drivers.real(575))
    rounds = 10 if moment == "cancelled" else 100 if SANITIZERS else 1000
    result = node.shimmed("first_use", moment, rounds, PROGRAMS / "libplugin.so", PLUGIN_OPENS="libcuda.so")
    assert (result["failures"], result.stderr) == (0, "")


@pytest.mark.parametrize("entry", ["cuModuleLoadDataEx", "cuLibraryLoadData", "cuLinkAddData_v2"])
@pytest.mark.parametrize("repair", ["lower", "compile"])
@has_threads
def test_threads_that_repair_at_once(node, entry, repair):
    node.install_driver("535.104.05")
    compiles = logging_ptxas(node)
    assert load(node.bare, code.scale_ptx(), "threads=8", entry=entry)["result"] == 222
    result = load(node.shimmed, code.scale_ptx(), "threads=8", entry=entry, CUDASHIM_PTX=repair)
    assert (result["result"], result.stderr) == (0, "")
    assert compiles.exists() == (repair == "compile")
    assert repair == "lower" or len(compiles.read_text().splitlines()) == 1


def same(node, *command, **variables):
    bare = node.bare(*command, **variables)
    assert node.shimmed(*command, **variables) == bare
    return bare


@pytest.mark.parametrize("habit", ["chdir", "descriptors", "noload"])
@needs_a_plain_process
def test_a_program_that_links_the_driver_has_it_from_the_start(node, habit):
    tool(
        "patchelf", "--add-needed", "libcuda.so.1", "--output", node.directory / "linked", PROGRAMS / "habits"
    )
    node.boot("575.57.08")
    drivers.point(node.directory / "real", drivers.real(575))
    node.library_path("real" if habit == "chdir" else node.directory / "real")
    assert same(node, "./linked", habit)["version"] == 12090


@pytest.fixture
def real(node):
    node.boot("575.57.08")
    node.library_path(drivers.real(575))
    return node


@pytest.mark.parametrize("habit", ["global", "small stack", "fork in a handler"])
@needs_a_plain_process
def test_a_habit_is_unaffected(real, habit):
    assert same(real, "timeout", "60", PROGRAMS / "habits", habit)["version"] == 12090


@pytest.mark.parametrize("habit", ["closed stderr", "wide stderr", "no growth"])
def test_a_log_line_does_not_touch_the_host(real, habit):
    log = {"CUDASHIM_LOG": "info", "CUDASHIM_LOG_FILE": "log" if habit == "no growth" else None}
    bare, shimmed = real.bare("habits", habit), real.shimmed("habits", habit, **log)
    assert (shimmed.status, shimmed.stdout) == (0, bare.stdout)
    assert "using " in shimmed.stderr or habit == "closed stderr"


@pytest.mark.parametrize("disable", ["0", "1"])
def test_a_driver_that_came_in_under_its_versioned_name_is_the_driver(node, disable):
    node.library_path(drivers.real(595))
    first = {"FIRST": drivers.real_file(575), "CUDASHIM_DISABLE": disable}
    assert same(node, "habits", "other name", **first)["version"] == 12090


@needs_a_plain_process
def test_origin_in_the_drivers_path_is_the_callers(node):
    shutil.copy(PROGRAMS / "open_driver", node.directory)
    node.install_driver("535.104.05")
    node.library_path()
    assert same(node, "./open_driver", "$ORIGIN/driver-535.104.05/libcuda.so.1")["init"] == 0
