"""Other preloaded libraries beside the shim."""

import shutil

import pytest

from tests.rig import code, drivers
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
