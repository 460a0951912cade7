"""cudashim run, env, cache and --help"""

import shutil
import signal
import sys

import pytest

from tests.rig import drivers
from tests.rig.paths import CC, CUDASHIM, PREFIX, PROGRAMS, ROOT, SHIM, part, ptxas, tool
from tests.rig.sanitizers import foreign_host

OPEN = (PROGRAMS / "open_driver", "libcuda.so.1")


def variables_of(result):
    return dict(line.split("=", 1) for line in result.stdout.split("\0") if line)


def under_run(node, **variables):
    return variables_of(node.cudashim("run", "--", "env", "-0", **variables))


def test_run_execs_so_signals_and_exit_codes_are_the_commands(node):
    assert node.cudashim("run", "--", "sh", "-c", "exit 42").status == 42
    assert node.cudashim("run", "sh", "-c", "kill -TERM $$").status == 128 + signal.SIGTERM
    outer, inner = node.bare("sh", "-c", f"echo $$; exec {CUDASHIM} run -- sh -c 'echo $$'").stdout.split()
    assert outer == inner
    assert (node.cudashim("run", "--", "no-such-program").status, node.cudashim("run").status) == (127, 2)


def test_the_users_settings_are_kept_and_applying_twice_changes_nothing(node):
    node.install_driver("535.104.05")
    hook = PROGRAMS / "libcuda-hook.so"
    own = {
        "LD_PRELOAD": f"{SHIM} {hook}",
        "TRITON_LIBCUDA_PATH": "/mine",
        "LIBRARY_PATH": "/mine",
        "XLA_FLAGS": "--xla_dump_to=x",
    }
    once = under_run(node, CUDA_HOME=ptxas("12.2").parents[1], **own)
    assert once["LD_PRELOAD"] == f"{hook}:{SHIM}"
    assert (once["TRITON_LIBCUDA_PATH"], once["LIBRARY_PATH"].split(":")[0]) == ("/mine", "/mine")
    assert once["XLA_FLAGS"] == f"--xla_dump_to=x --xla_gpu_cuda_data_dir={ptxas('12.2').parents[1]}"
    assert under_run(node, **once) == once


def test_xla_is_given_a_ptxas_only_where_it_has_none_that_fits(node):
    node.install_driver("535.104.05")
    wheel = node.folder("venv/lib/python3.11/site-packages/nvidia") / "cuda_nvcc"
    wheel.symlink_to(ptxas("12.9").parents[1])
    (node.folder("venv/bin") / "env").symlink_to("/usr/bin/env")

    def flags(path):
        return variables_of(node.cudashim("run", "venv/bin/env", "-0", PATH=path)).get("XLA_FLAGS")

    assert flags("/bin") == flags(ptxas("13.0").parent) == f"--xla_gpu_cuda_data_dir={wheel.resolve()}"
    node.mounts["/usr/local/cuda"] = ptxas("12.2").parents[1]
    assert flags(ptxas("12.2").parent) is None


def test_a_program_that_links_nvml_finds_it(node):
    node.boot("535.104.05")
    shutil.copy(
        PROGRAMS / "libsim-nvml.so",
        drivers.simulated(node.folder("/usr/lib64-nvidia"), "535.104.05") / "libnvidia-ml.so.1",
    )
    program = node.directory / "monitor"
    tool("patchelf", "--add-needed", "libnvidia-ml.so.1", "--output", program, "/bin/true")
    assert "libnvidia-ml.so.1: cannot open" in node.shimmed(program).stderr
    assert node.cudashim("run", program).status == 0
    once = under_run(node)
    assert under_run(node, **once) == once


@foreign_host
def test_real_triton_finds_and_links_the_driver(node):
    node.boot("535.104.05")
    drivers.simulated(node.folder("/usr/local/nvidia/lib64"), "535.104.05")
    node.ld_cache()
    node.environment.update(PYTHONPATH=part("triton"), CC=shutil.which(CC))
    command = (sys.executable, ROOT / "tests/clients/triton_device.py")
    assert "libcuda.so cannot found" in node.bare(*command).stderr
    assert "libcuda.so cannot found" in node.shimmed(*command).stderr
    cured = node.cudashim("run", "--", *command)
    assert cured["multiprocessors"] == 4
    # What it built stays in its cache, and must run without the shim too.
    (module,) = (node.home / ".triton").rglob("cuda_utils*.so")
    assert "CUDASHIM" not in tool("readelf", "-V", module)


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        ("sh", 'eval "$("$SELF" env)"; exec "$PROGRAM" libcuda.so'),
        ("tcsh", '"$SELF" env --shell tcsh >settings; source settings; exec "$PROGRAM" libcuda.so'),
        ("fish", '"$SELF" env --shell fish | source; exec "$PROGRAM" libcuda.so'),
    ],
)
def test_env_can_be_evaluated_wherever_the_shim_is_installed(node, shell, script):
    node.install_driver("535.104.05")
    copy = shutil.copytree(PREFIX, node.directory / 'it\'s "my" café $(touch pwned) `x` \\ !', symlinks=True)
    program = "/bin/sh" if shell == "sh" else part("shells") / "bin" / shell
    result = node.bare(program, "-c", script, SELF=copy / "bin/cudashim", PROGRAM=OPEN[0], LANG="C.UTF-8")
    assert (result["init"], result.stderr) == (0, "")
    assert not (node.directory / "pwned").exists()


def test_an_unknown_shell_is_wrong_use(node):
    result = node.cudashim("env", "--shell", "cmd")
    assert (result.status, result.stdout) == (2, "")


def test_the_cache_is_shown_and_cleared_of_its_own_entries_only(node):
    node.need_cuda(13)
    node.install_driver("535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    node.shimmed(*OPEN)
    mine = node.write("home/.cache/cudashim/notes.txt")
    assert (
        node.cudashim("cache").stdout
        == f"{mine.parent}: 0 compiled modules and 1 other result, 1 KiB of 1048576 KiB\n"
    )
    assert node.cudashim("cache", "clear").status == 0
    assert list(mine.parent.iterdir()) == [mine]


def test_help_has_an_example_for_each_command(node):
    assert node.cudashim("--version").stdout.startswith("cudashim 0.")
    for command in ("doctor", "run", "env", "check", "matrix", "lower", "patch", "bake", "cache"):
        assert f"cudashim {command}" in node.cudashim(command, "--help").stdout.split("Example")[1]
    assert (node.cudashim().status, node.cudashim("frobnicate").status) == (2, 2)
