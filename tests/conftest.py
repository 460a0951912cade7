import os
import re
import shutil

import pytest

from tests.rig.index import Index
from tests.rig.node import Node
from tests.rig.paths import PROGRAMS, system_library, tool
from tools.setup.parts import NeedsCondaError


@pytest.fixture
def node(tmp_path):
    """A node with no GPU and no driver."""
    yield Node(tmp_path)
    reports = [report.read_text() for report in tmp_path.glob("sanitizer.*")]
    assert not reports, reports[0]


@pytest.fixture
def index(node):
    with Index(node) as served:
        yield served


@pytest.fixture
def rootfs(tmp_path):
    """A small image: this machine's glibc, a shell, and a CUDA program."""
    root = tmp_path / "rootfs"
    for directory in ("bin", "etc", "proc", "sys", "dev", "tmp"):
        (root / directory).mkdir(parents=True)
    programs = {"bin/sh": "/bin/sh", "open_driver": PROGRAMS / "open_driver"}
    libraries = set(re.findall(r"(/\S+) \(0x", tool("ldd", PROGRAMS / "libsim-12020.so", *programs.values())))
    libraries |= {
        str(system_library(f"lib{name}"))
        for name in ("m.so.6", "elf.so.1", "dl.so.2", "pthread.so.0", "rt.so.1")
    }
    for inside, source in (programs | {library[1:]: library for library in libraries}).items():
        (root / inside).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, root / inside)
    return root


def pytest_xdist_auto_num_workers():
    """More than there are cores, because many tests wait: for a time limit, a daemon or another test's file."""
    return len(os.sched_getaffinity(0)) + 2


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A test that needs conda-forge's parts is skipped where there is no conda. CI allows no such skip."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(NeedsCondaError):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], str(call.excinfo.value))
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("hardware"):
        report.outcome = "failed"
        report.longrepr = f"skipped, which CI does not allow: {report.longrepr[2]}"
    return report
