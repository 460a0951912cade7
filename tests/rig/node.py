"""Stages a node from outside with bubblewrap, so that the product needs no test switch.

A staged node has its own /dev, /proc/driver, /sys/module and home, and none of this machine's CUDA.
"""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.rig import drivers, sanitizers
from tests.rig.paths import CUDASHIM, PROGRAMS, SHIM, SHIM_DIRECTORY
from tests.rig.paths import tool as run_tool

BWRAP = shutil.which("bwrap")
HIDDEN = re.compile(
    r"\.dockerenv|\.containerenv|\.singularity\.d|cuda.*|nvidia.*|libcuda\.so.*|wsl|ld\.so\.cache"
)
DRIVER_HOMES = ("/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu")
BANNER = """\
NVRM version: NVIDIA UNIX x86_64 Kernel Module  {}  Fri May 31 09:35:42 UTC 2024
GCC version:  gcc version 12.2.0 (Debian 12.2.0-14)
"""
# A job in the background inherits an ignored SIGINT, and the tests send that signal.
CLEAN_START = ("/usr/bin/env", "--default-signal=INT,QUIT", "-i")


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as stat:
            return stat.read().rsplit(") ", 1)[1][0] != "Z"
    except FileNotFoundError:
        return False


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str

    def __getitem__(self, key):
        """The value on the program's last KEY=VALUE line."""
        values = [line.split("=", 1)[1] for line in self.stdout.splitlines() if line.startswith(key + "=")]
        assert values, f"no {key} in {self}"
        return int(values[-1]) if values[-1].lstrip("-").isdigit() else values[-1]

    def json(self):
        return json.loads(self.stdout)


