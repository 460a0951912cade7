"""`check` says "runs" only with evidence, and its reasons say how much is at stake."""

import pytest

from tests.rig import code, drivers
from tests.rig.environments import extension
from tests.rig.index import check
from tests.rig.packages import library, module, pip_package, wheel_of


def kernels(name, *archs):
    return library(*[module(cubins=list(archs))] * 3, name=name)


@pytest.mark.parametrize("is_installed", [True, False])
@pytest.mark.parametrize(
    ("source", "verdict"),
    [("from . import _core\n", "cannot"), ("from .base import x\n", "cannot"), ("import frame._core as core\n", "cannot"),
     ("try:\n    from . import _core\nexcept Exception as e:\n    print('no')\n    raise e\n", "cannot"),
     ("importlib.import_module('frame._core')\n", "cannot"),
     ("try:\n    from . import _core\nexcept ImportError:\n    pass\n", "runs"),
     ("def on_hopper():\n    from . import _core\n", "runs")],
)  # fmt: skip
def test_what_an_import_loads_counts_whatever_the_packages_other_libraries_have(
    node, is_installed, source, verdict
):
    """As in paddlepaddle-gpu 2.6.2, whose main library lacks a GPU that its bundled ones have."""
    main = kernels("libmain.so", 80)
    files = {
        "frame/__init__.py": source,
        "frame/base.py": "from ._core import (\n    x,\n)\n",
        "frame/_core.abi3.so": extension("_core", main),
        "frame/libs/libmain.so": main,
        "frame/libs/libbundled.so": kernels("libbundled.so", 70, 80),
    }
    if is_installed:
        pip_package(path := node.folder("site-packages"), "frame", files)
    else:
        path = wheel_of(node.directory, "frame", "1.0", files)
    assert [check(node, path, gpu=gpu)["verdict"] for gpu in ("V100", "A100")] == [verdict, "runs"]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [("bad", "runs"), ("bad; sys_platform == 'linux'", "runs"), ("bad; sys_platform == 'win32'", "cannot"),
     ("bad; extra == 'all'", "cannot"), ("bad; python_version < '3.6'", "cannot")],
)  # fmt: skip
def test_only_a_requirement_that_is_in_force_excuses_a_library(node, line, verdict):
    site = node.folder("site")
    pip_package(site, "bad", {"bad/lib.so": kernels("lib.so", 80)})
    pip_package(site, "good", {"good/lib.so": kernels("lib.so", 70)}, [line])
    assert check(node, site)["verdict"] == verdict


def test_a_jetsons_driver_has_the_cuda_version_of_its_jetpack(node):
    report = check(node, module(ptx=80), driver="540.4.0", gpu="Orin")
    assert report["machines"][0]["cuda"] == "12.6"
    assert check(node, module(ptx=80), driver="540.2.0", gpu="Orin")["machines"][0]["cuda"] == "12.2"


def test_a_setting_is_offered_only_if_it_cures_every_file(node):
    pip_package(node.folder("site"), "one", {"one/lib.so": library(module(ptx=80))})
    assert "CUDASHIM_RETARGET=older" in check(node, "site", gpu="T4")["remedy"]
    assert check(node, "site", gpu="T4", CUDASHIM_RETARGET="older")["verdict"] == "repair"
    pip_package(node.folder("site"), "two", {"two/lib.so": library(module(cubins=[80]))})
    assert "CUDASHIM_RETARGET" not in str(check(node, "site", gpu="T4"))
    assert check(node, "site", gpu="T4", CUDASHIM_RETARGET="older")["verdict"] == "cannot"


def test_the_reason_for_a_repair_says_how_much_of_the_file_needs_it(node):
    too_new = code.fatbin(("ptx", 80, code.scale_ptx()))
    some, every = library(*[module(cubins=[80])] * 8, too_new), library(too_new, too_new)
    reasons = [check(node, file, gpu="A100")["files"][0]["reason"] for file in (some, every)]
    assert [reason.split(" (")[1] for reason in reasons] == [
        "in 1 of its 9 modules)",
        "in all 2 of its modules)",
    ]


def test_the_attribute_files_of_macos_are_passed_over(node):
    node.write("code/kernel.ptx", code.relabelled(code.scale_ptx(), "7.0").read_text())
    attributes = b"\0\5\x16\7\0\2\0\0Mac OS X        " + bytes(100)
    node.write("code/._kernel.ptx", attributes)
    assert check(node, "code", gpu="A100")["verdict"] == "runs"
    node.write("code/other.ptx", attributes)
    assert check(node, "code", gpu="A100")["verdict"] == "unknown"


VIRTUAL_GPUS = {"NVIDIA H100XM-80C": 90, "NVIDIA H100L-1-12C": 90, "GRID A800DX-4C": 80, "GRID A100DX-2-20C": 80, "GRID RTX6000P-1Q": 75,
                "GRID RTX T4-4": 75, "GRID GTX V100D-8": 70, "NVIDIA B200X-180C": 100, "NVIDIA L40S-48Q": 89, "NVIDIA RTX6000-Ada-4Q": 89,
                "NVIDIA RTX Pro 6000 Blackwell DC-3Q": 120, "NVIDIA RTXA6000-12Q": 86}  # fmt: skip


def test_virtual_gpus_are_known_by_their_boards(node):
    result = node.cudashim(
        "matrix", module(cubins=[80]), "--driver", "580", "--gpu", ",".join(VIRTUAL_GPUS), "--json"
    )
    assert result.stdout, result
    assert [int(cell["arch"][3:]) for cell in result.json()["cells"]] == list(VIRTUAL_GPUS.values())


def test_a_compat_package_for_another_processor_than_the_gpus_is_refused(node):
    compat = drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535])
    words = ("compat", "install", "--from", compat, "--driver", "535", "--gpu")
    refused = node.cudashim(*words, "GH200")
    assert (refused.status, "aarch64" in refused.stderr, list(node.home.iterdir())) == (1, True, [])
    assert node.cudashim(*words, "H100").status == 0
