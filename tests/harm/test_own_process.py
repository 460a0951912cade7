"""The process stays the program's own: its descriptors, its signals, its children and its threads."""

import signal
import sys

import pytest

from tests.ldso.files import DT_RUNPATH, blank_library, with_links
from tests.rig import code, drivers
from tests.rig.compiling import logging_ptxas
from tests.rig.environments import compiled
from tests.rig.paths import PROGRAMS, SHIM, installed
from tests.rig.sanitizers import foreign_host, needs_a_plain_process

WARNS = {"CUDASHIM_COMPAT": "perhaps"}
PRELUDE = """
import ctypes, os, signal, sys, tempfile, threading
libc = ctypes.CDLL(None)
def use_cuda():
    ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version := ctypes.c_int()))
    print(f"version={version.value}")
"""


def python(run, script, redirection="", **variables):
    return run("sh", "-c", f'exec "$0" -c "$1" {redirection}', sys.executable, PRELUDE + script, **variables)


OPENINGS = {
    "Python's open": "file = open('data', 'r+'); assert file.fileno() == 2",
    "C's open": "assert libc.open(b'data', os.O_WRONLY) == 2",
    "appending": "assert libc.open(b'data', os.O_WRONLY | os.O_APPEND) == 2",
}


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("closer", ["the shell", "the program"])
@foreign_host
def test_no_line_goes_into_a_data_file_that_has_got_descriptor_2(node, opening, closer):
    node.install_driver("535.104.05")
    data = node.write("data", "results")
    assert "CUDASHIM_COMPAT" in python(node.shimmed, "use_cuda()", **WARNS).stderr
    script = ("os.close(2); " if closer == "the program" else "") + OPENINGS[opening] + "; use_cuda()"
    result = python(node.shimmed, script, "2>&-" if closer == "the shell" else "", **WARNS)
    assert (result["version"], data.read_text()) == (12020, "results")


@foreign_host
def test_the_line_of_a_damaged_shim_does_not_go_into_a_data_file_either(node):
    node.install_driver("535.104.05")
    alone = drivers.link_or_copy(SHIM.resolve(), node.directory / "libcudashim.so")
    data = node.write("data", "results")
    assert "does not load" in python(node.bare, "use_cuda()", LD_PRELOAD=alone).stderr
    result = python(node.bare, OPENINGS["C's open"] + "; use_cuda()", "2>&-", LD_PRELOAD=alone)
    assert (result["version"], data.read_text()) == (12020, "results")


REPLACEMENTS = {
    "pytest": "file = tempfile.TemporaryFile(); os.dup2(file.fileno(), 2); use_cuda(); file.seek(0); said = file.read()",
    "Jupyter": "reader, writer = os.pipe(); os.dup2(writer, 2); os.close(writer); use_cuda(); said = os.read(reader, 999)",
    "a terminal": "reader, writer = os.openpty(); os.dup2(writer, 2); os.close(writer); use_cuda(); said = os.read(reader, 999)",
}


@pytest.mark.parametrize("replacement", REPLACEMENTS)
@foreign_host
def test_a_line_reaches_what_the_program_has_put_there_on_purpose(node, replacement):
    node.install_driver("535.104.05")
    result = python(node.shimmed, REPLACEMENTS[replacement] + "; print(said)", timeout=60, **WARNS)
    assert ("CUDASHIM_COMPAT" in result.stdout, result.stderr) == (True, "")


@pytest.mark.parametrize("redirection", ["2>errors", "2>>errors", "2<>errors"])
@foreign_host
def test_a_line_reaches_a_jobs_error_file(node, redirection):
    node.install_driver("535.104.05")
    python(node.shimmed, "use_cuda()", redirection, **WARNS)
    assert "CUDASHIM_COMPAT" in (node.directory / "errors").read_text()


