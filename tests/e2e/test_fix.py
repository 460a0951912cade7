"""`cudashim fix`, with real pip, uv and micromamba, and indexes of our own small packages."""

import hashlib
import http.server
import io
import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import tarfile
import threading
from functools import partial
from pathlib import Path

import pytest

from tests.rig import drivers
from tests.rig.environments import BASE_PYTHON, PYTHON, extension, linked, virtual_environment
from tests.rig.packages import pip_package, wheel_of
from tests.rig.paths import CUDASHIM, part
from tests.rig.sanitizers import foreign_host
from tools.setup.parts import NeedsCondaError

pytestmark = foreign_host

# For a GPU that this node does not have, and that takes no compat driver.
NODE = ("--driver", 570, "--gpu", "RTX 4090")
TORCH = """from . import _C
__version__ = "{}"
class version: cuda = {!r}
class backends:
    class cudnn: version = lambda: 90000
"""


def runtime(major):
    return linked(f"libcudart.so.{major}", defines=["cudaGetDeviceCount"])


def torch_files(version, major, run_path=True):
    links = (
        [runtime(major), *([f"-Wl,-rpath,$ORIGIN/../nvidia/cu{major}/lib"] if run_path else [])]
        if major
        else []
    )
    return {
        "torch/__init__.py": TORCH.format(version, major and str(major)),
        "torch/_C.abi3.so": extension("_C", *links),
    }


def state_of(*roots):
    files = [path for root in roots for path in root.rglob("*") if "__pycache__" not in path.parts]
    return {
        path: path.readlink() if path.is_symlink() else path.is_dir() or path.read_bytes() for path in files
    }


@pytest.fixture
def index(node):
    folder = node.folder("index")
    for major, version, name in (
        (12, "2.10.0", "nvidia-cuda-runtime-cu12"),
        (13, "2.16.0", "nvidia-cuda-runtime"),
    ):
        wheel_of(node.folder("index/torch"), "torch", version, torch_files(version, major), [name])
        wheel_of(
            node.folder(f"index/{name}"),
            name,
            f"{major}.0",
            {f"nvidia/cu{major}/lib/libcudart.so.{major}": runtime(major)},
        )
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        node.environment |= {
            "PIP_INDEX_URL": url,
            "UV_DEFAULT_INDEX": url,
            "PIP_DISABLE_PIP_VERSION_CHECK": 1,
        }
        yield folder
        server.shutdown()


def put_installer_on_path(node, name, program):
    """PyTorch's own index is not to be reached. AFTER_UNINSTALL is a command that runs at that moment."""
    script = f"""#!/bin/sh
        case "$*" in *pytorch.org*) echo 'no such index' >&2; exit 1;; esac
        {program} "$@" || exit
        case "$*" in *uninstall*) eval "$AFTER_UNINSTALL";; esac"""
    node.write(f"bin/{name}", script).chmod(0o755)
    node.environment["PATH"] = f"{node.folder('bin')}:/usr/bin:/bin"


def shell(node, command):
    result = node.bare("sh", "-ec", command)
    assert result.status == 0, result


@pytest.fixture
def venv(node, index):
    """It has a PyTorch for CUDA 13, which uv has installed."""
    prefix = virtual_environment(node)[1].parents[2]
    put_installer_on_path(node, "uv", part("uv") / "bin/uv")
    shell(node, f"uv pip install --python {prefix} torch")
    return prefix


def versions(node, prefix):
    return node.cudashim("try", prefix, "--json").json()["installed"]


def way_back(fixed):
    return fixed.stdout.split("To go back, run:\n")[1]


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_a_build_is_replaced_a_second_fix_changes_nothing_and_the_way_back_works(node, index, installer):
    python, site = virtual_environment(node)
    put_installer_on_path(
        node, installer, part("uv") / "bin/uv" if installer == "uv" else Path(sys.executable).with_name("pip")
    )
    shell(
        node,
        f"uv pip install --python {python} torch"
        if installer == "uv"
        else f"pip --python {python} install torch",
    )
    before = versions(node, python)
    assert node.cudashim("try", python, *NODE).status == 1

    fixed = node.cudashim("fix", python, *NODE, "--yes")
    assert (fixed.status, "Fixed: " in fixed.stdout) == (0, True), fixed
    assert versions(node, python) == {"torch": "2.10.0", "nvidia-cuda-runtime-cu12": "12.0"}
    state = state_of(site.parents[2])
    assert not [path for path in state if "cudashim" in path.name]
    again = node.cudashim("fix", python, *NODE, "--yes")
    assert (again.status, "nothing to fix" in again.stdout, state_of(site.parents[2]) == state) == (
        0,
        True,
        True,
    )
    shell(node, way_back(fixed))
    assert versions(node, python) == before


