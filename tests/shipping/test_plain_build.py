"""CMake by itself, as a site or a package manager runs it: no unity build, and the system's libraries."""

import os
import re
import shutil

from tests.rig.paths import ROOT, part, release_check, tool
from tests.shipping.test_packages import assert_cures_the_founding_cases


def needed_by(file):
    return set(re.findall(r"NEEDED.*\[(lib\w+)", tool("readelf", "-d", file)))


@release_check
def test_it_builds_installs_and_keeps_its_libraries_out_of_applications(node, rootfs):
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

    # Unlike the portable build, which the other tests have, this one cannot go into every image.
    (libc,) = rootfs.rglob("libc.so.6")
    shutil.copy(part("glibc-2.17") / "lib64/libc.so.6", libc)
    refusal = node.bare(prefix / "bin/cudashim", "bake", "--root", rootfs)
    assert "its glibc is 2.17, and this build needs 2." in refusal.stderr
