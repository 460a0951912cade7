"""What a Python gets after `cudashim enable`, when nothing preloads the shim for it."""

import shutil
import sysconfig

import pytest

from tests.e2e.test_enable import EXTENSION, INIT, extension
from tests.rig import drivers
from tests.rig.environments import PYTHON, compiled, cudart, load_in, virtual_environment
from tests.rig.paths import CUDASHIM, installed, part, tool
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host
CALL_EXTENSION = "import gpu; print('init=%d' % gpu.init())"
IS_PRELOADED = (
    "import os; print('preloaded=%s' % (b'libcudashim' in os.read(os.open('/proc/self/environ', 0), 9999)))"
)


@pytest.fixture
def enabled(node):
    """An enabled environment, on a node where the system loader finds a stub first."""
    stubs = drivers.broken(node.folder("stubs"), "stub")
    drivers.point(stubs / "libcuda.so", "libcuda.so.1")
    node.library_path(stubs, node.install_driver("550.90.07"))
    python, site = virtual_environment(node, "cudart-12.6")
    extension(site)
    assert node.cudashim("enable", "venv").status == 0
    return python, site


def test_a_frameworks_own_dlopen_is_cured(node):
    """TensorFlow opens cuSPARSE so. `tools/dev bench libraries` has the real one."""
    python, site = virtual_environment(node, "cusparse-12.4")
    source = EXTENSION.replace(
        "{\n  return", '{\n  return PyBool_FromLong(!!dlopen("libcusparse.so.12", RTLD_NOW));'
    )
    extension(site, "-Wl,--enable-new-dtags,-rpath,$ORIGIN/nvidia/cusparse/lib", source=source)
    node.library_path(part("nvjitlink-12.1") / "lib")
    assert node.bare(python, "-c", CALL_EXTENSION)["init"] == 0
    node.cudashim("enable", "venv")
    cured = node.bare(python, "-c", CALL_EXTENSION)
    assert (cured["init"], cured.stderr) == (1, "")


def test_an_extension_keeps_the_driver_on_its_own_run_path(node):
    python, site = virtual_environment(node)
    node.boot("550.90.07")
    extension(site, f"-Wl,-rpath,{drivers.simulated(node.folder('private'), '550.90.07')}")
    bare = node.bare(python, "-c", CALL_EXTENSION)
    node.cudashim("enable", "venv")
    assert (node.bare(python, "-c", CALL_EXTENSION), bare["init"]) == (bare, 0)


@pytest.mark.parametrize(("length", "name"), [(100_000, "libcudart.so.12"), (100, "gpu.so")])
def test_a_truncated_runtime_ahead_of_the_wheels_is_passed_over_as_under_a_preload(node, length, name):
    python, site = virtual_environment(node, "cudart-12.6")
    runtime = cudart("cudart-12.6")
    node.library_path(node.write(f"old/{runtime.name}", runtime.read_bytes()[:length]).parent)
    extension(site, runtime)
    name = site / name if name == "gpu.so" else name
    assert "error=\n" not in load_in(node.bare, python, name).stdout
    preloaded = load_in(node.shimmed, python, name)
    assert preloaded[runtime.name].startswith(str(site))
    node.cudashim("enable", "venv")
    assert load_in(node.bare, python, name) == preloaded


def test_the_second_start_keeps_arguments_input_name_and_process(node, enabled):
    script = node.write(
        "job.py",
        f"""#!{enabled[0]} -u
import os, sys
print(sys.argv[1:], sys.stdin.read(), open("/proc/self/comm").read(), os.getpid() == int(os.environ["PID"]))
print([name for name in os.environ if "RESTART" in name], os.environ["ODD"])
""",
    )
    script.chmod(0o755)
    command = ("sh", "-c", """echo text | sh -c 'PID=$$ exec "$0" "" "a b" é' "$0" """, script)
    expected = node.bare(*command, ODD="a=b\nc", CUDASHIM_DISABLE=1)
    assert "['', 'a b', 'é'] text\n job.py\n True" in expected.stdout
    assert node.bare(*command, ODD="a=b\nc") == expected
    assert node.bare(enabled[0], "-c", IS_PRELOADED)["preloaded"] == "True"


def test_the_users_own_preload_stays_and_the_command_does_not_get_it(node, enabled):
    source = '__attribute__((constructor)) void start(void) { write(1, "on\\n", 3); unsetenv("LD_PRELOAD"); }'
    script = f"print('mapped=%s' % ('libtool.so' in open('/proc/self/maps').read())); {IS_PRELOADED}"
    result = node.bare(
        enabled[0], "-c", f"{script}; {CALL_EXTENSION}", LD_PRELOAD=compiled("libtool.so", source)
    )
    assert result.stdout == "on\non\nmapped=True\npreloaded=True\ninit=0\n"


def test_it_starts_again_where_children_are_not_waited_for(node, enabled):
    assert node.bare("env", "--ignore-signal=CHLD", enabled[0], "-c", IS_PRELOADED)["preloaded"] == "True"


def test_other_users_can_read_the_hook_whatever_the_umask(node):
    _, site = virtual_environment(node)
    assert node.bare("sh", "-c", 'umask 077; "$0" enable venv', CUDASHIM).status == 0
    assert {path.stat().st_mode & 0o777 for path in site.rglob("*")} == {0o644, 0o755}
    assert len(list(site.glob("_cudashim/__pycache__/*.pyc"))) == 2


