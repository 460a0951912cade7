"""The commands lose nothing, and claim no false success."""

import os
import shutil
import struct

import pytest

from tests.rig import code, drivers
from tests.rig.paths import CUDASHIM, PROGRAMS, SHIM, in_parallel, tool
from tests.rig.sanitizers import needs_a_plain_process
from tests.rig.sweeps import calls_of, with_fault

# A kill between any two of these leaves what a kill at the second does.
CHANGES = (
    "mkdir,mkdirat,link,linkat,symlink,symlinkat,rename,renameat,renameat2,unlink,unlinkat,rmdir,write,fsync"
)
ESCAPE = "\x1b[31mtitle\x07\u009b"


def snapshot(root):
    def content(path):
        return os.readlink(path) if path.is_symlink() else path.stat().st_size if path.is_file() else None

    return {path.relative_to(root): (path.lstat().st_mode, content(path)) for path in root.rglob("*")}


@pytest.fixture
def program(node):
    return shutil.copy(PROGRAMS / "open_driver", node.folder("bin") / "program")


@pytest.mark.parametrize("preloads", [None, "libm.so.6"])
@pytest.mark.parametrize("killed", [[], ["--undo"]])
@needs_a_plain_process
def test_from_any_point_at_which_bake_or_undo_is_killed_either_mends_it(node, rootfs, killed, preloads):
    if preloads:
        (rootfs / "etc/ld.so.preload").write_text(preloads)

    def clone(source, name):
        tool("cp", "-al", source, node.directory / name)
        return node.directory / name

    baked = clone(rootfs, "baked")
    assert node.cudashim("bake", "--root", baked).status == 0
    start = baked if killed else rootfs
    outcomes = {(): snapshot(baked), ("--undo",): snapshot(rootfs)}
    calls = calls_of(node, CUDASHIM, "bake", "--root", clone(start, "traced"), *killed, classes=CHANGES)
    # The calls in between only copy one file after another.
    counts = {name: number for name, number, _ in calls}
    calls = [call for call in calls if call[1] <= 3 or call[1] > counts[call[0]] - 5]

    def try_killing(call):
        stopped = clone(start, f"{call[0]}-{call[1]}")
        assert with_fault(node, call, "signal=KILL", CUDASHIM, "bake", "--root", stopped, *killed).status != 0
        for words, wanted in outcomes.items():
            mended = clone(stopped, f"{stopped.name}-{len(words)}")
            assert node.cudashim("bake", "--root", mended, *words).status == 0, call
            assert snapshot(mended) == wanted, call

    assert len(in_parallel(try_killing, calls)) > 15


@needs_a_plain_process
def test_a_part_of_a_copy_with_no_record_is_taken_over_and_a_strangers_directory_is_not(node, rootfs):
    home = rootfs / "opt/cudashim-baked"
    (home / "lib/cudashim").mkdir(parents=True)
    (home / "notes.txt").touch()
    assert "was not made by" in node.cudashim("bake", "--root", rootfs).stderr
    (home / "notes.txt").unlink()
    assert (node.cudashim("bake", "--root", rootfs, "--undo").status, home.exists()) == (0, False)


@pytest.mark.parametrize("signal", ["TERM", "KILL"])
@needs_a_plain_process
def test_an_interrupted_patch_leaves_a_whole_program_and_no_temporary_file(node, program, signal):
    original = program.read_bytes()
    calls = calls_of(node, CUDASHIM, "patch", program, classes=CHANGES)
    assert program.read_bytes() != original and calls
    for call in calls:
        assert node.cudashim("patch", "--undo", program).status == 0
        assert (list(program.parent.iterdir()), program.read_bytes()) == ([program], original), call
        assert with_fault(node, call, f"signal={signal}", CUDASHIM, "patch", program).status != 0, call
        assert node.bare(program, "libc.so.6")["error"].endswith("undefined symbol: cuDriverGetVersion"), call
        # Only the rename that follows can be cut off, and the next command sees to that.
        assert list(program.parent.glob(".*")) == [] or (signal, call[0]) == ("KILL", "rename"), call


