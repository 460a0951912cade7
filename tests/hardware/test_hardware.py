import os
import subprocess
import sys

import pytest

from tests.hardware.pack import pack


@pytest.mark.hardware
def test_the_hardware_suite_on_this_machines_gpu(tmp_path):
    if not (os.path.exists("/dev/nvidia-uvm") or os.path.exists("/dev/dxg")):
        pytest.skip("the hardware suite needs an NVIDIA GPU")
    pack(tmp_path / "suite.pyz")
    assert subprocess.run([sys.executable, "suite.pyz"], cwd=tmp_path).returncode == 0
