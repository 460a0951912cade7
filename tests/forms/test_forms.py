"""A small sweep. `tools/dev bench forms` runs a large one, and `bench drift` generates the whole table again."""

import re

import pytest

from tables.forms import all_candidates
from tables.forms.table import TABLE, seal
from tests.forms.retargeting import sweep_retargeting
from tests.forms.sweep import compilers, run_sweep
from tests.rig.sanitizers import foreign_host


@foreign_host
def test_the_table_is_what_the_generator_wrote_from_todays_templates_and_compilers():
    _, written_seal, newest, *rows, _ = TABLE.read_text().splitlines()
    assert written_seal.split()[-1] == seal(all_candidates(), rows), "run `tools/dev tables`"
    assert tuple(map(int, re.findall(r"\d+", newest))) == compilers().versions[-1], "run `tools/dev tables`"


@foreign_host
def test_no_form_is_called_lowered_and_then_refused_by_that_version():
    tally = run_sweep(seed=1, targets=["75", "90a", "100f", "120a"], count=8500)
    assert len(tally.forms) >= 5000
    assert tally.wrongly_lowered == []
    assert all(
        tally.outcomes[outcome] > 100 for outcome in ("kept", "rewritten", "unknown", "needs compiler")
    )


@foreign_host
def test_forms_that_are_kept_out_of_the_table_go_to_a_compiler():
    whole, half = (run_sweep(seed=2, targets=["89", "100a"], count=800, withheld=one_in) for one_in in (0, 2))
    assert half.wrongly_lowered == []
    assert half.outcomes["unknown"] > 2 * whole.outcomes["unknown"]
    # Trusting these would have been wrong.
    assert len(half.unknown_and_invalid) > len(whole.unknown_and_invalid)


@pytest.mark.parametrize(
    ("original", "targets"), [("100a", ["100", "89"]), ("90a", ["90", "80"]), ("80", ["70", "61"])]
)
def test_no_instruction_that_is_retargeted_is_refused_by_the_new_targets_compiler(original, targets):
    outcomes, wrong = sweep_retargeting(7, original, targets, 600)
    assert (wrong, outcomes["kept"] > 100, outcomes["form"] > 5) == ([], True, True)
