"""cudashim selftest, as far as it goes without a GPU, and doctor --require-gpu."""

import re

import pytest

from tests.e2e.test_ptx_rules import RULES
from tests.rig import drivers
from tests.rig.paths import ptxas

PLAIN = ("--case", "as it is,too new")


def cases(result, gpu=0):
    return {case["name"]: (case["outcome"], case["detail"]) for case in result.json()["gpus"][gpu]["cases"]}


def test_without_a_gpu_it_fails_and_says_why(node):
    node.library_path(drivers.real(590))
    result = node.cudashim("selftest")
    assert result.status == 1
    assert "No kernel ran: this node has no NVIDIA GPU" in result.stdout
    report = node.cudashim("selftest", "--json").json()
    assert (report["ok"], report["gpus"], report["driver"]) == (False, [], None)


def test_a_driver_that_computes_nothing_fails(node):
    node.install_driver("580.65.06", gpus=[90])
    result = node.cudashim("selftest", "--case", "as it is,as a module,bmsk")
    assert result.status == 1
    assert len(re.findall(r"^  failed .*\(the kernel changed nothing\)$", result.stdout, re.M)) == 3
    assert "Kernel module 580.65.06\n" in result.stdout
    assert result.stdout.endswith("\n0 passed, 3 failed, 0 skipped\n")


@pytest.mark.parametrize(
    ("driver", "gpu", "compiles_at"),
    [
        ("470.82.01", 52, "use"),
        ("525.60.13", 61, "use"),
        ("535.104.05", 80, "use"),
        ("570.124.06", 120, "use"),
        ("580.65.06", 90, "use"),
        ("580.65.06", 70, "load"),
        ("595.45.04", 100, "load"),
    ],
)
def test_each_drivers_real_ptxas_refuses_the_too_new_cases_and_takes_them_repaired(
    node, driver, gpu, compiles_at
):
    # The driver still compiles for a GPU that its toolkit has dropped.
    older = {"ptxas": ptxas("12.9")} if driver == "580.65.06" and gpu < 75 else {}
    node.install_driver(driver, gpus=[gpu], launch="scale", compiles_at=compiles_at, **older)
    result = node.cudashim("selftest", "--json", *PLAIN)
    assert (result.status, result.json()["ok"], result.stderr) == (0, True, ""), result.stdout
    for route in ["module", "fatbin", "link", *(["library"] if driver > "5" else [])]:
        assert cases(result)[f"too new, as a {route}"] == ("passed", "error 222 without the shim")


def test_one_wrong_number_fails(node):
    node.install_driver("535.104.05", launch="scale wrongly")
    result = node.cudashim("selftest", "--json", "--case", "as a module")
    assert result.status == 1
    assert cases(result) == {
        "too new, as a module": ("failed", "word 7 of thread 31 is 0x302, and the CPU has 0x301")
    }


def test_right_numbers_prove_nothing_without_a_repair(node):
    node.install_driver("535.104.05", launch="scale")
    plain = node.cudashim("selftest", "--case", "as it is")
    assert (plain.status, plain.stdout.splitlines()[-1]) == (
        1,
        "1 passed, 0 failed, 0 skipped, but no repaired kernel has run",
    )
    for setting in ({"CUDASHIM_PTX": "off"}, {"CUDASHIM_DISABLE": 1}):
        unrepaired = node.cudashim("selftest", "--json", "--case", "as a module", **setting)
        assert unrepaired.status == 1
        assert "gave 222" in cases(unrepaired)["too new, as a module"][1]


