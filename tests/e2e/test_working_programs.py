"""Programs that work without the shim, and whose loads a careless cure would break. tests/ldso draws many more."""

import shutil
from pathlib import Path

import pytest

from tests.e2e.test_libraries import NEWER_FUNCTION, RUNTIME, user_of_runtime
from tests.rig import drivers
from tests.rig.environments import compiled, cudart, linked, load_in, virtual_environment
from tests.rig.paths import SHIM, installed, part, portable_build, tool
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

# Opens each argument, and goes on after a failure.
HOST = r"""
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
int main(int count, char** names) {
  for (int index = 1; index < count; ++index) {
    struct link_map* library = dlopen(names[index], RTLD_NOW);
    printf("%d=%s\n", index, library ? library->l_name : dlerror());
    int (*init)(int) = library ? dlsym(library, "cuInit") : 0;
    if (init) printf("init=%d\n", init(0));
  }
}
"""


def host(run_path="/absent"):
    return compiled("host", HOST, "-ldl", f"-Wl,--enable-new-dtags,-rpath,{run_path}")


def as_bare(node, *command, **variables):
    bare = node.bare(*command, **variables)
    assert node.shimmed(*command, **variables) == bare
    return bare


def test_a_library_without_a_soname_answers_to_the_name_that_it_was_opened_by(node):
    base = Path(shutil.copy(compiled("libbase.so", ""), node.folder("lib")))
    plugin = linked("libplugin.so", f"-L{compiled('libbase.so', '').parent}", "-lbase")
    assert "libbase.so: cannot open" in as_bare(node, host(base.parent), plugin)["1"]
    assert as_bare(node, host(base.parent), base.name, plugin)["2"] == str(plugin)


def test_a_build_for_this_processor_wins_over_the_plain_one(node):
    plain, tuned = (
        shutil.copy(linked("libbase.so"), node.folder(name)) for name in ("lib", "lib/glibc-hwcaps/x86-64-v2")
    )
    assert as_bare(node, host(Path(plain).parent), "libbase.so")["1"] == tuned


@pytest.mark.parametrize("by_path", [False, True])
def test_on_glibc_2_17_a_plugin_that_failed_to_link_is_not_tried_again(node, by_path):
    source = """
    inline int& counter() { static int count; return count; }
    int nobody_has();
    int use() { return counter() + nobody_has(); }
    """
    plugin = compiled("libplugin.so", source, "-nostdlib", "-Wl,-z,lazy", language="c++")
    build, glibc = portable_build(), part("glibc-2.17") / "lib64"
    program = shutil.copy(build / "tests/ldso_host", node.directory)
    tool("patchelf", "--set-interpreter", glibc / "ld-2.17.so", program)
    node.library_path(glibc, plugin.parent)
    step = f"-1 2 {plugin if by_path else plugin.name}"

    def outcomes(**variables):
        lines = node.bare(program, step, step, **variables).stdout.splitlines()
        return [line.strip() for line in lines if line.startswith(("opened", "failed"))]

    # That a second try succeeds is glibc's fault, and is what makes one harmful.
    assert outcomes() == [f"failed {plugin}: undefined symbol: _Z10nobody_hasv", "opened"]
    assert outcomes(LD_PRELOAD=build / "stage/lib/libcudashim.so") == outcomes()


def test_a_constructor_may_end_in_a_dlopen(node):
    """The call becomes a jump, so the caller is the system loader itself."""
    node.install_driver("550.90.07")
    for name in ("libm.so.6", "libcuda.so.1", "$ORIGIN/libabsent.so"):
        source = f'void* dlopen(); __attribute__((constructor)) void start(void) {{ dlopen("{name}", 2); }}'
        plugin = compiled("libplugin.so", source, "-O2")
        assert as_bare(node, host(), plugin)["1"] == str(plugin)


def test_a_library_that_was_opened_from_a_deleted_directory_may_open_others(node):
    source = 'void* dlopen(); __attribute__((constructor)) void start(void) { dlopen("libm.so.6", 2); }'
    shutil.copy(compiled("libplugin.so", source, "-O0"), node.directory)
    script = 'mkdir gone; cd gone; rmdir ../gone; exec "$0" ../libplugin.so'
    assert as_bare(node, "sh", "-c", script, host())["1"] == "../libplugin.so"


