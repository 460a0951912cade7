"""What dlsym, cuGetProcAddress and the linker see through the shim."""

import re
import sys

import pytest

from tests.rig import drivers
from tests.rig.paths import CC, PREFIX, ROOT, SHIM, part, tool
from tests.rig.sanitizers import foreign_host

TABLE = ROOT / "tables/driver_api.inc"
SURVEY = ROOT / "tests/clients/survey.py"
LOADING = "Module(Load|LoadData|LoadDataEx|LoadFatBinary|Unload)|Library(LoadData|LoadFromFile|Unload)"
LINKING = "Link(Create|AddData|AddFile|Complete|Destroy)"
RESOLVING = "LibraryGet(Module|Kernel|Global)|Kernel(GetFunction|GetAttribute|SetAttribute)|ModuleGetFunction"
DESTROYING = "CtxDestroy|DevicePrimaryCtx(Reset|Release)"
HOOKED = re.compile(f"cu(Init|GetProcAddress|{LOADING}|{LINKING}|{RESOLVING}|{DESTROYING})(_v2)?")


def survey(run):
    return run(sys.executable, SURVEY, TABLE).json()


def test_the_generated_tables_have_not_drifted(tmp_path):
    libraries = [drivers.real_file(branch) for branch in drivers.REAL]
    inputs = ["--include", part("cuda-13") / "include", "--driver", *libraries]
    tool(sys.executable, ROOT / "tables/generate.py", *inputs, "--output", tmp_path)
    for name in ("driver_api.inc", "driver_errors.inc"):
        assert (tmp_path / name).read_text() == (ROOT / "tables" / name).read_text(), "run `tools/dev tables`"


def test_the_front_exports_the_table_twice_and_little_else():
    symbols = re.findall(r"\((\w+),", TABLE.read_text())
    expected = {name + version for name in symbols for version in ("@CUDASHIM_LINKED", "@@CUDASHIM_LOOKUP")}
    expected |= {"dlopen", "cudashim_front", "__asan_default_options", "CUDASHIM_LINKED", "CUDASHIM_LOOKUP"}
    expected.add("cudashim_loader_lock@@CUDASHIM_LOOKUP")
    assert set(tool("nm", "-Dj", "--defined-only", SHIM).split()) == expected


def test_the_core_exports_only_its_entry():
    core = PREFIX / "lib/cudashim/libcudashim-core.so"
    assert tool("nm", "-Dj", "--defined-only", core).split() == ["cudashim_core_2"]


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
@pytest.mark.parametrize("branch", drivers.REAL)
@foreign_host
def test_lookups_give_the_real_drivers_own_answers(node, branch, way):
    node.boot(drivers.REAL[branch], gpus=[])
    node.library_path(drivers.real(branch))
    bare, shimmed = survey(node.bare), survey(getattr(node, way))
    assert 650 < sum(address is not None for address in bare["dlsym"].values()) < len(bare["dlsym"])

    hooks = {
        address: shimmed["dlsym"][name] for name, address in bare["dlsym"].items() if HOOKED.fullmatch(name)
    }
    # Each is a trampoline in the front, which others can patch.
    assert all(hook.startswith("libcuda.so.1+") for hook in hooks.values())
    assert shimmed["dlsym"] == {name: hooks.get(address, address) for name, address in bare["dlsym"].items()}
    assert shimmed["proc"] == {
        query: [result, status, hooks.get(address, address)]
        for query, (result, status, address) in bare["proc"].items()
    }


@foreign_host
def test_the_null_driver_answers_cugetprocaddress_like_a_real_one(node):
    null = survey(node.shimmed)["proc"]
    node.library_path(drivers.real(595))
    real = survey(node.bare)
    absent = {name for name, address in real["dlsym"].items() if address is None}
    comparable = [q for q in null if int(q.split()[1]) <= 13020 and q.split()[0] not in absent]
    assert len(comparable) > 2000
    assert {q: null[q][:2] for q in comparable} == {q: real["proc"][q][:2] for q in comparable}


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
def test_a_bind_now_program_starts_although_the_driver_lacks_a_function(node, way):
    node.library_path(drivers.real(575))
    assert "undefined symbol: cuCtxGetDevice_v2" in node.bare("linked_driver").stderr
    run = getattr(node, way)
    quiet = run("linked_driver")
    assert (quiet.status, quiet["version"], quiet.stderr) == (0, 12090, "")

    calling = run("linked_driver", "call", "again")
    assert calling["call"] == 36
    (line,) = calling.stderr.splitlines()
    assert "cuCtxGetDevice_v2 is not in this driver" in line
    assert "the driver to 580" in line


SHARES_ONE_BODY = """
#include <stdlib.h>
int cuInit(unsigned flags) { return getenv("NO_DEVICE") ? 100 : 0; }
int cuDriverGetVersion(int* version) { *version = 12000; return 0; }
int cuModuleLoad(void) { return 801; }
int cuGetProcAddress(const char* name, void** function) { *function = cuModuleLoad; return 0; }
"""


@foreign_host
def test_a_function_that_shares_its_body_with_a_hooked_one_is_not_hooked(node):
    library = node.folder("foreign") / "libcuda.so.1"
    tool(CC, "-shared", "-fPIC", "-Wl,-Bsymbolic", node.write("driver.c", SHARES_ONE_BODY), "-o", library)
    node.library_path(library.parent)
    script = """if True:
        from ctypes import *
        driver, left_out, hooked = CDLL("libcuda.so.1"), c_void_p(), c_void_p()
        driver.cuGetProcAddress(b"cuGraphCreate", byref(left_out), 11030, 0)
        driver.cuGetProcAddress(b"cuModuleLoad", byref(hooked), 11030, 0)
        print(left_out.value == hooked.value, CFUNCTYPE(c_int)(left_out.value)())
    """
    assert node.bare(sys.executable, "-c", script).stdout == "True 801\n"
    assert node.shimmed(sys.executable, "-c", script).stdout == "False 801\n"
