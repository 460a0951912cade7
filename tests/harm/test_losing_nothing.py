"""The commands that write files take turns, survive a full disk and a signal, and keep a file's attributes."""

import ctypes
import fcntl
import os
import shutil
import signal
import struct
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.e2e.test_images import code_for, saved
from tests.rig import code, drivers
from tests.rig.environments import virtual_environment
from tests.rig.node import is_running
from tests.rig.paths import CUDASHIM, PROGRAMS, in_parallel, installed, tool
from tests.rig.sanitizers import needs_a_plain_process
from tests.rig.sweeps import calls_of, with_fault

pytestmark = needs_a_plain_process
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can mount, and give files away")
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
STRANGER = 4321
CLONE_NEWNS = 0x20000
# Gives the stranger r-x. Each entry has a tag, permissions and an id.
ENTRIES = [(1, 7, -1), (2, 5, STRANGER), (4, 5, -1), (16, 5, -1), (32, 5, -1)]
ACCESS_LIST = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)
# cap_net_raw=ep
CAPABILITY = struct.pack("<5I", 0x2000001, 1 << 13, 0, 0, 0)


def attributes(path):
    status = path.lstat()
    extended = {name: os.getxattr(path, name) for name in os.listxattr(path, follow_symlinks=False)}
    return status.st_mode, status.st_uid, status.st_gid, extended


def snapshot(root):
    def content(path):
        return os.readlink(path) if path.is_symlink() else path.is_file() and hash(path.read_bytes())

    return {path.relative_to(root): (attributes(path), content(path)) for path in root.rglob("*")}


class Subject:
    """A directory for one command to change, with the words that turn cudashim on and off there.

    `file` is a file of the user's that the command replaces.
    """

    def __init__(self, node, rootfs, command):
        self.top = node.folder("subject")
        if command == "bake":
            self.file = shutil.move(rootfs, self.top / "root") / "etc/ld.so.preload"
            self.file.write_text("libm.so.6\n")
            self.on = ("bake", "--root", "subject/root")
            self.off = (*self.on, "--undo")
        elif command == "enable":
            self.file = virtual_environment(node, name="subject/venv")[0].with_name("activate")
            self.on, self.off = ("enable", "subject/venv"), ("disable", "subject/venv")
        elif command == "patch":
            self.file = shutil.copy(PROGRAMS / "open_driver", self.top / "program")
            self.on, self.off = ("patch", "subject/program"), ("patch", "--undo", "subject/program")
        elif command == "lower":
            self.file = shutil.copy(code.scale_ptx(), self.top / "kernel.ptx")
            self.on, self.off = (
                ("lower", "subject/kernel.ptx", "--isa", "8.2", "-o", "subject/kernel.ptx"),
                None,
            )
        else:
            source = drivers.simulated(node.folder("package"), "580.65.06", compat_for=[535])
            self.on = ("compat", "install", "--from", source, "--driver", "535", "--prefix", "subject")
            self.off = ("compat", "remove", "13", "--prefix", "subject")


@pytest.fixture
def subject(node, rootfs, request):
    return Subject(node, rootfs, request.param)


def for_each(*commands):
    return pytest.mark.parametrize("subject", commands, indirect=True)


def wait_until(condition):
    for _ in range(6000):
        if result := condition():
            return result
        time.sleep(0.01)
    raise TimeoutError


@contextmanager
def small_disk(directory):
    """Moves a directory's contents to a real tmpfs. Gives a function that sets how much room is left there."""
    kept = directory.rename(directory.with_name("kept"))
    directory.mkdir()
    # In a mount namespace of its own, since a mount that comes and goes would upset other tests' sandboxes.
    libc, before, start = ctypes.CDLL(None), os.open("/proc/thread-self/ns/mnt", os.O_RDONLY), os.getcwd()
    assert libc.unshare(CLONE_NEWNS) == 0
    tool("mount", "--make-rprivate", "/")
    tool("mount", "-t", "tmpfs", "-o", "size=512m", "tmpfs", directory)

    def leave(size, files):
        tool("mount", "-o", "remount,size=512m,nr_inodes=9999", directory)
        disk = os.statvfs(directory)
        size += (disk.f_blocks - disk.f_bfree) * disk.f_bsize
        files += disk.f_files - disk.f_ffree
        tool("mount", "-o", f"remount,size={size},nr_inodes={files}", directory)

    try:
        # A size of 0 would mean no limit.
        (directory / "ballast").write_text("x")
        tool("cp", "-aT", kept, directory)
        yield leave
    finally:
        assert libc.setns(before, CLONE_NEWNS) == 0
        os.close(before)
        os.chdir(start)


