"""CUDASHIM_OBSERVE: a program fares as it does without the shim, and the log says what the shim would have done."""

import json
import re

import pytest

from tests.rig import code, drivers
from tests.rig.environments import cudart, linked, load_in, virtual_environment
from tests.rig.paths import CUDASHIM
from tests.rig.sanitizers import foreign_host

OPEN = ("open_driver", "libcuda.so.1")
LOG = {"CUDASHIM_LOG_FILE": "~/log", "CUDASHIM_LOG_FORMAT": "json"}


def logged(node):
    """What had an outcome since the last call."""
    file = node.home / "log"
    lines = map(json.loads, file.read_text().splitlines()) if file.exists() else []
    file.unlink(missing_ok=True)
    return [(line["event"], line["outcome"], line["effect"]) for line in lines if line["outcome"]]


def told(result):
    """Without what differs from run to run."""
    return (
        result.status,
        re.sub(r"0x\w+|(growth|milliseconds)=.*|/no-driver-library/", "", result.stdout),
        result.stderr,
    )


def observed(node, *command, **variables):
    """Holds the program to its bare results, and the log to that of the shim when it is on."""
    assert told(node.shimmed(*command, CUDASHIM_OBSERVE=1, **LOG, **variables)) == told(
        node.bare(*command, **variables)
    )
    foreseen = logged(node)
    node.shimmed(*command, CUDASHIM_LOG="info", **LOG, **variables)
    assert logged(node) == [(event, o.replace("would_repair", "repaired"), e) for event, o, e in foreseen]
    return foreseen


def test_a_healthy_job_gets_no_line(node):
    node.install_driver("535.104.05")
    command = (
        "load_kernel",
        "proc",
        "cuModuleLoadData",
        code.nvrtc(code.KERNELS / "scale.cu", "11.8", "-arch=compute_80"),
    )
    assert observed(node, *command) == []
    assert node.shimmed(*command, CUDASHIM_OBSERVE=1).stderr == ""


@pytest.mark.parametrize("name", ["libcuda.so.1", "libcuda.so"])
@pytest.mark.parametrize("fault", ["stub", "empty", "stale compat", "on no path"])
def test_a_bad_driver_is_logged_and_not_passed_over(node, fault, name):
    native = node.install_driver("550.90.07")
    if fault == "stale compat":
        node.library_path(drivers.simulated(node.folder("compat"), "535.104.05", compat_for=[470]), native)
    elif fault == "on no path":
        node.library_path()
        node.environment["CUDASHIM_SEARCH_PATH"] = native
    else:
        node.library_path(drivers.broken(node.folder("bad"), fault), native)
    watched = node.shimmed("open_driver", name, CUDASHIM_OBSERVE=1, **LOG)
    assert told(watched) == told(node.bare("open_driver", name))
    assert logged(node) == [("driver_replaced", "would_repair", "rescue")]


def test_a_newer_compat_driver_is_a_rescue_only_for_a_program_that_needs_it(node):
    node.install_driver("535.104.05")
    drivers.copy_real(590, node.folder("/usr/local/cuda/compat"))
    node.environment["CUDASHIM_COMPAT"] = "prefer"
    for program, effect in [
        (OPEN, "preference"),
        ((code.cudart_program(13, "static"),), "rescue"),
        ((code.cudart_program(13, "shared"),), "rescue"),
    ]:
        assert node.shimmed(*program, CUDASHIM_OBSERVE=1, CUDASHIM_PROBE="off", **LOG) == node.bare(*program)
        assert logged(node) == [("driver_replaced", "would_repair", effect)]
        node.shimmed(*program, CUDASHIM_LOG="info", CUDASHIM_PROBE="off", **LOG)
        assert logged(node)[0] == ("driver_replaced", "repaired", effect)


