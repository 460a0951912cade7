"""`check`, `lower` and the shim agree on whatever image, driver, GPU, policy and loading mode is drawn."""

import random
from functools import cache

import pytest

from tests.e2e.test_unknown_forms import NEWER
from tests.hardware.images import images
from tests.rig import code, drivers
from tests.rig.compiling import load, on_path
from tests.rig.paths import COMPILER_ISA, ptxas
from tests.rig.ptx_examples import EXAMPLES, Example
from tests.rig.sanitizers import foreign_host

# Each driver, and the newest GPU that it knows.
DRIVERS = {525: 90, 535: 90, 550: 90, 570: 120, 580: 120, 595: 120}
GPUS = (75, 80, 86, 90, 100, 120)


@cache
def every_image():
    texts = {
        "compiler.ptx": EXAMPLES["128-bit registers"].ptx("9.0"),
        "parameters.ptx": EXAMPLES["kernel parameters over 4096 bytes"].ptx("9.0"),
        "unknown-newer.ptx": NEWER.ptx("9.5"),
        "family.ptx": Example("100f").ptx("9.0"),
    }
    written = {
        name: code.made_once(name, text, lambda path, text=text: path.write_text(text))
        for name, text in texts.items()
    }
    # Only a link takes an object file, and nothing foresees that old PTX is invalid.
    return {
        name: path
        for name, path in (images() | written).items()
        if not name.endswith((".o", "invalid.ptx", "old-newer-option.fatbin"))
    }


def draw(seed):
    choose = random.Random(seed).choice
    branch = choose(list(DRIVERS))
    variables = {
        "CUDASHIM_PTX": choose(["auto", "auto", "auto", "lower", "compile", "off"]),
        "CUDASHIM_RETARGET": choose(["auto", "older", "older", "off"]),
        "CUDA_MODULE_LOADING": choose(["LAZY", "EAGER"]),
        "CUDA_FORCE_PTX_JIT": choose([None] * 7 + [1]),
        "CUDA_DISABLE_PTX_JIT": choose([None] * 9 + [1]),
        "PATH": on_path(*choose([[], [ptxas("12.9")], [ptxas("13.5")]])),
    }
    gpu = choose([gpu for gpu in GPUS if gpu <= DRIVERS[branch]])
    entry = choose(["cuModuleLoadData", "cuLibraryLoadData"])
    return choose(sorted(every_image())), branch, gpu, choose([True] * 5 + [False]), entry, variables


def disagreement(node, seed):
    name, branch, gpu, has_jit, entry, variables = draw(seed)
    image = every_image()[name]
    for old in node.directory.glob("driver-*/libnvidia-ptxjit*"):
        old.unlink()
    node.install_driver(f"{branch}.1.1", gpus=[gpu], jit=has_jit)
    (checked,) = node.cudashim("check", "--json", image, **variables).json()["files"]
    bare, shimmed = (
        load(run, image, entry=entry, **variables)["result"] for run in (node.bare, node.shimmed)
    )
    if checked.get("unverified"):
        return None  # `check` has said that it does not know
    seen = "runs" if bare == 0 else "repair" if shimmed == 0 else "cannot"
    if checked["verdict"].replace("compat", "cannot") != seen or (bare == 0 and shimmed != 0):
        return f"check says {checked}; the load gives {bare} bare and {shimmed} shimmed"

    # `lower` prepares a file for a whole driver, and what it does is what the shim does with no compiler.
    is_plain = has_jit and not (variables["CUDA_FORCE_PTX_JIT"] or variables["CUDA_DISABLE_PTX_JIT"])
    if not is_plain or name.endswith(".cubin"):
        return None
    isa = COMPILER_ISA[drivers.SIMULATED[branch][1]]
    lowering = node.cudashim("lower", image, "--isa", isa, "--gpu", f"sm_{gpu}", "-o", "lowered", **variables)
    as_lower_does = {
        "CUDASHIM_PTX": "lower",
        "CUDASHIM_RETARGET": variables["CUDASHIM_RETARGET"].replace("older", "auto"),
    }
    by_shim = load(node.shimmed, image, entry=entry, **variables | as_lower_does)["result"]
    by_file = load(node.bare, "lowered", entry=entry)["result"] if lowering.status == 0 else None
    if (by_file == 0) != (by_shim == 0) or by_file not in (0, None):
        return (
            None
            if "is unverified" in lowering.stderr
            else f"{lowering} loads with {by_file}; the shim gives {by_shim}"
        )
    return None


@foreign_host
@pytest.mark.parametrize("first_seed", range(0, 160, 40))
def test_check_lower_and_the_shim_agree(node, first_seed):
    seeds = range(first_seed, first_seed + 40)
    assert [(seed, draw(seed), found) for seed in seeds if (found := disagreement(node, seed))] == []
