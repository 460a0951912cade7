"""Holds the simulated driver to the answers of real ones, which lie in answers/."""

import json
import sys
from pathlib import Path

import pytest

from tests.hardware.answers import differences
from tests.hardware.images import images
from tests.hardware.pack import gather
from tests.rig.node import Node
from tests.rig.sanitizers import foreign_host

ANSWERS = Path(__file__).with_name("answers")


def simulated_answers(directory, driver, gpu):
    node = Node(directory)
    node.install_driver(driver, gpus=[gpu])
    gather(node.folder("suite"))
    done = node.bare(
        sys.executable, "suite/suite.py", "--answers", "answers.json", SIM_TRACE=None, timeout=1200
    )
    assert done.status == 0, done
    return json.loads((directory / "answers.json").read_text())["answers"]


@foreign_host
def test_every_image_gets_answers_and_the_shim_cures_all_that_are_too_new_only_by_their_label(tmp_path):
    answers = simulated_answers(tmp_path, "580.65.06", 90)
    assert {question.split()[0] for question in answers} == set(images())
    assert not {"crashed", "hung"} & set(answers.values())
    pairs = [
        (question.split()[0], bare, answers[question.removesuffix("bare") + "shimmed"])
        for question, bare in answers.items()
        if question.endswith("bare")
    ]
    # The shim cures, or leaves the driver's own answer.
    assert [(image, bare, shimmed) for image, bare, shimmed in pairs if shimmed not in (0, bare)] == []
    assert {shimmed for _, bare, shimmed in pairs if bare == 222} == {0, 222}
    assert {image for image, _, shimmed in pairs if shimmed == 222} == {"new-unlowerable.ptx"}


@foreign_host
@pytest.mark.hardware
@pytest.mark.parametrize("name", [path.name for path in sorted(ANSWERS.glob("*.json"))] or [None])
def test_the_simulator_gives_the_answers_of_a_recorded_gpu(tmp_path, name):
    if not name:
        pytest.skip("the hardware suite has recorded no GPU's answers in tests/hardware/answers yet")
    machine = json.loads((ANSWERS / name).read_text())
    assert machine["answers"]
    simulated = simulated_answers(tmp_path, machine["driver"], machine["gpu"])
    assert differences(machine["answers"], simulated) == []


def test_a_difference_is_reported_unless_it_is_a_runtimes():
    of_gpu = {"a.ptx module lazy bare": 222, "a.fatbin cudart-13 lazy bare": 222}
    assert differences(of_gpu, {"a.ptx module lazy bare": 222}) == []
    assert differences(of_gpu, {"a.ptx module lazy bare": 218}) == [
        "a.ptx module lazy bare: the GPU gave 222, the simulator 218"
    ]
