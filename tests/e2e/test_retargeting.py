"""PTX that names another GPU than it needs. `tools/dev bench retarget` has TensorFlow's and other real packages'."""

import re
import sys

import pytest

from tests.rig import code
from tests.rig.code import KERNELS
from tests.rig.compiling import load, on_path
from tests.rig.packages import library, pip_package
from tests.rig.paths import ROOT, part, ptxas, tool
from tests.rig.ptx_examples import EXAMPLES, Example
from tests.rig.sanitizers import foreign_host

OLDER = {"CUDASHIM_RETARGET": "older"}
WGMMA = "wgmma.fence.sync.aligned;"
ENTRIES = [
    "cuModuleLoadDataEx",
    "cuModuleLoad",
    "cuLibraryLoadData",
    "cuLibraryLoadFromFile",
    "cuLinkAddData_v2",
]


def ptx(target, body="", isa="8.5", heading=""):
    text = f".version {isa}\n.target sm_{target}\n.address_size 64\n.visible .entry scale() {heading} {{\n{body}\nret; }}\n"
    return code.made_once("kernel.ptx", text, lambda path: path.write_text(text))


def as_tensorflow_packs(file, compress="lz4"):
    """The header has no suffix, and the text has."""
    return code.fatbin(("ptx", 90, file), compress=compress)


def verdict(node, file, driver, gpu, **variables):
    return node.cudashim("check", file, "--driver", driver, "--gpu", gpu, "--json", **variables).json()


def targets_in(image):
    listing = (
        tool(part("nvcc") / "bin/cuobjdump", "-ptx", image)
        if image.read_bytes()[0] == 0x50
        else image.read_text()
    )
    return sorted(re.findall(r"^\.target (\w+)", listing, re.M))


@pytest.mark.parametrize("compiles_at", ["use", "load"])
@pytest.mark.parametrize("entry", ENTRIES)
def test_a_suffix_that_the_fatbins_header_hides_is_dropped(node, entry, compiles_at):
    node.install_driver("570.124.06", gpus=[120], compiles_at=compiles_at)
    file = as_tensorflow_packs(ptx("90a"))
    assert load(node.bare, file, entry=entry)["result"] == 218
    cured = load(node.shimmed, file, entry=entry)
    assert (cured["result"], cured.stderr) == (0, "")
    assert load(node.shimmed, file, entry=entry, CUDASHIM_RETARGET="off")["result"] == 218


@pytest.mark.parametrize("compress", ["none", "lz4", "zstd"])
def test_check_believes_the_text(node, compress):
    file = as_tensorflow_packs(ptx("90a"), compress)
    on_5090 = verdict(node, file, 570, "RTX 5090")
    assert (on_5090["verdict"], on_5090["files"][0]["reason"]) == (
        "repair",
        "retarget PTX from sm_90a to sm_90",
    )
    assert verdict(node, file, 570, "H100")["verdict"] == "runs"
    for off in ({"CUDASHIM_RETARGET": "off"}, {"CUDASHIM_PTX": "off"}):
        refused = verdict(node, file, 570, "RTX 5090", **off)
        assert (refused["verdict"], "error 218" in refused["files"][0]["reason"]) == ("cannot", True)


@pytest.mark.parametrize("entry", ["cuModuleLoadDataEx", "cuLibraryLoadData"])
def test_ptx_that_needs_its_suffix_is_refused_by_name(node, entry):
    node.install_driver("570.124.06", gpus=[120])
    file = as_tensorflow_packs(ptx("90a", WGMMA))
    refused = load(node.shimmed, file, entry=entry, **OLDER)
    (line,) = refused.stderr.splitlines()
    assert refused["result"] == load(node.bare, file, entry=entry)["result"] == 218
    report = verdict(node, file, 570, "RTX 5090")
    assert report["verdict"] == "cannot"
    lowering = node.cudashim("lower", file, "--isa", "8.7", "--gpu", "sm_120", "-o", "out")
    for words in (line, report["files"][0]["reason"], lowering.stderr):
        assert re.search(r"`wgmma.fence.sync.aligned` \(line \d\)", words)


