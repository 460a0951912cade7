"""Sandboxes, debuggers and tracers around a program that has the shim, with NVIDIA's real driver."""

import os
import sys

import pytest

from tests.neighbours.compare import OPENING, answers, assert_same
from tests.rig import code, drivers
from tests.rig.environments import compiled
from tests.rig.paths import PROGRAMS, SHIM, installed, part, system_library, tool
from tests.rig.sanitizers import needs_a_plain_process

pytestmark = needs_a_plain_process


@pytest.fixture(autouse=True)
def real_driver(node):
    node.library_path(drivers.real(590))


@pytest.mark.skipif(os.geteuid() != 0, reason="gVisor needs root")
@pytest.mark.parametrize("command", [OPENING, (PROGRAMS / "linked_driver",)], ids=["opened", "linked"])
def test_gvisor(tmp_path, command):
    def in_sandbox(*variables):
        sandbox = (installed("runsc"), f"--root={tmp_path}", "--network=none", "--ignore-cgroups", "do")
        return tool(*sandbox, "env", "-i", f"LD_LIBRARY_PATH={drivers.real(590)}", *variables, *command)

    bare = in_sandbox()
    assert "init=100" in bare
    assert in_sandbox(f"LD_PRELOAD={SHIM}") == in_sandbox(f"LD_PRELOAD={SHIM}", "CUDASHIM_DISABLE=1") == bare


@pytest.mark.parametrize("off", [None, 1])
@pytest.mark.parametrize("name", ["libcuda.so.1", "by path", "linked", "cudart"])
def test_compute_sanitizer(node, name, off):
    command = {
        "by path": (OPENING[0], drivers.real(590) / "libcuda.so.1"),
        "linked": (PROGRAMS / "linked_driver",),
        "cudart": (code.cudart_program(13, "static"),),
    }.get(name, OPENING)
    sanitizer = part("compute-sanitizer") / "compute-sanitizer/compute-sanitizer"
    bare = assert_same(node, sanitizer, *command, timeout=60, CUDASHIM_DISABLE=off)
    assert "COMPUTE-SANITIZER" in bare.stdout


def test_cuda_gdb(node):
    debugger = (part("cuda-gdb") / "bin/cuda-gdb", "-q", "-batch", "-ex", "run", "--args")
    assert "exited normally" in assert_same(node, *debugger, *OPENING).stdout


@pytest.mark.parametrize(
    "tracer", [("strace", "-f", "-o"), ("ltrace", "-x", "dlopen", "-o")], ids=lambda words: words[0]
)
def test_tracers(node, tracer):
    assert_same(node, installed(tracer[0]), *tracer[1:], "trace.txt", *OPENING)
    assert "libcuda" in (node.directory / "trace.txt").read_text()


# It answers a bare name by opening a path, and sends any other request through the whole line once more.
REOPENING_HOOK = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
static __thread int depth;
void* dlopen(const char* name, int flags) {
  void* (*first)(const char*, int) = dlsym(RTLD_DEFAULT, "dlopen");
  void* (*next)(const char*, int) = dlsym(RTLD_NEXT, "dlopen");
  if (name && !strcmp(name, "libcuda.so.1")) return first(getenv("DRIVER"), flags);
  void* handle = depth++ ? next(name, flags) : first(name, flags);
  --depth;
  return handle;
}
"""


@pytest.mark.parametrize("order", ["{other}:{shim}", "{shim}:{other}"])
@pytest.mark.parametrize(
    "name", ["libjemalloc.so.2", "libtcmalloc_minimal.so.4", "libc_malloc_debug.so.0", "reopening"]
)
def test_another_preload_on_either_side(node, name, order):
    other = compiled("libreopening.so", REOPENING_HOOK) if name == "reopening" else system_library(name)
    node.environment["DRIVER"] = drivers.real(590) / "libcuda.so.1"
    alone = node.bare(*OPENING, LD_PRELOAD=other)
    assert (alone["init"], alone.stderr) == (100, "")
    assert node.bare(*OPENING, LD_PRELOAD=order.format(other=other, shim=SHIM)) == alone


def test_cupti(node):
    script = f"""
import ctypes
cupti = ctypes.CDLL("{part("cupti")}/lib/libcupti.so.13")
callback = ctypes.CFUNCTYPE(None)(lambda: None)
print("result=%d" % cupti.cuptiSubscribe(ctypes.byref(ctypes.c_void_p()), callback, None))
print("result=%d" % cupti.cuptiActivityEnable(3))
print("init=%d" % ctypes.CDLL("libcuda.so.1").cuInit(0))
"""
    node.library_path(drivers.real(595))
    assert len(answers(assert_same(node, sys.executable, "-c", script))) == 3