@pytest.mark.parametrize(("option", "status"), [((), 1), (("--dry-run",), 0)])
def test_without_a_terminal_or_in_a_dry_run_it_prints_the_plan_and_changes_nothing(
    node, venv, option, status
):
    before = state_of(venv)
    result = node.cudashim("fix", venv, *NODE, *option)
    assert (result.status, state_of(venv) == before) == (status, True)
    assert "downloads  torch==2.14.*" in result.stdout
    assert "removes    nvidia-cuda-runtime, torch" in result.stdout


@pytest.mark.parametrize(("answers", "torch"), [("n\n", "2.16.0"), ("y\nYes\n", "2.10.0")])
def test_on_a_terminal_it_asks(node, venv, answers, torch):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answers.encode())
    done = subprocess.run(
        node.command(CUDASHIM, "fix", venv, *NODE), stdin=terminal, capture_output=True, text=True
    )
    assert (done.stdout.count("Go on?"), versions(node, venv)["torch"]) == (answers.count("\n"), torch)


def test_with_the_index_cut_off_half_way_the_environment_is_as_it_was(node, index, venv):
    before = state_of(venv)
    result = node.cudashim("fix", venv, *NODE, "--yes", UV_NO_CACHE=1, AFTER_UNINSTALL=f"rm -r {index}")
    assert (result.status, index.exists(), "Not fixed" in result.stdout) == (1, False, True), result
    assert state_of(venv) == before
    shell(node, f"{venv}/bin/python -c 'import torch'")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_fix_is_undone(node, venv, number):
    before = state_of(venv)
    interrupt = f"kill -{number} $FIX; [ {number} != 9 ] || kill $PPID; [ {number} = 9 ] || sleep 99"
    command = ("sh", "-c", 'FIX=$$ exec "$@"', "sh", CUDASHIM, "fix", venv, *NODE, "--yes")
    assert node.bare(*command, AFTER_UNINSTALL=interrupt).status == 128 + number
    if number == signal.SIGKILL:
        assert "torch" not in versions(node, venv)
        assert "was killed half way" in node.cudashim("fix", venv, "--yes").stdout
    assert state_of(venv) == before


def test_a_cure_that_does_not_help_is_undone_and_no_success_is_claimed(node, index, venv):
    wheel_of(index / "torch", "torch", "2.10.1", torch_files("2.10.1", 12) | {"torch/__init__.py": "1 / 0"})
    before = state_of(venv)
    result = node.cudashim("fix", venv, *NODE, "--yes")
    assert (result.status, "Fixed" in result.stdout, state_of(venv) == before) == (1, False, True), result


def test_a_cure_that_breaks_another_package_is_undone(node, index, venv):
    picky = {
        "picky/__init__.py": "import torch; assert '2.16' in torch.__version__",
        "picky/libk.so": linked("libk.so", linked("libnccl.so.2")),
    }
    failing = {
        "other/__init__.py": "import torch; assert '2.10' in torch.__version__",
        "other/libk.so": picky["picky/libk.so"],
    }
    for name, files in (("picky", picky), ("other", failing)):
        wheel_of(node.folder(f"index/{name}"), name, "1", files)
    shell(node, f"uv pip install --python {venv} picky other")
    before = state_of(venv)
    result = node.cudashim("fix", venv, *NODE, "--yes")
    assert ("it broke something else" in result.stdout, result.status, state_of(venv) == before) == (
        True,
        1,
        True,
    )