# It takes any SIGCHLD, and any child that it can wait for, for a dead worker. As a subreaper, it would also
# inherit every orphan, as process 1 of a container does.
SUPERVISOR = """
libc.prctl(36, 1)
signal.signal(signal.SIGCHLD, lambda *_: os._exit(7))
def reap():
    while True:
        try:
            os.waitpid(-1, os.WNOHANG)
            os._exit(8)
        except ChildProcessError:
            threading.Event().wait(0.001)
threading.Thread(target=reap, daemon=True).start()
"""


@foreign_host
def test_a_probe_sends_no_signal_and_leaves_no_child(node):
    native = node.install_driver("535.104.05")
    node.library_path(native, drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535]))
    node.environment["CUDASHIM_COMPAT"] = "prefer"
    assert python(node.bare, SUPERVISOR + "os.system('sleep 0.1')").status in (7, 8)
    result = python(node.shimmed, SUPERVISOR + "use_cuda()")
    assert (result.status, result["version"], node.probes()) == (0, 13000, ["580.65.06"])


@pytest.mark.parametrize("then", ["", "sleep 60 &"], ids=["plain", "leaving an orphan"])
@foreign_host
def test_a_compiler_sends_no_signal_and_leaves_no_child(node, then):
    node.boot(drivers.BORROWING)
    node.library_path(drivers.borrowing(node.folder("driver")))
    compiles = logging_ptxas(node, then=then and f"({then}) >/dev/null 2>&1")
    load = (
        f"print('result=%d' % ctypes.CDLL('libcuda.so.1').cuModuleLoad(b'        ', b'{code.scale_ptx()}'))"
    )
    assert python(node.bare, SUPERVISOR + load)["result"] == 222
    result = python(node.shimmed, SUPERVISOR + load, CUDASHIM_PTX="compile")
    assert (result.status, result["result"], compiles.exists()) == (0, 0, True)


@pytest.mark.parametrize(
    "tool", [("valgrind", "-q"), ("gdb", "-nx", "-batch", "-ex=run", "--args")], ids=lambda t: t[0]
)
@needs_a_plain_process
def test_a_probe_works_under_a_debugger(node, tool):
    native = node.install_driver("535.104.05")
    node.library_path(native, drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535]))
    command = (installed(tool[0]), *tool[1:], PROGRAMS / "open_driver", "libcuda.so.1")
    assert node.shimmed(*command, CUDASHIM_COMPAT="prefer")["version"] == 13000


@pytest.mark.parametrize("entry", ["cuModuleLoad", "cuLibraryLoadFromFile", "cuLinkAddFile_v2"])
@needs_a_plain_process
def test_a_file_that_another_rank_is_writing_again_gets_the_drivers_answer(node, entry):
    node.boot(drivers.BORROWING)
    node.library_path(drivers.borrowing(node.folder("driver")))
    ptx = node.write("kernel.ptx", "// padding\n" * 50_000 + code.scale_ptx().read_text())
    assert node.bare("load_changing_file", entry, ptx).status == 0
    result = node.shimmed("load_changing_file", entry, ptx, CUDASHIM_LOG="off")
    assert result.status != 128 + signal.SIGBUS
    assert (result.status, result["other_results"]) == (0, 0)


