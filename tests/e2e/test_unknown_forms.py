"""Forms that are neither in the table nor have a rule are never called lowered on trust."""

import pytest

from tests.rig import code, drivers
from tests.rig.compiling import load, logging_ptxas, on_path
from tests.rig.paths import ptxas
from tests.rig.ptx_examples import Example

# No row or rule has either. The first is as old as any driver, and the second came with PTX 9.1.
OLD = Example("80", "vmad.u32.u32.u32 a, b, c, d;")
NEWER = Example("100a", "cvt.rn.satfinite.s2f6x2.f32 s, a, b;")
LAZILY = {"entry": "cuLibraryLoadData"}


@pytest.fixture
def node(node):
    node.install_driver("580.65.06", gpus=[100])
    return node


def source(node, example, isa="9.5"):
    return node.write("source.ptx", example.ptx(isa))


def lower(node, path, *words, **variables):
    return node.cudashim("lower", path, "--isa", "9.0", "-o", "lowered.ptx", *words, **variables)


def test_with_no_compiler_the_shim_submits_it_check_marks_it_and_lower_needs_force(node):
    path = source(node, OLD)
    assert load(node.bare, path, **LAZILY)["result"] == 222
    cured = load(node.shimmed, path, **LAZILY)
    assert (cured["result"], cured.stderr) == (0, "")

    (checked,) = node.cudashim("check", "--json", path).json()["files"]
    assert checked["verdict"] == "repair"
    assert checked["unverified"] == [{"form": "vmad.u32.u32.u32 r32, r32, r32, r32", "line": 9}]

    refused = lower(node, path)
    assert (refused.status, (node.directory / "lowered.ptx").exists()) == (1, False)
    assert "`vmad.u32.u32.u32 r32, r32, r32, r32` (line 9) is unverified" in refused.stderr
    assert "is unverified" in lower(node, path, "--force").stdout
    assert load(node.bare, "lowered.ptx")["result"] == 0


@pytest.mark.parametrize("judge", ["13.0", "13.5"])
def test_a_compiler_of_that_version_or_a_newer_one_settles_it(node, judge):
    node.environment["PATH"] = on_path(ptxas(judge))
    assert f"{ptxas(judge)} accepts `vmad" in lower(node, source(node, OLD)).stdout
    assert node.cudashim("check", "--json", "source.ptx").json()["files"][0].get("unverified", []) == []

    refused = lower(node, source(node, NEWER), "--force")
    assert refused.status == 1
    assert f"{ptxas(judge)} refuses the lowered PTX: line 9" in refused.stderr


def test_a_newer_form_is_recompiled_before_a_lazy_load_and_the_answer_is_cached(node):
    path = source(node, NEWER)
    assert load(node.bare, path, **LAZILY)["result"] == 222
    compiles = logging_ptxas(node, version="13.5")
    for _ in range(2):
        cured = load(node.shimmed, path, **LAZILY)
        assert (cured["result"], cured.stderr) == (0, "")
        question, compile_ = compiles.read_text().splitlines()
        assert "--compile-only" in question
        assert "--compile-only" not in compile_
    assert "compile PTX 9.5 with" in node.cudashim("check", path).stdout


def test_when_the_judge_refuses_and_nothing_can_compile_the_caller_gets_the_originals_error(node):
    node.environment["PATH"] = on_path(ptxas("13.0"))
    refused = load(node.shimmed, source(node, NEWER), **LAZILY)
    (line,) = refused.stderr.splitlines()
    assert refused["result"] == 222
    assert "refuses the lowered PTX: line 9" in line
    assert node.cudashim("check", "source.ptx").status == 1


def test_an_unverified_form_that_fails_at_its_first_use_is_named(node):
    failed = load(node.shimmed, source(node, NEWER), **LAZILY)
    (line,) = failed.stderr.splitlines()
    assert failed["result"] == 218
    assert "`cvt.rn.satfinite.s2f6x2.f32" in line


def test_a_load_that_the_driver_judges_at_once_asks_no_compiler(node):
    compiles = logging_ptxas(node, version="13.5")
    assert load(node.shimmed, source(node, OLD))["result"] == 0
    assert not compiles.exists()


def test_the_drivers_own_jit_library_is_the_judge(node):
    directory = node.install_driver(drivers.REAL[575], gpus=[100], jit=False)
    name = f"libnvidia-ptxjitcompiler.so.{drivers.REAL[575]}"
    drivers.link_or_copy(drivers.real(575) / name, directory / name)
    drivers.point(directory / "libnvidia-ptxjitcompiler.so.1", name)
    accepted = load(node.shimmed, source(node, OLD), CUDASHIM_LOG="info", **LAZILY)
    assert accepted["result"] == 0
    assert "libnvidia-ptxjitcompiler" in accepted.stderr.partition(" accepts `vmad")[0].split()[-1]

    assert load(node.shimmed, source(node, NEWER), **LAZILY)["result"] == 222


def test_a_later_minor_is_lowered_and_a_later_major_only_on_request(node):
    minor, major = (code.relabelled(code.scale_ptx(), isa) for isa in ("9.9", "10.0"))
    assert load(node.shimmed, minor, **LAZILY)["result"] == 0
    assert lower(node, minor).status == 0

    refused = load(node.shimmed, major, **LAZILY)
    assert refused["result"] == 222
    assert "a major version that cudashim does not know" in refused.stderr
    assert lower(node, major).status == 1
    assert load(node.shimmed, major, CUDASHIM_PTX="lower", **LAZILY)["result"] == 0
    assert lower(node, major, CUDASHIM_PTX="lower").status == 0
