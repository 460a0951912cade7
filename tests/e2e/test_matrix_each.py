"""`matrix --each`: a row for each application, and what a change of driver does to it."""

import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.packages import library, module

QUESTION = ("--driver", "535,580", "--gpu", "A100")


@pytest.fixture
def applications(node):
    shutil.copy(code.cudart_program(13, "static"), node.folder("new"))
    shutil.copy(code.cudart_program(13, "static"), node.folder("with|compat"))
    node.folder("with|compat/conda-meta")
    drivers.simulated(node.folder("with|compat/cuda-compat"), "580.65.06", compat_for=[535])
    shutil.copy(library(module(cubins=[70])), node.folder("old"))
    node.write("scripts/run.sh", "true\n")
    return ["new", "with|compat", "old", "scripts"]


def test_each_row_is_what_check_says_of_that_application_alone(node, applications):
    result = node.cudashim("matrix", "--each", *applications, *QUESTION, "--json")
    rows = {row["path"]: row for row in result.json()["applications"]}
    assert {path: [cell["verdict"] for cell in row["cells"]] for path, row in rows.items()} == {
        "new": ["compat", "runs"],
        "with|compat": ["repair", "runs"],
        "old": ["cannot", "cannot"],
        "scripts": ["runs", "runs"],
    }
    assert {path: row["changes"] for path, row in rows.items() if row["changes"]} == {
        "new": [{"from": "535", "to": "580", "gpu": "A100", "change": "mends"}]
    }
    assert (result.status, rows["scripts"]["uses_cuda"]) == (0, False)
    assert node.cudashim("matrix", "--each", *applications, *QUESTION, "--strict").status == 1


def test_the_table_names_what_a_driver_breaks(node, applications):
    words = ("matrix", "--each", *applications, "--driver", "580,590", "--gpu", "V100")
    rows = {line.split()[0]: line for line in node.cudashim(*words).stdout.splitlines() if line}
    assert rows["old"].endswith("590 breaks it on V100")
    assert rows["scripts"].split()[1:] == ["no", "CUDA", "no", "CUDA", "none"]
    assert "| with\\|compat | " in node.cudashim(*words, "--markdown").stdout


def test_what_cannot_be_read_spoils_its_own_row_only(node, applications):
    node.write("broken.sif", "not an image")
    result = node.cudashim("matrix", "--each", "broken.sif", "new", *QUESTION, "--json")
    assert [row["cells"][1]["verdict"] for row in result.json()["applications"]] == ["unknown", "runs"]
    assert (result.status, node.cudashim("matrix", "--each").status) == (1, 2)
    node.write("new/broken.sif", "not an image")
    assert (
        node.cudashim("matrix", "--each", "new", *QUESTION, "--json").json()["applications"][0]["changes"]
        == []
    )
