"""Real Lmod and real Environment Modules."""

import re
import shutil

import pytest

from tests.rig import drivers
from tests.rig.paths import PROGRAMS, part

INITS = {"lmod": "lmod/lmod/init/bash", "environment-modules": "init/bash"}
# What the module systems keep for themselves.
BOOKKEEPING = ("_", "LOADEDMODULES", "LMOD", "MODULE", "SHLVL")


@pytest.fixture(params=INITS)
def shell(request, node, unpacked):
    node.install_driver("535.104.05")
    node.mounts["/opt/cudashim"] = unpacked
    stubs = drivers.broken(node.folder("stubs"), "stub")
    node.write("site/cuda/13.2", f"#%Module1.0\nprepend-path LD_LIBRARY_PATH {stubs}\n")

    def run(script, **variables):
        setup = (
            f"set -e; source {part(request.param) / INITS[request.param]}; module use {node.directory}/site\n"
        )
        result = node.bare("bash", "-c", setup + script, OPEN=PROGRAMS / "open_driver", **variables)
        assert result.status == 0, result.stderr
        return result

    return run


def test_the_documented_command_unpacks_the_tarball(node, packages, documented):
    shutil.copy(packages[0], node.directory)
    node.folder("/opt")
    assert node.bare("sh", "-ec", documented("modules.md", "sh")[0]).status == 0
    assert node.bare("/opt/cudashim/bin/cudashim", "doctor").stdout.startswith("no-gpu: ")


def test_the_documented_commands_win_over_a_later_modules_stubs(shell, documented):
    then = 'module load cuda; "$OPEN" libcuda.so.1'
    assert shell(then)["init"] == 34
    result = shell(documented("modules.md", "sh")[1] + then)
    assert (result["init"], result.stdout.startswith("ok: ")) == (0, True)


@pytest.mark.parametrize(
    "own",
    [{}, {"LD_PRELOAD": "libm.so.6", "TRITON_LIBCUDA_PATH": "/mine", "APPTAINERENV_LD_PRELOAD": "/x.so"}],
)
def test_loading_appends_and_unloading_restores(shell, own):
    script = "module use /opt/cudashim/share/cudashim/modulefiles; env; echo; module load cudashim; env; echo; module unload cudashim; env"
    before, loaded, after = (
        dict(
            line.split("=", 1)
            for line in block.splitlines()
            if "=" in line and not line.startswith((*BOOKKEEPING, " "))
        )
        for block in shell(script, **own).stdout.split("\n\n")
    )
    shim = "/opt/cudashim/lib/libcudashim.so"
    assert loaded["LD_PRELOAD"] == (f"libm.so.6:{shim}" if own else shim)
    assert loaded.get("APPTAINERENV_LD_PRELOAD") == own.get("APPTAINERENV_LD_PRELOAD")
    assert after == before


def test_a_module_file_can_be_linked_into_a_sites_tree_from_an_odd_place(node, shell, unpacked):
    odd = node.directory / "it's a $(place)"
    node.mounts.pop("/opt/cudashim")
    for file in (unpacked.rename(odd) / "share/cudashim/modulefiles/cudashim").iterdir():
        (node.folder("site/cudashim") / file.name).symlink_to(file)
    assert shell('module load cudashim; "$OPEN" libcuda.so')["init"] == 0


@pytest.mark.parametrize(
    "own",
    [
        {},
        {"LD_PRELOAD": "libm.so.6", "LIBRARY_PATH": "/mine"},
        {"APPTAINERENV_LD_PRELOAD": "libm.so.6"},
        {"SINGULARITYENV_LD_PRELOAD": "libm.so.6"},
    ],
)
def test_a_container_sees_and_says_what_it_would_without_the_shim(shell, rootfs, own):
    inside = f"{part('apptainer')}/bin/apptainer exec --no-privs --contain {rootfs} /bin/sh -c 'export -p'; exit $?"
    command = "/opt/cudashim/bin/cudashim"
    module = "module use /opt/cudashim/share/cudashim/modulefiles; module load cudashim;"

    def seen(before):
        result = shell(f"{before} {inside}", **own)
        return result.stderr, [
            line
            for line in result.stdout.splitlines()
            if re.search("PRELOAD|LIBRARY_PATH|TRITON|CUDASHIM", line)
            and "_REF_COUNT" not in line
            and "MODULES" not in line
        ]

    if not own:
        assert "cannot be preloaded" in seen(f"{module} unset CUDASHIM_ADDED_LD_PRELOAD;")[0]
    for image_has_one in (False, True):
        if image_has_one:
            (rootfs / ".singularity.d/env").mkdir(parents=True, exist_ok=True)
            (rootfs / ".singularity.d/env/90-environment.sh").write_text("export LD_PRELOAD=libdl.so.2\n")
        bare = seen("")
        for way in (module, f"{command} run --", f'eval "$({command} env)";'):
            assert seen(way) == bare
    assert "libdl.so.2" in str(bare)


@pytest.mark.parametrize(
    "own", [{}, {"APPTAINER_BINDPATH": "/usr/share"}, {"SINGULARITY_BINDPATH": "/usr/share"}]
)
def test_the_second_module_reaches_into_a_container_and_takes_nothing_away(shell, rootfs, documented, own):
    (rootfs / ".singularity.d/env").mkdir(parents=True)
    (rootfs / ".singularity.d/env/90-environment.sh").write_text("export LD_PRELOAD=libdl.so.2\n")
    job = "/open_driver libcuda.so.1; echo preload=$LD_PRELOAD; test -d /usr/share/doc; echo share=$?"
    inside = f"{part('apptainer')}/bin/apptainer exec --no-privs --contain --cleanenv {rootfs} /bin/sh -c '{job}'; exit $?"
    loading = documented("modules.md", "sh")[1] + documented("modules.md", "sh")[2]
    bare, cured = shell(inside, **own), shell(loading + inside, **own)
    assert ("cannot open" in bare["error"], cured["init"]) == (True, 100)
    assert (
        (cured["preload"], cured["share"]) == (bare["preload"], bare["share"]) == ("libdl.so.2", int(not own))
    )
    assert "cannot open" in shell(f"{loading} module unload cudashim-apptainer; {inside}", **own)["error"]
