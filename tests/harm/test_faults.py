"""Each fault ends in a working program, or in one clear line."""

import fcntl

import pytest

from tests.rig import drivers
from tests.rig.compiling import example, load, logging_ptxas
from tests.rig.paths import HURRIED_SHIM, PROGRAMS, SHIM, installed
from tests.rig.sanitizers import needs_a_plain_process

OPEN = ("open_driver", "libcuda.so.1")


def install_compat_behind(node):
    """The system loader takes the native driver, so a shim that has given up does not get CUDA 13."""
    node.need_cuda(13)
    native = node.install_driver("535.104.05")
    node.library_path(native, drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535]))
    assert node.bare(*OPEN)["version"] == 12020


@needs_a_plain_process
def test_without_proc_the_driver_is_still_chosen(node):
    install_compat_behind(node)
    node.sandbox_options = ["--tmpfs", "/proc"]
    result = node.shimmed(*OPEN)
    assert (result["init"], result["version"], result.stderr) == (0, 13000, "")


@pytest.mark.parametrize("limit", ["ulimit -f 0", "true"], ids=["file size limit", "full disk"])
@needs_a_plain_process
def test_a_cache_that_cannot_be_written_costs_nothing_but_time(node, limit):
    install_compat_behind(node)
    node.sandbox_options = ["--size", "4096", "--tmpfs", node.home]
    script = f'head -c 4096 /dev/zero >"$HOME/filler"; {limit}; LD_PRELOAD="$0" "$1" libcuda.so.1; find "$HOME" -type f'
    result = node.bare("sh", "-c", script, SHIM, PROGRAMS / "open_driver", SIM_TRACE=None)
    assert (result["version"], result.stderr) == (13000, "")
    assert ".cache" not in result.stdout


@needs_a_plain_process
def test_one_free_descriptor_is_enough(node):
    node.install_driver("535.104.05")
    for limit in range(4, 9):
        result = node.bare(
            "sh",
            "-c",
            f'ulimit -n {limit}; LD_PRELOAD="$0" exec "$1" libcuda.so.1',
            SHIM,
            PROGRAMS / "open_driver",
        )
        assert (result["init"], result.stderr) == (0, "")


@needs_a_plain_process
def test_with_no_descriptor_left_there_is_one_line_and_a_later_attempt_works(node):
    node.install_driver("535.104.05")
    bare, shimmed = node.bare("habits", "descriptors"), node.shimmed("habits", "descriptors")
    (line,) = shimmed.stderr.splitlines()
    assert "Too many open files" in line
    assert (bare["exhausted"], shimmed["exhausted"], shimmed["version"]) == (0, 0, 12020)


def test_a_read_only_cache_is_passed_over(node):
    install_compat_behind(node)
    assert node.shimmed(*OPEN)["version"] == 13000
    node.sandbox_options = [
        "--ro-bind",
        node.home,
        node.home,
        "--ro-bind",
        "/var/tmp",
        node.directory / "tmp",
    ]
    result = node.shimmed(*OPEN)
    assert (result["version"], result.stderr) == (13000, "")


@pytest.mark.parametrize("call", ["write", "renameat"])
@needs_a_plain_process
def test_a_writer_that_is_killed_leaves_nothing_that_is_taken_for_a_result(node, call):
    node.install_driver("535.104.05")
    compiles, source = logging_ptxas(node), example(node)
    assert load(node.shimmed, source, "jit.7=1")["result"] == 0  # caches the compiler's version
    # The second write is the one that follows the entry's header.
    tracer = (installed("strace"), "-o", "calls", "-E", f"LD_PRELOAD={SHIM}", "-e", f"trace={call}")
    kill = f"--inject={call}:signal=KILL:when={2 if call == 'write' else 1}"
    node.bare(*tracer, kill, PROGRAMS / "load_kernel", "proc", "cuModuleLoadDataEx", source)
    assert "killed by SIGKILL" in (node.directory / "calls").read_text()
    assert len(list((node.home / ".cache/cudashim").glob("code-*.*.*"))) == 1  # its draft

    result = load(node.shimmed, source)
    assert (result["result"], result.stderr) == (0, "")
    assert len(compiles.read_text().splitlines()) == 3


def test_a_writer_that_hangs_is_waited_for_only_so_long(node):
    install_compat_behind(node)
    assert node.shimmed(*OPEN)["version"] == 13000
    (entry,) = (node.home / ".cache/cudashim").iterdir()
    entry.unlink()
    with open(f"{entry}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        result = node.bare(*OPEN, LD_PRELOAD=HURRIED_SHIM)
    assert (result["version"], result.stderr) == (13000, "")
