"""No other user chooses what the shim loads, runs or writes."""

import grp
import os
import shutil

import pytest

from tests.rig import drivers
from tests.rig.paths import PREFIX, PROGRAMS, tool

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can make files of other users")

OPEN = ("open_driver", "libcuda.so.1")
STRANGER, ADMIN = 4321, 4322
SHARED_GROUP = grp.getgrnam("daemon").gr_gid


@pytest.fixture(autouse=True)
def healthy(node):
    node.install_driver("535.104.05")


@pytest.fixture
def copy(node):
    return shutil.copytree(PREFIX, node.directory / "shim", symlinks=True)


@pytest.fixture
def program(node):
    return shutil.copy(PROGRAMS / "open_driver", node.folder("bin") / "program")


def config_naming_a_driver(node, name, owner, group, mode):
    driver = drivers.simulated(node.folder("named"), "535.104.05") / "libcuda.so.1"
    config = node.write(name, f'driver = "{driver}"')
    os.chown(config, owner, group)
    config.chmod(mode)


def give_away(tree, owner, group):
    for path in [tree, *tree.rglob("*")]:
        os.lchown(path, owner, group)


@pytest.mark.parametrize(
    ("owner", "group", "mode", "complaint"),
    [
        (0, 0, 0o644, None),
        (0, 0, 0o664, None),
        (0, SHARED_GROUP, 0o644, None),
        (STRANGER, STRANGER, 0o644, "it belongs to another user"),
        (0, 0, 0o666, "everyone can write it"),
        (0, SHARED_GROUP, 0o664, "others in its group can write it"),
    ],
)
def test_a_config_file_is_obeyed_only_if_no_stranger_can_have_written_it(node, owner, group, mode, complaint):
    config_naming_a_driver(node, "home/.config/cudashim/cudashim.toml", owner, group, mode)
    result = node.shimmed(*OPEN)
    assert ("/named/" in result["driver"]) == (complaint is None)
    assert [complaint in line for line in result.stderr.splitlines()] == ([True] if complaint else [])


def test_a_group_writable_site_installation_works_with_its_config_file(node, copy):
    give_away(copy, ADMIN, SHARED_GROUP)
    tool("chmod", "-R", "g+w", copy)
    config_naming_a_driver(node, "shim/etc/cudashim.toml", ADMIN, SHARED_GROUP, 0o664)
    result = node.bare(copy / "bin/cudashim", "run", "--", PROGRAMS / "open_driver", "libcuda.so.1")
    assert ("/named/" in result["driver"], result.stderr) == (True, "")


def test_a_planted_site_config_is_ignored(node, copy):
    config_naming_a_driver(node, "shim/etc/cudashim.toml", STRANGER, STRANGER, 0o644)
    assert "/named/" not in node.bare(*OPEN, LD_PRELOAD=copy / "lib/libcudashim.so")["driver"]


@pytest.mark.parametrize("as_link", [False, True])
@pytest.mark.parametrize("name", ["libcudashim-core.so", "cudashim-helper"])
def test_a_planted_core_or_helper_is_not_used(node, copy, name, as_link):
    node.install_compat_ahead()
    planted = copy / "lib/cudashim" / name
    if as_link:
        drivers.point(planted, PREFIX / "lib/cudashim" / name)
    os.lchown(planted, STRANGER, STRANGER)
    result = node.bare(*OPEN, LD_PRELOAD=copy / "lib/libcudashim.so")
    assert (result["init"], node.probes()) == (0, [])
    assert "belongs to another user" in result.stderr


def test_a_command_that_was_copied_out_of_its_tree_does_not_use_a_planted_library(node, copy, program):
    give_away(copy / "lib", STRANGER, STRANGER)
    command = copy / "bin/cudashim"
    assert node.bare(command, "run", "--", "sh", "-c", 'echo "preload=[$LD_PRELOAD]"')["preload"] == "[]"
    for words in (["patch", program], ["bake", "--root", node.folder("image")]):
        refused = node.bare(command, *words)
        assert (refused.status, "belongs to another user" in refused.stderr) == (1, True)


def test_patch_and_undo_follow_no_link_at_the_backups_name(node, program):
    victim = node.write("victim", "precious")
    backup = program.with_name("program.before-cudashim")
    backup.symlink_to(victim)
    refused = node.cudashim("patch", program)
    assert (refused.status, "is a link" in refused.stderr, victim.read_text()) == (1, True, "precious")

    backup.unlink()
    assert node.cudashim("patch", program).status == 0
    drivers.point(backup, victim)
    assert "was left alone" in node.cudashim("patch", "--undo", program).stdout
    assert (program.is_symlink(), victim.stat().st_mode & 0o111) == (False, 0)


@pytest.mark.parametrize("mode", [0o755, 0o6755])
def test_patch_and_undo_keep_the_owner_and_make_nothing_setuid_root(node, program, mode):
    os.chown(program, STRANGER, SHARED_GROUP)
    program.chmod(mode)

    def identity(path):
        return path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o7777

    assert node.cudashim("patch", program).status == 0
    assert identity(program) == (STRANGER, SHARED_GROUP, mode)
    assert identity(program.with_name("program.before-cudashim")) == (STRANGER, SHARED_GROUP, 0o755)
    assert node.cudashim("patch", "--undo", program).stdout.endswith(": restored\n")
    assert identity(program) == (STRANGER, SHARED_GROUP, mode)


def test_undo_does_not_restore_a_strangers_backup(node, program):
    node.cudashim("patch", program)
    os.chown(program.with_name("program.before-cudashim"), STRANGER, STRANGER)
    assert "was left alone" in node.cudashim("patch", "--undo", program).stdout


def as_user(user):
    return "setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"


def test_two_users_outside_a_job_both_get_into_the_sites_log(node, copy, program):
    node.folder("/var/log/cudashim").chmod(0o1777)
    node.mounts |= {"/opt/shim": copy, "/opt/bin": node.folder("bin")}
    node.place(
        "/etc/cudashim.toml", 'log = "info"\nlog_format = "json"\nlog_file = "/var/log/cudashim/%j-%h.jsonl"'
    )
    node.boot(None)
    node.sandbox_options = ["--cap-add", "ALL"]
    for user in (STRANGER, ADMIN, ADMIN):
        result = node.bare(
            *as_user(user), "env", "LD_PRELOAD=/opt/shim/lib/libcudashim.so", "/opt/bin/program", OPEN[1]
        )
        assert (result["init"], result.stderr) == (100, "")
    logs = {log.stat().st_uid: log.read_text() for log in node.folder("/var/log/cudashim").glob("*.jsonl")}
    assert {user: text.count('"no_gpu"') for user, text in logs.items()} == {STRANGER: 1, ADMIN: 2}


def test_a_copy_that_one_user_has_made_in_a_pods_volume_serves_another(node, copy, program):
    # As Kubernetes makes an emptyDir.
    node.folder("/cudashim").chmod(0o777)
    node.mounts |= {"/opt/cudashim": copy, "/opt/bin": node.folder("bin")}
    node.boot(None)
    node.sandbox_options = ["--cap-add", "ALL"]
    copied = node.bare(*as_user(STRANGER), "cp", "-R", "/opt/cudashim/.", "/cudashim")
    assert (copied.status, copied.stderr) == (0, "")
    for user in (STRANGER, ADMIN):
        result = node.bare(
            *as_user(user), "env", "LD_PRELOAD=/cudashim/lib/libcudashim.so", "/opt/bin/program", OPEN[1]
        )
        assert (result["init"], result.stderr) == (100, "")
