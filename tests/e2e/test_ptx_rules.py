"""Holds each rule to real compilers."""

import os
import re
import subprocess

import pytest

from tests.rig import code
from tests.rig.paths import COMPILER_ISA, CUDASHIM, NO_COMPILER, PROGRAMS, ptxas, tool
from tests.rig.ptx_examples import EXAMPLES, Example

RULES = {
    name: (since, cure)
    for name, since, cure in (
        line.split("\t") for line in tool(PROGRAMS / "lower_each", "rules").splitlines()
    )
}
# Every version from 7.0 up to the newest that a compiler here reads.
LAST_MINOR = dict(map(int, isa.split(".")) for isa in COMPILER_ISA.values())
ISAS = [f"{major}.{minor}" for major, last in LAST_MINOR.items() for minor in range(last + 1)]


def complaint(version, example, path):
    """What a real ptxas has against the file; empty if it compiles."""
    command = [ptxas(version), f"-arch=sm_{example.arch}", *example.options, path, "-o", "/dev/null"]
    done = subprocess.run(command, capture_output=True, text=True)
    return f"status {done.returncode}: {done.stderr}" if done.returncode else ""


def lower(path, isa):
    command = [CUDASHIM, "lower", path, "--isa", isa, "-o", path.with_name("lowered.ptx")]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | NO_COMPILER)


def test_every_rule_has_an_example():
    assert RULES.keys() == EXAMPLES.keys()


@pytest.mark.parametrize("name", RULES)
def test_a_feature_arrived_when_its_rule_says_and_is_rewritten_or_named(tmp_path, name):
    (since, cure), example = RULES[name], EXAMPLES[name]
    before = ISAS[ISAS.index(since) - 1]
    source = tmp_path / "source.ptx"
    source.write_text(example.ptx(before))
    assert f"{since} or later" in complaint("13.5", example, source)
    source.write_text(example.ptx(since))
    assert complaint("13.5", example, source) == ""

    done = lower(source, before)
    if cure == "obstacle":
        assert done.returncode == 1
        assert f"{name} (line" in done.stderr
        return
    assert name in done.stdout, done.stderr
    lowered = tmp_path / "lowered.ptx"
    assert lowered.read_text().count("\n") == source.read_text().count("\n")
    oldest_that_reads_it = next(version for version, isa in COMPILER_ISA.items() if isa >= before)
    for version in ("13.5", oldest_that_reads_it):
        assert complaint(version, example, lowered) == ""


def test_a_volatile_local_variable_is_not_optimised_away(tmp_path):
    def keeps_it_in_memory(text):
        (tmp_path / "judged.ptx").write_text(text)
        command = [ptxas("12.2"), "-arch=sm_80", "-v", tmp_path / "judged.ptx", "-o", "/dev/null"]
        return (
            " 0 bytes stack frame"
            not in subprocess.run(command, capture_output=True, text=True, check=True).stderr
        )

    source = tmp_path / "source.ptx"
    source.write_text(code.nvrtc(code.KERNELS / "unfused.cu", "13.4", "-arch=compute_80").read_text())
    assert lower(source, "8.2").returncode == 0
    lowered = (tmp_path / "lowered.ptx").read_text()
    assert not keeps_it_in_memory(
        re.sub(r"\.version .*", ".version 8.2", source.read_text()).replace(".volatile", "")
    )
    assert keeps_it_in_memory(lowered)


def test_a_family_target_becomes_the_one_gpu_that_an_older_driver_knows(tmp_path):
    source = tmp_path / "source.ptx"
    source.write_text(Example("100f", "tcgen05.fence::before_thread_sync;").ptx("8.8"))
    assert "Unsupported .version" in complaint("12.8", Example("100a"), source)
    assert lower(source, "8.7").returncode == 0
    assert complaint("12.8", Example("100a"), tmp_path / "lowered.ptx") == ""


def test_a_target_that_the_driver_does_not_know_is_named(tmp_path):
    source = tmp_path / "source.ptx"
    source.write_text(Example("120").ptx("9.0"))
    assert "target sm_120 (line 2) needs PTX 8.7" in lower(source, "8.2").stderr
