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
# Of these alone a command may say that it does not know.
UNKNOWN_FORMS = ("new-unknown-form.ptx", "unknown-newer.ptx")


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


def compat_package(node, package, kernel):
    """A simulated driver of that package's CUDA version, with that version's real ptxas."""
    version = package.removeprefix("cuda-compat-").replace("-", ".")
    (branch,) = (branch for branch, (_, compiler) in drivers.SIMULATED.items() if compiler == version)
    return drivers.simulated(node.folder(package), f"{branch}.2.1", compat_for=[kernel])


def hold_check_to_the_loads(node, name, branch, entry, variables):
    image = every_image()[name]
    (checked,) = node.cudashim("check", "--json", image, **variables).json()["files"]
    bare, shimmed = (
        load(run, image, entry=entry, **variables)["result"] for run in (node.bare, node.shimmed)
    )
    if checked["unverified"]:
        assert (name in UNKNOWN_FORMS, bare != 0) == (True, True), checked
        return
    assert shimmed in (0, bare)
    seen = ["runs"] if bare == 0 else ["repair"] if shimmed == 0 else ["compat", "cannot"]
    assert checked["verdict"] in seen, checked
    if checked["verdict"] == "compat":
        advised = {"CUDASHIM_SEARCH_PATH": compat_package(node, checked["package"], branch)}
        assert load(node.shimmed, image, entry=entry, **variables | advised)["result"] == 0, checked


def hold_lower_to_the_shim(node, name, branch, gpu, entry, variables):
    """`lower` prepares a file for a whole driver, and what it does is what the shim does with no compiler."""
    image, isa = every_image()[name], COMPILER_ISA[drivers.SIMULATED[branch][1]]
    lowering = node.cudashim("lower", image, "--isa", isa, "--gpu", f"sm_{gpu}", "-o", "lowered", **variables)
    as_lower_does = {
        "CUDASHIM_PTX": "lower",
        "CUDASHIM_RETARGET": variables["CUDASHIM_RETARGET"].replace("older", "auto"),
    }
    by_shim = load(node.shimmed, image, entry=entry, **variables | as_lower_does)["result"]
    if lowering.status == 0:
        assert (load(node.bare, "lowered", entry=entry)["result"], by_shim) == (0, 0), lowering
    else:
        assert lowering.status == 1, lowering
        assert by_shim != 0 or (name in UNKNOWN_FORMS and "is unverified" in lowering.stderr), lowering


def disagreement(node, seed):
    name, branch, gpu, has_jit, entry, variables = draw(seed)
    for old in node.directory.glob("driver-*/libnvidia-ptxjit*"):
        old.unlink()
    node.install_driver(f"{branch}.1.1", gpus=[gpu], jit=has_jit)
    is_plain = has_jit and not (variables["CUDA_FORCE_PTX_JIT"] or variables["CUDA_DISABLE_PTX_JIT"])
    try:
        hold_check_to_the_loads(node, name, branch, entry, variables)
        if is_plain and not name.endswith(".cubin"):
            hold_lower_to_the_shim(node, name, branch, gpu, entry, variables)
    except AssertionError as failure:
        return str(failure)
    return None


@foreign_host
@pytest.mark.parametrize("first_seed", range(0, 80, 20))
def test_check_lower_and_the_shim_agree(node, first_seed):
    seeds = range(first_seed, first_seed + 20)
    failures = [f"{seed} {draw(seed)}: {found}" for seed in seeds if (found := disagreement(node, seed))]
    assert not failures, "\n".join(failures)
