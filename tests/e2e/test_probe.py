"""The probe, and the cache of its results."""

import os
import shutil
import sys

import pytest

from tests.rig import drivers
from tests.rig.node import is_running
from tests.rig.paths import HURRIED_SHIM, PREFIX, PROGRAMS, SHIM
from tests.rig.sanitizers import foreign_host

OPEN = ("open_driver", "libcuda.so.1")
NATIVE, COMPAT = 12020, 13000


def stage(node, **compat_settings):
    node.boot("535.104.05")
    compat = drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535, 550], **compat_settings)
    node.library_path(compat, drivers.simulated(node.folder("host"), "535.104.05"))
    return compat


def stage_behind(node):
    """The system loader takes the native driver, so only a probe that has answered leads to compat."""
    node.need_cuda(13)
    node.library_path(node.directory / "host", stage(node))


def cache_of(node):
    return node.home / ".cache/cudashim"


@foreign_host
def test_a_healthy_node_starts_no_process_and_writes_no_file(node):
    node.boot("590.48.01")
    node.library_path(drivers.real(590))
    # The real driver's own cuInit may run nvidia-modprobe, so this stops short of it.
    script = "import ctypes; ctypes.CDLL('libcuda.so.1').cuDriverGetVersion(0); print(open('/proc/self/maps').read())"
    traced = node.bare(
        shutil.which("strace"),
        "-e",
        "trace=%process",
        "-E",
        f"LD_PRELOAD={SHIM}",
        sys.executable,
        "-Bc",
        script,
    )
    assert "libcuda.so.590.48.01" in traced.stdout
    assert [line.split("(")[0] for line in traced.stderr.splitlines() if "(" in line] == [
        "execve",
        "exit_group",
    ]
    assert list(node.home.iterdir()) == []


@pytest.mark.parametrize("behaviour", ["crash", "hang"])
def test_a_probe_that_hangs_or_crashes_leaves_the_native_driver(node, behaviour):
    stage(node, init=behaviour)
    assert node.bare("timeout", "1", PROGRAMS / "open_driver", "libcuda.so.1").status in (124, 134)
    # Under the usual limit of 0, no crash leaves a core file.
    with_cores = ("sh", "-c", 'ulimit -c "$(ulimit -Hc)"; exec "$0" libcuda.so.1', PROGRAMS / "open_driver")
    cured = node.shimmed(*with_cores, LD_PRELOAD=HURRIED_SHIM if behaviour == "hang" else SHIM)
    assert node.probes() == ["580.65.06"]
    assert (cured["init"], cured["version"], cured.stderr) == (0, NATIVE, "")
    assert not any(is_running(pid) for _, pid, _ in node.trace("init"))
    assert not list(node.directory.glob("core*"))
    assert [path.suffix for path in cache_of(node).iterdir()] == [""]


@pytest.mark.parametrize("error", [100, 802, 999])
def test_a_result_that_proves_nothing_leaves_the_native_driver_and_is_not_kept(node, error):
    stage(node)
    assert node.shimmed(*OPEN, SIM_INIT=error)["version"] == NATIVE
    assert node.shimmed(*OPEN)["version"] == COMPAT


def test_a_real_compat_that_finds_no_gpu_is_unproven(node):
    node.boot("575.57.08")
    node.library_path(drivers.real(590), drivers.real(575))
    assert node.shimmed(*OPEN)["version"] == 12090
    assert "not known to work: a test of it returned 100" in node.doctor()["candidates"][0]["reason"]


def test_where_no_process_can_be_started_the_native_driver_wins_over_compat_beside_the_path(node):
    node.need_cuda(13)
    node.install_driver("535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    copy = shutil.copytree(PREFIX, node.directory / "shim", symlinks=True)
    (copy / "lib/cudashim/cudashim-helper").unlink()
    assert node.bare(*OPEN, LD_PRELOAD=copy / "lib/libcudashim.so")["version"] == NATIVE


@pytest.mark.parametrize(
    "habit",
    [
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
        "threading.Thread(target=reap, daemon=True).start()",
        "os.closerange(0, 3)",
        "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())",
    ],
)
@foreign_host
def test_the_probe_works_in_an_awkward_host(node, habit):
    stage_behind(node)
    script = f"""if True:
        import contextlib, ctypes, os, signal, threading
        def reap():
            while True:
                with contextlib.suppress(ChildProcessError):
                    os.wait()
        {habit}
        before, version = sorted(os.listdir("/proc/self/fd")), ctypes.c_int()
        ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version))
        assert sorted(os.listdir("/proc/self/fd")) == before
        assert open(f"/proc/self/task/{{os.getpid()}}/children").read() == ""
        os._exit(version.value // 1000)
    """
    assert node.shimmed(sys.executable, "-c", script).status == 13


def test_with_the_shim_in_ld_so_preload_a_probe_starts_no_probe(node):
    compat = stage(node)
    (compat / "libcuda.so.1").unlink()
    drivers.simulated(compat, "580.65.06", compat_for=[535])
    node.environment["SIM_GEFORCE"] = 1
    assert node.bare(*OPEN)["init"] == 804
    node.place("/etc/ld.so.preload", f"{SHIM}\n")
    assert node.bare(*OPEN)["init"] == 0
    assert node.probes() == ["580.65.06"]


def together(node, count, then=""):
    script = f'for i in $(seq {count}); do LD_PRELOAD="$0" "$1" libcuda.so.1 & done; {then} wait'
    return node.bare("bash", "-c", script, SHIM, PROGRAMS / "open_driver").stdout


def test_64_processes_run_one_probe_for_each_candidate_between_them(node):
    node.need_cuda(13)
    stage(node)
    node.boot("535.104.05", gpus=[70])
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "590.48.01", compat_for=[535], init="slow")
    assert together(node, 64).count(f"version={COMPAT}") == 64
    assert node.probes() == ["590.48.01", "580.65.06"]


