"""What releases have stored since 52ca4b3: enabled environments, the compat store, and JSON.

Each release was installed in /opt/cudashim, and this one takes its place.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.e2e.test_enable import INIT, extension
from tests.released.interface import log_lines, reports
from tests.rig import drivers
from tests.rig.environments import cudart, virtual_environment
from tests.rig.paths import PREFIX, PROGRAMS, part
from tests.rig.sanitizers import foreign_host

COMMAND = "/opt/cudashim/bin/cudashim"


@pytest.fixture(params=["52ca4b3", "9fe726b"])
def release(request):
    return Path(__file__).parent / request.param


@pytest.fixture
def enabled(node, release):
    node.mounts["/opt/cudashim"] = PREFIX
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("550.90.07"))
    python, site = virtual_environment(node, "cudart-12.6")
    extension(site, cudart("cudart-12.6"))
    assert node.bare(python, "-c", INIT.format("libcuda.so.1"))["init"] == 34
    for file in [*release.glob("enabled/*.pth"), *release.glob("enabled/*.start")]:
        shutil.copy(file, site)
    # The suffix keeps the linters from taking them for our source.
    for file in release.glob("enabled/_cudashim/*.stored"):
        node.write(site / "_cudashim" / file.stem, file.read_bytes())
    for name in ("bin", "etc"):
        shutil.copytree(release / "enabled" / name, node.directory / "venv" / name, dirs_exist_ok=True)
    return python


@foreign_host
def test_its_enabled_python_keeps_its_cures_and_is_enabled_again_and_disabled(node, enabled):
    def marked_files():
        files = (file for file in enabled.parents[1].rglob("*") if file.is_file() and not file.is_symlink())
        return {file: count for file in files if (count := file.read_bytes().count(b"by `cudashim enable`"))}

    node.folder("venv/conda-meta")
    before = marked_files()
    for _ in ("as it was", "enabled again"):
        for script in (INIT.format("libcuda.so.1"), "import gpu; print('init=%d' % gpu.init())"):
            result = node.bare(enabled, "-c", script)
            assert (result["init"], result.stderr) == (0, "")
        assert node.bare(COMMAND, "enable", "venv").status == 0
        assert before.items() <= marked_files().items()
    assert node.bare(COMMAND, "disable", "venv").status == 0
    assert (marked_files(), (enabled.parents[1] / "etc").exists()) == ({}, False)


@foreign_host
@pytest.mark.parametrize(
    ("shell", "on", "off"),
    [
        ("sh", ". venv/bin/activate", "deactivate"),
        ("fish", "source venv/bin/activate.fish", "deactivate"),
        ("sh", ". venv/etc/conda/activate.d/cudashim.sh", ". venv/etc/conda/deactivate.d/cudashim.sh"),
        ("tcsh", "source venv/bin/activate.csh", "source venv/etc/conda/deactivate.d/cudashim.csh"),
    ],
)
def test_its_activation_lines_turn_the_shim_on_and_off(node, enabled, shell, on, off):
    opening = f"{PROGRAMS}/open_driver libcuda.so.1 | grep init"
    script = node.write("script", "\n".join([on, opening, off, opening, ""]))
    result = node.bare("/bin/sh" if shell == "sh" else part("shells") / "bin" / shell, script, LANG="C.UTF-8")
    assert (result.stdout, result.stderr) == ("init=0\ninit=34\n", "")


def test_its_compat_store_is_used_listed_and_emptied(node, release):
    """The listing has each file and link of a package. A simulated driver fills them."""
    node.install_driver("535.104.05")
    source = drivers.simulated(node.folder("package"), "580.65.06", compat_for=[535])
    for line in (release / "compat-store.txt").read_text().splitlines():
        name, _, target = line.partition(" -> ")
        file = node.home / ".local/share" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.symlink_to(target) if target else shutil.copy(source / file.name, file)
    assert node.shimmed("open_driver", "libcuda.so.1")["version"] == 13000
    assert [one["cuda"] for one in node.cudashim("compat", "list", "--json").json()["packages"]] == ["13.0"]
    assert node.cudashim("compat", "remove", "13").status == 0
    assert node.shimmed("open_driver", "libcuda.so.1")["version"] == 12020


def test_the_same_run_logs_its_lines_with_the_same_values(node, release):
    def lasting(line):
        record = json.loads(line.replace(str(node.directory), "/opt"))
        varying = {"host", "pid", "time", "message", "user", "executable", "cudashim"}
        return record | {name: type(record[name]) for name in varying & set(record)}

    now = [lasting(line).items() for line in log_lines(node)]
    for line in (release / "log.jsonl").read_text().splitlines():
        assert any(lasting(line).items() <= record for record in now), line


def lasting_values(value, path=""):
    """Each value with its place, but for sentences and for what depends on the machine."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {pair for key, item in items for pair in lasting_values(item, f"{path}.{key}")}
    sentences = (".reason", ".remedy", ".detail")
    may_change = path.endswith(sentences) or path in (".verdict", ".cudashim", ".system", ".driver.path")
    return {(path, type(value) if may_change else value)}


def test_selftest_and_matrix_each_give_the_json_that_9fe726b_gave(node):
    for name, report in reports(node).items():
        stored = json.loads((Path(__file__).parent / "9fe726b" / name).read_text())
        assert lasting_values(stored) - lasting_values(report) == set(), name
