"""Logs for a fleet."""

import getpass
import json
import re
import socket
import sys

import pytest

from tests.rig import code, drivers
from tests.rig.environments import compiled, virtual_environment
from tests.rig.packages import conda_package, pip_package
from tests.rig.paths import CUDASHIM, PROGRAMS, ROOT, part, ptxas
from tests.rig.sanitizers import foreign_host

OPEN = ("open_driver", "libcuda.so.1")


def test_a_json_line_says_who_did_what_and_stays_one_line(node):
    stubs = drivers.broken(node.folder('a "b"\n\x1b'), "stub")
    node.library_path(stubs, node.install_driver("550.90.07"))
    result = node.shimmed(
        *OPEN, CUDASHIM_LOG="info", CUDASHIM_LOG_FORMAT=" JSON", SLURM_JOB_ID=41, SLURM_PROCID=3
    )
    skipped, chosen, *_ = map(json.loads, result.stderr.splitlines())
    assert (skipped["event"], skipped["path"]) == ("driver_skipped", f"{stubs}/libcuda.so.1")
    wanted = {"level": "info", "job": "41", "rank": 3, "program": "open_driver", "event": "driver_replaced",
              "user": getpass.getuser(), "executable": str(PROGRAMS / "open_driver"), "effect": "rescue",
              "cudashim": node.cudashim("--version").stdout.split()[1], "outcome": "repaired", "kind": "native", "version": "550.90.07"}  # fmt: skip
    assert wanted.items() <= chosen.items()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", chosen["time"])
    assert all(chosen[field] for field in ("host", "pid", "message"))


@pytest.mark.parametrize(
    ("variables", "name"),
    [({"SLURM_JOB_ID": 7}, "7"), ({"PBS_JOBID": "8.server"}, "8.server"), ({"LSB_JOBID": 9}, "9"), ({}, "none"),
     ({"SLURM_JOB_ID": "../x"}, ".._x")],
)  # fmt: skip
def test_the_file_is_named_for_the_job_and_warnings_still_reach_the_user(node, variables, name):
    node.boot("550.90.07")
    result = node.shimmed("linked_driver", CUDASHIM_LOG="info", CUDASHIM_LOG_FILE="logs/%j.log", **variables)
    (warning,) = result.stderr.splitlines()
    logged = (node.directory / f"logs/{name}.log").read_text().splitlines()
    assert "there is no driver library" in warning
    assert (len(logged), logged[-1].endswith(warning.removeprefix("cudashim"))) == (2, True)


def test_a_log_that_is_stderr_has_each_warning_once(node):
    node.boot("550.90.07")
    assert len(node.shimmed(*OPEN, CUDASHIM_LOG_FILE="/dev/stderr").stderr.splitlines()) == 1


def test_the_manuals_commands_count_the_jobs_by_cause(node):
    blocks = (ROOT / "docs/logs.md").read_text().split("```")[1::2]
    node.place("/etc/cudashim.toml", next(b for b in blocks if b.startswith("toml\n"))[5:])
    node.folder("/var/log/cudashim")
    node.install_driver("535.104.05")
    lowered = ("load_kernel", "dlsym", "cuModuleLoadData", code.scale_ptx())
    too_new = (code.cudart_program(13, "shared"),)
    for job, command in [(1, lowered), (1, lowered), (2, lowered), (3, too_new), (4, OPEN)]:
        node.shimmed(*command, SLURM_JOB_ID=job)
    (command,) = (block[3:] for block in blocks if block.startswith("sh\n"))
    report = node.bare("sh", "-c", command, PATH=CUDASHIM.parent.as_posix() + ":/bin").stdout
    assert "cudashim has repaired 2 jobs:" in report and "cudashim cannot help 1 job:" in report
    assert re.search(r"Cause +CUDA 13 code cannot run.*Cure +[A-Z]", report, re.S)
    assert "from 4 jobs" in report


def first_outcome(run, *command, **variables):
    result = run(*command, CUDASHIM_LOG="repairs", CUDASHIM_LOG_FORMAT="json", **variables)
    assert "secret" not in result.stderr
    return json.loads(result.stderr.splitlines()[0])


