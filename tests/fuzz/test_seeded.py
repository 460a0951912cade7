"""The fuzz targets on a few thousand damaged inputs each. `tools/dev fuzz` is the long run."""

import pytest

from tests.fuzz.seeds import TARGETS, seed_files


@pytest.mark.parametrize("target", TARGETS)
def test_a_parser_keeps_its_promises_on_damaged_input(node, target):
    files = seed_files(target, node)
    rounds = (1000 if target == "fatbin" else 10_000) // len(files)
    result = node.bare("mutate", target, rounds, *files)
    assert (result.status, result.stderr) == (0, "")
    assert result["inputs"] == (rounds + 1) * len(files)
