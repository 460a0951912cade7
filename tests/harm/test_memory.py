"""What the shim keeps goes when the driver lets go of it, and running out of memory does no harm."""

import pytest

from tests.rig import code, drivers
from tests.rig.compiling import logging_ptxas
from tests.rig.environments import linked
from tests.rig.ptx_examples import Example
from tests.rig.sanitizers import SANITIZERS, needs_a_plain_process, replaces_the_allocator

OUT_OF_MEMORY, NO_CODE, TOO_NEW = 2, 209, 222
# The step has got no driver, or no library, from dlopen.
NOT_OPENED = -1
LOADS = ["module", "module in a wrapper", "module file", "library", "library file", "link", "context"]


@pytest.fixture
def node(node):
    node.boot(drivers.BORROWING)
    node.library_path(drivers.borrowing(node.folder("driver")))
    node.environment |= {
        "CUDASHIM_LOG": "info",
        "CUDASHIM_LOG_FILE": "/dev/null",
        "CUDASHIM_LOG_FORMAT": "json",
    }
    return node


@pytest.mark.parametrize("way", ["destroy", "reset", "release"])
@needs_a_plain_process
def test_a_repaired_module_goes_with_its_context(node, way):
    fatbin = code.fatbin(("ptx", 80, code.scale_ptx()))
    assert node.bare("destroy_contexts", way, fatbin)["result"] == TOO_NEW
    result = node.shimmed("destroy_contexts", way, fatbin)
    assert (result["result"], result["loaded"]) == (0, 1)
    # A thousand copies would take more than a megabyte.
    assert result["growth"] < 100


def sweep(node, step, ptx=None, arch=80, plugin="", **variables):
    """The step's result with enough memory, and all the results that it gave with too little."""
    ptx = ptx or code.scale_ptx(arch)
    if SANITIZERS:
        # What glibc itself loses when dlopen runs out of memory is not ours, and the children never exit.
        variables["ASAN_OPTIONS"] = node.environment["ASAN_OPTIONS"] + ":detect_leaks=0"
    result = node.shimmed(
        "fail_allocations", step, ptx, code.fatbin(("ptx", arch, ptx)), plugin, timeout=1800, **variables
    )
    assert result["harmful"] == "", set(result.stderr.splitlines())
    assert result["allocations"] > 0
    return result["unharmed"], set(map(int, result["results"].split()))


@pytest.mark.parametrize("setting", ["", "observe = true", "disable = true", "log = info"])
@replaces_the_allocator
def test_whichever_allocation_of_the_first_call_fails_the_program_gets_the_driver_or_an_error(node, setting):
    node.place("/etc/cudashim.toml", f'search_path = ["/apps"]\n{setting}\n')
    unharmed, results = sweep(node, "first call")
    assert (unharmed, results - {NOT_OPENED}) == (0, {0})


@replaces_the_allocator
def test_whichever_allocation_of_a_diagnosis_fails_the_program_gets_the_drivers_error(node):
    unharmed, results = sweep(node, "first call", SIM_NO_DEVICE=1)
    assert (unharmed, results - {NOT_OPENED}) == (100, {100})


@pytest.mark.parametrize("observe", [0, 1])
@replaces_the_allocator
def test_whichever_allocation_fails_for_a_plugin_that_links_the_driver_it_loads_or_fails(node, observe):
    plugin = linked("libplugin.so", node.directory / "driver/libcuda.so.1", calls=["cuInit"])
    assert sweep(node, "plugin", plugin=plugin, CUDASHIM_OBSERVE=observe) == (0, {0, NOT_OPENED})


@pytest.mark.parametrize("step", LOADS)
@replaces_the_allocator
def test_whichever_allocation_of_a_repair_fails_no_image_dangles(node, step):
    unharmed, results = sweep(node, step)
    assert (unharmed, results - {OUT_OF_MEMORY}) == (0, {0, TOO_NEW})
    assert sweep(node, step, CUDASHIM_OBSERVE=1) == (TOO_NEW, {TOO_NEW})


@pytest.mark.parametrize("step", ["module in a wrapper", "library"])
@replaces_the_allocator
def test_whichever_allocation_fails_for_code_that_is_for_a_later_gpu(node, step):
    ptx = code.relabelled(code.scale_ptx(90), "8.0")
    assert sweep(node, step, ptx, 90) == (NO_CODE, {NO_CODE})
    unharmed, results = sweep(node, step, ptx, 90, CUDASHIM_RETARGET="older")
    assert (unharmed, results) == (0, {0, OUT_OF_MEMORY, NO_CODE})


@replaces_the_allocator
def test_whichever_allocation_fails_while_a_compiler_is_asked(node):
    compiles = logging_ptxas(node, version="12.2")
    ptx = node.write("unknown.ptx", Example("80", "vmad.u32.u32.u32 a, b, c, d;").ptx("9.0"))
    unharmed, results = sweep(node, "library file", ptx)
    assert (unharmed, results - {OUT_OF_MEMORY}, compiles.exists()) == (0, {0, TOO_NEW}, True)


@replaces_the_allocator
def test_whichever_allocation_fails_a_function_is_still_looked_up(node):
    assert sweep(node, "proc address") == (0, {0})
