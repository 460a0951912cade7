"""docs/rollout.md from its first step to its last, through real Lmod, Slurm and Apptainer, with two users.

test_kubernetes.py takes the same steps for Kubernetes.
"""

import shutil

import pytest

from tests.rig.packages import library, module
from tests.rig.paths import PROGRAMS, part
from tests.shipping.test_modules import INITS
from tests.shipping.test_slurm import native, running_cluster  # noqa: F401

USERS = {"user1": 1001, "user2": 1002}
# The node's ld.so.cache, like the image's, has a stale compat driver first. One job goes around it.
JOBS = {
    "working": "LD_LIBRARY_PATH=/apps/native /apps/open_driver libcuda.so.1",
    "broken": "/apps/open_driver libcuda.so.1",
    "contained": "apptainer --silent exec /apps/image /open_driver libcuda.so.1",
}


@pytest.fixture
def site(node, native, rootfs, unpacked):  # noqa: F811
    apps = node.folder("/apps")
    shutil.copy(PROGRAMS / "open_driver", apps)
    image = rootfs.rename(apps / "image")
    for name in ("native", "compat"):
        for place in (apps, image):
            shutil.copytree(node.directory / name, place / name, symlinks=True)
    (image / "etc/ld.so.conf").write_text("/compat\n/native\n")
    assert node.bare("/sbin/ldconfig", "-X", "-i", "-r", image).status == 0
    node.ld_cache("/apps/compat", "/apps/native")
    shutil.copy(library(module(cubins=[70])), node.folder("/apps/software/solver"))
    node.folder("/var/log")
    node.folder("/etc/profile.d")
    node.write("root/etc/profile.d/lmod.sh", f". {part('lmod') / INITS['lmod']}\n")
    # Mounted by themselves, these can be reached by others than root.
    node.mounts |= {str(path): path for path in (part("lmod"), part("apptainer"), node.directory)}
    node.directory.chmod(0o755)
    node.folder("/home")
    for name, number in USERS.items():
        shutil.chown(node.folder(f"root/home/{name}"), number, number)
    profile = f'PATH=$PATH:{part("apptainer")}/bin\nfor file in /etc/profile.d/*.sh; do . "$file"; done\n'
    with running_cluster(node, unpacked, USERS, profile) as cluster:
        yield cluster


def test_observe_read_the_log_turn_on_and_turn_off(node, site, documented):
    ahead, observe, read, volunteer, turn_on, turn_off, remove = documented("rollout.md", "sh")

    def as_admin(script):
        result = site.shell(script)
        assert result.status == 0, result
        return result.stdout

    def as_user(name, script):
        node.write("users-command", script)
        login = f"env -i HOME=/home/{name} PATH=/usr/bin:/bin bash -l {node.directory}/users-command"
        return site.shell(
            f"cd /home/{name}; setpriv --reuid={name} --regid={USERS[name]} --clear-groups {login}"
        )

    def jobs_of(name):
        return {
            kind: as_user(name, f"srun --quiet --gpus=1 sh -c '{job}; exit $?'") for kind, job in JOBS.items()
        }

    def inits(jobs):
        return [job["init"] for job in jobs.values()]

    bare = jobs_of("user1")
    assert inits(bare) == [0, 803, 803]
    assert "590 breaks it on V100" in as_admin(ahead.replace("selftest", "selftest || true"))

    as_admin(observe)
    assert [jobs_of(name) for name in USERS] == [bare, bare]
    report = as_admin(read)
    # The jobs in the container have another driver, and so another cause.
    assert report.count("user1 (1), user2 (1)") == 2
    assert report.endswith("would rescue 4 jobs, and would change 0 working jobs. It cannot help 0 jobs.\n")

    assert as_user("user1", f"{volunteer}\n{volunteer}").status == 0
    volunteers = jobs_of("user1")
    assert (inits(volunteers), volunteers["working"], jobs_of("user2")) == ([0, 0, 0], bare["working"], bare)

    as_admin(turn_on)
    assert jobs_of("user2") == volunteers
    assert "and made repairs, in 4 jobs" in as_admin(read)

    as_admin(f"{turn_off}\n{turn_off}")
    assert [jobs_of(name) for name in USERS] == [bare, bare]
    as_admin(remove)
    assert as_user("user2", "echo $LD_PRELOAD").stdout == "\n"
