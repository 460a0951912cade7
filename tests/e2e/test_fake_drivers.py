"""Files that are called libcuda and are not, and nodes with no driver at all."""

import signal
import sys

import pytest

from tests.rig import code, drivers
from tests.rig.paths import PROGRAMS, SHIM, part, tool
from tests.rig.sanitizers import foreign_host

WAYS_IN = ["shimmed", "on_library_path"]
RUNTIMES = [(12, "static"), (12, "shared"), (13, "static"), (13, "shared")]


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("runtime", [*RUNTIMES, (11, "shared")], ids=str)
@pytest.mark.parametrize("kind", ["libelf", "empty", "truncated", "stub"])
def test_cudart_reaches_the_real_driver_behind_a_fake(node, kind, runtime, way):
    program = code.cudart_program(*runtime)
    node.library_path(drivers.broken(node.folder("fake"), kind), drivers.real(590))
    bare = node.bare(program)
    if kind == "truncated":
        assert bare.status == 128 + signal.SIGBUS
    else:
        assert bare["result"] == (34 if kind == "stub" else 35)

    cured = getattr(node, way)(program)
    assert (cured["result"], cured["version"], cured.stderr) == (100, drivers.REAL_CUDA[590], "")


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("runtime", [*RUNTIMES, (11, "shared")], ids=str)
@pytest.mark.parametrize("kind", [None, "libelf", "empty", "truncated", "stub"])
def test_with_no_real_driver_cudart_quietly_sees_no_device(node, kind, runtime, way):
    program = code.cudart_program(*runtime)
    if kind:
        node.library_path(drivers.broken(node.folder("fake"), kind))
    assert "result=100" not in node.bare(program).stdout
    cured = getattr(node, way)(program)
    assert (cured.status, cured["result"], cured.stderr) == (0, 100, "")


def test_a_link_to_libelf_on_an_amd_machine_means_no_device(node):
    node.library_path(drivers.broken(node.folder("lib64"), "libelf", "libcuda.so"))
    assert "undefined symbol: cuDriverGetVersion" in node.bare("open_driver", "libcuda.so")["error"]
    for name in ("libcuda.so", node.directory / "lib64/libcuda.so"):
        cured = node.shimmed("open_driver", name)
        assert (cured["init"], cured.stderr) == (100, "")
    assert node.doctor()["status"] == "no-gpu"


def test_a_stub_under_the_bare_name_gives_way_to_the_one_real_driver(node):
    stubs = drivers.broken(node.folder("stubs"), "stub", "libcuda.so")
    node.library_path(stubs, drivers.real(590))
    assert node.bare("open_driver", "libcuda.so")["init"] == 34

    names = ["libcuda.so.1", str(stubs / "libcuda.so"), str(drivers.real(595) / "libcuda.so.1")]
    cured = node.shimmed("open_driver", "libcuda.so", *names)
    assert cured["driver"] == str(drivers.real_file(590))
    assert {cured[name] for name in names} == {str(SHIM.resolve())}


@pytest.mark.parametrize("tag", [["--force-rpath"], []], ids=["RPATH", "RUNPATH"])
def test_a_stub_on_a_baked_in_run_path_gives_way(node, tag):
    program = node.directory / "program"
    stubs = drivers.broken(node.folder("stubs"), "stub")
    tool("patchelf", *tag, "--set-rpath", stubs, "--output", program, PROGRAMS / "linked_driver")
    node.ld_cache(drivers.real(590))
    assert node.bare(program)["init"] == 34
    cured = node.shimmed(program)
    assert (cured["init"], cured["version"]) == (100, drivers.REAL_CUDA[590])


def test_an_empty_file_alone_means_a_container_without_a_gpu(node):
    node.library_path(drivers.broken(node.folder("image"), "empty"))
    assert "file too short" in node.bare("open_driver", "libcuda.so.1")["error"]
    cured = node.shimmed("open_driver", "libcuda.so.1")
    assert (cured["init"], cured.stderr) == (100, "")
    doctor = node.cudashim("doctor")
    assert doctor.status == 0
    assert "container was given no GPU" in doctor.stdout.splitlines()[0]


def test_a_container_that_sees_the_hosts_module_but_no_device_stays_silent(node):
    node.boot("550.90.07", gpus=[])
    node.place("/.dockerenv")
    assert node.shimmed("open_driver", "libcuda.so.1").stderr == ""
    assert node.doctor()["status"] == "no-gpu"


@pytest.mark.parametrize(
    ("kind", "reason"),
    [
        ("32-bit", "another machine"),
        ("truncated", "truncated"),
        ("dangling", "a link to a missing file"),
        ("loop", "a link to a missing file"),
        ("text", "not an ELF file"),
        ("directory", "not a regular file"),
    ],
)
def test_a_broken_file_that_comes_first_is_skipped(node, kind, reason):
    bad = drivers.broken(node.folder("bad"), kind) / "libcuda.so.1"
    node.library_path(bad.parent, drivers.real(590))
    assert node.bare("open_driver", bad).status != 0
    assert node.shimmed("open_driver", bad)["driver"] == str(drivers.real_file(590))
    skipped = node.doctor()["candidates"][0]
    assert (skipped["path"], skipped["usable"]) == (str(bad), False)
    assert reason in skipped["reason"]


def test_a_fifo_in_the_drivers_place_does_not_hang(node):
    node.environment["CUDASHIM_SEARCH_PATH"] = drivers.broken(node.folder("bad"), "fifo")
    assert node.shimmed("open_driver", "libcuda.so.1")["init"] == 100


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_linked_program_starts_on_a_cpu_node(node, way):
    assert "libcuda.so.1: cannot open shared object file" in node.bare("linked_driver").stderr
    cured = getattr(node, way)("linked_driver", "call")
    assert (cured.status, cured["init"], cured["call"], cured.stderr) == (0, 100, 3, "")


def test_a_gpu_without_a_driver_library_gets_one_line(node):
    node.boot("550.90.07")
    program = code.cudart_program(12, "static")
    cured = node.shimmed(program)
    assert (cured["result"], node.bare(program)["result"]) == (35, 35)
    (line,) = cured.stderr.splitlines()
    assert "kernel module 550.90.07 is loaded, but there is no driver library" in line


@foreign_host
def test_real_clients_find_cuda_unavailable_without_raising(node):
    prefix = part("numba")
    script = (
        "import cupy, numba.cuda; print('available=%s' % [cupy.is_available(), numba.cuda.is_available()])"
    )
    node.library_path(drivers.broken(node.folder("fake"), "libelf"))
    assert "InsufficientDriver" in node.bare(prefix / "bin/python", "-c", script, CONDA_PREFIX=prefix).stderr
    cured = node.shimmed(prefix / "bin/python", "-c", script, CONDA_PREFIX=prefix)
    assert (cured["available"], cured.stderr) == ("[False, False]", "")


@foreign_host
def test_the_null_driver_names_its_errors(node):
    script = """if True:
        import ctypes
        cuda, text = ctypes.CDLL("libcuda.so.1"), ctypes.c_char_p()
        for function, error in [("Name", 100), ("String", 100), ("Name", 12345)]:
            print(getattr(cuda, "cuGetError" + function)(error, ctypes.byref(text)), text.value)
    """
    expected = ["0 b'CUDA_ERROR_NO_DEVICE'", "0 b'no CUDA-capable device is detected'", "1 None"]
    assert node.shimmed(sys.executable, "-c", script).stdout.splitlines() == expected
    node.library_path(drivers.real(595))
    assert node.bare(sys.executable, "-c", script).stdout.splitlines() == expected
