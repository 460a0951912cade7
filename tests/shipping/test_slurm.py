"""The Slurm examples of docs/, on a real cluster of one node."""

import contextlib
import os
import subprocess

import pytest

from tests.rig import drivers
from tests.rig.node import Result
from tests.rig.paths import PROGRAMS, installed, part
from tests.shipping.test_modules import INITS

RUN = "/opt/cudashim/bin/cudashim run -- "
LOAD = "module use /opt/cudashim/share/cudashim/modulefiles; module load cudashim"

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=node(127.0.0.2)
SlurmUser=root
AuthInfo=socket=/run/munge.socket
StateSaveLocation=/run/slurmctld
SlurmdSpoolDir=/run/slurmd
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
GetEnvTimeout=60
MessageTimeout=60
GresTypes=gpu
NodeName=node NodeAddr=127.0.0.2 CPUs=2 Gres=gpu:1
PartitionName=all Nodes=node Default=yes
"""

# Runs the file `command` for each line that it reads, and answers with the status.
CLUSTER = """\
# Slurm resolves no address on a host that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
mungekey --create --keyfile=/run/munge.key
# Without --force it objects to the modes of the directories above its files.
munged --force --socket=/run/munge.socket --key-file=/run/munge.key --pid-file=/run/munged.pid \\
  --seed-file=/run/munged.seed --log-file=/run/munged.log
mkdir /run/slurmctld /run/slurmd
slurmctld -D >&2 &
# A client that comes too early waits a second or more to try again.
timeout 60 bash -c 'until : 2>/dev/null </dev/tcp/127.0.0.2/6817; do sleep 0.05; done'
slurmd -D >&2 &
timeout 60 sh -c 'until [ "$(sinfo --noheader --format=%t)" = idle ]; do sleep 0.1; done'
set +e
while read -r _; do
  timeout 120 bash -le command </dev/null >stdout 2>stderr
  echo $?
done
"""

# sbatch --wait would add seconds to each job.
AWAIT_JOB = """\
while [ "$(squeue --noheader --jobs="$job")" ]; do sleep 0.1; done
cat "slurm-$job.out"
scontrol show job "$job" | grep -q JobState=COMPLETED
"""


class Cluster:
    def __init__(self, node, process):
        self.node, self.process = node, process

    def shell(self, script):
        """In a login shell."""
        self.node.write("command", script)
        print(file=self.process.stdin, flush=True)
        status = self.process.stdout.readline()
        assert status, "the cluster did not start"
        return Result(int(status), *((self.node.directory / n).read_text() for n in ("stdout", "stderr")))

    def sbatch(self, script, options="", before=""):
        """The job's output, with status 1 if it failed."""
        self.node.write("job.sh", script)
        return self.shell(f"{before}\njob=$(sbatch --parsable {options} job.sh)\n{AWAIT_JOB}")


@pytest.fixture
def native(node):
    """The node's driver, behind a stale compat package. Neither needs a variable, which Slurm may drop."""
    node.boot("550.90.07")
    hardware = {name: node.environment[name] for name in ("SIM_KERNEL", "SIM_GPUS")}
    compat = drivers.simulated(node.folder("compat"), "535.104.05", compat_for=[470], **hardware)
    native = drivers.simulated(node.folder("native"), "550.90.07", **hardware)
    node.ld_cache(compat, native)
    return native


