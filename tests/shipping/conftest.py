import fcntl
import os
import shutil
import tarfile
from pathlib import Path

import pytest

from tests.rig import drivers
from tests.rig.cluster import Podman
from tests.rig.paths import ROOT, dev, portable_build


@pytest.fixture(scope="session")
def portable_programs():
    """The test programs and the simulated driver, built for glibc 2.17."""
    return portable_build() / "tests"


@pytest.fixture(scope="session")
def packages(tmp_path_factory, worker_id):
    """The tarball, the wheel, the debug symbols and the container image. One worker makes them for all."""
    own = tmp_path_factory.getbasetemp()
    directory = own if worker_id == "master" else own.parent
    with (directory / "packages.txt").open("a+") as listing:
        fcntl.flock(listing, fcntl.LOCK_EX)
        if not listing.seek(0, os.SEEK_END):
            listing.write(dev("package", directory / "packages", toolchain="conda"))
        listing.seek(0)
        return [Path(file) for file in listing.read().splitlines()]


@pytest.fixture
def unpacked(packages, tmp_path):
    """The tarball, unpacked in one place and moved to another."""
    with tarfile.open(packages[0]) as tar:
        tar.extractall(tmp_path / "download")
    (tree,) = (tmp_path / "download").iterdir()
    return tree.rename(tmp_path / "moved")


@pytest.fixture
def podman(node):
    return Podman(node)


@pytest.fixture
def stale_image(node, rootfs):
    """An archive like NVIDIA's images once started: a stale compat package is ahead of the host's driver."""
    node.boot("550.90.07")
    for directory, version, compat_for in (
        ("cuda/compat", "535.104.05", [470]),
        ("nvidia/lib64", "550.90.07", []),
    ):
        (rootfs / "usr/local" / directory).mkdir(parents=True)
        drivers.simulated(rootfs / "usr/local" / directory, version, compat_for)
    (rootfs / "etc/ld.so.conf").write_text("/usr/local/cuda/compat\n/usr/local/nvidia/lib64\n")
    assert node.bare("/sbin/ldconfig", "-X", "-i", "-r", rootfs).status == 0
    return shutil.make_archive(node.directory / "base", "tar", rootfs)


@pytest.fixture
def documented():
    """Gives the fenced blocks of a page of docs/ that are in a language."""

    def blocks(page, language):
        parts = (ROOT / "docs" / page).read_text().split("```")[1::2]
        return [block.removeprefix(language + "\n") for block in parts if block.startswith(language + "\n")]

    return blocks
