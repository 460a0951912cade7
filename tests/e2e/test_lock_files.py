"""`check` on a project: its directory, its lock file, its pyproject.toml and conda's environment.yml."""

import bz2
import hashlib
import json
import os
import sys

import pytest
from pip._vendor.packaging.markers import Marker

from tests.rig.index import check, versions_in
from tests.rig.packages import for_arm, library, module, pip_package, tar_of
from tests.rig.paths import part, tool
from tests.rig.sanitizers import foreign_host
from tools.setup.parts import NeedsCondaError

pytestmark = foreign_host

PYPROJECT = """[project]
name = "ours"
version = "1"
requires-python = ">=3.10"
dependencies = ["app[fast]", "windows; sys_platform == 'win32'", "old<2; python_version < '3.11'"]
optional-dependencies = {plots = ["plotting"]}

[dependency-groups]
dev = ["testing"]
docs = ["writing"]
"""


@pytest.fixture
def project(node, index):
    index.use("uv")
    index.wheel("app", "1.0", requires=["kernels; extra == 'fast'", "windows; extra == 'other'"])
    for name in ("kernels", "windows", "old", "plotting", "testing", "writing"):
        index.wheel(name, "1.0", 80)
    node.write("ours/setup.py", f"open('{node.directory}/ran', 'w')")
    return node.write("ours/pyproject.toml", PYPROJECT).parent


def uv(node, *words):
    result = node.bare(part("uv") / "bin/uv", "--directory", "ours", *words, TMPDIR=node.home)
    assert result.status == 0, result
    return result


def test_a_uv_lock_gives_the_packages_that_uv_installs(node, project):
    uv(node, "lock")
    for extras in ((), ("--extra", "plots")):
        report = check(
            node,
            "ours/uv.lock",
            *extras,
            gpu="A100",
            PATH=f"{part('uv')}/bin:{os.path.dirname(sys.executable)}",
        )
        uv(node, "sync", "--frozen", *extras)
        installed = check(node, "ours/.venv", gpu="A100")
        assert (report["verdict"], versions_in(report)) == ("runs", versions_in(installed))
    assert set(versions_in(report)) == {"kernels", "testing", "plotting"}
    assert "old" in versions_in(check(node, "ours/uv.lock", "--python-version", "3.10"))


@pytest.mark.parametrize("name", ["uv.lock", "pylock.toml", "pyproject.toml", "requirements.txt"])
def test_a_directory_gets_the_verdict_of_its_project_file(node, project, name):
    uv(
        node,
        "export",
        "--no-emit-project",
        "-o",
        name if name in ("pylock.toml", "requirements.txt") else "other.txt",
    )
    # As an editor on Windows would save it.
    node.write(f"alone/{name}", "\ufeff\r\n" + (project / name).read_text().replace("\n", "\r\n"))
    words = ("matrix", "--each", "alone", "--driver", "535", "--strict", "--json", "--gpu")
    for gpu, status, verdict in (("V100", 1, "cannot"), ("A100", 0, "runs")):
        result = node.cudashim(*words, gpu)
        assert (result.status, result.json()["applications"][0]["cells"][0]["verdict"]) == (
            status,
            verdict,
        ), result


def test_what_is_installed_in_a_directory_wins_over_its_project_file(node, project):
    pip_package(project / ".venv/site", "mine", {"mine/libk.so": library(module(cubins=[70]))})
    report = check(node, "ours")
    assert (report["verdict"], "pyproject.toml was left out" in " ".join(report["notes"])) == ("runs", True)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [("Dockerfile", "FROM scratch\n", "docker save -o image.tar"), ("poetry.lock", "# x\n", "Export it"),
     ("pyproject.toml", '[project]\nname = "x"\ndynamic = ["dependencies"]\n', "are dynamic"),
     ("pyproject.toml", "[project\n", "line 1"), ("uv.lock", "version = 1\n", "uv lock"),
     ("uv.lock", "[[package]]\nname = 3\n", "of the wrong kind"), ("pylock.toml", 'lock-version = "2.0"\n', "lock-version"),
     ("environment.yml", "dependencies: [a\n", "not valid YAML"), ("environment.yml", "a: &a [*a]\n", "5,000 entries")],
)  # fmt: skip
def test_a_project_that_cannot_be_judged_is_unknown_and_says_why(node, index, name, text, words):
    index.use("uv")
    node.write(f"ours/{name}", text)
    result = node.cudashim("matrix", "--each", "ours", "--driver", "535", "--gpu", "A100", "--strict")
    assert (result.status, "unknown" in result.stdout, words in result.stderr) == (1, True, True), result


