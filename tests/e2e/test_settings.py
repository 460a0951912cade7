"""Variables, config files and the log."""

import os
import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.paths import PREFIX, PROGRAMS, SHIM, tool

OPEN = ("open_driver", "libcuda.so.1")
NATIVE, COMPAT = 12020, 12080


@pytest.fixture
def node(node):
    """With a compat driver that only CUDASHIM_COMPAT=prefer selects."""
    node.boot("535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "570.86.15", compat_for=[535])
    node.library_path(drivers.simulated(node.folder("host"), "535.104.05"))
    return node


def user_config(node, text):
    return node.write("home/.config/cudashim/cudashim.toml", text)


def test_the_environment_wins_over_the_users_file_and_that_over_the_sites(node):
    node.place("/etc/cudashim.toml", 'compat = "prefer"\n')
    assert node.shimmed(*OPEN)["version"] == COMPAT
    user_config(node, 'compat = "off"\n')
    assert node.shimmed(*OPEN)["version"] == NATIVE
    assert node.shimmed(*OPEN, CUDASHIM_COMPAT=" Prefer ")["version"] == COMPAT
    assert node.shimmed(*OPEN, CUDASHIM_COMPAT="")["version"] == NATIVE


def test_an_installation_carries_its_own_site_file(node):
    copy = shutil.copytree(PREFIX, node.directory / "shim", symlinks=True)
    node.write("shim/etc/cudashim.toml", 'search_path = ["/nowhere", "/usr/local/cuda/compat"]')
    assert node.bare(*OPEN, LD_PRELOAD=copy / "lib/libcudashim.so")["version"] == COMPAT


def test_a_file_saved_on_windows_reads_like_a_clean_one(node):
    user_config(node, b'\xef\xbb\xbf\r\n# mine\r\n\r\n  Compat = "PREFER "\r\n')
    result = node.shimmed(*OPEN)
    assert (result["version"], result.stderr) == (COMPAT, "")


def test_a_bad_value_gets_one_warning_and_the_default(node):
    result = node.shimmed(*OPEN, CUDASHIM_COMPAT="always")
    (line,) = result.stderr.splitlines()
    assert result["version"] == NATIVE
    assert "CUDASHIM_COMPAT='always'" in line
    assert "auto, prefer or off" in line


def test_a_broken_file_is_named_with_its_line(node):
    path = user_config(node, "\ncompat = prefer\n")
    result = node.shimmed(*OPEN)
    assert result["version"] == NATIVE
    assert result.stderr.startswith(f"cudashim: {path}:2: ")


@pytest.mark.parametrize("kind", [None, "stub", "empty", "libelf", "older"])
def test_disable_gives_what_the_system_loader_would_have(node, kind):
    first = node.folder("first")
    if kind == "older":
        drivers.simulated(first, "470.82.01")
    elif kind:
        drivers.broken(first, kind)
    node.library_path(first, *([node.directory / "host"] if kind else []))
    bare, disabled = node.bare(*OPEN), node.shimmed(*OPEN, CUDASHIM_DISABLE=1)
    assert "init=0" not in bare.stdout
    assert (disabled.status, disabled.stderr) == (bare.status, "")
    if kind not in (None, "libelf"):  # those messages name another path
        assert disabled.stdout == bare.stdout
    assert node.shimmed(*OPEN)["version"] in (NATIVE, COMPAT)


@pytest.mark.parametrize("route", ["linked", "dlsym"])
@pytest.mark.parametrize("variables", [{"CUDASHIM_DISABLE": 1}, {"CUDASHIM_PTX": "off"}])
def test_repairs_can_be_turned_off(node, route, variables):
    load = ("load_kernel", route, "cuModuleLoadData", code.scale_ptx())
    assert node.shimmed(*load)["result"] == 0
    assert node.shimmed(*load, **variables)["result"] == 222


def test_a_named_driver_is_used_without_judging(node):
    result = node.shimmed(*OPEN, CUDASHIM_DRIVER=drivers.real_file(575))
    assert result["driver"] == str(drivers.real_file(575))
    assert node.probes() == []


def test_a_named_driver_that_is_none_gets_a_warning_and_the_usual_choice(node):
    result = node.shimmed(*OPEN, CUDASHIM_DRIVER="/no/such/libcuda.so")
    assert result["version"] == NATIVE
    assert result.stderr == "cudashim: ignoring CUDASHIM_DRIVER=/no/such/libcuda.so: no such file\n"


def test_require_gpu_ends_a_job_that_would_slip_onto_the_cpu(node):
    assert node.shimmed(*OPEN, CUDASHIM_REQUIRE_GPU=1).status == 0
    node.boot(None)
    node.library_path(drivers.real(590))
    program = code.cudart_program(13, "static")
    assert node.shimmed(program).status == 0
    stopped = node.shimmed(program, CUDASHIM_REQUIRE_GPU=1, CUDASHIM_LOG="off")
    assert (stopped.status, stopped.stdout) == (1, "")
    assert "CUDASHIM_REQUIRE_GPU is set: this node has no NVIDIA GPU" in stopped.stderr


def test_the_log_file_is_named_by_host_process_and_rank(node):
    pattern = node.directory / "logs/%h-%r-%p-100%%.log"
    result = node.shimmed(*OPEN, CUDASHIM_LOG="info", CUDASHIM_LOG_FILE=pattern, SLURM_PROCID=7)
    log = node.directory / f"logs/{os.uname().nodename}-7-{node.trace('init')[0][1]}-100%.log"
    assert result.stderr == ""
    assert "matches kernel module 535.104.05" in log.read_text()


def test_a_log_file_that_cannot_be_written_loses_no_message(node):
    result = node.shimmed(*OPEN, CUDASHIM_LOG="info", CUDASHIM_LOG_FILE="/proc/log")
    assert "matches kernel module" in result.stderr
    assert "CUDASHIM_LOG_FILE" in result.stderr


def test_a_setuid_process_ignores_the_users_environment_config_and_cache(node):
    if os.geteuid() != 0:
        pytest.skip("only root can make a setuid process")
    # The sandbox allows no setuid file. Unequal real and effective groups put the loader in the same mode.
    as_setuid = ("setpriv", "--rgid=65534", "--keep-groups")
    program = node.directory / "program"
    tool("patchelf", "--set-rpath", node.directory / "host", "--output", program, PROGRAMS / "open_driver")
    node.place("/etc/ld.so.preload", f"{SHIM}\n")
    user_config(node, 'compat = "prefer"\n')
    variables = {"CUDASHIM_SEARCH_PATH": "/usr/local/cuda/compat", "CUDASHIM_LOG": "info"}
    result = node.bare(*as_setuid, program, "libcuda.so.1", **variables)
    assert (result["version"], result.stderr) == (NATIVE, "")

    node.place("/etc/cudashim.toml", 'compat = "prefer"\nprobe = "off"\n')
    assert node.bare(*as_setuid, program, "libcuda.so.1")["version"] == COMPAT
    node.place("/etc/cudashim.toml", 'compat = "prefer"\n')
    node.bare(*as_setuid, program, "libcuda.so.1")
    assert not (node.home / ".cache").exists()
    assert node.bare(program, "libcuda.so.1", **variables)["version"] == COMPAT