def test_an_undo_leaves_alone_what_the_installer_has_not_changed(node, venv):
    data = node.write("volume/results", "precious")
    (venv / "share/data").mkdir(parents=True)
    node.sandbox_options = ["--bind", data.parent, venv / "share/data", "--tmpfs", venv / "include"]
    owned = next(venv.rglob("torch"))
    if os.geteuid() == 0:
        os.chown(owned, 1234, 1234)
    before, inode = (state_of(venv), owned.stat().st_uid), (venv / "bin/activate").stat().st_ino
    result = node.cudashim("fix", venv, *NODE, "--yes", AFTER_UNINSTALL="exit 1")
    assert ("is as it was" in result.stdout, data.read_text()) == (True, "precious"), result
    assert ((state_of(venv), owned.stat().st_uid), (venv / "bin/activate").stat().st_ino) == (before, inode)


def test_an_old_snapshot_is_not_put_back_unasked(node, venv):
    snapshot = venv / ".cudashim-before-fix-1"
    for name in ("saved", "absent/lib", "complete"):
        (snapshot / name).mkdir(parents=True)
    os.utime(snapshot, (0, 0))
    result = node.cudashim("fix", venv, "--yes")
    assert (result.status, "over an hour ago" in result.stdout, (venv / "lib").exists()) == (1, True, True)


def test_the_systems_python_is_never_changed(node):
    node.install_driver("570.124.06")
    site = node.folder("site-packages")
    pip_package(
        site,
        "solver",
        {"solver/__init__.py": "from . import _C", "solver/_C.abi3.so": extension("_C", runtime(12))},
    )
    pip_package(site, "nvidia-cuda-runtime-cu12", {"nvidia/cu12/lib/libcudart.so.12": runtime(12)})
    result = node.cudashim("fix", "/usr/bin/python3", "--dry-run", PYTHONPATH=site)
    assert (result.status, "The plan" in result.stdout, "enable /usr/bin/python3" in result.stdout) == (
        1,
        False,
        True,
    )


def test_a_missing_library_is_installed_and_then_cudashim_is_turned_on(node, index):
    files = {"solver/__init__.py": "from . import _C", "solver/_C.abi3.so": extension("_C", runtime(12))}
    wheel_of(node.folder("index/solver"), "solver", "1", files)
    python, _ = virtual_environment(node)
    put_installer_on_path(node, "uv", part("uv") / "bin/uv")
    shell(node, f"uv pip install --python {python} solver")
    node.install_driver("570.124.06")
    assert node.bare(python, "-c", "import solver").status == 1
    fixed = node.cudashim("fix", python, "--yes")
    assert (fixed.status, node.bare(python, "-c", "import solver").status) == (0, 0), fixed
    shell(node, way_back(fixed))
    assert (versions(node, python), node.bare(python, "-c", "import _cudashim").status) == (
        {"solver": "1"},
        1,
    )


def test_what_needs_root_is_printed_and_not_run(node, venv):
    node.install_driver("580.65.06")
    node.boot("570.124.06")
    shutil.rmtree(next(venv.rglob("torch-*.dist-info")))
    wheel_of(
        node.folder("index/solver"),
        "solver",
        "1",
        {"solver/__init__.py": "", "solver/libk.so": linked("libk.so", runtime(12))},
    )
    shell(node, f"uv pip install --python {venv} solver nvidia-cuda-runtime-cu12")
    node.write("bin/sudo", "#!/bin/sh\ntouch ran").chmod(0o755)
    result = node.cudashim("fix", venv, "--yes")
    assert (result.status, "sudo reboot" in result.stdout, (node.directory / "ran").exists()) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("is_pasted", [False, True])
def test_in_a_uv_project_the_cure_outlasts_uv_sync(node, index, is_pasted):
    project = node.folder("it's a project")
    (project / "pyproject.toml").write_text(
        '[project]\nname = "mine"\nversion = "1"\nrequires-python = ">=3.11"\ndependencies = ["torch>=2", "torchvision>=2.16"]\n'
    )
    for version in ("2.10.0", "2.16.0"):
        wheel_of(node.folder("index/torchvision"), "torchvision", version, {}, [f"torch=={version}"])
    wheel_of(node.folder("index/by-hand"), "by-hand", "1", {"by_hand.py": ""})
    put_installer_on_path(node, "uv", part("uv") / "bin/uv")
    shell(node, f"cd it*; uv sync --python {BASE_PYTHON}; uv pip install by-hand")
    prefix, before = project / ".venv", state_of(project)
    if is_pasted:
        shell(node, node.cudashim("check", prefix, *NODE, "--json").json()["commands"][-1])
    else:
        failed = node.cudashim("fix", prefix, *NODE, "--yes", AFTER_UNINSTALL="exit 1")
        assert (failed.status, state_of(project) == before) == (1, True)
        fixed = node.cudashim("fix", prefix, *NODE, "--yes")
        assert fixed.status == 0, fixed
    assert "by-hand" in versions(node, prefix)
    shell(node, "cd it*; uv sync --locked --inexact")
    assert (versions(node, prefix)["torch"], "nvidia-cuda-runtime" in versions(node, prefix)) == (
        "2.10.0",
        False,
    )
    if not is_pasted:
        shell(node, way_back(fixed))
        assert versions(node, prefix).items() >= {"torch": "2.16.0", "by-hand": "1"}.items()


