"""What the tests of neighbours share: one command, run bare and shimmed."""

from tests.rig.paths import PROGRAMS, system_library

# It opens the driver, a library by its name, and one by its path.
OPENING = (PROGRAMS / "open_driver", "libcuda.so.1", "libm.so.6", system_library("libz.so.1"))


def answers(result):
    """The program's own KEY=VALUE lines, without a tool's."""
    keys = ("version=", "init=", "context=", "driver=", "error=", "result=", "libm.", "/")
    return [line for line in result.stdout.splitlines() if line.startswith(keys)]


def assert_same(node, *command, view=answers, **variables):
    """Returns the bare result."""
    bare, shimmed = node.bare(*command, **variables), node.shimmed(*command, **variables)
    assert view(bare), bare
    assert (shimmed.status, view(shimmed)) == (bare.status, view(bare)), (shimmed, bare)
    assert "cudashim:" not in shimmed.stdout + shimmed.stderr, shimmed
    return bare
