"""Every fatbin of NVIDIA's own libraries, through the shim."""

import re

import pytest

from tests.rig.paths import part, tool


@pytest.mark.parametrize("name", ["libcublasLt.so.13", "libcusparse.so.12"])
def test_every_fatbin_parses_and_those_that_the_driver_can_use_arrive_as_the_same_pointer(node, name):
    library = part("libraries") / "lib" / name
    section = re.search(r"\.nv_fatbin\s+\w+\s+\w+\s+(\w+)\s+(\w+)", tool("readelf", "-SW", library))
    node.install_driver("590.48.01")
    result = node.shimmed("load_fatbins", library, *(int(number, 16) for number in section.groups()))
    given = [line.removeprefix("image=") for line in result.stdout.splitlines() if line.startswith("image=")]
    assert len(given) > 100
    assert [rest.split()[0] for _, _, rest in node.trace("image")] == given
    assert (result["failures"], result.stderr) == (0, "")

    # The command refuses a file in which any fatbin or entry is malformed.
    parsed = node.cudashim("lower", library, "--isa", "9.1", "-o", "copy")
    assert f"lowered 0 of {len(given)} modules" in parsed.stdout
    (node.directory / "copy").unlink()