@as_root
@for_each("bake", "enable", "patch", "lower", "compat")
def test_on_a_full_disk_a_command_does_all_or_nothing(node, subject):
    with small_disk(subject.top) as leave:
        before = snapshot(subject.top)
        # Room for no file, for some files, and for some bytes. Only `lower` needs as little as the last.
        shortages = [(1 << 28, 0), (0, 999)]
        shortages += [(1 << 28, 2), (8 << 10, 999)] if subject.off and subject.on[0] != "patch" else []
        for room in shortages:
            leave(*room)
            result = node.cudashim(*subject.on)
            assert (result.status, "No space left" in result.stderr) == (1, True), (room, result)
            assert snapshot(subject.top) == before, room
        leave(1 << 28, 999)
        assert node.cudashim(*subject.on).status == 0
        assert snapshot(subject.top) != before


@as_root
@for_each("enable")
def test_however_little_room_enable_has_python_starts_quietly(node, subject):
    statuses = set()
    with small_disk(subject.top) as leave:
        before = snapshot(subject.top)
        for kilobytes in range(16, 96, 12):
            leave(kilobytes << 10, 999)
            status = node.cudashim(*subject.on).status
            statuses.add(status)
            assert status == 0 or snapshot(subject.top) == before, kilobytes
            assert (
                node.bare("subject/venv/bin/python", "-c", "import _cudashim.loads" * (status == 0)).stderr
                == ""
            )
            node.cudashim(*subject.off)
    assert statuses == {0, 1}


@as_root
@pytest.mark.parametrize("files", [0, 999])
@for_each("bake", "enable", "patch", "compat")
def test_turning_off_needs_no_free_space(node, subject, files):
    with small_disk(subject.top) as leave:
        before = snapshot(subject.top)
        assert node.cudashim(*subject.on).status == 0
        if subject.on[0] == "compat":
            before = {
                path: one for path, one in snapshot(subject.top).items() if "cuda-compat" not in str(path)
            }
        leave(0, files)
        assert node.bare("sh", "-c", "echo x >subject/ballast2 || ! rm -f subject/ballast2").status != 0
        result = node.cudashim(*subject.off)
        assert (result.status, result.stderr) == (0, "")
        assert snapshot(subject.top) == before


@as_root
@for_each("bake", "patch")
def test_turning_off_needs_no_free_space_after_other_changes_either(node, subject):
    """The shim is no longer the last preload, or the program's backup is gone."""
    with small_disk(subject.top) as leave:
        node.cudashim(*subject.on)
        if subject.on[0] == "bake":
            subject.file.write_text(subject.file.read_text() + "libdl.so.2\n")
        else:
            (subject.top / "program.before-cudashim").unlink()
            assert "libcudashim" in tool("patchelf", "--print-needed", subject.file)
        leave(0, 0)
        assert node.cudashim(*subject.off).status == 0
        if subject.on[0] == "bake":
            assert subject.file.read_text() == "libm.so.6\nlibdl.so.2\n"
        else:
            assert "libcudashim" not in tool("patchelf", "--print-needed", subject.file)
            assert "undefined symbol" in node.bare(subject.file, "libc.so.6")["error"]


