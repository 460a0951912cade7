"""`doctor` knows the host, and after any of its remedies is followed the problem is gone."""

import random
import re
import shlex
import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.paths import CUDASHIM, PROGRAMS, part, ptxas

OPEN_MODULE = "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  {}  Release Build\n"


def install_runtime(node, major):
    """The one that the user's programs get. A toolkit's would only be remarked on."""
    directory = node.environment["CUDASHIM_SEARCH_PATH"] = node.folder("/opt/app/lib")
    for old in directory.iterdir():
        old.unlink()
    shutil.copy(next((part(f"cuda-{major}") / "lib").glob("libcudart.so.*")), directory)


def test_a_driver_that_has_dropped_the_gpu_is_told_from_its_pci_id(node):
    node.library_path(drivers.real(595))
    node.put_on_pci("0x1c81")
    report = node.doctor()
    assert report["verdict"] == "driver 595 no longer supports this GPU (PCI id 10de:1c81)"
    assert report["remedies"][0]["text"].startswith("Install driver 580, the last that does")
    assert "modprobe" not in str(report["remedies"])
    node.put_on_pci("0x2684")
    assert node.doctor()["remedies"][0]["command"] == "sudo modprobe nvidia"


def test_error_3_with_the_open_module_has_a_known_cure(node):
    node.install_driver("550.90.07")
    assert "uvm_disable_hmm" not in node.cudashim("doctor", SIM_INIT=3).stdout
    node.write("proc/nvidia/version", OPEN_MODULE.format("550.90.07"))
    assert "uvm_disable_hmm=1" in node.doctor(SIM_INIT=3)["remedies"][0]["command"]


def test_a_container_that_has_lost_its_devices_is_told_so(node):
    node.install_driver("550.90.07")
    node.place("/.dockerenv")
    opening = ("open_driver", "libcuda.so.1")
    assert node.shimmed(*opening, SIM_INIT=100).stderr == ""
    node.has_closed_devices = True
    assert node.bare(*opening, SIM_INIT=100).stderr == ""
    result = node.shimmed(*opening, SIM_INIT=100)
    assert result["init"] == 100
    assert (
        "/dev/nvidia0 exists, but cannot be opened: Permission denied. Restart the container" in result.stderr
    )
    # A job that asked for no GPU is not broken.
    assert node.shimmed(*opening, SIM_INIT=100, SLURM_JOB_ID=7).stderr == ""


@pytest.mark.parametrize("name", ["NVIDIA A100-SXM4-80GB", "NVIDIA GeForce RTX 4090"])
def test_the_other_build_comes_first_and_a_geforce_never_hears_of_compat(node, name):
    node.install_driver("535.104.05")
    node.name_gpus(name)
    install_runtime(node, 13)
    line = node.shimmed(code.cudart_program(13, "shared")).stderr
    for text in (line, node.doctor()["remedies"][0]["text"]):
        assert re.search("Use a build of the program for CUDA 12.*upgrade the driver", text)
        assert ("compat" in text) == ("A100" in name)


def test_volta_is_sent_to_a_cuda_12_compiler(node):
    node.install_driver("580.65.06", gpus=[70])
    assert node.doctor()["remedies"][0]["command"] == "pip install nvidia-cuda-nvcc-cu12"
    assert node.doctor(PATH=ptxas("12.9").parent)["remedies"] == []


class Patient:
    """A node with random troubles. It applies each remedy as its user or its admin would."""

    def __init__(self, node, seed):
        self.node, self.draw = node, random.Random(seed)
        self.kernel = self.draw.choice(["535.104.05", "550.90.07", "580.65.06"])
        self.gpus = [self.draw.choice([70, 80, 90])]
        self.name = self.draw.choice(["Some Datacenter GPU", "NVIDIA GeForce Something"])
        # Errors of cuInit, each with the words of the command that ends it.
        self.errors = self.draw.sample(
            [(802, "fabricmanager"), (999, "nvidia-modprobe -u"), (3, "uvm_disable_hmm=1")],
            self.draw.randrange(3),
        )
        self.install(self.kernel)
        install_runtime(node, self.draw.choice([12, 13]))
        trouble = self.draw.choice(["none", "stub", "hidden", "upgraded", "unloaded", "compat off"])
        if trouble == "stub":
            node.library_path(drivers.broken(node.folder("stubs"), "stub"), self.driver)
        elif trouble == "hidden":
            node.environment["CUDA_VISIBLE_DEVICES"] = ""
        elif trouble == "upgraded":
            self.boot("525.60.13")
        elif trouble == "unloaded":
            node.boot(None)
            node.put_on_pci("0x20b2")
        elif trouble == "compat off":
            drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535, 550])
            node.environment["CUDASHIM_COMPAT"] = "off"

    def install(self, version):
        self.kernel, self.driver = version, self.node.install_driver(version, self.gpus)
        self.boot(version)

    def boot(self, version):
        self.node.boot(version, self.gpus)
        self.node.name_gpus(self.name)
        self.node.write("proc/nvidia/version", OPEN_MODULE.format(version))
        self.node.environment["SIM_GEFORCE"] = 1 if "GeForce" in self.name else None

    def examine(self):
        is_reached = self.errors and self.node.environment["SIM_KERNEL"] == self.kernel
        return self.node.doctor(SIM_INIT=self.errors[0][0] if is_reached else None)

    def follow(self, text, command):
        if text.startswith("Use a build of the program for CUDA"):
            self.take_one_of(text, command)
        elif command in ("sudo reboot", "sudo modprobe nvidia"):
            self.boot(self.kernel)
        elif command.startswith("sudo"):
            self.errors = [error for error in self.errors if error[1] not in command]
        elif command.startswith("pip install"):
            self.node.environment["CUDA_HOME"] = ptxas("12.9" if "cu12" in command else "13.0").parents[1]
        else:
            assert command, text
            after = self.node.bare("sh", "-c", f"{command}; env").stdout
            self.node.environment = dict(line.split("=", 1) for line in after.splitlines())

    def take_one_of(self, text, command):
        way = self.draw.choice(["build", "upgrade", *(["compat"] if command else [])])
        if way == "build":
            install_runtime(self.node, int(re.match(r"Use a build of the program for CUDA (\d+)", text)[1]))
        elif way == "upgrade":
            self.install(re.search(r"the driver to (\d+)", text)[1] + ".65.06")
        else:
            package = drivers.simulated(self.node.folder("download"), "580.65.06", compat_for=[535, 550])
            words = shlex.split(command)
            assert words[:3] == [str(CUDASHIM), "compat", "install"]
            assert self.node.bare(*words, "--from", package).status == 0


@pytest.mark.parametrize("seed", range(16))
def test_after_any_remedy_its_problem_is_gone(node, seed):
    patient = Patient(node, seed)
    followed = []
    while (report := patient.examine())["remedies"]:
        remedy = patient.draw.choice(report["remedies"])
        problem = (remedy["text"], remedy["command"], patient.kernel)
        assert problem not in followed, report
        followed.append(problem)
        patient.follow(remedy["text"], remedy["command"])
    assert (report["status"], len(followed) > 0) == ("ok", True)
    assert node.bare(PROGRAMS / "open_driver", "libcuda.so.1")["init"] == 0
