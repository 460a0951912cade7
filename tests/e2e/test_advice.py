"""Every remedy is one that can work. `tools/dev bench advice` runs the commands on real packages."""

import os
import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.environments import linked, load_in, virtual_environment
from tests.rig.packages import conda_package, downloaded_by, library, module, pip_package, removed_by
from tests.rig.paths import part
from tests.rig.sanitizers import foreign_host

OPEN = ("open_driver", "libcuda.so.1")
FROM_PYTORCH = " --index-url https://download.pytorch.org/whl/"


def install(node, name, version, requires=(), installer="pip"):
    """For CUDA 13, and from Turing on."""
    site = node.folder("site")
    files = {
        f"{name}/libk.so": library(
            module(cubins=[75, 80, 86]), links=[part("cuda-13") / "lib/libcudart.so.13"]
        )
    }
    pip_package(site, name, files, requires)
    (info,) = site.glob(f"{name.replace('-', '_')}-1.0.dist-info")
    (info / "METADATA").write_text(
        (info / "METADATA").read_text().replace("Version: 1.0", f"Version: {version}")
    )
    (info / "INSTALLER").write_text(installer + "\n")


def report(node, driver, gpu, path="site"):
    return node.cudashim("check", path, "--driver", driver, "--gpu", gpu, "--json").json()


@pytest.mark.parametrize(
    ("driver", "gpu", "builds"),
    [
        (
            550,
            "RTX 4090",
            ["'torch==2.14.*' torchvision" + FROM_PYTORCH + "cu126", "'torch==2.10.*' torchvision"],
        ),
        (
            570,
            "RTX 5090",
            ["'torch==2.11.*' torchvision" + FROM_PYTORCH + "cu128", "'torch==2.10.*' torchvision"],
        ),
        (
            580,
            "GTX 1080",
            ["'torch==2.14.*' torchvision" + FROM_PYTORCH + "cu126", "'torch==2.7.*' torchvision"],
        ),
    ],
)
def test_torch_is_blamed_once_and_its_newest_build_that_fits_is_named(node, driver, gpu, builds):
    install(node, "torch", "2.16.0", ["nvidia-cublas", "nvidia-cuda-cupti"])
    install(node, "torchvision", "0.31.0", ["torch==2.16.0"])
    for name in ("nvidia-cublas", "nvidia-cuda-cupti"):
        install(node, name, "13.4")
    commands = report(node, driver, gpu)["commands"]
    assert [downloaded_by(command) for command in commands] == builds
    assert {removed_by(command) for command in commands} == {
        "nvidia-cublas nvidia-cuda-cupti torch torchvision"
    }
    text = node.cudashim("check", "site", "--driver", driver, "--gpu", gpu).stdout
    assert ("torch 2.16.0 and 3 packages that it requires" in text, "compat" in text) == (True, False)


@pytest.mark.parametrize(
    ("name", "version", "gpu", "wanted"),
    [
        ("jax-cuda13-plugin", "0.10.2", "L4", "'jax[cuda12]==0.10.*'"),
        ("jax-cuda13-plugin", "0.10.2", "V100", "'jax[cuda12]==0.10.*' 'nvidia-cudnn-cu12==9.10.*'"),
        ("cupy-cuda13x", "14.2.0", "L4", "'cupy-cuda12x==14.3.*'"),
        ("onnxruntime-gpu", "1.32.0", "L4", "'onnxruntime-gpu==1.26.*'"),
        ("nvidia-cublas", "13.1", "L4", "nvidia-cublas-cu12"),
        ("nvidia-cudnn-cu13", "9.29", "V100", "'nvidia-cudnn-cu12==9.10.*'"),
    ],
)
def test_each_project_gets_a_command_in_its_installers_words(node, name, version, gpu, wanted):
    install(node, name, version, installer="uv")
    command = report(node, 570, gpu)["commands"][0]
    assert downloaded_by(command) == wanted
    assert f"uv pip uninstall {name} && (uv pip install {wanted} || " in command


def test_conda_is_asked_in_its_own_words(node):
    conda_package(node.folder("env"), "libtorch", {"bin/x": code.cudart_program(13, "static")})
    assert (
        report(node, 570, "RTX 4090", "env")["commands"][0]
        == "CONDA_OVERRIDE_CUDA=12.8 conda install pytorch-gpu cuda-version=12"
    )


def test_a_version_that_is_newer_than_the_table_is_not_guessed_at(node):
    install(node, "torch", "3.0.0")
    found = report(node, 570, "RTX 4090")
    assert (found["commands"], "only up to 2.16" in found["remedy"]) == ([], True)


