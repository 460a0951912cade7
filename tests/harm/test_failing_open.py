"""When the shim is damaged, blocked or switched off, the program runs as it would without it."""

import os
import shutil
import subprocess

import pytest

from tests.rig import code, drivers
from tests.rig.compiling import load, logging_ptxas
from tests.rig.paths import CUDASHIM, PREFIX, PROGRAMS, SHIM, in_parallel, installed
from tests.rig.ptx_examples import Example
from tests.rig.sanitizers import needs_a_plain_process
from tests.rig.sweeps import calls_of, with_fault

OPEN = ("open_driver", "libcuda.so.1")
NATIVE, COMPAT = 12020, 13000
DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 4]),
    "of another build": lambda path: shutil.copy(PROGRAMS / "libsim-jit.so", path),
}


@pytest.fixture
def copy(node):
    return shutil.copytree(PREFIX, node.directory / "shim", symlinks=True)


def files_touched(node, *command, **variables):
    return "\n".join(line for *_, line in calls_of(node, *command, classes="%file", **variables))


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("where", ["library path", "ld.so.cache"])
@needs_a_plain_process
def test_with_a_damaged_core_the_program_runs_as_it_does_bare(node, copy, damage, where):
    driver = node.install_driver("580.65.06")
    own_directory = [copy / "lib/cudashim"]
    if where == "ld.so.cache":
        node.library_path()
        node.ld_cache(driver)
    else:
        own_directory.append(driver)
    DAMAGE[damage](copy / "lib/cudashim/libcudashim-core.so")
    ways = [
        {"LD_PRELOAD": copy / "lib/libcudashim.so"},
        {"LD_LIBRARY_PATH": ":".join(map(str, own_directory))},
    ]
    for program in (OPEN, ("linked_driver",)):
        bare = node.bare(*program)
        assert bare["init"] == 0
        for way in ways:
            shimmed, disabled = (
                node.bare(*program, **way),
                node.bare(*program, **way, CUDASHIM_DISABLE=" On "),
            )
            assert shimmed.stdout == disabled.stdout == bare.stdout
            (line,) = shimmed.stderr.splitlines()
            assert ("libcudashim-core.so does not load" in line, disabled.stderr) == (True, "")


@needs_a_plain_process
def test_a_real_runtime_gets_past_a_missing_core_with_a_driver_and_without(node, copy):
    (copy / "lib/cudashim/libcudashim-core.so").unlink()
    program = code.cudart_program(12, "static")
    for directories, error in (([], 35), ([drivers.real(590)], 100)):
        node.library_path(*directories)
        bare, shimmed = node.bare(program), node.bare(program, LD_PRELOAD=copy / "lib/libcudashim.so")
        assert (bare["result"], shimmed.stdout) == (error, bare.stdout)


@pytest.mark.parametrize("damage", ["missing", "empty", "cut short"])
def test_with_a_damaged_helper_the_program_gets_the_driver_that_it_gets_bare(node, copy, damage):
    node.install_compat_ahead()
    DAMAGE[damage](copy / "lib/cudashim/cudashim-helper")
    result = node.bare(*OPEN, LD_PRELOAD=copy / "lib/libcudashim.so")
    (line,) = result.stderr.splitlines()
    assert (result["version"], node.bare(*OPEN)["version"], "cudashim-helper" in line) == (
        COMPAT,
        COMPAT,
        True,
    )


def test_run_goes_on_without_a_damaged_front(node, copy):
    DAMAGE["cut short"](copy / "lib/cudashim/libcuda.so.1")
    result = node.bare(copy / "bin/cudashim", "run", "--", "sh", "-c", 'echo "preload=[$LD_PRELOAD]"')
    assert (result["preload"], len(result.stderr.splitlines())) == ("[]", 1)


@pytest.mark.parametrize("launcher", [["-E", f"LD_PRELOAD={SHIM}"], [CUDASHIM, "run", "--"]])
@needs_a_plain_process
def test_the_off_switch_reads_no_config_file_cache_or_search_directory(node, launcher):
    node.install_compat_ahead()
    command = (*launcher, PROGRAMS / "open_driver", "libcuda.so.1")
    places = ("cudashim.toml", f"{node.home}/.cache", "/searched")
    for disable in (0, 1):
        touched = files_touched(node, *command, CUDASHIM_SEARCH_PATH="/searched", CUDASHIM_DISABLE=disable)
        assert [place in touched for place in places] == [not disable] * 3


@needs_a_plain_process
def test_with_a_named_driver_no_other_is_searched_for_unless_it_fails_to_load(node):
    node.install_driver("535.104.05")
    named = drivers.simulated(node.folder("named"), "535.104.05") / "libcuda.so.1"
    command = ("-E", f"LD_PRELOAD={SHIM}", PROGRAMS / "open_driver", "libcuda.so.1")
    assert "/searched" not in files_touched(
        node, *command, CUDASHIM_SEARCH_PATH="/searched", CUDASHIM_DRIVER=named
    )
    subprocess.run(["patchelf", "--add-needed", "libabsent.so", named], check=True)
    result = node.shimmed(*OPEN, CUDASHIM_DRIVER=named)
    assert ("driver-535" in result["driver"], "libabsent.so" in result.stderr) == (True, True)