def test_a_named_driver_is_a_preference_where_the_usual_one_works(node):
    node.install_driver("535.104.05")
    named = drivers.simulated(node.folder("named"), "580.65.06", compat_for=[535]) / "libcuda.so.1"
    assert observed(node, *OPEN, CUDASHIM_DRIVER=named) == [("driver_replaced", "would_repair", "preference")]


@pytest.mark.parametrize("route", ["linked", "dlsym", "proc"])
@pytest.mark.parametrize("entry", ["cuModuleLoadDataEx", "cuLibraryLoadData", "cuLinkAddData_v2"])
def test_ptx_that_is_too_new_is_logged_and_refused(node, entry, route):
    node.install_driver("535.104.05")
    command = ("load_kernel", route, entry, code.scale_ptx())
    assert "=222\n" in node.bare(*command).stdout
    assert observed(node, *command) == [("code_repaired", "would_repair", "rescue")]


def test_what_cudashim_could_not_cure_is_logged_as_failed_and_stops_nothing(node):
    node.install_driver("535.104.05")
    program = code.cudart_program(13, "shared")
    assert observed(node, program, CUDASHIM_REQUIRE_GPU=1) == [("runtime_too_new", "failed", None)]
    assert observed(node, *OPEN, SIM_INIT=999, CUDASHIM_REQUIRE_GPU=1) == [("init_failed", "failed", None)]


@foreign_host
def test_a_library_is_logged_and_not_supplied(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    user = linked("libuser.so", cudart("cudart-12.6"))
    bare = load_in(node.bare, python, user)
    assert load_in(node.shimmed, python, user, CUDASHIM_OBSERVE=1, **LOG)["error"] == bare["error"] != ""
    assert logged(node) == [("libraries_repaired", "would_repair", "rescue")]


@foreign_host
def test_own_libraries_are_a_preference(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    node.library_path(cudart("cudart-12.4").parent)
    watched = load_in(
        node.shimmed, python, "libcudart.so.12", CUDASHIM_OBSERVE=1, CUDASHIM_LIBRARIES="own", **LOG
    )
    assert watched["libcudart.so.12"] == load_in(node.bare, python, "libcudart.so.12")["libcudart.so.12"]
    assert logged(node) == [("libraries_repaired", "would_repair", "preference")]


def test_run_only_observes_too(node):
    node.install_driver("575.57.08")
    _, site = virtual_environment(node, "cudart-12.6")
    program = linked("solver", cudart("cudart-12.6"))
    variables = {"VIRTUAL_ENV": site.parents[2], **LOG}
    watched = node.bare(CUDASHIM, "run", "--", program, CUDASHIM_OBSERVE=1, **variables)
    assert (watched.status, logged(node)) == (127, [("libraries_repaired", "would_repair", "rescue")])


def test_the_key_is_overridden_by_the_variable_and_check_looks_ahead(node):
    node.install_driver("535.104.05")
    node.place("/etc/cudashim.toml", "Observe = true\r\n")
    command = ("load_kernel", "dlsym", "cuModuleLoadData", code.scale_ptx())
    watched = node.shimmed(*command)
    assert (watched["result"], "not done, since CUDASHIM_OBSERVE" in watched.stderr) == (222, True)
    assert told(node.shimmed(*command, CUDASHIM_DISABLE=1)) == told(node.bare(*command))
    assert "=222" not in node.shimmed(*command, CUDASHIM_OBSERVE=0).stdout
    assert node.shimmed(CUDASHIM, "doctor", "--json").json()["shim"]["state"] == "observing"
    checked = node.cudashim("check", code.scale_ptx(), "--json")
    assert (checked.json()["verdict"], "no repairs yet" in checked.stderr) == ("repair", True)


def test_a_function_that_only_the_other_driver_has_makes_that_a_rescue(node):
    node.install_driver("535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    assert node.shimmed("linked_driver", "call", CUDASHIM_OBSERVE=1, **LOG)["call"] == 36
    assert logged(node) == [
        ("driver_replaced", "would_repair", effect) for effect in ("preference", "rescue")
    ]