@needs_a_plain_process
def test_a_killed_lower_leaves_nothing_but_its_whole_output(node):
    output = node.folder("out") / "lowered.ptx"
    command = (CUDASHIM, "lower", code.scale_ptx(), "--isa", "8.2", "-o", output)
    calls = calls_of(node, *command, classes=CHANGES)
    whole = output.read_bytes()
    left = set()
    for call in calls:
        output.unlink(missing_ok=True)
        assert with_fault(node, call, "signal=KILL", *command).status != 0, call
        left.add(tuple(file.read_bytes() for file in output.parent.iterdir()))
    assert left == {(), (whole,)}


def test_undo_does_not_put_an_old_backup_over_a_newer_patched_build(node, program):
    node.cudashim("patch", program)
    shutil.copy(PROGRAMS / "linked_driver", program)
    tool("patchelf", "--add-needed", SHIM, program)
    assert "not this build's original" in node.cudashim("patch", "--undo", program).stdout
    assert tool("patchelf", "--print-needed", program) == tool(
        "patchelf", "--print-needed", PROGRAMS / "linked_driver"
    )
    assert (
        program.with_name("program.before-cudashim").read_bytes() == (PROGRAMS / "open_driver").read_bytes()
    )


def test_patch_says_that_it_has_split_hard_links(node, program):
    os.link(program, node.directory / "twin")
    assert "1 other hard link kept the old file" in node.cudashim("patch", program).stdout


def test_patch_leaves_an_interpreter_that_environments_share_alone(node, program):
    drivers.point(node.folder("venv/bin") / "python", program)
    refused = node.cudashim("patch", "venv/bin/python")
    assert (refused.status, f"it is a link to {program}" in refused.stderr) == (1, True)
    assert program.read_bytes() == (PROGRAMS / "open_driver").read_bytes()
    drivers.point(program.with_name("alias"), "program")
    assert node.cudashim("patch", "bin/alias").status == 0


@needs_a_plain_process
def test_a_file_that_does_not_fit_in_memory_is_not_passed(node):
    size = 600 << 20
    large = node.write("large.fatbin", b"\x50\xed\x55\xba" + struct.pack("<HHQ", 1, 16, size - 16))
    os.truncate(large, size)
    for words in ("check --driver 535 --gpu T4", "matrix", "lower --isa 8.2 -o lowered"):
        result = node.bare("sh", "-c", f"ulimit -v 400000; {CUDASHIM} {words} large.fatbin")
        assert (result.status, result.stdout) == (1, "")
        assert "cannot read large.fatbin: Cannot allocate memory" in result.stderr


@pytest.mark.parametrize(
    "words",
    ["doctor", "doctor --json", "env", "cache", "--version", "--help", "check . --driver 535 --gpu T4"],
)
def test_output_that_cannot_be_written_is_a_failure(node, words):
    assert node.cudashim(*words.split()).status == 0
    result = node.bare("sh", "-c", f"{CUDASHIM} {words} >/dev/full")
    assert (result.status, "cannot write the output" in result.stderr) == (1, True)


def test_no_escape_sequence_in_a_name_reaches_the_terminal(node):
    node.library_path(drivers.broken(node.folder(ESCAPE), "empty"), node.install_driver("535.104.05"))
    shutil.copy(code.scale_ptx(), node.directory / ESCAPE / "kernel.ptx")
    results = [
        node.shimmed("open_driver", "libcuda.so.1", CUDASHIM_LOG="info"),
        node.cudashim("cache", CUDASHIM_COMPAT=ESCAPE),
        node.cudashim("doctor"),
        node.cudashim("check", "--json", ESCAPE),
        node.cudashim(f"--{ESCAPE}", "doctor"),
        node.cudashim("lower", f"{ESCAPE}/absent", "--isa", "8.2", "-o", "lowered"),
        *(node.cudashim(command, f"{ESCAPE}/absent") for command in ("check", "patch", "run")),
    ]
    for result in results:
        text = result.stdout + result.stderr
        assert ("title" in text, set(text) & set("\x1b\x07\u009b")) == (True, set()), result
