"""Unmodified programs, whose compilers are newer than the simulated driver."""

import pytest

from tests.rig import drivers
from tests.rig.paths import ROOT, part
from tests.rig.sanitizers import foreign_host


def run_client(run, environment, script, **variables):
    prefix = part(environment)
    return run(prefix / "bin/python", ROOT / "tests/clients" / script, CONDA_PREFIX=prefix, **variables)


@pytest.mark.parametrize("way", ["shimmed", "on_library_path"])
@pytest.mark.parametrize(
    ("environment", "script", "kernel", "variables", "success"),
    [
        pytest.param("numba", "numba_kernel.py", "535.104.05", {}, "sum=", id="P1 Numba"),
        pytest.param("openmm", "openmm_context.py", "535.104.05", {}, "platform=CUDA", id="P1 OpenMM"),
        pytest.param(
            "numba-11.8", "numba_kernel.py", "470.82.01", {"RUNTIME_VERSION": "11.8"}, "sum=", id="F1"
        ),
    ],
)
@foreign_host
def test_a_client_gets_222_bare_and_loads_its_kernels_with_the_shim(
    node, environment, script, kernel, variables, success, way
):
    driver = node.install_driver(kernel, gpus=[75])
    drivers.point(driver / "libcuda.so", "libcuda.so.1")
    bare = run_client(node.bare, environment, script, **variables)
    assert bare.status != 0
    assert "222" in bare.stderr

    cured = run_client(getattr(node, way), environment, script, CUDASHIM_PTX="lower", **variables)
    assert cured.status == 0, cured.stderr
    assert success in cured.stdout
    assert "cudashim:" not in cured.stderr