@pytest.mark.parametrize(("target", "gpu"), [("90a", 100), ("100a", 103), ("100f", 120)])
@pytest.mark.parametrize("packed", [False, True])
def test_an_honest_suffix_is_dropped_and_newer_ptx_lowered_too(node, target, gpu, packed):
    node.install_driver("575.57.08", gpus=[gpu])
    file = code.fatbin(("ptx", target, code.scale_ptx(target))) if packed else code.scale_ptx(target)
    assert load(node.bare, file)["result"] in (209, 222)
    cured = load(node.shimmed, file, CUDASHIM_LOG="info")
    assert cured["result"] == 0
    assert f"retargeted PTX from sm_{target} to sm_{target[:-1]}; lowered PTX 9.4 to 8.8" in cured.stderr


@pytest.mark.parametrize("target", ["90a", "100a", "100f", "120a"])
def test_without_its_suffix_ptx_gives_the_same_instructions_on_the_original_gpu(node, target):
    original = code.nvcc(
        "reduction.ptx", "-ptx", f"-arch=compute_{target}", ROOT / "tests/hardware/reduction.cu"
    )
    later = "sm_121" if target == "120a" else "sm_120"
    assert node.cudashim("lower", original, "--isa", "9.5", "--gpu", later, "-o", "dropped.ptx").status == 0
    dropped = node.directory / "dropped.ptx"
    assert targets_in(dropped) == [f"sm_{target[:-1]}"]

    def instructions(file):
        cubin = code.cubin(ptxas("13.5"), file, target)
        sections = re.findall(r"\.text\.\S+", tool("readelf", "-SW", cubin))
        return {name: tool("readelf", "-x", name, cubin) for name in sections}

    assert len(instructions(original)) >= 3
    assert instructions(dropped) == instructions(original)


def test_other_code_for_the_gpu_comes_first(node):
    node.install_driver("570.124.06", gpus=[120])
    file = code.fatbin(("ptx", 80, ptx(80)), ("ptx", "90a", ptx("90a")))
    untouched = load(node.shimmed, file, SIM_DUMP=node.directory / "given", **OLDER)
    assert (untouched["result"], (node.directory / "given").read_bytes()) == (0, file.read_bytes())


@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.parametrize("packed", [False, True])
def test_cuda_13_code_loads_on_pascal_when_that_is_asked_for(node, entry, packed):
    node.install_driver("570.124.06", gpus=[61])
    file = code.fatbin(("ptx", 75, code.scale_ptx(75))) if packed else code.scale_ptx(75)
    error = load(node.bare, file, entry=entry)["result"]
    refused = load(node.shimmed, file, entry=entry)
    (line,) = refused.stderr.splitlines()
    assert (error, refused["result"], "CUDASHIM_RETARGET=older" in line) == (
        209 if packed else 222,
        error,
        True,
    )
    for way in [[], *([["by=kernel"]] if "Library" in entry else [])]:
        cured = load(node.shimmed, file, "targets=first", *way, entry=entry, **OLDER)
        assert (cured["result"], set(cured["targets"].split()), cured.stderr) == (0, {"75"}, "")


@pytest.mark.parametrize("route", ["linked", "dlsym", "proc"])
@pytest.mark.parametrize(("entry", "routes"), [("cuLibraryLoadData", 4), ("cuModuleLoadData", 3)])
def test_the_original_target_is_reported_by_every_route_and_for_no_other_kernel(node, route, entry, routes):
    node.install_driver("580.65.06", gpus=[80])
    way = ["by=kernel"] if "Library" in entry else []
    for target in (90, 80):
        result = node.shimmed("load_kernel", route, entry, ptx(target), "targets=all", *way, **OLDER)
        assert result["targets"].split() == [str(target)] * routes


