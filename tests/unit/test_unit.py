"""Runs the Catch2 tests, a source file at a time, so that there is one report."""

from pathlib import Path

import pytest

from tests.rig.paths import PROGRAMS, tool

FILES = sorted(path.stem for path in Path(__file__).parent.glob("*.cpp") if path.stem != "main")


@pytest.mark.parametrize("name", FILES)
def test_unit(name):
    assert "All tests passed" in tool(PROGRAMS / "unit_tests", "-#", f"[#{name}]")
