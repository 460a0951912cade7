"""The front inside a process that does not care about CUDA."""

import re
import shutil
import sys

import pytest

from tests.rig import drivers
from tests.rig.paths import PREFIX, PROGRAMS, SHIM, tool
from tests.rig.sanitizers import foreign_host, needs_a_plain_process


def test_the_front_needs_only_libc():
    needed = re.findall(r"NEEDED.*\[(.*)\]", tool("readelf", "-d", SHIM))
    assert set(needed) - {"libdl.so.2"} == {"libc.so.6"}


def test_a_preloaded_true_touches_no_file_but_the_front(node):
    def files(*environment):
        trace = node.bare(shutil.which("strace"), "-e", "trace=%file", *environment, "/bin/true").stderr
        return set(re.findall(r'"(/[^"]*)"', trace))

    extra = files("-E", f"LD_PRELOAD={SHIM}") - files()
    assert {name for name in extra if not name.endswith("/libdl.so.2")} == {str(SHIM)}


@pytest.mark.parametrize("way", ["bare", "shimmed", "on_library_path"])
@needs_a_plain_process
def test_a_librarys_own_run_path_and_origin_work_in_dlopen(node, way):
    node.library_path(drivers.simulated(node.folder("driver"), "535.104.05"))
    private = node.folder("plugin/private")
    for name in ("by-run-path.so", "by-origin.so"):
        shutil.copy(PROGRAMS / "libsim-nvml.so", private / name)
    plugin = private.parent / "plugin.so"
    tool("patchelf", "--set-rpath", "$ORIGIN/private", "--output", plugin, PROGRAMS / "libplugin.so")
    # Linking the driver puts the front ahead of libc, so the filter is in effect on the library path too.
    host = node.directory / "host"
    tool("patchelf", "--add-needed", "libcuda.so.1", "--output", host, PROGRAMS / "open_driver")
    result = getattr(node, way)(
        host, "libcuda.so.1", plugin, PLUGIN_OPENS="by-run-path.so:$ORIGIN/private/by-origin.so"
    )
    assert (result["by-run-path.so"], result["$ORIGIN/private/by-origin.so"]) == ("found", "found")


def test_the_installed_tree_works_after_a_move(node):
    node.need_cuda(13)
    tool("cmake", "--install", PREFIX.parent, "--prefix", node.directory / "first")
    moved = (node.directory / "first").rename(node.directory / "second")
    node.boot("535.104.05")
    drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    drivers.simulated(node.folder("/usr/lib64-nvidia"), "535.104.05")
    assert node.bare("open_driver", "libcuda.so").status != 0
    assert (
        node.bare(moved / "bin/cudashim", "run", "--", PROGRAMS / "open_driver", "libcuda.so")["version"]
        == 13000
    )
    assert node.bare("open_driver", "libcuda.so", LD_LIBRARY_PATH=moved / "lib/cudashim")["version"] == 13000


@foreign_host
def test_a_relative_preload_survives_a_change_of_directory(node):
    shutil.copytree(PREFIX, node.directory / "shim", symlinks=True)
    script = "import ctypes, os; os.chdir('/'); print('init=%d' % ctypes.CDLL('libcuda.so.1').cuInit(0))"
    assert node.bare(sys.executable, "-c", script, LD_PRELOAD="shim/lib/libcudashim.so")["init"] == 100
