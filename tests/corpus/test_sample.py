"""A sample of the repair corpus. `tools/dev bench corpus` runs it all."""

import pytest

from tests.corpus.modules import SOURCES
from tests.corpus.trial import disagreements, keeps_machine_code, try_compilers

COMPILERS = ("11.8", "12.2", "12.4", "12.9", "13.2")


@pytest.mark.parametrize("source", SOURCES)
def test_real_modules_are_accepted_once_lowered_keep_their_machine_code_and_fare_as_check_says(source):
    outcomes, comparisons = [], {}
    for name, module in SOURCES[source](quick=True).items():
        trials = try_compilers(module, COMPILERS)
        assert [trial for trial in trials if trial.outcome in ("missed", "unknown")] == [], name
        assert disagreements(module, trials) == [], name
        outcomes += [trial.outcome for trial in trials]
        comparisons[name] = keeps_machine_code(module, trials)
    assert set(comparisons.values()) - {None} == {True}, comparisons
    assert outcomes.count("refused") * 5 < len(outcomes)