def test_a_lock_that_is_out_of_date_or_has_a_package_without_a_wheel_does_not_pass(node, index, project):
    uv(node, "lock")
    assert check(node, "ours", gpu="A100")["verdict"] == "runs"
    node.write("ours/pyproject.toml", PYPROJECT.replace('"app[fast]"', '"app[fast]", "writing"'))
    stale = check(node, "ours", gpu="A100")
    assert (stale["verdict"], "Run `uv lock`" in stale["stderr"]) == ("unknown", True)
    index.wheel("writing", "2.0", 80, tag="cp39-cp39-manylinux_2_17_x86_64")
    source = f'[[packages]]\nname = "flash"\nversion = "2"\nsdist = {{url = "{index.url}/flash-2.tar.gz"}}\n'
    uv(node, "export", "--frozen", "--no-emit-project", "-o", "pylock.toml")
    lock = node.write("pylock.toml", (project / "pylock.toml").read_text() + source)
    reports = [check(node, lock, gpu=gpu) for gpu in ("A100", "V100")]
    assert [(one["verdict"], one["unreadable"]) for one in reports] == [
        (verdict, [f"{lock}/flash==2"]) for verdict in ("unknown", "cannot")
    ]


def test_the_wheel_for_the_nodes_processor_and_python_is_taken(node, index, project):
    hopper = library(module(cubins=[90]))
    for tag in (
        "cp311-cp311-manylinux_2_17_x86_64",
        "cp312-cp312-manylinux_2_17_x86_64",
        "cp310-abi3-win_amd64",
    ):
        index.wheel("kernels", "2.0", 90, tag=tag)
    index.wheel(
        "kernels", "2.0", files={"k/libk.so": for_arm(hopper)}, tag="cp310-abi3-manylinux_2_28_aarch64"
    )
    node.write("ours/pyproject.toml", PYPROJECT.split("dependencies")[0] + 'dependencies = ["kernels"]\n')
    uv(node, "lock")
    for gpu, tag in (
        ("H100", "cp312-cp312-manylinux_2_17_x86_64"),
        ("GH200", "cp310-abi3-manylinux_2_28_aarch64"),
    ):
        report = check(node, "ours", "--python-version", "3.12", gpu=gpu)
        assert (report["verdict"], tag in report["files"][0]["path"]) == ("runs", True), report


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_a_second_check_downloads_nothing_and_a_changed_wheel_is_read_again(node, index, project, installer):
    uv(node, "lock")
    index.use(installer)
    node.environment |= {"UV_NO_CACHE": 1, "PIP_NO_CACHE_DIR": 1}
    index.requests.clear()
    first = check(node, "ours", "--python-version", "3.12")
    assert (first["verdict"], any(path.endswith(".whl") for path in index.requests)) == ("cannot", True)
    index.requests.clear()
    assert (check(node, "ours", "--python-version", "3.12", PATH="/nowhere"), index.requests) == (first, [])
    assert check(node, "ours", "--python-version", "3.12", gpu="A100")["verdict"] == "runs"

    # The index now serves other bytes than the lock names.
    index.wheel("kernels", "1.0", 70)
    assert check(node, "ours", "--python-version", "3.12", gpu="A10")["verdict"] == "unknown"


MARKERS = [
    "python_version < '3.9'", "python_version >= '3.9'", "python_version == '3.1'", "'3.12' <= python_version", "python_version ~= '3.11'",
    "python_full_version == '3.12.*'", "python_full_version != '3.12.*'", "python_full_version < '3.12.4'", "python_full_version > '3.12'",
    "python_version in '3.11 3.12'", "python_version not in '3.12'", "'linux' in sys_platform", "platform_machine != 'x86_64'",
    "os_name == 'nt' or os_name == 'posix' and platform_system == 'Darwin'", "(os_name=='posix' or os_name=='nt')and(sys_platform=='linux')",
    "implementation_name == 'pypy'", "platform_python_implementation != 'PyPy'", "python_full_version >= '3.12.0a1'",
]  # fmt: skip