@foreign_host
@pytest.mark.parametrize(
    ("words", "script"),
    [(["train.py"], "train.py"), (["-u", "-X", "secret", "-Wignore", "--", "train.py"], "train.py"), (["-um", "train"], "train"),
     (["-mtrain"], "train"), (["-c", "import train # secret"], None)],
)  # fmt: skip
def test_a_line_with_an_outcome_names_the_python_and_the_package_and_no_other_argument(node, words, script):
    node.install_driver("535.104.05")
    python, site = virtual_environment(node)
    source = f"""__asm__(".section .rodata\\n.balign 8\\nimage: .incbin \\"{code.scale_ptx()}\\"\\n.byte 0\\n.text");
        extern const char image[] __attribute__((visibility("hidden")));
        const char* kernel(void) {{ return image; }}"""
    pip_package(site, "Fast-Attention", {"attention/libk.so": compiled("libk.so", source)})
    pip_package(site, "attention", {"attention/__init__.py": ""})
    node.write("train.py", f"""from ctypes import *
cuda, kernels, handle = CDLL("libcuda.so.1"), CDLL("{site}/attention/libk.so"), c_void_p()
kernels.kernel.restype = c_void_p
cuda.cuInit(0), cuda.cuDevicePrimaryCtxRetain(byref(handle), 0), cuda.cuCtxSetCurrent(handle)
cuda.cuModuleLoadData(byref(handle), c_void_p(kernels.kernel()))""")  # fmt: skip
    line = first_outcome(node.shimmed, python, *words, "--token", "secret", CUDASHIM_LOG_LABEL='a "team"')
    wanted = {"event": "code_repaired", "label": 'a "team"', "arch": "sm_80", "driver": "535.104.05", "script": script,
              "python_environment": str(node.directory / "venv"), "package": "fast-attention", "package_version": "1.0"}  # fmt: skip
    assert wanted.items() <= line.items() and line["gpu"], line


def test_before_cuda_has_started_the_gpu_comes_from_the_kernel_module_or_is_null(node):
    stubs = node.folder("env/lib")
    conda_package(node.folder("env"), "cuda-driver-dev", {"lib/libcuda.so.1": part("stubs") / "libcuda.so"})
    node.library_path(stubs, node.install_driver("550.90.07"))
    fields = ("gpu", "arch", "driver", "python_environment", "script", "package", "label")

    def facts():
        line = first_outcome(node.shimmed, *OPEN, "secret", CUDASHIM_OBSERVE=1)
        return [line[field] for field in fields]

    assert facts() == [None, None, "550.90.07", None, None, "cuda-driver-dev", None]
    node.name_gpus("Tesla T4")
    assert (facts()[:2], node.probes()) == (["Tesla T4", "sm_75"], [])


def test_a_healthy_process_logs_no_fault_that_it_has_not_met(node):
    node.install_driver("535.104.05")
    logs = [node.shimmed(*OPEN, CUDASHIM_LOG=level).stderr for level in ("repairs", "info", "debug")]
    assert (logs[0], len(logs[1].splitlines())) == ("", 1)
    assert ["cuCtxGetDevice_v2" in text for text in (*logs, node.cudashim("doctor").stdout)] == [
        False,
        False,
        True,
        True,
    ]


def test_a_user_whom_only_a_directory_server_knows_is_named_by_the_job(node):
    node.install_driver("550.90.07")
    node.sandbox_options = ["--unshare-user", "--uid", "54321"]
    for variables, name in [({"SLURM_JOB_USER": "u54321"}, "u54321"), ({}, "54321")]:
        result = node.shimmed(*OPEN, CUDASHIM_LOG="info", CUDASHIM_LOG_FORMAT="json", **variables)
        assert json.loads(result.stderr.splitlines()[0])["user"] == name


def daemon_at_dev_log(node, monkeypatch, kind=socket.SOCK_DGRAM):
    """The node's /dev is its own, so this machine's system log hears nothing."""
    monkeypatch.chdir(node.directory)  # a socket's path has at most 107 characters
    daemon = socket.socket(socket.AF_UNIX, kind)
    daemon.bind("log")
    daemon.setblocking(False)
    node.mounts["/dev/log"] = node.directory / "log"
    node.boot("550.90.07")
    return daemon