@pytest.fixture
def publish(node):
    """Adds a package to a channel that stands in for conda-forge."""
    if not os.environ.get("DEV_CONDA"):
        raise NeedsCondaError("this needs micromamba")
    channel = node.folder("channels/conda-forge").as_uri()
    script = f'#!/bin/bash\nexec {os.environ["DEV_CONDA"]} "${{@/#conda-forge/{channel}}}"'
    node.write("bin/micromamba", script).chmod(0o755)
    node.environment |= {"PATH": f"{node.folder('bin')}:/usr/bin:/bin", "CONDA_CHANNELS": channel}
    node.write("channels/conda-forge/noarch/repodata.json", "{}")
    records = {}

    def add(name, version, build, files, depends=()):
        record = {"name": name, "version": version, "build": build, "build_number": 0, "depends": depends}
        members = {
            file: text.encode() if isinstance(text, str) else text.read_bytes()
            for file, text in files.items()
        }
        members |= {"info/index.json": json.dumps(record).encode(), "info/files": "\n".join(files).encode()}
        path = node.write(f"channels/conda-forge/linux-64/{name}-{version}-{build}.tar.bz2")
        with tarfile.open(path, "w:bz2") as archive:
            for file, content in members.items():
                entry = tarfile.TarInfo(file)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
        records[path.name] = record | {
            "size": path.stat().st_size,
            "md5": hashlib.md5(path.read_bytes()).hexdigest(),
            "subdir": "linux-64",
        }
        path.with_name("repodata.json").write_text(
            json.dumps({"info": {"subdir": "linux-64"}, "packages": records})
        )

    return add


def test_condas_cpu_build_is_replaced_on_a_login_node(node, publish):
    site = f"lib/{PYTHON}/site-packages/"
    for build, major, depends in (("cpu", None, []), ("cuda", 12, ["__cuda", "cuda-version 12.*"])):
        files = torch_files("2.0", major) | (
            {"nvidia/cu12/lib/libcudart.so.12": runtime(12)} if major else {}
        )
        publish("pytorch", "2.0", build, {site + name: file for name, file in files.items()}, depends)
    publish("pytorch-gpu", "2.0", "0", {}, ["pytorch 2.0 cuda"])
    publish("cuda-version", "12.9", "0", {})
    shell(node, "micromamba create --yes --prefix ./conda pytorch")
    virtual_environment(node, name="conda")
    assert node.cudashim("try", "conda", *NODE).status == 1
    fixed = node.cudashim("fix", "conda", *NODE, "--yes")
    assert (fixed.status, "pytorch-gpu" in versions(node, "conda")) == (0, True), fixed
    shell(node, way_back(fixed))
    assert "is a CPU build" in node.cudashim("try", "conda", *NODE).stdout


def test_a_compat_package_is_cheaper_than_another_build(node, venv, publish):
    compat = drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535])
    publish(
        "cuda-compat-impl",
        "580.65.06",
        "0",
        {f"cuda-compat/{file.name}": file for file in compat.glob("*.580.65.06")},
    )
    machine = ("--driver", 535, "--gpu", "A100")
    assert node.cudashim("try", venv, *machine).status == 1
    fixed = node.cudashim("fix", venv, *machine, "--yes")
    assert (fixed.status, versions(node, venv)["torch"]) == (0, "2.16.0"), fixed
    assert "works with cudashim" in node.cudashim("try", venv, *machine).stdout
    shell(node, way_back(fixed))
    assert node.cudashim("try", venv, *machine).status == 1
