"""The manual's commands, for the pages that have no tests of their own, and its links."""

import re
import shutil
import sys

import pytest

from tests.rig import code, drivers
from tests.rig.environments import virtual_environment
from tests.rig.packages import library, module, pip_package
from tests.rig.paths import CUDASHIM, PREFIX, ROOT, tool

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# Stands in for the download, which tests/e2e/test_compat_command.py makes for real.
CONDA = '#!/bin/sh\n[ "$1" = create ] || exit 1\nwhile [ "$1" != --prefix ]; do shift; done\ncp -r "$HOME/../compat" "$2"\n'


def run_blocks(node, blocks):
    result = node.bare("sh", "-ec", "\n".join(blocks))
    assert result.status == 0, result
    return result


@pytest.mark.parametrize("page", ["../README.md", "python.md"])
def test_from_the_wheel_to_a_working_python(node, documented, packages, page):
    tool(sys.executable, "-m", "venv", node.directory / ".venv")
    shutil.copy(packages[1], node.directory)
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("550.90.07"))
    node.write("train.py", "import ctypes; print('init=%d' % ctypes.CDLL('libcuda.so.1').cuInit(0))")
    train = (".venv/bin/python", "train.py")
    assert node.bare(*train)["init"] == 34
    blocks = documented(page, "sh")
    first, *undoing = ["\n".join(blocks)] if "README" in page else blocks
    run_blocks(node, [". .venv/bin/activate", first])
    assert node.bare(*train)["init"] == 0
    run_blocks(node, [". .venv/bin/activate", *undoing])
    assert node.bare(*train)["init"] == (34 if undoing else 0)


def test_the_pages_on_compat_check_and_repairs(node, documented):
    node.install_driver("535.104.05")
    node.environment["PATH"] = f"{CUDASHIM.parent}:{node.folder('bin')}:/usr/bin:/bin"
    node.environment["VIRTUAL_ENV"] = node.folder(".venv")
    pip_package(node.folder(".venv/site"), "kernels", {"libk.so": library(module(cubins=[75, 80]))})
    assert run_blocks(node, documented("check.md", "sh")).stdout.count("runs as it is") >= 2

    shutil.copy(code.scale_ptx(75), node.directory / "solver")
    assert "lowered 1 of 1" in run_blocks(node, documented("repairs.md", "sh")).stdout

    node.write("bin/micromamba", CONDA).chmod(0o755)
    drivers.simulated(node.folder("compat"), "595.45.04", compat_for=[535])
    drivers.simulated(node.folder("deb/compat"), "580.65.06", compat_for=[535])
    node.write(
        "deb/DEBIAN/control", "Package: c\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n"
    )
    tool("dpkg-deb", "--build", node.directory / "deb", node.directory / "cuda-compat-13-0.deb")
    node.folder("/usr/local/share")
    run_blocks(node, documented("compat.md", "sh"))
    assert [p["cuda"] for p in node.cudashim("compat", "list", "--json").json()["packages"]] == ["13.0"] * 2


def test_the_page_on_try_and_fix(node, documented):
    node.install_driver("535.104.05")
    _, site = virtual_environment(node, name=".venv")
    pip_package(site, "kernels", {"kernels/__init__.py": "", "kernels/libk.so": library(module(cubins=[80]))})
    node.environment["PATH"] = f"{CUDASHIM.parent}:/usr/bin:/bin"
    assert run_blocks(node, documented("try-and-fix.md", "sh")).stdout.count("kernels 1.0  works") == 3


def test_every_link_leads_to_a_page_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page in PAGES:
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page, name, anchor)


def test_help_the_man_page_and_completion_know_every_command_and_variable(node):
    usage = node.cudashim("--help").stdout
    page = (PREFIX / "share/man/man1/cudashim.1").read_text()
    variables = re.findall(r"^\| `(CUDASHIM_\w+)`", (ROOT / "docs/settings.md").read_text(), re.M)
    assert "CUDASHIM_DISABLE" in variables
    assert sorted(variables) == sorted(re.findall(r"^ +(CUDASHIM_\w+)", usage, re.M))
    assert all(word in page for word in [*variables, ".SS compat install", r"\-\-strict"])

    def completions(*words):
        script = f'. {PREFIX}/share/bash-completion/completions/cudashim; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _cudashim; echo "${{COMPREPLY[@]}}"'
        return node.bare("bash", "-c", script, "bash", "cudashim", *words).stdout.split()

    assert completions("c") == ["check", "compat", "cache"]
    assert completions("compat", "") == ["install", "list", "remove"]
    assert completions("compat", "install", "13", "--fr") == ["--from"]
    assert completions("check", "") == []
