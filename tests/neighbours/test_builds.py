"""Nothing that `run`, `env` or the module sets may end up in a program that is built under it."""

import sys
import tarfile

import pytest

from tests.rig import code
from tests.rig.paths import CC, CUDASHIM, PREFIX, part, tool
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

SOURCE = '#include <stdio.h>\nint cuInit(unsigned);\nint main() { printf("init=%d\\n", cuInit(0)); }\n'
EASYBLOCK = """
from easybuild.framework.easyblock import EasyBlock
from easybuild.tools.run import run_shell_cmd

class EB_solver(EasyBlock):
    def configure_step(self): pass
    def build_step(self): pass
    def install_step(self): run_shell_cmd(f"gcc {source} -lcuda -o {{self.installdir}}/solver")
    def sanity_check_step(self): pass
"""
EASYCONFIG = "name = 'solver'\nversion = '1'\nhomepage = description = 'x'\ntoolchain = SYSTEM\n"


def easybuild():
    """Its PYTHONPATH."""
    archives = sorted(part("easybuild").glob("*.tar.gz"))

    def unpack(path):
        for archive in archives:
            with tarfile.open(archive) as tar:
                tar.extractall(path)

    return ":".join(map(str, sorted(code.made_once("easybuild", archives, unpack).iterdir(), reverse=True)))


@pytest.mark.parametrize("under", ["the module", "run", "the stubs themselves"])
def test_a_program_that_easybuild_makes_runs_without_the_shim(node, under):
    node.install_driver("535.104.05")
    node.write("solver.py", EASYBLOCK.format(source=node.write("solver.c", SOURCE)))
    node.write("solver.eb", EASYCONFIG)
    start = {
        "the module": f"module use {PREFIX}/share/cudashim/modulefiles; module load cudashim;",
        "run": f"{CUDASHIM} run --",
        "the stubs themselves": f"LIBRARY_PATH={PREFIX}/lib/cudashim/stubs",
    }[under]
    options = "--rpath --prefix=$PWD/site --include-easyblocks=solver.py --allow-use-as-root-and-accept-consequences"
    script = f"source {part('lmod')}/lmod/lmod/init/bash; {start} {sys.executable} -m easybuild.main solver.eb {options}"
    built = node.bare(
        "bash", "-ec", script, PYTHONPATH=easybuild(), PYTHONDONTWRITEBYTECODE=1, USER="builder"
    )
    assert built.status == 0, built
    program = node.directory / "site/software/solver/1/solver"
    has_our_path = str(PREFIX) in tool("readelf", "-d", program)
    assert (has_our_path, node.bare(program)["init"]) == ((True, 34) if "stubs" in under else (False, 0))


def test_the_library_path_does_no_harm_even_as_a_run_path(node):
    node.install_driver("535.104.05")
    link = f'{CC} {node.write("solver.c", SOURCE)} -lcuda -Wl,--disable-new-dtags,-rpath,"$LIBRARY_PATH" -o solver'
    assert node.cudashim("run", "--", "sh", "-c", link).status == 0
    result = node.bare("./solver")
    assert (result["init"], result.stderr) == (0, "")
