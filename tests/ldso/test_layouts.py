"""The quick part. `tools/dev bench ldso` takes 10,000 layouts of each kind."""

import pytest

from tests.ldso.compare import compare
from tests.rig.paths import BUILD, portable_build
from tests.rig.sanitizers import needs_a_plain_process

pytestmark = [needs_a_plain_process, pytest.mark.parametrize("glibc", [None, "2.17", "2.28"])]


def test_loads_without_cuda_go_as_they_do_bare_and_as_predicted(node, glibc):
    result = compare(node, range(200), "plain", glibc, portable_build() if glibc else BUILD)
    assert result["differences"] == []
    assert min(result["opened"], result["failed"]) > 200


def test_loads_with_cuda_keep_their_files_unless_they_are_cured(node, glibc):
    result = compare(node, range(200), "CUDA", glibc, portable_build() if glibc else BUILD)
    assert result["differences"] == []
    assert min(result["opened"], result["failed"], result["cured"]) > 60


@pytest.mark.parametrize(("family", "seeds"), [("threads", range(40)), ("threads and a GPU", range(40, 80))])
def test_on_threads_off_and_observing_go_as_bare_and_on_differs_only_by_its_cures(node, glibc, family, seeds):
    result = compare(node, seeds, family, glibc, portable_build() if glibc else BUILD)
    assert result["differences"] == []
    assert min(result["opened"], result["failed"], result["with a driver"], result["cured"]) > 3


@pytest.mark.parametrize("seed", [4681, 5607, 6884, 7594, 8619])
def test_nothing_is_loaded_in_vain_among_misnamed_or_stripped_copies(node, glibc, seed):
    result = compare(node, range(seed, seed + 1), "CUDA", glibc, portable_build() if glibc else BUILD)
    assert result["differences"] == []


def test_observing_remembers_the_drivers_short_name_for_other_callers(node, glibc):
    result = compare(
        node, range(9840, 9841), "threads and a GPU", glibc, portable_build() if glibc else BUILD
    )
    assert result["differences"] == []


@pytest.mark.parametrize("seed", [2797, 3871, 5103])
def test_observing_loads_no_driver_for_a_library_that_fails_or_is_loaded_already(node, glibc, seed):
    result = compare(node, range(seed, seed + 1), "threads", glibc, portable_build() if glibc else BUILD)
    assert result["differences"] == []