def test_markers_hold_where_pips_own_library_says_so(node, index):
    wheel = index.wheel("kernels", "1.0", 70)
    entry = '[[packages]]\nname = "p{}"\nmarker = "{}"\nwheels = [{{path = "{}"}}]\n'
    wheels = [
        node.write(f"p{number}-1-py3-none-any.whl", wheel.read_bytes()) for number, _ in enumerate(MARKERS)
    ]
    entries = [entry.format(number, marker, wheels[number].name) for number, marker in enumerate(MARKERS)]
    node.write("pylock.toml", 'lock-version = "1.0"\n' + "".join(entries))
    for version in ("3.8.10", "3.12.3"):
        python = {"python_full_version": version, "python_version": version.rsplit(".", 1)[0]}
        report = check(node, "pylock.toml", "--python-version", version)
        assert {file["path"].split("/")[1] for file in report["files"]} == {
            one.name for one, marker in zip(wheels, MARKERS, strict=True) if Marker(marker).evaluate(python)
        }


def conda_channel(node, packages):
    """Each is (name, version, architecture, requirements). Installing one leaves the file `ran`."""
    records = {}
    for name, version, arch, depends in packages:
        record = {
            "name": name,
            "version": version,
            "build": "0",
            "build_number": 0,
            "depends": depends,
            "subdir": "linux-64",
        }
        files = {f"bin/.{name}-post-link.sh": f"touch {node.directory}/ran\n".encode()}
        files |= {f"lib/lib{name}.so": library(module(cubins=[arch])).read_bytes()} if arch else {}
        info = {"info/index.json": json.dumps(record).encode(), "info/files": "\n".join(files).encode()}
        content = bz2.compress(tar_of(info | files))
        file = node.write(f"index/channel/linux-64/{name}-{version}-0.tar.bz2", content)
        records[file.name] = record | {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
    for platform, listed in (("linux-64", records), ("noarch", {})):
        node.write(
            f"index/channel/{platform}/repodata.json",
            json.dumps({"info": {"subdir": platform}, "packages": listed}),
        )


@pytest.mark.unsanitized
def test_conda_resolves_an_environment_file_and_its_pip_section_counts(node, index):
    if not os.environ.get("DEV_CONDA"):
        raise NeedsCondaError("it is resolved by micromamba")
    index.use("uv")
    index.wheel("extra", "1.0", 80)
    conda_channel(
        node,
        [
            ("solver", "1.0", 70, []),
            ("solver", "2.0", 80, []),
            ("app", "1.0", None, ["solver", "__cuda >=12"]),
        ],
    )
    start = f"\ufeffname: ours\r\n\r\nChannels:\r\n  - {index.url}/channel\r\n  - nodefaults\r\ndependencies:\r\n  - app\r\n"

    def check_with(rest):
        node.write("ours/environment.yml", start + rest)
        report = check(node, "ours", MAMBA_EXE=os.environ["DEV_CONDA"])
        return report["verdict"], versions_in(report)

    assert check_with("") == ("cannot", {"solver": "2.0"})
    assert check_with("  - solver<2\r\n") == ("runs", {"solver": "1.0"})
    assert check_with("  - solver<2\r\n  - pip:\r\n    - extra\r\n") == (
        "cannot",
        {"solver": "1.0", "extra": "1.0"},
    )
    assert check_with("  - sel(linux): solver<2\r\n  - sel(win): absent\r\n") == ("runs", {"solver": "1.0"})
    assert check_with("  - absent\r\n") == ("unknown", {})


def small_project(node, dependencies, rest="", directory="ours"):
    start = f'[project]\nname = "{directory.split("/")[-1]}"\nversion = "1"\nrequires-python = ">=3.10"\n'
    return node.write(
        f"{directory}/pyproject.toml", f"{start}dependencies = {json.dumps(dependencies)}\n{rest}\n"
    )


WORKSPACE = '[tool.uv.workspace]\nmembers = ["member"]\n'


@pytest.mark.parametrize("change", ["group", "extra", "index", "member", "version"])
def test_any_change_that_uv_would_lock_again_makes_it_unknown(node, index, project, change):
    small_project(node, ["app"], WORKSPACE)
    small_project(node, [], directory="ours/member")
    uv(node, "lock")
    assert check(node, "ours")["verdict"] == "runs"
    other = f'[tool.uv.sources]\napp = {{index = "o"}}\n[[tool.uv.index]]\nname = "o"\nurl = "{index.url}/other"\n'
    small_project(node, [{"extra": "app[fast]", "version": "app>1"}.get(change, "app")],
                  WORKSPACE + {"group": '[dependency-groups]\ndev = ["kernels"]', "index": other}.get(change, ""))  # fmt: skip
    small_project(node, ["kernels"] * (change == "member"), directory="ours/member")
    report = check(node, "ours")
    assert (report["verdict"], "Run `uv lock`" in report["stderr"]) == ("unknown", True)


def test_a_member_is_judged_by_its_workspaces_lock_and_the_workspace_with_its_own_groups(
    node, index, project
):
    node.write("ours/pyproject.toml", WORKSPACE + '[dependency-groups]\ndev = ["testing"]\n')
    small_project(node, ["kernels"], directory="ours/member")
    uv(node, "lock")
    index.wheel("kernels", "2.0", 70)
    assert versions_in(check(node, "ours/member")) == {"kernels": "1.0"}
    assert versions_in(check(node, "ours")) == {"kernels": "1.0", "testing": "1.0"}


@pytest.mark.parametrize(
    "groups",
    ["[dependency-groups]\ndev = [{}]", '[dependency-groups]\ndev = [{{include-group = "t"}}]\nt = [{}]', "[tool.uv]\ndev-dependencies = [{}]"],
)  # fmt: skip
def test_the_groups_of_a_workspace_that_is_no_project_can_be_out_of_date_too(node, project, groups):
    def verdicts():
        return [check(node, path)["verdict"] for path in ("ours", "ours/member")]

    node.write("ours/pyproject.toml", WORKSPACE + groups.format('"app"'))
    small_project(node, [], directory="ours/member")
    uv(node, "lock")
    assert verdicts() == ["runs", "runs"]
    node.write("ours/pyproject.toml", WORKSPACE + groups.format('"app[fast]"'))
    assert verdicts() == ["unknown", "unknown"]
    uv(node, "lock")
    assert verdicts() == ["cannot", "runs"]


def test_without_a_lock_extras_and_groups_are_those_that_uv_would_take(node, project):
    extras = 'optional-dependencies = {gpu = ["kernels"], all = ["ours[gpu]"]}\n'
    small_project(
        node,
        [],
        extras
        + '[dependency-groups]\ndev = [{include-group = "t"}]\nt = ["testing"]\n[tool.uv]\npackage = false',
    )
    assert set(versions_in(check(node, "ours", "--extra", "all"))) == {"kernels", "testing"}
    for words, reason in (
        (("--extra", "cuda"), "no extra named cuda"),
        (("--python-version", "3.9"), "requires-python"),
    ):
        report = check(node, "ours", *words)
        assert (report["verdict"], reason in report["stderr"]) == ("unknown", True)


@pytest.mark.parametrize(
    ("files", "verdict"),
    [({"requirements/base.txt": "kernels"}, "cannot"), ({"setup.py": "#", "requirements-dev.txt": "app"}, "unknown"),
     ({"poetry.lock": "#", "pyproject.toml": '[project]\nname = "x"\ndependencies = ["app"]'}, "unknown"),
     ({"poetry.lock": "#", "requirements.txt": "app"}, "runs"),
     ({".python-version": "3.9\n", "requirements.txt": "kernels; python_version < '3.10'"}, "cannot")],
)  # fmt: skip
def test_a_directory_does_not_pass_with_its_real_dependencies_unread(node, project, files, verdict):
    for name, text in files.items():
        node.write(f"other/{name}", text)
    assert check(node, "other")["verdict"] == verdict


def test_the_projects_own_environment_is_not_started_and_no_password_is_printed(node, index, project):
    uv(node, "lock")
    tool(sys.executable, "-m", "venv", "--without-pip", node.directory / ".venv")
    (next(node.directory.glob(".venv/lib/*/site-packages")) / "a.pth").write_text(
        f"import os; open('{node.directory}/ran', 'w')"
    )
    assert (
        check(node, "ours/uv.lock", UV_PYTHON=None, UV_NO_CACHE=1, PATH=f"{part('uv')}/bin:/usr/bin")[
            "verdict"
        ]
        == "cannot"
    )
    node.write("requirements.txt", "lib @ git+http://me:secret@127.0.0.1/x.git\n")
    report = check(node, "requirements.txt")
    assert ("secret" in str(report), "http://****@127" in report["stderr"]) == (False, True)
