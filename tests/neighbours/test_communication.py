"""NCCL, and an Open MPI that is built for CUDA."""

import sys

import pytest

from tests.neighbours.compare import assert_same
from tests.rig import drivers
from tests.rig.environments import compiled
from tests.rig.paths import ROOT, part
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

SUM_OF_RANKS = """
#include <mpi.h>
#include <mpi-ext.h>
#include <stdio.h>
int main() {
  int rank, sum;
  MPI_Init(0, 0);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("result=%d with CUDA %d\\n", sum, MPIX_Query_cuda_support());
  return MPI_Finalize();
}
"""


def nccl():
    return part("nccl") / "lib/libnccl.so.2"


def test_nccl_asks_about_its_blackwell_modules_on_an_a100_and_gets_no_line(node):
    node.install_driver("580.65.06", gpus=[80])
    command = (sys.executable, ROOT / "tests/clients/try_modules.py", nccl(), 80)
    bare = assert_same(node, *command, view=lambda result: result.stdout)
    assert bare["answers"] == "209 209 209 209"


def test_nccl_is_named_on_a_gpu_that_it_has_no_code_for(node):
    node.install_driver("580.65.06", gpus=[37])
    (line,) = node.shimmed(
        sys.executable, ROOT / "tests/clients/try_modules.py", nccl(), 37
    ).stderr.splitlines()
    assert f"GPU code in {nccl()}" in line


def test_nccl_starts_as_far_as_the_real_driver_goes(node):
    node.library_path(drivers.real(590))
    start = f"ctypes.CDLL('{nccl()}').ncclCommInitAll(ctypes.byref(ctypes.c_void_p()), 1, None)"
    assert_same(node, sys.executable, "-c", f"import ctypes; print('result=%d' % {start})")


@pytest.mark.parametrize("transport", ["ob1", "ucx"])
@pytest.mark.parametrize("driver", ["real", "none"])
def test_open_mpi(node, driver, transport):
    prefix = part("openmpi")
    program = compiled(
        "sum", SUM_OF_RANKS, f"-I{prefix}/include", f"-L{prefix}/lib", "-lmpi", f"-Wl,-rpath,{prefix}/lib"
    )
    node.library_path(*([drivers.real(590)] if driver == "real" else []))
    options = {"opal_cuda_support": "true", "pml": transport, "pml_ucx_tls": "any", "pml_ucx_devices": "any"}
    node.environment |= {f"OMPI_MCA_{name}": value for name, value in options.items()}
    node.environment |= {"UCX_TLS": "sm,self", "OMPI_MCA_btl": "^tcp"}
    launcher = (prefix / "bin/mpirun", "--allow-run-as-root", "--oversubscribe", "-n", 3)
    # A plugin that links the driver always loads with the shim, as it does where a driver is installed.
    words = 4 if driver == "real" else 1

    def total(result):
        return str(result["result"]).split()[:words]

    assert total(assert_same(node, *launcher, program, view=total))[0] == "3"
