"""UCX hooks the driver's allocations by overwriting the first instructions of its functions."""

import pytest

from tests.rig import drivers
from tests.rig.paths import part
from tests.rig.sanitizers import needs_a_plain_process

pytestmark = [
    needs_a_plain_process,
    pytest.mark.parametrize("program", ["ucx_hooks", "ucx_hooks_linked"]),
    pytest.mark.parametrize("order", ["driver-first", "ucx-first"]),
]


def hooked(run, program, order, **variables):
    result = run(program, part("ucx") / "lib", order, UCX_MEM_LOG_LEVEL="debug", **variables)
    output = result.stdout + result.stderr
    failures = [line for line in output.splitlines() if "failed to install" in line or "could not" in line]
    return result.status, result["installed"], result["seen"], len(failures)


def test_its_patches_of_nvidias_driver_succeed(node, program, order):
    node.library_path(drivers.real(590))
    assert hooked(node.shimmed, program, order) == hooked(node.bare, program, order) == (0, 0, "", 0)


def test_every_route_to_a_patched_function_passes_its_hook_once(node, program, order):
    node.install_driver("580.65.06")
    bare = hooked(node.bare, program, order)
    assert "dlsym:1 cuGetProcAddress:1" in bare[2]
    assert hooked(node.shimmed, program, order) == bare
    assert hooked(node.on_library_path, program, order) == bare
    assert hooked(node.shimmed, program, order, CUDASHIM_DISABLE=1) == bare
