"""Programs and other preloads behave with the shim as without it, and so do awkward moments and faults."""

import shutil
import sys

import pytest

from tests.rig import code, drivers
from tests.rig.paths import CC, CXX, PREFIX, PROGRAMS, ROOT, SHIM, tool

OPEN = ("open_driver", "libcuda.so.1")
PYTHON = """if True:
    import ctypes, multiprocessing
    print(ctypes.CDLL("libm.so.6").ilogb(ctypes.c_double(8)), multiprocessing.get_context("fork").Pool(2).map(abs, [-1, -2]))
"""


def assert_same(node, *command, expected):
    bare = node.bare(*command)
    assert expected in bare.stdout, bare
    assert node.shimmed(*command) == bare


def test_everyday_programs(node):
    assert_same(node, "sh", "-c", "seq 9 | sort -r | head -n 1", expected="9")
    assert_same(
        node,
        "sh",
        "-c",
        "git init -q repo && echo x | git -C repo hash-object -w --stdin",
        expected="587be6b",
    )
    assert_same(node, shutil.which(CC), "-xc", "-S", "-o-", "/dev/null", expected=".file")
    assert_same(node, sys.executable, "-c", PYTHON, expected="3 [1, 2]")


@pytest.mark.parametrize("flags", ["-fopenmp", "-fsanitize=address", "-fsanitize=thread"])
def test_a_cuda_program_built_with_openmp_or_a_sanitizer(node, flags):
    node.install_driver("535.104.05")
    program = node.directory / "program"
    tool(CXX, flags, "-Wl,--no-as-needed", ROOT / "tests/programs/open_driver.cpp", "-ldl", "-o", program)
    # ThreadSanitizer before GCC 14 needs less address randomisation than newer kernels have.
    assert_same(node, "setarch", "-R", program, "libcuda.so.1", expected="init=0")


def test_a_musl_program(node):
    if not shutil.which("musl-gcc"):
        pytest.skip("musl-gcc is not installed")
    source = node.write(
        "hello.c",
        '#include <dlfcn.h>\n#include <stdio.h>\nint main() { printf("hello %p\\n", dlopen("libcuda.so.1", RTLD_NOW)); }',
    )
    tool("musl-gcc", source, "-o", node.directory / "hello")
    assert_same(node, "./hello", expected="hello")


def test_a_second_copy_of_the_shim_stands_aside(node):
    node.install_driver("535.104.05")
    second = shutil.copytree(PREFIX, node.directory / "second", symlinks=True)
    load = ("load_kernel", "dlsym", "cuModuleLoadData", code.scale_ptx())
    result = node.bare(*load, LD_PRELOAD=f"{SHIM}:{second}/lib/libcudashim.so", CUDASHIM_LOG="info")
    assert (result["result"], result.stderr.count("using "), result.stderr.count("lowered ")) == (0, 1, 1)


@pytest.mark.parametrize("order", ["{hook}:{shim}", "{shim}:{hook}"])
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


@pytest.mark.parametrize("moment", ["threads", "constructor", "fork", "atexit", "cancelled"])
def test_first_use_at_an_awkward_moment_a_thousand_times(node, moment):
    node.boot("575.57.08")
    node.library_path(drivers.real(575))
    rounds = 10 if moment == "cancelled" else 1000
    result = node.shimmed("first_use", moment, rounds, PROGRAMS / "libplugin.so", PLUGIN_OPENS="libcuda.so")
    assert (result["failures"], result.stderr) == (0, "")


def test_a_missing_core_library_gets_one_line(node):
    copy = shutil.copytree(PREFIX, node.directory / "shim", symlinks=True)
    (copy / "lib/cudashim/libcudashim-core.so").unlink()
    result = node.bare("linked_driver", LD_PRELOAD=copy / "lib/libcudashim.so")
    (line,) = result.stderr.splitlines()
    assert result["init"] == 303
    assert "libcudashim-core.so does not load" in line


def test_without_proc_the_driver_is_still_chosen(node):
    node.library_path(
        drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535]),
        node.install_driver("535.104.05"),
    )
    node.sandbox_options = ["--tmpfs", "/proc"]
    result = node.shimmed(*OPEN)
    assert (result["init"], result["version"], result.stderr) == (0, 13000, "")


@pytest.mark.parametrize("limit", ["ulimit -f 0", "true"], ids=["file size limit", "full disk"])
def test_a_cache_that_cannot_be_written_costs_nothing_but_time(node, limit):
    node.library_path(
        drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535]),
        node.install_driver("535.104.05"),
    )
    node.sandbox_options = ["--size", "4096", "--tmpfs", node.home]
    script = f'head -c 4096 /dev/zero >"$HOME/filler"; {limit}; LD_PRELOAD="$0" "$1" libcuda.so.1; find "$HOME" -type f'
    result = node.bare("sh", "-c", script, SHIM, PROGRAMS / "open_driver", SIM_TRACE=None)
    assert (result["version"], result.stderr) == (13000, "")
    assert ".cache" not in result.stdout


def test_one_free_descriptor_is_enough(node):
    node.install_driver("535.104.05")
    for limit in range(4, 9):
        result = node.bare(
            "sh",
            "-c",
            f'ulimit -n {limit}; LD_PRELOAD="$0" exec "$1" libcuda.so.1',
            SHIM,
            PROGRAMS / "open_driver",
        )
        assert (result["init"], result.stderr) == (0, "")