@needs_a_plain_process
def test_the_shim_maps_no_file(node):
    """The system loader maps libraries, with MAP_DENYWRITE, and its cache."""
    node.boot(drivers.BORROWING)
    # This driver's version has to be searched for, and the library has no code for the GPU.
    node.ld_cache(drivers.borrowing(node.folder("driver")), drivers.real(590))
    drivers.link_or_copy(drivers.real_file(575), node.folder("/usr/local/cuda/compat") / "libcuda.so.1")
    library = code.wrapper_library("-gencode=arch=compute_90a,code=compute_90a", code.KERNELS / "scale.cu")
    tracer = (installed("strace"), "-o", "calls", "-y", "-e", "trace=mmap", "-E")
    script = f"""{PRELUDE}
wrapper = ctypes.CDLL('{library}').wrapper
wrapper.restype = ctypes.c_void_p
for load in ('cuModuleLoadData', ctypes.c_void_p(wrapper())), ('cuModuleLoad', b'{code.scale_ptx()}'):
    print(getattr(ctypes.CDLL('libcuda.so.1'), load[0])(b'        ', load[1]))
"""
    log = {"CUDASHIM_LOG": "info", "CUDASHIM_LOG_FORMAT": "json", "LC_ALL": "C"}

    def mapped(preload):
        result = node.bare(*tracer, f"LD_PRELOAD={preload}", sys.executable, "-c", script, **log)
        calls = (node.directory / "calls").read_text().splitlines()
        return result.stdout.split(), [
            c.split("<")[1].split(">")[0] for c in calls if "<" in c and "DENYWRITE" not in c
        ]

    (bare, mapped_bare), (shimmed, mapped_shimmed) = mapped(""), mapped(SHIM)
    assert (bare[1], shimmed[1]) == ("222", "0")
    assert set(mapped_shimmed) == set(mapped_bare)


JOINS_A_THREAD = """
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
int cuInit(unsigned);
int cuModuleLoad(void**, const char*);
static void* start_cuda(void* nothing) {
  void* module;
  printf("init=%d\\n", cuInit(0));
  printf("load=%d\\n", cuModuleLoad(&module, getenv("PTX")));
  return nothing;
}
__attribute__((constructor)) static void start(void) {
  pthread_t thread;
  pthread_create(&thread, 0, start_cuda, 0);
  pthread_join(thread, 0);
}
"""


@pytest.mark.parametrize("setting", ["", "observe = true", "disable = true"])
@pytest.mark.parametrize("asked_as", ["path", "name", "dependency"])
@needs_a_plain_process
def test_a_constructor_may_wait_for_a_thread_that_makes_the_first_call(node, setting, asked_as):
    node.boot(drivers.BORROWING)
    driver = drivers.borrowing(node.folder("driver"))
    # Only the plugin knows where the driver is.
    plugin = compiled(
        "libplugin.so", JOINS_A_THREAD, "-pthread", driver / "libcuda.so.1", f"-Wl,-rpath,{driver}"
    )
    node.library_path(plugin.parent)
    node.place("/etc/cudashim.toml", setting)
    asked = {"path": plugin, "name": plugin.name}.get(asked_as) or compiled("libuser.so", "", plugin)
    command = ("timeout", "30", PROGRAMS / "open_libraries", asked)
    bare, shimmed = (run(*command, PTX=code.scale_ptx()) for run in (node.bare, node.shimmed))
    assert (bare.status, bare["init"], bare["load"]) == (0, 0, 222)
    assert (shimmed.status, shimmed["init"], shimmed["load"]) == (0, 0, 222 if setting else 0)


@pytest.mark.parametrize("variables", [{}, {"CUDASHIM_OBSERVE": 1}, {"CUDASHIM_DISABLE": 1}], ids=str)
@needs_a_plain_process
def test_threads_may_look_for_a_missing_library_from_one_whose_run_path_does_not_exist(node, variables):
    """glibc frees that run path during the first search."""
    absent = ":".join(f"/absent/{number}" for number in range(200))
    library = node.write(
        "libasker.so", bytes(with_links(blank_library("plain").read_bytes(), [(DT_RUNPATH, absent)]))
    )
    steps = [step for n in range(0, 450, 3) for step in (f"-1 2 {library}", f"{n} 2 libabsent.so", f"{n} 0")]
    bare = node.bare("ldso_host", *steps, THREADS=4)
    shimmed = node.shimmed("ldso_host", *steps, THREADS=4, **variables)
    assert (bare.status, bare.stdout.count("failed libabsent.so")) == (0, 600)
    assert (shimmed.status, shimmed.stdout.count("failed libabsent.so")) == (0, 600)
