"""The neighbours that are too large for CI: Nsight Systems, Nsight Compute, Julia, and two releases of cuDNN."""

import os
import tempfile

from tests.bench.measure import row
from tests.neighbours.compare import OPENING, answers, assert_same
from tests.rig import drivers
from tests.rig.environments import BASE_PYTHON, compiled
from tests.rig.node import Node
from tests.rig.paths import part

# The steps by which CUDA.jl's driver package chooses: it leaves a driver that is loaded alone, asks a child
# process about the system's and about its own compat driver, and then opens one of the two.
JULIA_CHOICE = """
using Libdl
function ask(path)
    code = "using Libdl; h = dlopen(ARGS[1]); v = Ref{Cint}(); ccall(dlsym(h, :cuDriverGetVersion), Cint, (Ptr{Cint},), v);" *
           "print(ccall(dlsym(h, :cuInit), Cint, (Cuint,), 0) == 0 ? v[] : 0)"
    parse(Int, read(`$(Base.julia_cmd()) -e $code $path`, String))
end
is_loaded = dlopen("libcuda.so.1", RTLD_NOLOAD; throw_error=false) !== nothing
driver = dlopen(!is_loaded && ask(ARGS[1]) > ask("libcuda.so.1") ? ARGS[1] : "libcuda.so.1")
version = Ref{Cint}()
ccall(dlsym(driver, :cuDriverGetVersion), Cint, (Ptr{Cint},), version)
println("result=", is_loaded, "\\nversion=", version[], "\\ninit=", ccall(dlsym(driver, :cuInit), Cint, (Cuint,), 0))
"""
ASKER = "#include <dlfcn.h>\nint ask(const char* name, int flags) { return dlopen(name, flags) != 0; }"


def nsight(node):
    node.library_path(drivers.real(590))
    (home,) = part("nsight").glob("nsight-compute-*")
    profiled = assert_same(node, home / "host/target-linux-x64/nsys", "profile", "-f", "true", *OPENING)
    assert "Generated:" in profiled.stdout, profiled
    row("Nsight Systems", "the same answers, and a report")

    def connection(result):
        # Bare, ncu's own library answers for the driver.
        return [line for line in answers(result) if "driver=" not in line], "Connected to" in result.stdout

    assert connection(assert_same(node, home / "ncu", *OPENING, view=connection))[1]
    row("Nsight Compute", "the same answers, and it connects")


def julia(node):
    node.install_driver("535.104.05")
    compat = drivers.simulated(node.folder("artifact"), "580.65.06", compat_for=[535]) / "libcuda.so.1"
    command = (part("julia") / "bin/julia", node.write("choice.jl", JULIA_CHOICE), compat)
    assert assert_same(node, *command)["version"] == 13000
    # Another node, which shares no probe with the first.
    assert (
        assert_same(node, *command, SIM_GEFORCE=1, CUDASHIM_CACHE_DIR=node.folder("other"))["version"]
        == 12020
    )
    row(
        "Julia's choice of a driver",
        "its own compat driver on a datacenter GPU, and the system's on a GeForce",
    )


def cudnn(node):
    wheel, system = part("cudnn-9.20") / "lib", part("cudnn-9.23") / "lib"
    node.ld_cache(system)
    # cuDNN asks for this part once it has a GPU. Here a library with a part's name does.
    asker = compiled("libcudnn_asker.so", ASKER)
    for binding in (os.RTLD_LAZY, os.RTLD_NOW):
        ask = f"CDLL('{asker}').ask(b'libcudnn_engines_tensor_ir.so.9', {binding})"
        script = f"from ctypes import CDLL; CDLL('{wheel}/libcudnn.so.9').cudnnGetVersion(); print('result=%d' % {ask})"
        assert assert_same(node, BASE_PYTHON, "-c", script)["result"] == (binding == os.RTLD_LAZY)
    row("cuDNN 9.20 with a part that only the system's 9.23 has", "the same outcome, and no line")


def run():
    for case in (nsight, julia, cudnn):
        with tempfile.TemporaryDirectory() as directory:
            case(Node(directory))
