"""Installs as sites do: the easyconfig with real EasyBuild, and a compat package with real conda.

EasyBuild's own toolchain would take hours to build, so the system's compiler and libraries stand in for it.
"""

import os
import re
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.bench.measure import row
from tests.e2e.test_compat_command import assert_the_error_lines_command_cures
from tests.neighbours.test_builds import easybuild
from tests.rig import drivers
from tests.rig.node import Node
from tests.rig.paths import PROGRAMS, ROOT, part, tool
from tests.shipping.test_packages import assert_cures_the_founding_cases
from tools.package.packages import build_sdist

(EASYCONFIG,) = (ROOT / "tools/recipes").glob("*.eb")


def add_debians_sources(directory):
    """Of lz4 and zstd, under the names that the easyconfig would download."""
    (directory / "lists/partial").mkdir(parents=True)
    entries = Path("/etc/apt/sources.list.d/debian.sources").read_text().split("\n\n")[0]
    (directory / "only.sources").write_text(entries.replace("Types: deb", "Types: deb-src"))
    places = {"Etc::SourceParts": directory, "State::Lists": directory / "lists", "Cache": directory}
    apt = ["apt-get", "-qq", "-oAPT::Sandbox::User=root", *(f"-oDir::{k}={v}" for k, v in places.items())]
    tool(*apt, "update")
    tool(*apt, "source", "--download-only", "lz4", "libzstd", cwd=directory)
    for stem, name in re.findall(r"'filename': '((\w+)-.*)\.tar\.gz'", EASYCONFIG.read_text()):
        with tarfile.open(next(directory.glob(f"*{name}_*.orig.tar.?z"))) as tar:
            tar.extractall(directory / name)
        with tarfile.open(directory / f"{stem}.tar.gz", "w:gz") as tar:
            tar.add(next((directory / name).iterdir()), stem)


def compat_with_conda():
    with tempfile.TemporaryDirectory() as directory:
        assert_the_error_lines_command_cures(Node(directory), CONDA_EXE=str(part("conda") / "bin/conda"))
    row("conda", "`compat install` found the package with it, on what it took for glibc 2.17")


def easyconfig():
    with tempfile.TemporaryDirectory() as directory:
        node = Node(directory)
        sources, site = node.folder("sources"), node.folder("site")
        build_sdist(str(sources))
        add_debians_sources(sources)
        dependencies = re.findall(r"^    \('(\w+)'", EASYCONFIG.read_text(), re.M)
        lmod = f"source {part('lmod')}/lmod/lmod/init/bash"
        options = (
            f"--prefix={site} --sourcepath={sources} --try-toolchain=system,system --disable-map-toolchains"
            f" --filter-deps={','.join(dependencies)} --ignore-checksums --allow-use-as-root-and-accept-consequences"
        )
        variables = {"PYTHONPATH": easybuild(), "CUDA_HOME": str(part("cuda-13")), "USER": "builder"}
        build = f"{lmod}; {sys.executable} -m easybuild.main {EASYCONFIG} {options}"
        tool("bash", "-ec", build, env=os.environ | variables)

        node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("550.90.07"))
        job = f"{PROGRAMS}/open_driver libcuda.so.1"
        loaded = f"{lmod}; module use {site}/modules/all; module load cudashim; {job}"
        assert [node.bare("bash", "-ec", script)["init"] for script in (job, loaded)] == [34, 0]
        assert_cures_the_founding_cases(node, next(site.glob("software/cudashim/*/bin/cudashim")))
    row("EasyBuild", "built it, and its module and command cure the main cases")


def run():
    compat_with_conda()
    easyconfig()
    row("Spack", "skipped, since neither PyPI, conda-forge nor Debian has it")