def test_a_config_file_can_ask_for_it_and_check_agrees(node):
    file = code.fatbin(("ptx", 75, code.scale_ptx(75)))
    hinted = verdict(node, file, 570, "P4")
    assert (hinted["verdict"], "CUDASHIM_RETARGET=older" in hinted["remedy"]) == ("cannot", True)
    node.write("home/.config/cudashim/cudashim.toml", 'retarget = "Older"\r\n')
    assert (
        verdict(node, file, 570, "P4")["files"][0]["reason"]
        == "retarget PTX from sm_75 to sm_61; lower PTX 9.4 to 8.7"
    )
    (cell,) = node.cudashim("matrix", file, "--driver", 570, "--gpu", "P4", "--json").json()["cells"]
    assert cell["verdict"] == "repair"
    # Its output would run without the shim, which alone can report the original target.
    lowering = node.cudashim("lower", file, "--isa", "8.7", "--gpu", "P4", "-o", "out")
    assert (lowering.status, "no code" in lowering.stderr) == (1, True)


def test_the_setting_is_not_named_where_it_would_not_cure(node):
    node.install_driver("570.124.06", gpus=[75])
    file = ptx(80, ".reg .b32 a; redux.sync.add.s32 a, a, -1;")
    assert "RETARGET" not in load(node.shimmed, file).stderr + verdict(node, file, 570, "T4")["remedy"]
    refused = load(node.shimmed, file, **OLDER)
    assert (refused["result"], "`redux.sync.add.s32" in refused.stderr) == (218, True)


def test_it_combines_with_a_recompile(node):
    node.install_driver("535.104.05", gpus=[80])
    file = node.write("wide.ptx", Example("90", EXAMPLES["128-bit registers"].body).ptx("9.0"))
    assert load(node.shimmed, file, **OLDER)["result"] == 222
    cured = load(node.shimmed, file, "targets=first", PATH=on_path(ptxas("12.9")), **OLDER)
    assert (cured["result"], cured["targets"].strip()) == (0, "90")


def test_separately_compiled_parts_are_retargeted_together(node):
    node.install_driver("535.104.05", gpus=[75], nvlink=part("nvlink-12.2") / "bin/nvlink")
    flags = ["-arch=sm_80", "-Xcompiler=-fPIC"]
    objects = [code.nvcc(f"{name}.o", "-dc", *flags, KERNELS / f"{name}.cu") for name in ("caller", "callee")]
    file = code.wrapper_library(*objects, code.nvcc("link.o", "-dlink", "--cudadevrt=none", *flags, *objects))
    assert load(node.bare, file, entry="cuLibraryLoadData")["result"] == 209
    cured = load(node.shimmed, file, "targets=first", entry="cuLibraryLoadData", **OLDER)
    assert (cured["result"], cured["targets"].split()) == (0, ["80", "80"])


def test_a_link_whose_kernels_could_not_report_their_target_is_refused(node):
    node.install_driver("570.124.06", gpus=[61])
    native = node.write("native.ptx", ptx(61).read_text().replace("scale", "other"))
    refused = load(node.shimmed, ptx(75), native, entry="cuLinkAddData_v2", **OLDER)
    assert (refused["result"], "some inputs were built for a newer GPU" in refused.stderr) == (209, True)


