"""As much of the hardware suite as can be checked without a GPU."""

import re
import sys

from tests.hardware.pack import gather
from tests.rig.sanitizers import foreign_host


@foreign_host
def test_the_suite_skips_without_a_gpu_and_fails_a_driver_that_computes_nothing(node):
    gather(node.folder("suite"))
    without = node.bare(sys.executable, "suite/suite.py")
    assert without.status == 0
    assert re.fullmatch(r"There is no NVIDIA GPU.*\n0 passed, 0 failed, \d+ skipped\n", without.stdout)

    node.install_driver("580.65.06", gpus=[90])
    table = node.bare(sys.executable, "suite/suite.py", "PTX through cuModuleLoad", "stub", "without: cupy")
    assert table.status == 1
    assert re.findall(r"^(failed|skipped) ", table.stdout, re.M) == ["failed", "failed", "skipped"]

    dead = node.bare(sys.executable, "suite/suite.py", SIM_INIT=999)
    assert (dead.status, dead.stdout.startswith("failed   cuInit")) == (1, True)

    node.install_driver("580.65.06", gpus=[90], launch="hang")
    hung = node.bare(
        sys.executable, "suite/suite.py", "PTX through cuModuleLoad", "(ucx_hooks, ucx", SUITE_TIME_LIMIT=10
    )
    assert re.findall(r"^(failed|passed) ", hung.stdout, re.M) == ["failed", "passed"]
    assert "'status': 'hung'" in hung.stdout
