"""`check` on a requirements file, with real pip and uv and an index of our own wheels."""

import pytest

from tests.rig.drawn_requirements import differences_from_pip
from tests.rig.index import check, versions_in
from tests.rig.packages import for_arm, library, module
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host


@pytest.fixture(params=["pip", "uv"])
def installer(request, node, index):
    index.use(request.param)
    index.wheel("kernels", "1.0", 70)
    index.wheel("kernels", "2.0", 80)
    index.wheel("app", "1.0", requires=["kernels"])
    node.write("source/setup.py", f"open('{node.directory}/ran', 'w')")
    return request.param


def check_lines(node, *lines, words=(), **options):
    node.write("requirements.txt", "\n".join(lines))
    return check(node, "requirements.txt", *words, **options)


def test_the_verdict_comes_before_anything_is_installed(node, installer):
    node.write("requirements-gpu.txt", "\ufeff# ours\r\n\r\nApp \\\r\n  ==1.0  # pinned\r\n")
    newest = check(node, "requirements-gpu.txt")
    assert (newest["verdict"], versions_in(newest)) == ("cannot", {"kernels": "2.0"})
    assert f"was resolved by {installer}, for Python 3." in newest["notes"][0]
    node.write("pins/old.txt", "kernels<2\n")
    node.write("pins/all.in", "-r ../requirements-gpu.txt\n--constraint=old.txt\n-r all.in\n")
    older = check(node, "--requirements", "pins/all.in")
    assert (older["verdict"], versions_in(older)) == ("runs", {"kernels": "1.0"})


def test_lines_that_would_run_code_are_named_as_unread(node, installer):
    source = node.directory / "source"
    lines = ["./source", "-e ./source", f"--editable={source}", f"thing @ file://{source}", f"git+file://{source}", "source/",
             ".[extra]", "thing-1.0.tar.gz", "--no-binary kernels", "kernels --no-binary=:all:", f"--pre --edit {source}"]  # fmt: skip
    node.write("more.txt", "\n".join(lines))
    report = check_lines(node, "kernels==1.0", "-rmore.txt")
    assert (report["verdict"], report["packages"][0]["verdict"]) == ("unknown", "runs")
    assert report["unreadable"] == [f"more.txt:{number}" for number in range(1, len(lines) + 1)]


def test_a_directory_that_a_wheel_or_a_remote_file_requires_has_no_code_run_either(node, index, installer):
    index.wheel("sly", "1.0", requires=[f"thing @ file://{node.directory}/source"])
    node.write("index/remote.txt", f"{node.directory}/source\n")
    for line in ("sly", f"-r {index.url}/remote.txt"):
        assert check_lines(node, line)["verdict"] == "unknown"


def test_the_working_directorys_modules_are_not_imported(node, installer):
    for name in ("types", "functools", "warnings", "pip"):
        node.write(f"{name}.py", (node.directory / "source/setup.py").read_text())
    assert check_lines(node, "kernels==1.0")["verdict"] == "runs"


def test_nothing_hides_a_line_or_a_dependency(node, installer):
    links = "--no-index -f ../index/app --find-links ../index/kernels"
    node.write("project/requirements.txt", f"# pins\r{links}\rapp; python_version>'3'\r")
    assert check(node, "project/requirements.txt", PIP_NO_DEPS=1)["verdict"] == "cannot"


def test_an_older_wheel_is_not_judged_in_place_of_a_newest_release_that_has_only_source(
    node, index, installer
):
    index.wheel("awq", "1.0", 70)
    assert check_lines(node, "awq")["verdict"] == "runs"
    index.source("awq", "2.0")
    report = check_lines(node, "awq", "kernels==1.0", UV_NO_CACHE=1)
    assert (report["verdict"], versions_in(report)) == ("unknown", {"kernels": "1.0"})
    assert report["unreadable"] == ["requirements.txt/awq==2.0"]


@pytest.mark.parametrize("line", ["flash", "needs-flash", "absent"])
def test_one_package_that_cannot_be_judged_does_not_hide_a_bad_one(node, index, installer, line):
    index.source("flash", "2.8")
    index.wheel("needs-flash", "1.0", requires=["flash>=2"])
    report = check_lines(node, line, "kernels")
    assert (report["verdict"], len(report["unreadable"])) == ("cannot", 1)
    assert line.removeprefix("needs-") in report["stderr"]


@pytest.mark.parametrize("form", ["variable", "constraints at a URL", "UTF-16", "checkout for Windows"])
def test_what_the_installer_would_choose_is_judged(node, index, installer, form):
    node.write("index/pins.txt", "kernels<2\n")
    node.write("requirements.txt", {
        "variable": "kernels==${V}\n",
        "constraints at a URL": f"-c {index.url}/pins.txt\nkernels\n",
        "UTF-16": "# \u5185\u6838\u4e0a\r\nkernels==1.0\r\n".encode("utf-16"),
        "checkout for Windows": "kernels==1.0\nw @ git+https://example.invalid/w.git ; sys_platform == 'win32'\n",
    }[form])  # fmt: skip
    report = check(node, "requirements.txt", V="1.0")
    assert (report["verdict"], versions_in(report)) == ("runs", {"kernels": "1.0"})


def test_pips_settings_for_install_count(node, index):
    index.use("pip")
    index.wheel("kernels", "1.0", 70)
    index.wheel("kernels", "2.0rc1", 80)
    assert check_lines(node, "kernels")["verdict"] == "runs"
    node.write("home/.config/pip/pip.conf", "[install]\npre = true\n")
    assert versions_in(check_lines(node, "kernels")) == {"kernels": "2.0rc1"}


def test_another_processor_or_python_is_resolved_by_uv_and_never_guessed_with_pip(node, index):
    hopper = library(module(cubins=[90]))
    index.wheel("both", "1.0", 90, tag="py3-none-manylinux_2_17_x86_64")
    index.wheel("both", "1.0", files={"both/libk.so": for_arm(hopper)}, tag="py3-none-manylinux_2_17_aarch64")
    index.wheel("later", "1.0", 70)
    lines = ("both", "later; python_version >= '3.14'")
    index.use("uv")
    on_arm = check_lines(node, *lines, gpu="GH200")
    assert (on_arm["verdict"], "aarch64.whl" in on_arm["files"][0]["path"]) == ("runs", True)
    assert check_lines(node, *lines, words=("--python-version", "3.14"), gpu="H100")["verdict"] == "cannot"
    index.use("pip")
    assert check_lines(node, *lines, gpu="H100")["verdict"] == "runs"
    for words in (("--processor", "aarch64"), ("--python-version", "3.14")):
        report = check_lines(node, *lines, words=words, gpu="H100")
        assert (report["verdict"], "Install uv" in report["stderr"]) == ("unknown", True)


@pytest.mark.unsanitized
def test_drawn_files_give_the_packages_that_pip_would_install(node, index):
    assert differences_from_pip(node, index, range(5)) == []