def test_triton_and_xla_get_their_variables_when_they_are_imported(node, enabled):
    python, site = enabled
    (site / "jax.py").touch()
    root = part("ptxas-12.9")
    show = "import os; print('flags=' + os.environ.get('XLA_FLAGS', ''))"
    assert node.bare(python, "-c", show, CUDA_HOME=root)["flags"] == ""
    flags = node.bare(python, "-c", f"import jax; {show}", CUDA_HOME=root)["flags"]
    assert flags == f"--xla_gpu_cuda_data_dir={root}"


def embedding_program():
    library = f"{sysconfig.get_config_var('LIBDIR')}/lib{PYTHON}.so.1.0"
    source = "int Py_BytesMain(int, char**); int main(int count, char** words) { return Py_BytesMain(count, words); }"
    return compiled("application", source, library, f"-Wl,-rpath,{sysconfig.get_config_var('LIBDIR')}")


@pytest.mark.parametrize("reason", ["embedded", "traced", "has a thread", "profiled", "added late"])
def test_a_python_that_must_not_start_again_still_gets_its_own_loads_cured(node, enabled, reason):
    python, site = enabled
    command, first = [python], ""
    if reason == "embedded":
        command = [shutil.copy(embedding_program(), python.parent)]
    elif reason == "traced":
        command = [installed("strace"), "-o", "/dev/null", python]
    elif reason == "has a thread":
        (site / "0-a.pth").write_text("import _thread, time; _thread.start_new_thread(time.sleep, (60,))")
    elif reason == "profiled":
        source = (
            "void tick(int signal) {} __attribute__((constructor)) void start(void) { signal(27, tick); }"
        )
        command = ["env", f"LD_PRELOAD={compiled('libprofiler.so', source)}", python]
    else:
        command, first = [python, "-S"], f"import site; site.addsitedir('{site}'); "
    for script in (CALL_EXTENSION, INIT.format("libcuda.so")):
        script = f"{first}{IS_PRELOADED}; {script}"
        assert node.bare(*command, "-c", script, CUDASHIM_DISABLE=1)["init"] == 34
        cured = node.bare(*command, "-c", f"{script}; import ctypes; ctypes.CDLL('libcudart.so.12')")
        assert (cured["preloaded"], cured["init"], cured.status, cured.stderr) == ("False", 0, 0, "")


def test_a_python_outside_any_environment_is_enabled_by_its_interpreter(node, enabled):
    prefix = node.directory / "python"
    tool("cp", "-al", part("python-3.15"), prefix)
    shutil.rmtree(prefix / "conda-meta")
    command = (prefix / "bin/python3", "-c", INIT.format("libcuda.so"))
    assert node.bare(*command)["init"] == 34
    assert node.cudashim("enable", command[0]).status == 0
    assert node.bare(*command)["init"] == 0
    node.cudashim("disable", command[0])
    assert node.bare(*command)["init"] == 34


def test_python_3_15_needs_no_code_in_a_pth_file(node, enabled):
    tool(part("python-3.15") / "bin/python", "-m", "venv", "--without-pip", node.directory / "new")
    node.cudashim("enable", "new")
    command = ("new/bin/python", "-W", "error", "-c", f"{IS_PRELOADED}; {INIT.format('libcuda.so')}")
    expected = node.bare(*command)
    assert (expected["preloaded"], expected["init"], expected.stderr) == ("True", 0, "")
    for file in node.directory.glob("new/lib/*/site-packages/*.pth"):
        file.unlink()
    assert node.bare(*command) == expected


@pytest.mark.parametrize(("name", "restarts"), [("0-a.pth", "False"), ("a.pth", "True")])
def test_the_code_of_another_pth_file_runs_as_often_as_before(node, enabled, name, restarts):
    python, site = enabled
    (site / name).write_text("import os; os.write(1, b'ran\\n')\n")
    script = f"{IS_PRELOADED}; {CALL_EXTENSION}"
    bare, cured = node.bare(python, "-c", script, CUDASHIM_DISABLE=1), node.bare(python, "-c", script)
    assert (bare["init"], cured["init"], cured["preloaded"]) == (34, 0, restarts)
    assert cured.stdout.count("ran") == bare.stdout.count("ran") > 0


def test_a_program_that_listens_for_its_children_hears_of_none_of_ours(node, enabled):
    python, site = enabled
    (site / "jax.py").touch()
    listening = "import os, signal; signal.signal(signal.SIGCHLD, lambda *_: print('a worker died'))"
    assert node.bare(python, "-c", f"{listening}; os.system('true'); print()").stdout == "a worker died\n\n"
    assert node.bare(python, "-c", f"{listening}; import jax; print()").stdout == "\n"


@pytest.mark.parametrize("switch", ["observe", "disable"])
def test_a_python_that_cannot_start_again_finds_no_driver_where_the_site_has_not_turned_cudashim_on(
    node, switch
):
    python, site = virtual_environment(node)
    source = EXTENSION.replace(
        "{\n  return", '{\n  return PyBool_FromLong(!!dlopen("libcuda.so.1", RTLD_NOW));'
    )
    extension(site, source=source)
    node.cudashim("enable", "venv")
    command = (python, "-S", "-c", f"import site; site.addsitedir('{site}'); {CALL_EXTENSION}")
    assert node.bare(*command)["init"] == 1
    node.place("/etc/cudashim.toml", f"{switch} = true\n")
    assert node.bare(*command)["init"] == 0
