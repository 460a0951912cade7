"""Programs behave with the shim as without it."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.rig import code, drivers
from tests.rig.paths import CC, CXX, PROGRAMS, ROOT, installed, part, tool
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

CLIENTS = ROOT / "tests/clients"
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


def test_a_program_with_a_static_runtime_and_address_sanitizer(node):
    node.boot("575.57.08")
    node.library_path(drivers.real(575))
    runtime, program = part("cuda-12") / "lib/libcudart_static.a", node.directory / "program"
    tool(
        CXX,
        "-fsanitize=address",
        ROOT / "tests/programs/device_count.cpp",
        runtime,
        "-ldl",
        "-lrt",
        "-pthread",
        "-o",
        program,
    )
    node.environment["ASAN_OPTIONS"] = "detect_leaks=0"  # the driver has some
    assert_same(node, program, expected="result=100")


def test_a_musl_program(node):
    source = node.write(
        "hello.c",
        '#include <dlfcn.h>\n#include <stdio.h>\nint main() { printf("hello %p\\n", dlopen("libcuda.so.1", RTLD_NOW)); }',
    )
    tool(installed("musl-gcc"), source, "-o", node.directory / "hello")
    assert_same(node, "./hello", expected="hello")


def java():
    home = part("java") / "lib/jvm/bin"
    source = CLIENTS / "Driver.java"
    compiled = code.made_once(
        "classes", source.read_bytes(), lambda path: tool(home / "javac", "-d", path, source)
    )
    return home / "java", "--enable-native-access=ALL-UNNAMED", "-cp", compiled, "Driver"


def node_js():
    return part("node") / "bin/node", CLIENTS / "driver.js", PROGRAMS / "libplugin.so"


def go():
    source, root = CLIENTS / "driver.go", part("go") / "go"

    def build(path):
        variables = {"GOROOT": str(root), "GOCACHE": str(path.parent / "cache"), "CGO_ENABLED": "1", "CC": CC}
        tool(root / "bin/go", "build", "-o", path, source, env=os.environ | variables)

    return (code.made_once("driver", source.read_bytes(), build),)


@pytest.mark.parametrize("command", [java, node_js, go])
def test_a_runtime_with_threads_signals_and_children_of_its_own(node, command):
    node.install_compat_ahead()
    bare = node.bare(*command(), PLUGIN_OPENS="libcuda.so.1")
    assert {"init=0", "libcuda.so.1=found"} & set((bare.stdout + bare.stderr).split())
    assert "child=7" in bare.stdout + bare.stderr
    assert node.shimmed(*command(), PLUGIN_OPENS="libcuda.so.1") == bare
    assert node.probes() == ["580.65.06"]


def test_gdb_stops_in_the_driver_and_unwinds_through_the_shim(node):
    node.install_compat_ahead()
    # The breakpoint also stops in the shim's stubs of that name.
    steps = (
        "set breakpoint pending on",
        "break cuDevicePrimaryCtxRetain",
        "run",
        *["backtrace", "continue"] * 3,
    )
    command = (installed("gdb"), "-nx", "-batch", *(f"-ex={step}" for step in steps), "--args")
    for run in (node.bare, node.shimmed):
        result = run(*command, PROGRAMS / "open_driver", "libcuda.so.1")
        assert "in cuDevicePrimaryCtxRetain () from " + str(node.directory / "compat") in result.stdout
        assert "in main ()" in result.stdout
        assert "exited normally" in result.stdout
        assert (result["init"], result["context"]) == (0, 0)


def test_valgrind_finds_no_error_and_no_leak(node):
    node.install_compat_ahead()
    checks = ("-q", "--leak-check=full", "--errors-for-leak-kinds=definite,indirect", "--error-exitcode=9")
    command = (installed("valgrind"), *checks, PROGRAMS / "load_kernel", "proc", "cuModuleLoadData")
    for run, ptx in ((node.bare, code.relabelled(code.scale_ptx(), "8.0")), (node.shimmed, code.scale_ptx())):
        result = run(*command, ptx)
        assert (result.status, result["result"], result.stderr) == (0, 0, "")
    assert node.probes() == ["580.65.06"]


def test_a_program_with_an_older_libstdcxx_and_its_own_spdlog(node):
    old, source = part("gcc-7"), CLIENTS / "old_libraries.cpp"
    libraries = (f"-I{old}/include", f"-L{old}/lib", f"-Wl,-rpath,{old}/lib", "-pthread", "-ldl")
    command = (old / "bin/x86_64-conda-linux-gnu-g++", "-std=c++14", "-rdynamic", source, *libraries)
    program = code.made_once("old", (command, source.read_bytes()), lambda path: tool(*command, "-o", path))
    node.install_driver("535.104.05")
    node.write("home/.config/cudashim/cudashim.toml", "not TOML")
    bare, shimmed = node.bare(program), node.shimmed(program)
    assert bare["init"] == 0
    assert Path(bare["runtime"]).resolve().name == "libstdc++.so.6.0.24"
    assert (shimmed.status, shimmed.stdout) == (0, bare.stdout)
    assert "not valid TOML" in shimmed.stderr


@foreign_host
@pytest.mark.parametrize("has_driver", [False, True])
def test_nvjitlink_goes_on_working_where_it_finds_no_driver(node, has_driver):
    """It asks for libcuda.so, and version 12.1 fails if that has no GPU."""
    if has_driver:
        node.library_path(drivers.copy_real(590, node.folder("driver alone")))
    linker = part("nvjitlink-12.1") / "lib/libnvJitLink.so.12"
    create = (
        f"CDLL('{linker}')['__nvJitLinkCreate_12_1'](byref(c_void_p()), 1, (c_char_p * 1)(b'-arch=sm_90'))"
    )
    command = (sys.executable, "-c", f"from ctypes import *; print('result=%d' % {create})")
    assert (node.bare(*command)["result"], node.shimmed(*command)["result"]) == (0, 0)