@pytest.mark.parametrize(
    "name", ["NVIDIA GeForce RTX 4090", "NVIDIA T400 4GB", "NVIDIA RTX A2000", "NVIDIA A100-PCIE-40GB"]
)
def test_a_compat_package_is_offered_only_where_it_can_work(node, name):
    node.install_driver("535.104.05")
    node.name_gpus(name)
    program = code.cudart_program(13, "shared")
    too_new = node.write("new.ptx", ".version 8.7\n.target sm_80\n.entry scale() {}")
    for text in (
        node.shimmed(program).stderr,
        node.shimmed("linked_driver", "call").stderr,
        node.shimmed("load_kernel", "proc", "cuModuleLoadData", too_new, CUDASHIM_PTX="compile").stderr,
        node.cudashim("check", program).stdout,
        node.cudashim("check", program, "--driver", 535, "--gpu", name).stdout,
    ):
        assert ("580" in text, "cuda-compat" in text) == (True, "A100" in name), text


def test_doctor_knows_that_cuda_13_has_dropped_pascal(node):
    for gpu, major in ((61, 12), (75, 13)):
        node.install_driver("580.65.06", gpus=[gpu])
        assert node.doctor()["verdict"] == f"programs for CUDA {major} or earlier run here"


def test_doctor_knows_that_blackwell_needs_the_open_module(node):
    node.install_driver("570.124.06", gpus=[120])
    for device, is_named in (("0x2b85", True), ("0x2684", False)):
        node.put_on_pci(device)
        node.place("/sys/bus/pci/devices/0000:00:00.0/device", device + "\n")
        assert ("only NVIDIA's open kernel module" in node.doctor(SIM_INIT=100)["verdict"]) == is_named


def test_doctor_gives_both_numbers_of_a_stale_uvm_device(node):
    node.install_driver("570.124.06")
    node.sandbox_options = ["--dev-bind", "/dev/null", "/dev/nvidia-uvm"]
    own = os.major(os.stat("/dev/null").st_rdev)
    for number in (own, 509):
        node.place("/proc/devices", f"Character devices:\n195 nvidia\n{number:3} nvidia-uvm\n")
        assert (f"major number is {own}, but should be 509" in node.doctor(SIM_INIT=999)["verdict"]) == (
            number == 509
        )


def test_a_geforce_whose_packages_were_upgraded_is_told_to_reboot(node):
    node.boot("535.104.05")
    node.library_path(drivers.simulated(node.folder("lib"), "550.90.07", compat_for=[535]))
    assert node.bare(*OPEN, SIM_GEFORCE=1)["init"] == 804
    assert node.doctor(SIM_GEFORCE=1)["remedies"][0]["command"] == "sudo reboot"


def test_a_function_that_the_driver_lacks_is_placed_at_debug(node):
    node.install_driver("575.57.08")
    quiet, told = (
        node.shimmed(*OPEN, ALSO_CALL="cuCtxGetDevice_v2", CUDASHIM_LOG=level) for level in ("warn", "debug")
    )
    assert ("undefined symbol: cuCtxGetDevice_v2" in quiet["error"], quiet.stderr) == (True, "")
    assert "cuCtxGetDevice_v2" in told.stderr.split("driver 580 has ")[1].split(";")[0]


@foreign_host
def test_doctor_names_a_systems_library_that_hides_the_environments(node):
    python, site = virtual_environment(node)
    (site / "nvidia/nccl/lib").mkdir(parents=True)
    shutil.copy(
        linked("libnccl.so.2", defines=[f"nccl{letter * 999}" for letter in "abcdefgh"]),
        site / "nvidia/nccl/lib",
    )
    assert node.doctor(VIRTUAL_ENV=python.parents[1])["mixes"] == []
    node.library_path(linked("libnccl.so.2").parent)
    (line,) = node.doctor(VIRTUAL_ENV=python.parents[1])["mixes"]
    assert ("instead of the environment's own" in line, "CUDASHIM_LIBRARIES=own" in line) == (True, True)


@foreign_host
def test_a_bundled_cudnn_that_lacks_a_part_is_told_so(node):
    python, _ = virtual_environment(node)
    bundled = shutil.copy(linked("libcudnn.so.9"), node.folder("app"))
    for name in ("libcudnn.so.9", "libcudnn_ops.so.9"):
        shutil.copy(linked(name, defines=["cudnnNewer"]), node.folder("system"))
    node.ld_cache(node.folder("system"))
    (line,) = load_in(node.shimmed, python, bundled, "libcudnn_ops.so.9").stderr.splitlines()
    assert ("lacks its part libcudnn_ops.so.9" in line, "=own" in line) == (True, False)


def test_the_other_versions_compilers_are_uninstalled_too(node):
    """NVVM 13 would be left behind, and has dropped Volta."""
    install(node, "jax-cuda13-plugin", "0.10.2", ["nvidia-cuda-nvcc", "nvidia-nvvm"])
    for name in ("nvidia-cuda-nvcc", "nvidia-nvvm"):
        install(node, name, "13.5.79")
    assert " nvidia-cuda-nvcc nvidia-nvvm && " in report(node, 570, "V100")["commands"][0]