@pytest.mark.parametrize("kind", [socket.SOCK_DGRAM, socket.SOCK_STREAM])
def test_the_system_log_also_gets_each_line_if_asked(node, monkeypatch, kind):
    with daemon_at_dev_log(node, monkeypatch, kind) as daemon:
        if kind == socket.SOCK_STREAM:
            daemon.listen()

        def received():
            with daemon.accept()[0] if kind == socket.SOCK_STREAM else daemon.dup() as line:
                return line.recv(65536).decode()

        plain = node.shimmed(*OPEN)
        with pytest.raises(BlockingIOError):
            received()
        assert node.shimmed(*OPEN, CUDASHIM_LOG_SYSLOG=1) == plain
        assert re.sub(r"^<12>cudashim\[\d+\]", "cudashim", received()) == plain.stderr
        node.shimmed(*OPEN, CUDASHIM_LOG_SYSLOG=1, CUDASHIM_LOG_FORMAT="json")
        assert json.loads(received().split(": ", 1)[1])["event"] == "init_failed"


def test_an_absent_or_stalled_daemon_changes_nothing(node, monkeypatch):
    node.boot("550.90.07")
    plain = node.shimmed(*OPEN)
    assert node.shimmed(*OPEN, CUDASHIM_LOG_SYSLOG=1) == plain
    with daemon_at_dev_log(node, monkeypatch), pytest.raises(BlockingIOError):
        while True:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as filler:
                try:
                    filler.sendto(b"x", socket.MSG_DONTWAIT, "log")
                except BlockingIOError:
                    assert node.shimmed(*OPEN, CUDASHIM_LOG_SYSLOG=1, timeout=60) == plain
                    raise


@foreign_host
def test_the_programs_own_openlog_settings_stay(node, monkeypatch):
    script = """import ctypes, syslog
syslog.openlog("mine", 0, syslog.LOG_LOCAL3)
syslog.setlogmask(syslog.LOG_UPTO(syslog.LOG_ERR))
ctypes.CDLL(None).cuInit(0)
syslog.syslog(syslog.LOG_INFO, "masked")
syslog.syslog(syslog.LOG_ERR, "after")"""
    with daemon_at_dev_log(node, monkeypatch) as daemon:
        node.shimmed(sys.executable, "-c", script, CUDASHIM_LOG_SYSLOG=1)
        ours, its_own = (daemon.recv(65536).decode() for _ in range(2))
    assert ours.startswith("<12>cudashim[") and re.fullmatch(r"<155>.* mine: after", its_own)


@foreign_host
def test_a_title_for_ps_neither_leaks_nor_hides_the_environment(node):
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("550.90.07"))
    python, _ = virtual_environment(node)
    # As setproctitle does it, for Celery's and vLLM's workers.
    script = node.write("venv/bin/worker", f"""#!{python}
from ctypes import *
size = len(open("/proc/self/cmdline", "rb").read())
memmove(c_void_p.in_dll(CDLL(None), "program_invocation_name"), b"[worker] (--broker=redis://:secret@db)".ljust(size, b"\\0"), size)
CDLL("libcuda.so.1")""")  # fmt: skip
    script.chmod(0o755)
    line = first_outcome(node.shimmed, script, "--broker=redis://:secret@db")
    assert [line[field] for field in ("program", "python_environment", "script")] == [
        "python",
        str(python.parents[1]),
        str(script),
    ]


@pytest.mark.parametrize("call", ["cuModuleLoadData", "cuLibraryLoadData"])
def test_code_that_only_the_other_driver_loads_is_observed_as_a_rescue(node, call):
    node.install_driver("535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    command = (
        "load_kernel",
        "dlsym",
        call,
        code.cubin(ptxas("13.0"), code.relabelled(code.scale_ptx(), "9.0")),
    )
    observed, cured = (
        node.shimmed(*command, CUDASHIM_OBSERVE=one, CUDASHIM_COMPAT="prefer", CUDASHIM_LOG_FORMAT="json")
        for one in (1, 0)
    )
    assert (observed["result"], cured["result"]) == (200, 0)
    jobs = node.cudashim("report", node.write("log", observed.stderr), "--json").json()["jobs"]
    assert (jobs["all"], jobs["would_rescue"]) == (1, 1)
