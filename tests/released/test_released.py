"""Each directory here holds what a release stored and offered. Every later one must go on opening and offering it."""

import shutil
from pathlib import Path

import pytest

from tests.released.interface import interface
from tests.rig.paths import PROGRAMS, SHIM, tool
from tests.rig.sanitizers import foreign_host

pytestmark = pytest.mark.parametrize(
    "release",
    sorted(file.parent for file in Path(__file__).parent.glob("*/interface.txt")),
    ids=lambda path: path.name,
)


def test_its_symbols_files_flags_and_json_fields_are_still_there(node, release):
    assert set((release / "interface.txt").read_text().splitlines()) - interface(node) == set()


def test_its_config_file_is_read_whole(node, release):
    node.write("home/.config/cudashim/cudashim.toml", (release / "cudashim.toml").read_text())
    report = node.cudashim("doctor")
    assert report.stderr == ""
    # All but the comment and the empty one.
    settings = len((release / "cudashim.toml").read_text().splitlines()) - 2
    assert report.stdout.count(f", from {node.home}/.config") == settings


def test_its_cache_is_listed_and_cleared(node, release):
    """tests/unit/cache.cpp reads the entries."""
    shutil.copytree(release / "cache", node.home / ".cache/cudashim").chmod(0o700)
    assert "removed 0 compiled modules and 2 other results" in node.cudashim("cache", "clear").stdout


@foreign_host
def test_its_baked_image_is_upgraded_and_restored(node, rootfs, release):
    shutil.copy(release / "ld.so.preload", rootfs / "etc")
    (rootfs / "opt/cudashim-baked").mkdir(parents=True)
    shutil.copy(release / "baked.json", rootfs / "opt/cudashim-baked")
    assert node.cudashim("bake", "--root", rootfs).status == 0
    assert (rootfs / "etc/ld.so.preload").read_text() == (release / "ld.so.preload").read_text()
    assert node.cudashim("bake", "--root", rootfs, "--undo").status == 0
    assert ((rootfs / "etc/ld.so.preload").read_text(), (rootfs / "opt").exists()) == ("libm.so.6", False)


def test_its_patched_program_is_restored(node, release):
    original = PROGRAMS / "open_driver"
    program = shutil.copy(original, node.directory / "program")
    shutil.copy(original, node.directory / "program.before-cudashim")
    tool("patchelf", "--add-needed", SHIM, program)
    assert node.cudashim("patch", "--undo", program).stdout.endswith(": restored\n")
    assert program.read_bytes() == original.read_bytes()
