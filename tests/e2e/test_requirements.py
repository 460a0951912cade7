"""`check` on a requirements file, with real pip and uv and an index of our own wheels."""

import sys
import zipfile
from pathlib import Path

import pytest

from tests.rig.packages import library, module
from tests.rig.paths import part
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host


def wheel(node, name, version, arch=None, requires=()):
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(node.folder("index") / f"{name}-{version}-py3-none-any.whl", "w") as archive:
        needs = "".join(f"Requires-Dist: {other}\n" for other in requires)
        archive.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}"
        )
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", f"{name}/libk.so,,\n" if arch else "")
        if arch:
            archive.write(library(module(cubins=[arch])), f"{name}/libk.so")


@pytest.fixture(params=["pip", "uv"])
def check(request, node):
    wheel(node, "kernels", "1.0", 70)
    wheel(node, "kernels", "2.0", 80)
    wheel(node, "app", "1.0", requires=["kernels"])
    node.write("source/setup.py", f"open('{node.directory}/ran', 'w')")
    # The user's own settings.
    if request.param == "pip":
        node.environment |= {
            "PATH": Path(sys.executable).parent,
            "PIP_NO_INDEX": 1,
            "PIP_FIND_LINKS": node.folder("index"),
        }
    else:
        node.write("uv.toml", f'no-index = true\nfind-links = ["{node.folder("index")}"]\n')
        node.environment |= {"PATH": f"{part('uv')}/bin", "UV_PYTHON": sys.executable}

    def run(*words):
        result = node.cudashim("check", *words, "--driver", 535, "--gpu", "V100", "--json")
        assert not (node.directory / "ran").exists()
        return result

    return run


def test_the_verdict_comes_before_anything_is_installed(node, check):
    node.write("requirements-gpu.txt", "\ufeff# ours\r\n\r\nApp \\\r\n  ==1.0  # pinned\r\n")
    newest = check("requirements-gpu.txt")
    assert (newest.status, newest.json()["verdict"], newest.json()["packages"][0]["version"]) == (
        1,
        "cannot",
        "2.0",
    )
    node.write("pins/old.txt", "kernels<2\n")
    node.write("pins/all.in", "-r ../requirements-gpu.txt\n--constraint=old.txt\n-r all.in\n")
    older = check("--requirements", "pins/all.in")
    assert (older.status, older.json()["verdict"], older.json()["packages"][0]["version"]) == (
        0,
        "runs",
        "1.0",
    )


def test_lines_that_would_run_code_are_named_as_unread(node, check):
    source = node.directory / "source"
    lines = ["./source", "-e ./source", f"--editable={source}", f"thing @ file://{source}", f"git+file://{source}", "source/",
             ".[extra]", "thing-1.0.tar.gz", "--no-binary kernels", "kernels --no-binary=:all:", f"--pre --edit {source}"]  # fmt: skip
    node.write("more.txt", "\n".join(lines))
    node.write("requirements.txt", "kernels==1.0\n-rmore.txt\n")
    result = check("requirements.txt")
    assert (result.status, result.json()["verdict"], result.json()["packages"][0]["verdict"]) == (
        1,
        "unknown",
        "runs",
    )
    assert result.json()["unreadable"] == [f"more.txt:{number}" for number in range(1, len(lines) + 1)]


def test_a_wheel_that_requires_a_directory_has_no_code_run_either(node, check):
    wheel(node, "sly", "1.0", requires=[f"thing @ file://{node.directory}/source"])
    node.write("requirements.txt", "sly\n")
    result = check("requirements.txt")
    assert (result.status, "cannot be met with wheels alone" in result.stderr) == (1, True)


def test_the_working_directorys_modules_are_not_imported(node, check):
    for name in ("types", "functools", "warnings", "pip"):
        node.write(f"{name}.py", (node.directory / "source/setup.py").read_text())
    node.write("requirements.txt", "kernels==1.0\n")
    assert check("requirements.txt").json()["verdict"] == "runs"


def test_nothing_hides_a_line_or_a_dependency(node, check):
    node.environment["PIP_NO_DEPS"] = 1
    node.write(
        "project/requirements.txt", "# pins\r--no-index --find-links ../index\rapp; python_version>'3'\r"
    )
    report = check("project/requirements.txt").json()
    assert (report["verdict"], "the markers in" in report["notes"][0]) == ("cannot", True)
    assert "requirements.txt was left out" in check("project").json()["notes"][0]