@pytest.mark.parametrize(
    "victim",
    ["$helper", "$(parent $helper)", "$(parent $(parent $helper))"],
    ids=["helper", "supervisor", "program"],
)
def test_a_killed_prober_blocks_nobody(node, victim):
    stage(node, init="slow")
    kill = (
        f'until [ -s "$SIM_TRACE" ]; do sleep 0.01; done; read -r _ helper _ <"$SIM_TRACE"; kill -9 {victim};'
    )
    kill = 'parent() { cut -d" " -f4 /proc/$1/stat; }; ' + kill
    assert together(node, 8, kill).count("init=0") == (7 if victim.count("parent") == 2 else 8)
    assert not is_running(node.trace("init")[0][1])


def reboot(node):
    node.place("/proc/sys/kernel/random/boot_id", "another")


def other_node(node):
    node.sandbox_options = ["--unshare-uts", "--hostname", "another"]


def damage(edit):
    def apply(node):
        (entry,) = cache_of(node).iterdir()
        entry.write_bytes(edit(entry.read_bytes()))

    return apply


CHANGES = {
    "driver file": lambda node: drivers.simulated(node.directory / "compat", "580.65.06", compat_for=[535]),
    "kernel": lambda node: (node.boot("550.90.07"), drivers.simulated(node.directory / "host", "550.90.07")),
    "gpus": lambda node: node.boot("535.104.05", gpus=[80, 80]),
    "reboot": reboot,
    "another node": other_node,
    "edited entry": damage(lambda entry: entry.replace(b'"init":804', b'"init":803')),
    "cut entry": damage(lambda entry: entry[:-3]),
    "empty entry": damage(lambda entry: b""),
    "later format": damage(lambda entry: entry.replace(b"cache-1", b"cache-2")),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_result_is_kept_until_something_changes(node, change):
    stage(node)
    assert node.shimmed(*OPEN, SIM_GEFORCE=1)["version"] == NATIVE
    assert node.shimmed(*OPEN)["version"] == NATIVE
    assert len(node.probes()) == 1
    CHANGES[change](node)
    assert node.shimmed(*OPEN)["version"] == COMPAT
    assert len(node.probes()) == 2


@pytest.mark.parametrize("target", ["directory", "entry"])
def test_a_cache_that_others_can_write_is_not_trusted(node, target):
    stage(node)
    node.shimmed(*OPEN, SIM_GEFORCE=1)
    (cache_of(node) if target == "directory" else next(cache_of(node).iterdir())).chmod(0o777)
    assert node.shimmed(*OPEN)["version"] == COMPAT


@pytest.mark.parametrize("home", ["unset", "missing", "read-only"])
def test_without_a_usable_home_a_private_runtime_directory_serves(node, home):
    stage(node)
    if home == "read-only":
        node.sandbox_options = ["--ro-bind", node.home, node.home]
    else:
        node.environment["HOME"] = node.directory / "gone" if home == "missing" else None
    for _ in range(2):
        result = node.shimmed(*OPEN)
        assert (result["version"], result.stderr) == (COMPAT, "")
    assert len(node.probes()) == 1
    assert (node.directory / f"tmp/cudashim-{os.geteuid()}").stat().st_mode & 0o777 == 0o700
    assert not (node.directory / "gone").exists()


def test_with_nowhere_to_write_each_process_probes_for_itself(node):
    stage_behind(node)
    assert node.bare(*OPEN)["version"] == NATIVE
    for count in (1, 2):
        result = node.shimmed(*OPEN, HOME=None, TMPDIR="/proc")
        assert (result["version"], result.stderr, len(node.probes())) == (COMPAT, "", count)


def test_a_job_that_sees_only_the_datacenter_gpu_gets_the_compat_driver(node):
    node.install_compat_ahead()
    node.boot("535.104.05", gpus=[80, 86])
    node.environment["SIM_GEFORCE_AT"] = 1
    assert [node.bare(*OPEN, CUDA_VISIBLE_DEVICES=seen)["init"] for seen in ("0", "1", None)] == [0, 804, 804]
    for seen, version in [("1", 12020), ("0", 13000), (None, 12020), ("0,1", 12020), ("0", 13000)]:
        result = node.shimmed(*OPEN, CUDA_VISIBLE_DEVICES=seen)
        assert (result["init"], result["version"], result.stderr) == (0, version, ""), seen
    # One for the node, and one for each share of it.
    assert len(node.probes()) == 4
    report = node.doctor(CUDA_VISIBLE_DEVICES="0")
    assert (report["status"], report["selected"]["kind"]) == ("ok", "compat")


def test_a_gpu_that_compat_has_dropped_counts_only_for_the_jobs_that_see_it(node):
    native = node.install_driver("535.104.05", gpus=[70, 80])
    node.library_path(drivers.simulated(node.folder("compat"), "590.48.01", compat_for=[535]), native)
    assert [node.bare(*OPEN, CUDA_VISIBLE_DEVICES=seen)["context"] for seen in "01"] == [101, 0]
    assert [node.shimmed(*OPEN, CUDA_VISIBLE_DEVICES=seen)["version"] for seen in "01"] == [12020, 13010]