def set_behaviour(node, line):
    with (node.directory / "compat/libcuda.so.580.65.06.conf").open("r+") as conf:
        text = conf.read()
        conf.seek(0)
        conf.write(f"{line}\n{text}")


@pytest.mark.parametrize("failure", ["kernels=", "init=crash"])
@needs_a_plain_process
def test_a_compat_driver_that_goes_bad_after_its_probe_costs_one_process(node, failure):
    node.install_compat_ahead()
    assert node.shimmed(*OPEN)["version"] == COMPAT
    set_behaviour(node, failure)
    first, second, third = (node.shimmed(*OPEN) for _ in range(3))
    assert "init=0" not in first.stdout
    if failure == "kernels=":
        assert "compat/libcuda.so.1 does not work here: CUDA fails to start with error 803" in first.stderr
        assert "Run the program again" in first.stderr
    assert (second["version"], second["init"], third["version"]) == (NATIVE, 0, NATIVE)


@needs_a_plain_process
def test_a_death_in_cuinit_only_repeats_the_probe_however_often_it_happens(node):
    node.install_compat_ahead()
    assert node.bare(*OPEN)["version"] == node.shimmed(*OPEN)["version"] == COMPAT
    for deaths in (1, 2, 3):
        assert node.shimmed(*OPEN, SIM_INIT="die").status != 0
        assert (node.shimmed(*OPEN)["version"], len(node.probes())) == (COMPAT, 1 + deaths)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", 'a = """\\""""" # \'\n"=#".{} = 1', "a = {{ {} = 1 }}"])
def test_a_name_with_endless_dotted_parts_is_refused(node, line):
    node.install_driver("535.104.05")
    config = node.write("home/.config/cudashim/cudashim.toml", line.format(".".join("a" * 200_000)))
    result = node.shimmed(*OPEN)
    assert (result["init"], "more than 16 dots outside quotes" in result.stderr) == (0, True)
    config.write_text(f"# {'.' * 99}\nsearch_path = ['{'/1.2' * 99}', \"{'/1.2' * 99}\"]")
    assert node.shimmed(*OPEN).stderr == ""


def test_a_log_file_that_is_a_fifo_with_no_reader_is_not_waited_for(node):
    node.install_driver("535.104.05")
    os.mkfifo(node.directory / "log")
    result = node.shimmed(*OPEN, CUDASHIM_LOG="info", CUDASHIM_LOG_FILE="log", timeout=20)
    assert (result["init"], "CUDASHIM_LOG_FILE: cannot write log" in result.stderr) == (0, True)


@needs_a_plain_process
def test_two_settings_keep_the_shim_from_starting_any_process(node):
    """strace stands for a seccomp filter: it kills whoever makes a process."""
    node.install_compat_ahead()
    calls = "clone,clone3,vfork,fork"
    sandbox = (
        installed("strace"),
        "-o",
        "/dev/null",
        "-e",
        f"trace={calls}",
        f"--inject={calls}:signal=KILL",
        "-E",
        f"LD_PRELOAD={SHIM}",
    )
    assert node.bare(*sandbox, PROGRAMS / "open_driver", "libcuda.so.1").stdout == ""
    node.environment.update(CUDASHIM_PROBE="off", CUDASHIM_PTX="lower")
    assert node.bare(*sandbox, PROGRAMS / "open_driver", "libcuda.so.1")["init"] == 0
    # The simulated driver starts its own judge, so here the compiler's log tells.
    compiles = logging_ptxas(node, version="13.5")
    unknown = node.write("unknown.ptx", Example("80", "vmad.u32.u32.u32 a, b, c, d;").ptx("9.5"))
    assert (load(node.shimmed, unknown, entry="cuLibraryLoadData")["result"], compiles.exists()) == (0, False)


@pytest.mark.parametrize("error", ["EIO", "ENOMEM"])
@needs_a_plain_process
def test_whichever_call_of_a_first_use_fails_the_program_reaches_the_native_driver(node, error):
    node.boot(drivers.REAL[590])
    node.library_path(drivers.real(590))
    command = ("-E", f"LD_PRELOAD={SHIM}", "-E", "MARK_OPENING=1", PROGRAMS / "open_driver", "libcuda.so.1")
    calls = calls_of(node, *command, classes="%file,%desc,%process", between="/opening-mark")
    assert len(calls) > 100

    def outcome(call):
        result = with_fault(node, call, f"error={error}", *command)
        is_fine = f"driver={drivers.real_file(590)}" in result.stdout and len(result.stderr.splitlines()) <= 1
        return None if is_fine else (call, result)

    assert list(filter(None, in_parallel(outcome, calls))) == []


@needs_a_plain_process
def test_storing_one_entry_in_a_full_cache_takes_a_bounded_number_of_calls(node):
    node.install_compat_ahead()
    cache = node.folder("home/.cache/cudashim")
    for number in range(20_000):
        (cache / f"code-{number:032x}").touch()
    command = ("-E", f"LD_PRELOAD={SHIM}", PROGRAMS / "open_driver", "libcuda.so.1")
    assert len(calls_of(node, *command, classes="%file,getdents64", CUDASHIM_CACHE_SIZE="40M")) < 1000
    # Each takes a block, so it is twice its size.
    assert 19_800 < len(list(cache.iterdir())) < 19_900
