"""Off means off: while the shim is off or observing, every dlopen goes as it does without it."""

import os

import pytest

from tests.rig import code, drivers
from tests.rig.environments import linked
from tests.rig.paths import CUDASHIM, PROGRAMS, tool
from tests.rig.sanitizers import needs_a_plain_process

SITE_FILE = "/etc/cudashim.toml"
NOT_ON = {
    "disabled by a variable": {"CUDASHIM_DISABLE": 1},
    "observing by a variable": {"CUDASHIM_OBSERVE": 1},
    "disabled by the site": "disable = true",
    "observing by the site": "observe = true",
}


@pytest.fixture(params=NOT_ON)
def not_on(request, node):
    """Runs with the shim loaded, and not on."""
    way = NOT_ON[request.param]
    if isinstance(way, str):
        node.place(SITE_FILE, way)
    variables = {"CUDASHIM_LOG_FILE": "log"} | ({} if isinstance(way, str) else way)
    return lambda *command: node.shimmed(*command, **variables)


def plugin(*calls):
    return linked("libplugin.so", PROGRAMS / "libsim-99999.so", calls=calls or ["cuInit"])


def load_new_ptx(run, **variables):
    return run("load_kernel", "dlsym", "cuModuleLoadData", code.scale_ptx(), **variables)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("observe = true\ndisable = true\ndisable = true\n", ":3: this is not valid TOML"),
        ("observe = true\r\nlog = info\r\n", ":2: this is not valid TOML"),
        ('log = "warn"\nobserve = "ture"\n', ":2: CUDASHIM_OBSERVE='ture': the value must be 0 or 1"),
        ("disable = 2\n", ":1: CUDASHIM_DISABLE='2': the value must be 0 or 1"),
        ("[cudashim]\nobserve = true\n", ":2: CUDASHIM_OBSERVE='true': a setting must be"),
    ],
)
def test_a_mistake_in_the_sites_file_turns_the_shim_off_with_one_line(node, text, fault):
    node.install_driver("535.104.05")
    assert (load_new_ptx(node.bare)["result"], load_new_ptx(node.shimmed)["result"]) == (222, 0)
    node.place(SITE_FILE, text)
    result = load_new_ptx(node.shimmed)
    (line,) = result.stderr.splitlines()
    assert (result["result"], SITE_FILE + fault in line, "turned off" in line) == (222, True, True)
    assert node.shimmed(CUDASHIM, "doctor", "--json").json()["shim"]["state"] == "disabled"
    assert SITE_FILE + fault in " ".join(node.shimmed(CUDASHIM, "doctor").stdout.split())


def test_a_site_file_that_cannot_be_read_turns_the_shim_off(node):
    node.install_driver("535.104.05")
    node.folder(SITE_FILE)
    result = load_new_ptx(node.shimmed)
    assert (result["result"], f"{SITE_FILE}: it cannot be read" in result.stderr) == (222, True)


def test_a_broken_file_that_is_not_trusted_turns_nothing_off(node):
    node.install_driver("535.104.05")
    os.chmod(node.write("home/.config/cudashim/cudashim.toml", "log = info"), 0o666)
    assert load_new_ptx(node.shimmed)["result"] == 0


def test_a_bad_value_of_the_switch_in_a_variable_turns_the_shim_off(node):
    node.install_driver("535.104.05")
    result = load_new_ptx(node.shimmed, CUDASHIM_OBSERVE="ture")
    assert (result["result"], len(result.stderr.splitlines())) == (222, 1)


@pytest.mark.parametrize("fake", [None, "empty", "stub", "libelf"])
@pytest.mark.parametrize("kernel", [None, "535.104.05"])
@needs_a_plain_process
def test_with_no_driver_a_plugin_that_links_it_goes_as_it_does_bare(node, not_on, fake, kernel):
    node.boot(kernel)
    node.library_path(plugin().parent, *([drivers.broken(node.folder("fake"), fake)] if fake else []))
    command = ("open_libraries", plugin(), "libplugin.so", "libcuda.so", "libcuda.so.1")
    bare = node.bare(*command)
    assert (bare["open1"] == "opened") == (fake == "stub")
    assert not_on(*command) == bare
    if not kernel:
        assert node.shimmed(*command, CUDASHIM_OBSERVE=0, CUDASHIM_DISABLE=0)["init1"] == 100


@needs_a_plain_process
def test_a_plugin_that_needs_a_newer_driver_fails_as_it_does_bare(node, not_on):
    node.install_driver("535.104.05")
    newer = plugin("cuCtxGetDevice_v2")
    for command in [("open_libraries", newer, plugin()), ("open_libraries", "libcuda.so.1", newer)]:
        bare = node.bare(*command)
        assert "undefined symbol: cuCtxGetDevice_v2" in bare.stdout
        assert not_on(*command) == bare


def test_off_hooks_no_function_of_the_driver(node):
    node.install_driver("535.104.05")
    node.place(SITE_FILE, "disable = true")
    node.environment["WHERE_IS_INIT"] = 1
    on, off = (node.shimmed("open_driver", "libcuda.so.1", CUDASHIM_DISABLE=value) for value in (0, None))
    assert (on["init_in"] != on["driver"], off["init_in"]) == (True, off["driver"])


def test_on_a_node_with_a_gpu_a_program_gets_to_try_its_own_path_for_the_driver(node):
    own = node.install_driver("535.104.05") / "libcuda.so.1"
    node.library_path()
    command = ("open_libraries", "libcuda.so.1", plugin(), own, plugin())
    bare, shimmed = node.bare(*command), node.shimmed(*command)
    assert ("cannot open shared object file" in bare["open1"], bare["init3"], bare["init4"]) == (True, 0, 0)
    assert shimmed.stdout == bare.stdout
    (line,) = shimmed.stderr.splitlines()
    assert "no driver library" in line
    # The driver that it has found by itself still goes through the shim.
    assert (
        node.shimmed("open_libraries", "libcuda.so.1", own, CUDASHIM_LOG="info").stderr.count("using ") == 1
    )
    stopped = node.shimmed(*command, CUDASHIM_REQUIRE_GPU=1)
    assert (stopped.status, "CUDASHIM_REQUIRE_GPU" in stopped.stderr) == (1, True)


@needs_a_plain_process
def test_a_plugin_may_link_a_function_that_only_its_driver_knows(node):
    node.boot(drivers.REAL[590])
    node.library_path(drivers.real(590))
    assert "cudbgGetAPIVersion" in tool("nm", "-D", drivers.real_file(590))
    user = linked("libplugin.so", drivers.real_file(590), calls=["cudbgGetAPIVersion"])
    assert (
        node.shimmed("open_libraries", user)["open1"]
        == node.bare("open_libraries", user)["open1"]
        == "opened"
    )