@contextlib.contextmanager
def running_cluster(node, unpacked, users=None, profile=""):
    if os.geteuid() != 0:
        pytest.skip("slurmd needs root")
    node.environment["PATH"] += ":/usr/sbin:/sbin"
    for program in ("ip", "munged", "sbatch", "slurmctld", "slurmd"):
        installed(program)
    node.mounts["/opt/cudashim"] = unpacked
    node.write("solver", f"#!/bin/sh\nexec {PROGRAMS}/open_driver libcuda.so.1").chmod(0o755)
    node.folder("/run")
    node.folder("/etc/slurm")
    node.write("root/etc/slurm/slurm.conf", CONFIGURATION)
    node.write("root/etc/slurm/gres.conf", "Name=gpu File=/dev/nvidia0\n")
    # For --export=NONE, slurmd logs in as the user, which must not run this machine's profiles.
    others = "".join(f"{name}:x:{n}:{n}::/home/{name}:/bin/bash\n" for name, n in (users or {}).items())
    node.place("/etc/passwd", f"root:x:0:0::{node.home}:/bin/bash\n{others}")
    node.place("/etc/group", "root:x:0:\n" + "".join(f"{name}:x:{n}:\n" for name, n in (users or {}).items()))
    node.place("/etc/profile", profile)
    node.place("/etc/hosts", "127.0.0.1 localhost\n127.0.0.2 node\n")
    # Each cluster has its own ports, and its daemons and jobs end with its first process.
    node.sandbox_options = ["--unshare-net", "--unshare-pid", "--unshare-uts", "--hostname", "node"]
    node.sandbox_options += ["--proc", "/proc", "--ro-bind", node.directory / "proc", "/proc/driver"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(node.command("bash", "-ec", CLUSTER), text=True, **pipes) as process:
        yield Cluster(node, process)


@pytest.fixture
def slurm(node, native, unpacked):
    with running_cluster(node, unpacked) as cluster:
        yield cluster


def without(words, script):
    assert words in script
    return script.replace(words, "")


def test_the_documented_job_gets_the_driver_or_stops(slurm, native, documented):
    script = documented("job-scripts.md", "bash")[0]
    assert slurm.sbatch(without(RUN, script))["init"] == 803
    job = slurm.sbatch(script)
    assert (job.status, job["init"], job["version"]) == (0, 0, 12040)

    for file in native.iterdir():
        file.unlink()
    job = slurm.sbatch(script)
    assert (job.status, "cudashim:" in job.stdout, "init=" in job.stdout) == (1, True, False)


def test_with_export_none_run_still_works_and_settings_need_export_all(slurm, native, documented):
    script = documented("job-scripts.md", "bash")[1]
    forgetful = without("--export=ALL ", script)
    assert slurm.sbatch(without(RUN, script))["init"] == 803
    assert slurm.sbatch(script)["init"] == 0
    assert slurm.sbatch(forgetful)["init"] == 0

    for file in native.iterdir():
        file.unlink()
    job = slurm.sbatch(forgetful)
    assert (job.status, job["init"] != 0) == (0, True)
    job = slurm.sbatch(script)
    assert (job.status, "cudashim:" in job.stdout, "init=" in job.stdout) == (1, True, False)


def test_srun_passes_on_a_preload_and_each_task_has_its_log(node, slurm):
    srun = "srun --ntasks=2 --gpus=1 ./solver"
    assert slurm.shell(srun).stdout.count("init=803\n") == 2
    on = 'eval "$(/opt/cudashim/bin/cudashim env)"; export CUDASHIM_LOG=info CUDASHIM_LOG_FILE=~/%h-%r.log'
    assert slurm.shell(f"{on}; {srun}").stdout.count("init=0\n") == 2
    for rank in range(2):
        assert (node.home / f"node-{rank}.log").read_text().count(": using ") == 1
    assert slurm.shell(f"{on}; srun --export=NONE --gpus=1 ./solver")["init"] == 803


@pytest.mark.parametrize("system", INITS)
def test_a_module_reaches_the_tasks_and_with_export_none_as_documented(node, slurm, documented, system):
    (node.home / ".profile").write_text(f"source {part(system) / INITS[system]}\n")
    plain = "#!/bin/bash\n#SBATCH --gpus=1\nsrun ./solver\n"
    assert slurm.sbatch(plain, "--export=NONE", before=LOAD)["init"] == 803
    assert slurm.sbatch(plain, before=LOAD)["init"] == 0

    (script,) = documented("modules.md", "bash")
    assert slurm.sbatch(without("--export=ALL ", script))["init"] == 803
    job = slurm.sbatch(script)
    assert (job.status, job["init"]) == (0, 0)
