"""The drop-ins of docs/services.md. No systemd runs here: its own checker reads them, and a staged node gets
their variables."""

import shlex
import socket
import subprocess

import pytest

from tests.rig import drivers
from tests.rig.paths import installed, tool

OPEN = ("open_driver", "libcuda.so.1")


@pytest.fixture
def drop_ins(documented):
    """The page's drop-ins, by what they are for."""
    return dict(zip(("on", "off", "cache", "no children"), documented("services.md", "ini"), strict=True))


@pytest.fixture
def server(node, unpacked):
    """A node with cudashim where the page has it, and a stub that hides the driver."""
    node.mounts["/opt/cudashim"] = unpacked
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("535.104.05"))
    return node


def variables_of(*drop_ins):
    lines = [line for text in drop_ins for line in text.splitlines() if line.startswith("Environment=")]
    words = [word for line in lines for word in shlex.split(line.removeprefix("Environment="))]
    return dict(word.split("=", 1) for word in words)


def test_systemd_reads_every_drop_in_without_a_complaint(tmp_path, drop_ins):
    unit = tmp_path / "ollama.service"
    unit.write_text("[Unit]\nDefaultDependencies=no\n[Service]\nExecStart=/bin/true\n")
    override = tmp_path / "ollama.service.d/override.conf"
    override.parent.mkdir()

    def verify(text):
        override.write_text(text)
        done = subprocess.run(
            [installed("systemd-analyze"), "verify", unit],
            # This machine's own units are not read.
            env={"SYSTEMD_UNIT_PATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    # A line that systemd ignores does not change its exit status, so its output counts too.
    assert "Enviroment" in verify(drop_ins["on"].replace("Environment", "Enviroment"))[1]
    assert verify("".join(drop_ins.values())) == (0, "")


def test_the_drop_in_cures_a_service_until_it_is_turned_off(server, drop_ins):
    assert server.bare(*OPEN)["init"] == 34
    assert server.bare(*OPEN, **variables_of(drop_ins["on"]))["init"] == 0
    assert server.bare(*OPEN, **variables_of(drop_ins["on"], drop_ins["off"]))["init"] == 34


def test_the_chosen_driver_is_named_in_the_system_log(server, drop_ins, monkeypatch):
    monkeypatch.chdir(server.directory)  # a socket's path has at most 107 characters
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as journal:
        journal.bind("log")
        server.mounts["/dev/log"] = server.directory / "log"
        server.bare(*OPEN, **variables_of(drop_ins["on"]))
        line = ""
        while "]: using " not in line:
            line = journal.recv(4096).decode()
    assert ">cudashim[" in line
    assert "driver-535.104.05/libcuda.so" in line


def test_a_service_without_a_home_gets_the_compat_package_of_the_installation(server, drop_ins, documented):
    drivers.simulated(server.folder("deb/compat"), "580.65.06", compat_for=[535])
    server.write(
        "deb/DEBIAN/control", "Package: c\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n"
    )
    tool("dpkg-deb", "--build", server.directory / "deb", server.directory / "cuda-compat-13-0.deb")
    cache = server.folder("/var/cache/ollama-cudashim")
    service = variables_of(drop_ins["on"], drop_ins["cache"]) | {"HOME": "/nonexistent"}
    assert server.bare(*OPEN, **service)["version"] == 12020

    (install,) = (block for block in documented("services.md", "sh") if "compat install" in block)
    assert server.bare("sh", "-ec", install.removeprefix("sudo ")).status == 0
    assert server.bare(*OPEN, **service)["version"] == 13000
    assert list(cache.glob("probe-*"))


def test_a_service_that_may_start_no_process_is_cured_without_a_probe(server, drop_ins):
    compat = drivers.simulated(server.folder("compat"), "580.65.06", compat_for=[535])
    service = variables_of(drop_ins["on"]) | {"CUDASHIM_SEARCH_PATH": compat}
    assert server.bare(*OPEN, **service, **variables_of(drop_ins["no children"]))["init"] == 0
    assert server.probes() == []
    assert server.bare(*OPEN, **service)["init"] == 0
    assert server.probes() != []
