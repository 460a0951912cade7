"""What nvcc 13 adds to fatbins: concatenated entries, and Tile IR."""

import pytest

from tests.rig import code
from tests.rig.code import KERNELS
from tests.rig.compiling import load
from tests.rig.paths import part, tool

TARGETS = [
    "-gencode=arch=compute_80,code=[sm_80,compute_80]",
    "-gencode=arch=compute_90,code=[sm_90,compute_90]",
]
TILE = ["-std=c++20", "--enable-tile"]
# With machine code too, nvcc would need tileiras.
PORTABLE = "-gencode=arch=compute_80,code=compute_80"


def concatenated(mode="size"):
    return code.nvcc(
        "concat.fatbin", "-fatbin", "--concat", f"--compress-mode={mode}", *TARGETS, KERNELS / "scale.cu"
    )


def checked(node, path, *words):
    return node.cudashim("check", "--json", path, *words).json()["files"][0]


def test_check_sees_the_code_in_concatenated_entries(node):
    file = checked(node, concatenated(), "--driver", "620", "--gpu", "A100")
    assert (file["cubins"], file["verdict"]) == (["sm_80", "sm_90"], "runs")
    assert file["ptx"] == [{"target": target, "version": "9.5"} for target in ("sm_80", "sm_90")]


@pytest.mark.parametrize("gpu", [80, 100])
@pytest.mark.parametrize("mode", ["size", "speed"])
def test_they_are_unpacked_for_an_older_driver_at_run_time_and_by_lower(node, gpu, mode):
    node.install_driver("580.65.06", gpus=[gpu])
    image = concatenated(mode)
    assert load(node.bare, image)["result"] in (209, 222)
    assert load(node.shimmed, image)["result"] == 0
    assert "unpack its concatenated entries" in checked(node, image)["reason"]
    assert node.cudashim("lower", image, "--isa", "9.0", "-o", "lowered.fatbin").status == 0
    assert load(node.bare, "lowered.fatbin")["result"] == 0


@pytest.mark.parametrize("form", [["-tilebc", "-arch=sm_80"], ["-c", PORTABLE]])
def test_tile_ir_is_named_with_the_driver_that_it_needs(node, form):
    path = code.nvcc("tiled.out", *TILE, *form, KERNELS / "tiled.cu")
    old, new = (checked(node, path, "--driver", driver, "--gpu", "A100") for driver in ("580", "620"))
    assert (old["tile_ir"], old["verdict"], new["verdict"]) == (["13.5"], "compat", "runs")
    assert "(Tile IR 13.5) is too new for this driver" in old["reason"]
    assert (
        "upgrade the driver to 620 or later"
        in node.cudashim("check", path, "--driver", 580, "--gpu", "A100").stdout
    )


def test_the_placeholder_in_a_file_without_tile_code_needs_no_driver(node):
    path = code.nvcc("untiled.o", *TILE, "-c", PORTABLE, KERNELS / "scale.cu")
    assert "tile ir code" in tool(part("nvcc") / "bin/cuobjdump", path)
    assert checked(node, path, "--driver", "580", "--gpu", "A100")["verdict"] in ("runs", "repair")
