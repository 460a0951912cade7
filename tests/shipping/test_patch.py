"""cudashim patch"""

import shutil

import pytest

from tests.rig import drivers
from tests.rig.paths import PREFIX, PROGRAMS, tool


@pytest.fixture(autouse=True)
def stub_ahead(node):
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("580.65.06"))
    node.environment["PATH"] += ":" + shutil.which("patchelf").rpartition("/")[0]


@pytest.mark.parametrize("name", ["linked_driver", "open_driver"])
def test_a_patched_program_needs_no_preload_and_can_be_restored(node, name):
    program = shutil.copy(PROGRAMS / name, node.folder("bin") / name)
    original = (program.read_bytes(), program.stat().st_mode)
    assert node.bare(program, "libcuda.so.1")["init"] == 34
    for _ in range(2):
        assert node.cudashim("patch", program).status == 0
        assert node.bare(program, "libcuda.so.1")["init"] == 0
    assert tool("patchelf", "--print-needed", program).count("libcudashim") == 1
    assert node.cudashim("patch", "--undo", program).status == 0
    assert (program.read_bytes(), program.stat().st_mode) == original
    assert list(program.parent.iterdir()) == [program]


def test_patching_again_follows_a_moved_installation_and_undoing_needs_no_backup(node):
    program = shutil.copy(PROGRAMS / "open_driver", node.folder("bin") / "program")
    old = shutil.copytree(PREFIX, node.directory / "old", symlinks=True)
    node.bare(old / "bin/cudashim", "patch", program)
    shutil.rmtree(old)
    node.cudashim("patch", program)
    assert node.bare(program, "libcuda.so.1")["init"] == 0
    (program.parent / "program.before-cudashim").unlink()
    node.cudashim("patch", "--undo", program)
    assert node.bare(program, "libcuda.so.1")["init"] == 34


@pytest.mark.parametrize(
    ("patchelf", "cause"),
    [
        (None, "cannot run patchelf"),
        ('echo junk >"$3"; exit 1', "patchelf failed"),
        ("exit 0", "made no change"),
    ],
)
def test_a_failure_leaves_the_original_whole(node, patchelf, cause):
    program = shutil.copy(PROGRAMS / "open_driver", node.folder("bin") / "program")
    if patchelf:
        node.write("tools/patchelf", f"#!/bin/sh\n{patchelf}").chmod(0o755)
    result = node.cudashim("patch", program, PATH=node.folder("tools"))
    assert (result.status, cause in result.stderr) == (1, True)
    assert (list(program.parent.iterdir()), program.read_bytes()) == (
        [program],
        (PROGRAMS / "open_driver").read_bytes(),
    )


def test_a_script_is_refused(node):
    assert "it is not an ELF file" in node.cudashim("patch", node.write("job.sh", "#!/bin/sh\n")).stderr