@pytest.mark.parametrize("packed", [False, True])
def test_on_a_node_with_different_gpus_each_keeps_its_code(node, packed):
    node.install_driver("570.124.06", gpus=[61, 70, 80])
    file = code.fatbin(("ptx", 75, ptx(75))) if packed else ptx(75)
    given = node.directory / "given"
    for device in range(3):
        words = (file, f"device={device}", "targets=first")
        cured = load(node.shimmed, *words, entry="cuLibraryLoadData", SIM_DUMP=given, **OLDER)
        assert cured["targets"].split() == ["75", "75"]
    assert targets_in(given) == ["sm_61", "sm_70", "sm_75"]

    node.boot("570.124.06", gpus=[90, 120])
    assert (
        load(
            node.shimmed,
            as_tensorflow_packs(ptx("90a")),
            "device=1",
            entry="cuLibraryLoadData",
            SIM_DUMP=given,
        )["result"]
        == 0
    )
    listing = tool(part("nvcc") / "bin/cuobjdump", "-lptx", given)
    assert (sorted(re.findall(r"sm_\w+", listing)), targets_in(given)) == (["sm_90", "sm_90a"],) * 2


@foreign_host
@pytest.mark.parametrize(
    ("name", "gpu"), [("nccl", 80), ("nccl", 110), ("cusparselt", 75), ("cusparselt", 80), ("ours", 80)]
)
def test_a_library_that_tries_its_kernels_keeps_the_drivers_error(node, name, gpu):
    node.install_driver("580.65.06", gpus=[gpu])
    if name == "ours":
        file = library(*(code.fatbin(("ptx", arch, ptx(arch))) for arch in (90, 89, 80)))
    else:
        file = next(part(name).rglob("lib*.so.*"))
    command = (sys.executable, ROOT / "tests/clients/try_modules.py", file, gpu)
    bare = node.bare(*command)
    assert "209" in str(bare["answers"])
    for setting in ("auto", "older"):
        assert node.shimmed(*command, CUDASHIM_RETARGET=setting).stdout == bare.stdout


@foreign_host
def test_a_library_with_no_alternative_is_retargeted_unless_it_is_nvidias(node):
    node.install_driver("570.124.06", gpus=[70])
    for name, answer, outcome in (
        ("libsolver.so", 0, "repair"),
        ("libcublas.so.13", 209, "cannot"),
        ("libcublas-1a2b3c4d.so.13", 209, "cannot"),
    ):
        file = library(code.fatbin(("ptx", 75, ptx(75))), name=name)
        assert (
            node.shimmed(sys.executable, ROOT / "tests/clients/try_modules.py", file, 70, **OLDER)["answers"]
            == answer
        )
        pip_package(node.folder(name + "-site"), "kernels", {name: file})
        assert verdict(node, name + "-site", 580, "V100", **OLDER)["verdict"] == outcome


def test_a_kernel_of_another_gpu_is_never_given_the_original_target(node):
    node.install_driver("570.124.06", gpus=[80, 89])
    file = code.fatbin(("elf", 89, code.cubin(ptxas("12.8"), ptx(80), 89)), ("ptx", 90, ptx(90)))
    own = load(node.shimmed, file, "device=1", "targets=first", entry="cuLibraryLoadData", **OLDER)
    assert own["targets"].split() == ["80", "80"]


@foreign_host
@pytest.mark.parametrize("packed", [False, True])
def test_a_program_that_goes_on_to_another_image_from_memory_gets_no_line(node, packed):
    node.install_driver("570.124.06", gpus=[80])
    later, fitting = (code.fatbin(("ptx", arch, ptx(arch))) if packed else ptx(arch) for arch in (90, 80))
    script = """
import ctypes, sys
driver, handle = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
driver.cuInit(0), driver.cuDevicePrimaryCtxRetain(ctypes.byref(handle), 0), driver.cuCtxSetCurrent(handle)
for name in sys.argv[1:]:
    print("result=%d" % driver.cuModuleLoadData(ctypes.byref(handle), open(name, "rb").read()))
"""
    bare = node.bare(sys.executable, "-c", script, later, fitting)
    assert bare.stdout == f"result={209 if packed else 218}\nresult=0\n"
    assert node.shimmed(sys.executable, "-c", script, later, fitting) == bare
    assert "CUDASHIM_RETARGET=older" in node.shimmed(sys.executable, "-c", script, fitting, later).stderr