def test_a_recompile_and_a_compat_driver_are_tried_where_the_node_has_them(node):
    native = node.install_driver("535.104.05", launch="scale")
    words = ("selftest", "--json", "--case", "recompiled,compat,as a module")
    assert [outcome for outcome, _ in cases(node.cudashim(*words)).values()] == [
        "passed",
        "skipped",
        "skipped",
    ]
    compat = drivers.simulated(node.folder("compat"), "570.124.06", compat_for=[535], launch="scale")
    node.library_path(native, compat)
    equipped = node.cudashim(*words, CUDASHIM_COMPILER=ptxas("12.9"))
    assert [outcome for outcome, _ in cases(equipped).values()] == ["passed"] * 3
    assert ("cudashim", "570.124.06") in [(program, version) for program, _, version in node.trace("init")]


def test_every_visible_gpu_is_tried_and_no_other(node):
    node.install_driver("570.124.06", gpus=[75, 80, 90], launch="scale")
    result = node.cudashim("selftest", "--json", "--case", "as a module", CUDA_VISIBLE_DEVICES="2,0")
    assert (result.status, [gpu["arch"] for gpu in result.json()["gpus"]]) == (0, ["sm_90", "sm_75"])
    assert node.cudashim("selftest", CUDA_VISIBLE_DEVICES="").status == 1


@pytest.mark.parametrize(
    ("launch", "detail"), [("crash", "its process crashed"), ("hang", "it did not end within")]
)
def test_a_case_that_crashes_or_hangs_costs_no_other_its_result(node, launch, detail):
    native = node.install_driver("535.104.05", launch="scale")
    node.library_path(
        native, drivers.simulated(node.folder("compat"), "570.124.06", compat_for=[535], launch=launch)
    )
    result = node.cudashim("selftest", "--json", "--case", "compat,as a module,bmsk")
    module, under_compat, lowered = cases(result).values()
    assert (result.status, module[0], under_compat[0]) == (1, "passed", "failed")
    assert detail in under_compat[1]
    assert "the CPU has" in lowered[1]


def test_every_exact_rewrite_has_a_kernel_that_real_compilers_take_before_and_after(node):
    node.install_driver("595.45.04", gpus=[100], ptxas=ptxas("13.5"))
    # In parts, so that a busy machine stays within the time limit.
    found = {}
    for rule in sorted(name for name, (_, cure) in RULES.items() if cure == "exact"):
        if not any(rule in name for name in found):
            found |= cases(
                node.cudashim("selftest", "--json", "--case", rule, SIM_DUMP=node.folder("images"))
            )
        assert any(rule in name for name in found)
    assert set(found.values()) == {("failed", "the kernel changed nothing")}
    assert len(list(node.folder("images").iterdir())) == 2 * len(found)


def test_a_word_that_names_no_case_is_wrong_use(node):
    result = node.cudashim("selftest", "--case", "nothing")
    assert (result.status, "no test case has 'nothing' in its name" in result.stderr) == (2, True)


def test_doctor_can_require_a_gpu(node):
    assert [node.cudashim("doctor", *flag).status for flag in ([], ["--require-gpu"])] == [0, 1]
    node.install_driver("535.104.05")
    assert node.cudashim("doctor", "--require-gpu").status == 0
    assert node.cudashim("doctor", "--require-gpu", "--json", SIM_INIT=999).status == 1
    for hiding in ("", "-1", "3", "NoDevFiles"):
        assert node.cudashim("doctor", "--require-gpu", CUDA_VISIBLE_DEVICES=hiding).status == 1, hiding
    assert node.cudashim("doctor", "--require-gpu", CUDA_VISIBLE_DEVICES="0").status == 0


@pytest.mark.parametrize(("gpu", "suffix"), [(61, "skipped"), (100, "passed")])
def test_retargeted_kernels_run_and_report_their_original_target(node, gpu, suffix):
    node.install_driver("575.57.08", gpus=[gpu], launch="scale")
    found = cases(node.cudashim("selftest", "--json", "--case", "retargeted"))
    assert [outcome for outcome, _ in found.values()][:4] == [suffix, "passed", "passed", "passed"]
    # It loads, and the simulator knows only how to scale.
    assert "the CPU has" in found["retargeted, from a later GPU: a reduction"][1]