def test_a_symbol_that_nothing_refers_to_does_not_make_a_runtime_too_old(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    user = compiled("libuser.so", f'asm(".globl {NEWER_FUNCTION}");', cudart("cudart-12.4"))
    assert NEWER_FUNCTION in tool("nm", "-Du", user)
    node.library_path(cudart("cudart-12.4").parent, user.parent)
    for run in (node.bare, node.shimmed):
        assert load_in(run, python, user.name)[RUNTIME] == str(cudart("cudart-12.4"))


# The fork is under way, and waits for the mutex, by the time that its holder opens a library.
LOCKING_LIBRARY = """
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static sem_t forking;
static void lock(void) { sem_post(&forking); pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }
__attribute__((constructor)) static void start(void) { sem_init(&forking, 0, 0); pthread_atfork(lock, unlock, unlock); }
static void* forker(void* none) { if (fork() == 0) _exit(0); return 0; }
int open_while_forking(const char* name) {
  pthread_t thread;
  pthread_mutex_lock(&mutex);
  pthread_create(&thread, 0, forker, 0);
  sem_wait(&forking);
  void* library = dlopen(name, RTLD_NOW);
  unlock();
  pthread_join(thread, 0);
  return !library;
}
"""


def test_an_unrelated_load_does_not_wait_for_a_fork_that_waits_for_it(node):
    library = compiled("liblocking.so", LOCKING_LIBRARY, "-pthread", "-ldl")
    main = "int open_while_forking(char*); int main(int n, char** words) { return open_while_forking(words[1]); }"
    program = compiled("program", main, library)
    node.install_driver("550.90.07")

    def sleeps(name, *preload):
        traced = node.bare(installed("strace"), "-f", "-e", "trace=/nanosleep", *preload, program, name)
        assert traced.status == 0
        return traced.stderr.count("nanosleep(")

    preload = ("-E", f"LD_PRELOAD={SHIM}")
    for name in ("libm.so.6", linked("libplain.so")):
        assert (sleeps(name), sleeps(name, *preload)) == (0, 0)
    # The driver's load does take turns with a fork, and gives up waiting.
    assert sleeps("libcuda.so.1", *preload) > 0


def test_nothing_is_loaded_for_a_plugin_that_fails_in_any_case(node):
    shutil.copy(cudart("cudart-12.4"), node.folder("toolkit/lib64"))
    node.environment["CUDA_HOME"] = node.directory / "toolkit"
    sound, hopeless = (
        linked("liboptional.so", cudart("cudart-12.4"), calls=calls) for calls in ([], ["nobody_has"])
    )
    newer = cudart("cudart-12.6")
    needed = linked("libneeded.so", newer, calls=[NEWER_FUNCTION], options=[f"-Wl,-rpath,{newer.parent}"])
    assert node.shimmed(host(), sound)["1"] == str(sound)
    result = as_bare(node, host(), hopeless, needed)
    assert ("cannot open" in result["1"], result["2"]) == (True, str(needed))


def test_a_cure_that_blocks_a_later_load_says_so_and_its_way_out_works(node):
    shutil.copy(cudart("cudart-12.4"), node.folder("toolkit/lib64"))
    node.environment["CUDA_HOME"] = node.directory / "toolkit"
    newer = cudart("cudart-12.6")
    needed = linked("libneeded.so", newer, calls=[NEWER_FUNCTION], options=[f"-Wl,-rpath,{newer.parent}"])
    command = (host(), linked("liboptional.so", cudart("cudart-12.4")), needed)
    blocked = node.shimmed(*command)
    assert NEWER_FUNCTION in blocked["2"]
    assert "cudashim supplied it for an earlier load" in blocked.stderr
    assert blocked.stderr.endswith(f"Put {newer.parent} on LD_LIBRARY_PATH, and run the program again.\n")
    assert node.shimmed(*command, LD_LIBRARY_PATH=newer.parent)["2"] == str(needed)


def test_among_toolkits_the_newest_minor_is_supplied(node):
    shutil.copy(cudart("cudart-12.4"), node.folder("toolkit/lib64"))
    shutil.copy(cudart("cudart-12.6"), node.folder("/usr/local/cuda-12.6/lib64"))
    cured = node.shimmed(host(), RUNTIME, user_of_runtime(), CUDA_HOME=node.directory / "toolkit")
    assert (cured["1"], cured["2"]) == (f"/usr/local/cuda-12.6/lib64/{RUNTIME}", str(user_of_runtime()))


def test_a_program_that_tries_each_major_gets_the_one_that_it_has_loaded(node):
    python, site = virtual_environment(node, "compilers-13.0")
    system = linked("libnvrtc.so.12")
    node.library_path(system.parent)
    node.environment["VIRTUAL_ENV"] = python.parents[1]
    assert node.shimmed(host(), "libnvrtc.so.13")["1"].startswith(str(site))
    linker = next(part("cusparse-12.4").rglob("libnvJitLink.so.12"))
    result = as_bare(node, host(), linker, "libnvrtc.so.13", "libnvrtc.so.12")
    assert ("cannot open" in result["2"], result["3"]) == (True, str(system))


def test_a_cured_probe_for_the_runtime_leaves_the_program_its_own_driver(node):
    python, site = virtual_environment(node, "cudart-12.6")
    node.boot("550.90.07")
    own = drivers.simulated(node.folder("private"), "550.90.07") / "libcuda.so.1"
    node.environment["VIRTUAL_ENV"] = python.parents[1]
    bare, shimmed = (run(host(), RUNTIME, own) for run in (node.bare, node.shimmed))
    assert "cannot open" in bare["1"] and shimmed["1"].startswith(str(site))
    assert (bare["init"], shimmed["init"], shimmed.stderr) == (0, 0, "")
