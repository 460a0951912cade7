"""The hardware suite, packed to travel to a machine with a GPU."""

import sys

from tests.hardware.pack import pack
from tests.rig.paths import release_check


@release_check
def test_the_bundle_is_small_enough_and_passes_on_its_arguments_and_its_status(node):
    assert pack(node.directory / "suite.pyz") < 60 << 20
    without = node.bare(sys.executable, "suite.pyz")
    assert (without.status, without.stdout.startswith("There is no NVIDIA GPU")) == (0, True)
    node.install_driver("580.65.06", gpus=[90])
    table = node.bare(sys.executable, "suite.pyz", "PTX through cuModuleLoad")
    assert (table.status, "0 passed, 1 failed" in table.stdout) == (1, True)
