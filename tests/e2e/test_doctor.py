"""cudashim doctor"""

import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.paths import CUDASHIM, PROGRAMS, SHIM, SHIM_DIRECTORY, part, ptxas


def install_runtime(node, major, name=None):
    source = next((part(f"cuda-{major}") / "lib").glob("libcudart.so.*"))
    shutil.copy(source, node.folder(f"/usr/local/cuda-{major}/lib64") / (name or source.name))


def test_the_four_versions_are_told_apart_and_ptxas_is_located(node):
    node.install_driver("550.90.07", gpus=[80, 80])
    install_runtime(node, 12, "libcudart.so.12.2.140")
    doctor = node.cudashim("doctor")
    lines = doctor.stdout.splitlines()
    assert (doctor.status, lines[0]) == (0, "ok: programs for CUDA 12 or earlier run here")
    assert "GPUs           2 x Simulated GPU (sm_80)" in lines
    assert "Kernel module  550.90.07, for which nvidia-smi says CUDA 12.4" in lines
    assert "Driver         native 550.90.07, CUDA 12.4, PTX 8.4" in lines
    assert "Runtimes       libcudart 12.2.140  /usr/local/cuda-12/lib64/libcudart.so.12.2.140" in lines
    assert "Compilers      none" in lines
    assert "  pip install nvidia-cuda-nvcc-cu12" in lines
    assert len(lines) <= 24

    root = ptxas("12.2").parents[1]
    found = node.doctor(CUDA_HOME=root)
    assert found["compilers"] == [
        {"name": "ptxas", "version": "12.2", "path": str(ptxas("12.2")), "remark": "not on the PATH"}
    ]
    (remedy,) = found["remedies"]
    assert "release 12.2" in node.bare("sh", "-c", remedy["command"] + "; ptxas --version").stdout


@pytest.mark.parametrize(
    ("variables", "cause", "command"),
    [
        (
            {"SIM_INIT": 802},
            "the NVSwitch fabric that connects the GPUs is not ready",
            "sudo systemctl enable --now nvidia-fabricmanager",
        ),
        ({"SIM_INIT": 999}, "/dev/nvidia-uvm is missing", "sudo nvidia-modprobe -u -c 0"),
    ],
)
def test_beyond_repair_the_error_passes_through_and_doctor_says_what_to_do(node, variables, cause, command):
    node.install_driver("550.90.07")
    result = node.shimmed("open_driver", "libcuda.so.1", **variables)
    assert (result["init"], result.stderr) == (variables["SIM_INIT"], "")
    doctor = node.cudashim("doctor", **variables)
    assert doctor.status == 1
    assert doctor.stdout.startswith(f"broken: {cause}")
    assert f"\n  {command}\n" in doctor.stdout


@pytest.mark.parametrize("is_geforce", [False, True])
def test_beyond_repair_a_runtime_of_a_newer_major(node, is_geforce):
    node.install_driver("535.104.05")
    runtime = shutil.copy(part("cuda-13") / "lib/libcudart.so.13", node.folder("app"))
    node.library_path(node.environment["LD_LIBRARY_PATH"], runtime.rsplit("/", 1)[0])
    if is_geforce:
        node.environment["SIM_GEFORCE"] = 1
        drivers.simulated(node.folder("/usr/local/cuda/compat"), "580.65.06", compat_for=[535])
    assert node.shimmed(code.cudart_program(13, "shared"))["result"] == 35
    report = node.doctor()
    assert (report["status"], report["verdict"]) == (
        "broken",
        "CUDA 13 code cannot run on this driver, which supports only CUDA 12.2",
    )
    remedy = report["remedies"][0]
    assert remedy["command"] == ("" if is_geforce else f"{CUDASHIM} compat install 13")
    assert ("cuda-compat-13-2" in remedy["text"]) != is_geforce


def test_what_would_happen_without_the_shim_comes_with_a_command_that_turns_it_on(node):
    stale = drivers.simulated(node.folder("compat"), "535.104.05", compat_for=[470])
    node.library_path(stale, node.install_driver("550.90.07"))
    report = node.doctor()
    assert report["verdict"].endswith("but only with cudashim turned on")
    assert (
        report["without_shim"]
        == f"{stale}/libcuda.so.1 is loaded: older than kernel module 550.90.07, so it cannot work"
    )
    pasted = f"{report['remedies'][0]['command']}; {PROGRAMS}/open_driver libcuda.so.1"
    assert node.bare("sh", "-c", pasted)["init"] == 0


def test_the_shims_own_state_is_reported(node):
    driver = node.install_driver("550.90.07")
    hook = PROGRAMS / "libcuda-hook.so"
    expectations = [
        ({}, "inactive", []),
        ({"LD_PRELOAD": f"{hook} {SHIM}"}, "active", []),
        ({"LD_PRELOAD": f"{SHIM}:{hook}"}, "active", [str(hook)]),
        ({"LD_PRELOAD": f"{driver}/libcuda.so.1:{SHIM}"}, "bypassed", []),
        ({"LD_PRELOAD": SHIM, "CUDASHIM_DISABLE": 1}, "disabled", []),
        ({"LD_LIBRARY_PATH": f"{SHIM_DIRECTORY}:{driver}"}, "library-path", []),
        ({"LD_LIBRARY_PATH": f"{driver}:{SHIM_DIRECTORY}"}, "bypassed", []),
    ]
    for variables, state, hides in expectations:
        assert node.doctor(**variables)["shim"] == {"state": state, "hides": hides}, variables


def test_the_json_has_the_promised_fields_on_an_empty_node(node):
    doctor = node.cudashim("doctor", "--json")
    promised = {
        "format": 1,
        "status": "no-gpu",
        "kernel": {"version": None},
        "selected": None,
        "candidates": [],
    }
    assert doctor.status == 0
    assert promised.items() <= doctor.json().items()


def test_with_probes_off_doctor_starts_none_and_says_that_it_went_by_files(node):
    node.install_driver("550.90.07")
    assert "the driver was not tested" in node.doctor(CUDASHIM_PROBE="off")["verdict"]
    assert node.probes() == []
