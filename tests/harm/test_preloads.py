"""Other preloaded libraries beside the shim."""

import shutil
import signal

import pytest

from tests.rig import code, drivers
from tests.rig.environments import compiled
from tests.rig.paths import PREFIX, PROGRAMS, SHIM
from tests.rig.sanitizers import needs_a_plain_process

OPEN = ("open_driver", "libcuda.so.1")


def test_a_second_copy_of_the_shim_stands_aside(node):
    node.install_driver("535.104.05")
    second = shutil.copytree(PREFIX, node.directory / "second", symlinks=True)
    load = ("load_kernel", "dlsym", "cuModuleLoadData", code.scale_ptx())
    result = node.bare(*load, LD_PRELOAD=f"{SHIM}:{second}/lib/libcudashim.so", CUDASHIM_LOG="info")
    assert (result["result"], result.stderr.count("using "), result.stderr.count("lowered ")) == (0, 1, 1)


@pytest.mark.parametrize("order", ["{hook}:{shim}", "{shim}:{hook}"])
@needs_a_plain_process
def test_a_preload_that_hooks_dlopen_and_dlsym(node, order):
    node.library_path(
        drivers.broken(node.folder("bad"), "empty", "libcuda.so"), node.install_driver("535.104.05")
    )
    preload = order.format(hook=PROGRAMS / "libloader-hook.so", shim=SHIM)
    assert node.bare("open_driver", "libcuda.so", LD_PRELOAD=preload) == node.bare(*OPEN)
    assert (
        node.bare("load_kernel", "proc", "cuModuleLoadData", code.scale_ptx(), LD_PRELOAD=preload)["result"]
        == 0
    )


def test_a_preload_ahead_of_the_shim_sees_the_cuda_calls_that_it_hooks(node):
    node.install_driver("580.65.06")
    hook = PROGRAMS / "libcuda-hook.so"
    alone = node.bare("linked_driver", LD_PRELOAD=hook)
    assert (alone["hooked"], alone["init"]) == ("cuInit", 0)
    assert node.bare("linked_driver", LD_PRELOAD=f"{hook}:{SHIM}") == alone


# As cuew does, it fills in variables that have the names of the driver's functions.
WRANGLER = """
#include <dlfcn.h>
int (*cuInit)(unsigned);
int start(void) {
  cuInit = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit");
  return cuInit(0);
}
"""


@needs_a_plain_process
def test_check_names_a_library_with_its_own_cuinit_and_the_library_path_serves_it(node):
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("535.104.05"))
    wrangler = compiled("libwrangler.so", WRANGLER)
    program = compiled("program", "int start(void); int main() { return start(); }", wrangler)
    assert [run(program).status for run in (node.bare, node.shimmed)] == [34, 128 + signal.SIGSEGV]
    for path in (program, wrangler):
        (note,) = node.cudashim("check", path, "--json").json()["notes"]
        assert ("libwrangler.so defines its own cuInit" in note, "lib/cudashim" in note) == (True, True)
    assert node.on_library_path(program).status == 0
