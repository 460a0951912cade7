"""A sample of the repair corpus. `tools/dev bench corpus` runs it all."""

import pytest

from tests.corpus.modules import SOURCES
from tests.corpus.trial import disagreements, keeps_machine_code, try_compilers


@pytest.mark.parametrize("source", SOURCES)
def test_real_modules_are_accepted_once_lowered_keep_their_machine_code_and_fare_as_check_says(source):
    outcomes = []
    for name, module in SOURCES[source](quick=True).items():
        trials = try_compilers(module)
        assert [trial for trial in trials if trial.outcome == "missed"] == [], name
        assert keeps_machine_code(module, trials) is not False, name
        assert disagreements(module, trials) == [], name
        outcomes += [trial.outcome for trial in trials]
    assert outcomes.count("refused") * 10 < len(outcomes)