@for_each("bake", "enable", "patch", "lower", "compat")
def test_a_signal_at_any_point_leaves_all_or_nothing(node, subject):
    def elsewhere(words, name):
        tool("cp", "-al", subject.top, node.directory / name)
        return [
            CUDASHIM,
            *(word.replace("subject", name) if isinstance(word, str) else word for word in words),
        ]

    def names(name):
        return {path.relative_to(node.directory / name) for path in (node.directory / name).rglob("*")}

    for phase, words in enumerate(filter(None, (subject.on, subject.off))):
        classes = "mkdir,linkat,symlink,rename,unlink,unlinkat,rmdir,fsync,flock,wait4"
        calls = calls_of(node, *elsewhere(words, f"traced{phase}"), classes=classes)
        # The first, the middle and the last call of each kind. The others repeat them for other files.
        kinds = [[call for call in calls if call[0] == kind] for kind in classes.split(",")]
        chosen = sorted({kind[index] for kind in kinds if kind for index in (0, len(kind) // 2, -1)})
        # How often it waits for a child depends on the time.
        chosen = [call for call in chosen if call[0] != "wait4" or call[1] == 1]
        outcomes = [names("subject"), names(f"traced{phase}")]

        def interrupt(index, phase=phase, words=words, chosen=chosen, outcomes=outcomes):
            number, name = SIGNALS[index % 3], f"stopped{phase}-{index}"
            result = with_fault(node, chosen[index], f"signal={number.name}", *elsewhere(words, name))
            assert result.status == 128 + number, (chosen[index], result)
            assert names(name) in outcomes, chosen[index]

        assert len(in_parallel(interrupt, range(len(chosen)))) > 2
        assert node.cudashim(*words).status == 0


@for_each("bake", "patch")
def test_a_command_and_its_opposite_take_turns(node, subject):
    before = snapshot(subject.top)
    node.cudashim(*subject.on)
    # It is stopped just before it looks at, or removes, what the other command is about to write.
    stopping = ("--inject=unlink:signal=STOP:when=1", "-e", "trace=unlink", "-o", "undoing")
    undoing = subprocess.Popen(node.command(installed("strace"), "-ff", *stopping, CUDASHIM, *subject.off))
    trace = wait_until(
        lambda: [file for file in node.directory.glob("undoing.*") if "stopped by" in file.read_text()]
    )[0]
    doing = subprocess.Popen(
        node.command(installed("strace"), "-o", "doing", "-e", "trace=flock", CUDASHIM, *subject.on)
    )
    log = node.directory / "doing"
    wait_until(lambda: doing.poll() is not None or (log.exists() and "EAGAIN" in log.read_text()))
    os.kill(int(trace.suffix[1:]), signal.SIGCONT)
    assert (undoing.wait(), doing.wait()) == (0, 0)
    assert b"libcudashim.so" in subject.file.read_bytes()
    assert (node.cudashim(*subject.off).status, snapshot(subject.top)) == (0, before)


@for_each("lower")
def test_a_command_that_waits_for_its_turn_can_be_interrupted(node, subject):
    before, lock = snapshot(subject.top), os.open(subject.top, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    waiting = with_fault(node, ("flock", 3, ""), "signal=INT", CUDASHIM, *subject.on)
    os.close(lock)
    assert (waiting.status, snapshot(subject.top)) == (128 + signal.SIGINT, before)
    assert node.cudashim(*subject.on).status == 0


@as_root
@for_each("bake", "enable", "patch", "lower")
def test_a_file_keeps_its_owner_mode_and_extended_attributes(node, subject):
    node.sandbox_options = ["--cap-add", "ALL"]
    os.chown(subject.file, STRANGER, STRANGER)
    os.setxattr(subject.file, "user.origin", b"ours")
    os.setxattr(subject.file, "system.posix_acl_access", ACCESS_LIST)
    if subject.on[0] in ("patch", "lower"):
        os.setxattr(subject.file, "security.capability", CAPABILITY)
    before = attributes(subject.file)
    for words in filter(None, (subject.on, subject.off)):
        content = subject.file.read_bytes()
        assert node.cudashim(*words).status == 0
        assert (attributes(subject.file), subject.file.read_bytes() != content) == (before, True)
        assert not any("security.capability" in os.listxattr(file) for file in subject.top.glob("*.before-*"))


@for_each("patch")
def test_a_file_gains_no_access_list_from_its_directory(node, subject):
    before = attributes(subject.file)
    os.setxattr(subject.top, "system.posix_acl_default", ACCESS_LIST)
    assert "system.posix_acl_access" in os.listxattr(node.write("subject/new"))
    assert (node.cudashim(*subject.on).status, attributes(subject.file)) == (0, before)


@as_root
@pytest.mark.parametrize("lost", ["capabilities", "owner"])
@for_each("bake", "enable", "patch", "lower")
def test_a_command_that_cannot_keep_an_attribute_refuses_first(node, subject, lost):
    node.sandbox_options = ["--cap-drop", "ALL"]
    if lost == "owner":
        os.chown(subject.file, STRANGER, STRANGER)
        subject.file.chmod(0o755)
    else:
        os.setxattr(subject.file, "security.capability", CAPABILITY)
    before = snapshot(subject.top)
    result = node.cudashim(*subject.on)
    assert (result.status, lost in result.stderr, snapshot(subject.top)) == (1, True, before)


@for_each("bake", "enable", "patch", "lower")
def test_other_hard_links_keep_the_old_file_and_the_command_says_so(node, subject):
    twin, content = node.directory / "twin", subject.file.read_bytes()
    os.link(subject.file, twin)
    assert "1 other hard link kept the old file" in node.cudashim(*subject.on).stdout
    assert twin.read_bytes() == content != subject.file.read_bytes()
    if subject.on[0] == "patch":
        assert (node.cudashim(*subject.off).status, twin.samefile(subject.file)) == (0, True)


@pytest.mark.parametrize("number", SIGNALS)
def test_a_check_that_is_interrupted_removes_the_unpacked_image(node, number):
    command = (
        CUDASHIM,
        "check",
        saved(node, {"usr/libk.so": code_for(80)}),
        "--driver",
        "535",
        "--gpu",
        "A100",
    )
    last = calls_of(node, *command, classes="mkdir")[-1]
    assert with_fault(node, last, f"signal={number.name}", *command).status == 128 + number
    assert list((node.directory / "tmp").iterdir()) == []
    # Under nohup it goes on, and nothing can clean up after SIGKILL.
    assert with_fault(node, last, f"signal={number.name}", "env", "--ignore-signal", *command).status == 0
    with_fault(node, last, "signal=KILL", *command)
    assert list((node.directory / "tmp").iterdir()) != []


# It has a child that goes on writing, ignores signals, and leaves a directory that its owner cannot enter.
BUSY_TOOL = """#!/bin/sh
case "$*" in *find_spec*|*-lls*) exit 0;; esac
trap '' INT TERM HUP
for word; do case $word in */tmp/cudashim-*/*) TMPDIR=${word%/*};; esac; done
mkdir -p "$TMPDIR/locked/below"; chmod 0 "$TMPDIR/locked"
(while :; do mkdir -p "$TMPDIR/busy"; sleep 0.01; done) >/dev/null 2>&1 &
echo $$ $! >children
kill -TERM $PPID
exec sleep 60 >/dev/null 2>&1
"""


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("unsquashfs", "check image.sqsh --driver 535 --gpu T4"),
        ("python3", "matrix requirements.txt"),
        ("micromamba", "compat install 13 --driver 535"),
    ],
)
def test_children_are_stopped_before_their_files_are_removed(node, program, words):
    node.write(f"bin/{program}", BUSY_TOOL).chmod(0o755)
    node.write("image.sqsh", "hsqs")
    node.write("requirements.txt", "kernels\n")
    node.sandbox_options = ["--cap-drop", "ALL"]
    # A child that the command inherits from its shell is not its own to stop.
    script = f"sleep 60 >/dev/null 2>&1 & echo $! >bystander; exec {CUDASHIM} {words}"
    result = node.bare("sh", "-c", script, PATH=f"{node.directory}/bin:/usr/bin:/bin")
    ids = [
        int(word)
        for name in ("children", "bystander")
        for word in Path(node.directory, name).read_text().split()
    ]
    running = [is_running(one) for one in ids]
    for one, is_left in zip(ids, running, strict=True):
        with suppress(ProcessLookupError):
            os.kill(one, signal.SIGKILL if is_left else 0)
    assert (result.status, running) == (128 + signal.SIGTERM, [False, False, True])
    assert [*(node.directory / "tmp").iterdir(), *node.home.iterdir()] == []
