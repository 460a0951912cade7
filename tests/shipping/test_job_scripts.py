"""The commands of docs/job-scripts.md."""

import shlex

import pytest

from tests.rig import drivers
from tests.rig.node import Node
from tests.rig.paths import PROGRAMS, part

KINDS = [("470.82.01", 12020, 0), ("550.90.07", 12040, 0), (None, 12020, 100)]


@pytest.mark.parametrize("block", [0, 1, 2])
def test_each_way_to_run_a_program_works(node, unpacked, documented, block):
    node.install_driver("535.104.05")
    node.mounts["/opt/cudashim"] = unpacked
    node.write("solver", f"#!/bin/sh\nexec {PROGRAMS}/open_driver libcuda.so").chmod(0o755)
    assert node.bare("./solver").status == 1
    assert node.bare("sh", "-ec", documented("job-scripts.md", "sh")[block])["init"] == 0


def test_32_ranks_on_three_kinds_of_node_with_one_home_each_get_their_driver_and_log(
    node, unpacked, documented
):
    compat = drivers.simulated(node.folder("compat"), "535.104.05", compat_for=[470])
    stagings = []
    for index, (kernel, _, _) in enumerate(KINDS):
        host = Node(node.folder(f"host{index}"), kernel)
        host.library_path(compat, *([drivers.simulated(host.folder("driver"), kernel)] if kernel else []))
        host.environment["HOME"] = node.home
        host.sandbox_options = ["--unshare-uts", "--hostname", f"host{index}"]
        host.mounts["/opt/cudashim"] = unpacked
        # What mpirun has given the rank goes on into its node.
        passed = " ".join(
            f'{name}="${name}"'
            for name in ("LD_PRELOAD", "CUDASHIM_LOG", "CUDASHIM_LOG_FILE", "OMPI_COMM_WORLD_RANK")
        )
        stagings.append(
            f'{index}) exec {shlex.join(host.command())} {passed} {PROGRAMS}/open_driver libcuda.so.1 >"out-$OMPI_COMM_WORLD_RANK";;'
        )
    node.write(
        "solver", "\n".join(["#!/bin/sh", "case $((OMPI_COMM_WORLD_RANK % 3)) in", *stagings, "esac"])
    ).chmod(0o755)

    node.mounts["/opt/cudashim"] = unpacked
    node.environment.update(
        PATH=f"{part('openmpi')}/bin:/usr/bin:/bin",
        OMPI_ALLOW_RUN_AS_ROOT=1,
        OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1,
        PRTE_MCA_rmaps_default_mapping_policy=":oversubscribe",
        PRTE_MCA_plm="^ssh",
        TMPDIR="/tmp",
    )
    job = node.bare("sh", "-ec", documented("job-scripts.md", "sh")[3])
    assert job.status == 0, job.stderr
    for rank in range(32):
        kernel, version, init = KINDS[rank % 3]
        assert f"version={version}\ninit={init}\n" in (node.directory / f"out-{rank}").read_text()
        log = (node.home / f"logs/host{rank % 3}-{rank}.log").read_text()
        assert log.count(": using ") == 1
        assert (f"older than kernel module {kernel}" in log) == (kernel == "550.90.07")
    assert len((node.directory / "host0/trace").read_text().split("cudashim-helper")) == 2