class Node:
    def __init__(self, directory, kernel=None, gpus=None):
        self.directory = Path(directory)
        self.home = self.directory / "home"
        self.home.mkdir(parents=True)
        (self.directory / "tmp").mkdir()
        self.mounts = {}
        self.sandbox_options = []
        # An ordinary bind mount forbids opening a device.
        self.has_closed_devices = False
        self.environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": self.home,
            "TMPDIR": self.directory / "tmp",
            "SIM_TRACE": self.directory / "trace",
            "MALLOC_PERTURB_": 165,
        }
        self.environment.update(sanitizers.options(self.directory))
        self.boot(kernel, gpus)

    def boot(self, kernel, gpus=None, interfaces=("proc", "sys")):
        """Sets the kernel module, and the GPUs by compute capability: one sm_80 if there is a module."""
        self.gpus = gpus if gpus is not None else [80] if kernel else []
        self.environment.update(SIM_KERNEL=kernel or "", SIM_GPUS=" ".join(map(str, self.gpus)))
        for name in ("proc", "sys"):
            shutil.rmtree(self.directory / name, ignore_errors=True)
            (self.directory / name).mkdir()
        if kernel and "sys" in interfaces:
            self.write("sys/nvidia/version", kernel + "\n")
        if kernel and "proc" in interfaces:
            self.write("proc/nvidia/version", BANNER.format(kernel))
            for index, _ in enumerate(self.gpus):
                (self.directory / f"proc/nvidia/gpus/0000:0{index}:00.0").mkdir(parents=True)

    def name_gpus(self, name):
        """As the kernel module tells it."""
        for gpu in (self.directory / "proc/nvidia/gpus").iterdir():
            (gpu / "information").write_text(f"Model: \t\t {name}\nIRQ:   \t\t 142\n")

    def put_on_pci(self, device_id):
        for name, value in {"vendor": "0x10de", "class": "0x030000", "device": device_id}.items():
            self.place(f"/sys/bus/pci/devices/0000:01:00.0/{name}", value + "\n")

    def write(self, name, content=""):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def folder(self, name):
        """A new directory. One with an absolute name appears under that name inside the node."""
        path = self.directory / ("root" + name if name.startswith("/") else name)
        path.mkdir(parents=True, exist_ok=True)
        if name.startswith("/"):
            self.mounts[name] = path
        return path

    def place(self, name, content=""):
        self.mounts[name] = self.write("root" + name, content)

    def install_driver(self, version, gpus=None, **settings):
        """Boots with this kernel module, and puts a matching simulated driver on the library path."""
        self.boot(version, gpus)
        directory = drivers.simulated(self.folder(f"driver-{version}"), version, **settings)
        self.library_path(directory)
        return directory

    def install_compat_ahead(self):
        """A node where the shim needs a probe to agree with the system loader."""
        native = self.install_driver("535.104.05")
        self.library_path(drivers.simulated(self.folder("compat"), "580.65.06", compat_for=[535]), native)

    def need_cuda(self, major):
        """Gives every program an environment with a runtime of this version, so that an unasked compat driver is taken."""
        runtime = self.write(f"needs/nvidia/cu{major}/lib/libcudart.so.{major}")
        self.environment["PYTHONPATH"] = runtime.parents[3]

    def library_path(self, *directories):
        self.environment["LD_LIBRARY_PATH"] = ":".join(map(str, directories))

    def ld_cache(self, *directories):
        """Gives the node an ld.so.cache of these directories and the default ones."""
        conf = self.write("ld.so.conf", "\n".join(map(str, directories)))
        cache = self.directory / "ld.so.cache"
        self.mounts.pop("/etc/ld.so.cache", None)
        run_tool(*self.command("/sbin/ldconfig", "-X", "-i", "-f", conf, "-C", cache))
        self.mounts["/etc/ld.so.cache"] = cache

    def trace(self, event):
        """What the simulated driver saw, as (program, process id, the rest)."""
        path = self.environment["SIM_TRACE"]
        lines = [line.split(" ", 3) for line in path.read_text().splitlines()] if path.exists() else []
        return [(program, int(pid), rest) for program, pid, kind, rest in lines if kind == event]

    def probes(self):
        return [version for program, _, version in self.trace("init") if program == "cudashim-helper"]

    def _tree(self, directory, mounts):
        """Rebuilds a directory entry by entry, so that no mount point is ever made on this machine."""
        # Links are cheaper than mounts, but would change the real paths of the tests' own files.
        by_mount = directory.count("/") == 1 and directory != "/etc"
        start = directory.rstrip("/") + "/"
        below = {path.removeprefix(start).split("/")[0] for path in mounts if path.startswith(start)}
        entries = list(os.scandir(directory)) if os.path.isdir(directory) else []
        directories = {entry.name for entry in entries if entry.is_dir(follow_symlinks=False)}
        options = ["--dir", directory]
        # Mounts are most of the time that a node takes to start, and one is usually enough for /usr.
        if directory == "/usr" and below <= directories and not any(map(HIDDEN.fullmatch, directories)):
            options, entries = ["--bind", directory, directory], []
            for name in below:
                options += ["--tmpfs", start + name]
        for entry in entries:
            if entry.name in below or HIDDEN.fullmatch(entry.name):
                continue
            if entry.is_symlink():
                options += ["--symlink", os.readlink(entry.path), entry.path]
            elif by_mount and entry.is_dir():
                options += ["--bind", entry.path, entry.path]
            else:
                options += ["--symlink", f"/.host{entry.path}", entry.path]
        for path in sorted({start + name for name in below} - {"/dev", "/proc", "/sys"}):
            options += ["--bind", mounts[path], path] if mounts.get(path) else self._tree(path, mounts)
        return options

    def command(self, *words, **variables):
        mounts = {"/etc": None, "/usr/local": None, "/dev": None, "/proc": None, "/sys": None}
        mounts |= {home: None for home in DRIVER_HOMES if os.path.lexists(f"{home}/libcuda.so.1")}
        mounts |= self.mounts
        options = ["--bind", "/", "/.host", *self._tree("/", mounts)]
        options += ["--dev", "/dev", "--bind", "/proc", "/proc", "--ro-bind", "/sys", "/sys"]
        options += ["--ro-bind", self.directory / "proc", "/proc/driver"]
        options += ["--ro-bind", self.directory / "sys", "/sys/module", "--tmpfs", "/sys/bus"]
        devices = [f"/dev/nvidia{index}" for index, _ in enumerate(self.gpus)]
        for device in devices:
            options += ["--ro-bind" if self.has_closed_devices else "--dev-bind", "/dev/null", device]
        for path, source in self.mounts.items():
            if path.startswith(("/dev/", "/proc/", "/sys/")):
                options += ["--ro-bind", source, path]
        environment = [f"{k}={v}" for k, v in (self.environment | variables).items() if v is not None]
        sandbox = [BWRAP, "--die-with-parent", *options, *self.sandbox_options, "--chdir", self.directory]
        return [str(word) for word in (*sandbox, *CLEAN_START, *environment, *words)]

    def bare(self, program, *words, timeout=300, **variables):
        """Runs without the shim. A program with a plain name may be one of tests/programs."""
        if "/" not in str(program) and (PROGRAMS / program).is_file():
            program = PROGRAMS / program
        command = self.command(program, *words, **variables)
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=timeout)
        return Result(done.returncode, done.stdout, done.stderr)

    def shimmed(self, *words, **variables):
        return self.bare(*words, **{"LD_PRELOAD": SHIM, **variables})

    def on_library_path(self, *words, **variables):
        """With the shim's directory first on the library path, and no preload."""
        path = ":".join(filter(None, [str(SHIM_DIRECTORY), self.environment.get("LD_LIBRARY_PATH")]))
        return self.bare(*words, LD_LIBRARY_PATH=path, **variables)

    def cudashim(self, *words, **variables):
        return self.bare(CUDASHIM, *words, **variables)

    def doctor(self, **variables):
        return self.cudashim("doctor", "--json", **variables).json()
