"""CMake by itself, as a site or a package manager runs it: no unity build, and the system's libraries."""

import os
import re

from tests.rig.paths import ROOT, part, tool
from tests.shipping.test_packages import assert_cures_the_founding_cases


def needed_by(file):
    return set(re.findall(r"NEEDED.*\[(lib\w+)", tool("readelf", "-d", file)))


def test_it_builds_installs_and_keeps_its_libraries_out_of_applications(node):
    build, prefix = ROOT / "build/plain", node.directory / "prefix"
    variables = os.environ | {"CUDA_HOME": str(part("cuda-13"))}
    # Unoptimised, for time.
    tool("cmake", "-S", ROOT, "-B", build, "-DCMAKE_BUILD_TYPE=None", "-DCUDASHIM_WERROR=ON", env=variables)
    tool("cmake", "--build", build, "--parallel", os.cpu_count())
    tool("cmake", "--install", build, "--prefix", prefix)
    assert "libarchive" in needed_by(prefix / "bin/cudashim")
    assert needed_by(prefix / "lib/libcudashim.so") == {"libc"}
    assert needed_by(prefix / "lib/cudashim/libcudashim-core.so") <= {"libc", "libm", "libelf"}
    assert_cures_the_founding_cases(node, prefix / "bin/cudashim")
