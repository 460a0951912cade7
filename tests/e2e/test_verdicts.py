"""What `check` and `matrix` make of whole packages and environments."""

import shutil
import tarfile
import zipfile

import pytest

from tests.rig import code, drivers, environments
from tests.rig.packages import conda_package, library, module, pip_package
from tests.rig.paths import PREFIX, part, tool
from tests.rig.real_packages import CASES, is_right


def check(node, *paths, driver="580", gpu="A100", **variables):
    result = node.cudashim("check", *paths, "--driver", driver, "--gpu", gpu, "--json", **variables)
    assert result.status == (result.json()["verdict"] not in ("runs", "repair"))
    return result.json()


def by_name(report):
    return {package["name"]: package for package in report["packages"]}


@pytest.mark.parametrize("case", [case for case in CASES if case.is_small], ids=lambda case: case.name)
def test_real_packages_get_their_true_verdicts(node, case):
    drivers_asked, gpus_asked = ({cell[index] for cell in case.cells} for index in (0, 1))
    words = ("--driver", ",".join(drivers_asked), "--gpu", ",".join(gpus_asked), "--json")
    cells = {(c["driver"], c["gpu"]): c for c in node.cudashim("matrix", case.path(), *words).json()["cells"]}
    for driver, gpu, truth in case.cells:
        assert is_right(cells[driver, gpu]["verdict"], truth), cells[driver, gpu]
        assert cells[driver, gpu]["packages"][0]["version"]


def test_one_module_with_ptx_does_not_hide_eight_without(node):
    old = library(*[module(cubins=[80, 90])] * 8, module(cubins=[90], ptx=80))
    (file,) = check(node, old, gpu="RTX 5090")["files"]
    assert (file["verdict"], file["reason"]) == (
        "cannot",
        "8 of its 9 modules have no code for sm_120 GPUs (error 209)",
    )
    assert "CUDA 12.8 or later" in file["remedy"]
    assert check(node, old, gpu="H100")["verdict"] == "runs"


def test_a_few_modules_of_machine_code_show_that_it_was_built_for_the_gpu(node):
    assert (
        check(node, library(*[module(cubins=[90])] * 20, module(cubins=[75])), gpu="T4")["verdict"] == "runs"
    )


def test_a_few_kernels_for_a_gpu_do_not_make_up_for_common_code_that_lacks_it(node):
    leftovers = [module(cubins=[70])] * 2
    dropped = library(*leftovers, *[module(cubins=[80, 90])] * 10)
    kept = library(*leftovers, module(cubins=[70, 80, 90]), *[module(cubins=[80, 90])] * 10)
    assert [check(node, file, gpu="V100")["verdict"] for file in (dropped, kept)] == ["cannot", "runs"]


def test_a_statically_linked_cublas_does_not_vouch_for_the_code_that_links_it(node):
    """As in Open3D 0.20, whose own kernels start at Turing."""
    plain = library(module(cubins=[80, 90]), *[module(cubins=[70, 80, 90])] * 3)
    with_cublas = node.write("libopen.so", plain.read_bytes() + b"CUBLAS_LOGINFO_DBG\0")
    assert [check(node, file, gpu="V100")["verdict"] for file in (plain, with_cublas)] == ["runs", "cannot"]
    assert check(node, with_cublas, gpu="A100")["verdict"] == "runs"


def test_fatbins_are_found_in_any_data_section_and_placeholders_do_not_count(node):
    empty = node.write("empty.ptx", ".version 7.0\n.target sm_52\n.address_size 64\n")
    placeholder = code.fatbin(("ptx", 52, empty))
    scattered = library(placeholder, module(cubins=[80]), section=".ldata")
    (file,) = check(node, scattered, gpu="H100")["files"]
    assert (file["modules"], file["cubins"], file["verdict"]) == (1, ["sm_80"], "cannot")


def test_builds_for_several_cuda_versions_count_by_the_best(node):
    site = node.folder("site")
    runtime = {major: code.cudart_program(major, "shared") for major in (12, 13)}
    pip_package(site, "one", {f"one/cuda_v{major}/tool": file for major, file in runtime.items()})
    for major, file in runtime.items():
        pip_package(site, f"plugin-cu{major}", {f"plugin{major}/tool": file})
    report = check(node, site, driver="535")
    assert report["verdict"] == "runs"
    assert by_name(report)["plugin-cu13"]["note"] == "plugin-cu12 is an alternative to it"
    pip_package(site, "other", {"other/tool1": runtime[12], "other/tool2": runtime[13]})
    assert check(node, site, driver="535")["verdict"] == "compat"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_required_library_without_code_is_a_note(node, newline):
    site = node.folder("site")
    pip_package(site, "Sparse_Lib", {"sparse/lib.so": library(module(cubins=[80]))}, newline=newline)
    assert check(node, site, gpu="T4")["verdict"] == "cannot"
    pip_package(site, "meta", {}, ["sparse-lib (>=1); sys_platform == 'linux'"], newline)
    pip_package(
        site, "frame", {"frame/_C.abi3.so": library(module(cubins=[75, 80]))}, ["meta[all]==1"], newline
    )
    report = check(node, site, gpu="T4")
    sparse = by_name(report)["Sparse_Lib"]
    assert (report["verdict"], sparse["verdict"], sparse["version"]) == ("runs", "cannot", "1.0")
    assert sparse["note"] == "frame, which requires it, has code for this GPU"

    # An add-on with wider support does not make up for what users import themselves.
    pip_package(site, "addon", {"addon/lib.so": library(module(cubins=[70, 75]))}, ["frame"])
    report = check(node, site, gpu="V100")
    assert (report["verdict"], report["packages"][0]["name"]) == ("cannot", "frame")
    assert report["remedy"] == "Install a build of frame for sm_70 GPUs, which needs CUDA 12 or earlier."


def test_the_remedy_for_missing_code_names_a_toolkit_that_exists(node):
    (file,) = check(node, library(module(cubins=[90])), gpu="B200")["files"]
    assert "CUDA 12.8 or later" in file["remedy"]


@pytest.mark.parametrize(("major", "is_pinned"), [(13, True), (12, False)])
def test_conda_is_not_asked_for_the_cuda_version_that_it_has(node, major, is_pinned):
    search = library(module(cubins=[80]), links=[part(f"cuda-{major}") / f"lib/libcudart.so.{major}"])
    conda_package(node.folder("env"), "search", {"lib/libsearch.so": search})
    report = check(node, "env", gpu="V100")
    assert report["remedy"].startswith("Install a build of search for sm_70")
    assert (" conda install search cuda-version=12`" in report["remedy"]) == is_pinned


def test_neither_a_bundled_library_nor_an_add_on_hides_that_a_framework_has_no_code(node):
    narrow, wide = library(module(cubins=[80])), library(*[module(cubins=[70, 80])] * 3)
    pip_package(
        node.folder("site"), "frame", {"frame/libown.so": narrow, "frame.libs/libcublas-1a2b.so.12": wide}
    )
    assert check(node, "site", gpu="V100")["verdict"] == "cannot"
    prefix = node.folder("env")
    conda_package(prefix, "libframe", {"lib/libframe.so": narrow})
    conda_package(
        prefix, "frame", {"lib/_C.cpython-311.so": environments.linked("libempty.so")}, ["libframe"]
    )
    conda_package(prefix, "addon", {"lib/libaddon.so": wide}, ["frame", "libframe"])
    assert check(node, prefix, gpu="V100")["verdict"] == "cannot"


def test_an_environment_is_told_in_a_screen_with_the_users_own_cure_first(node):
    prefix = node.folder("env")
    program = code.cudart_program(13, "shared")
    for index in range(40):
        conda_package(prefix, f"part{index}", {f"bin/part{index}": program})
    conda_package(prefix, "top", {"bin/top": program}, [f"part{index} >=2" for index in range(40)])
    machine = ("--driver", "565", "--gpu", "A100")
    lines = node.cudashim("check", *machine, CONDA_PREFIX=prefix).stdout.splitlines()
    assert len(lines) <= 25
    assert lines[0].endswith("needs cuda-compat-13-0")
    assert lines[2].split()[:2] == ["top", "2.0"]
    assert lines[2].endswith("it needs driver 580 or later, or cuda-compat-13-0")
    assert lines[-5:-2] == [
        "Do one of these:",
        "  install a build of top for CUDA 12:",
        "    CONDA_OVERRIDE_CUDA=12.7 conda install top cuda-version=12",
    ]
    assert lines[-1] == "  upgrade the driver to 580 or later"
    assert node.cudashim("check", prefix, *machine, "--verbose").stdout.count("/bin/part") == 40
    assert "compat" not in node.cudashim("check", prefix, "--driver", "565", "--gpu", "RTX 4090").stdout
    nowhere = node.cudashim("check", *machine)
    assert (nowhere.status, "no environment is active" in nowhere.stderr) == (2, True)


def test_a_program_is_judged_by_the_libraries_that_it_would_load(node):
    kernels = shutil.copy(library(module(cubins=[80])), node.folder("app/lib"))
    absent = environments.linked("libmpi.so.40")
    program = environments.linked(
        "solver", library(module(cubins=[80])), absent, options=["-Wl,-rpath,$ORIGIN/../lib"]
    )
    shutil.copy(program, node.folder("app/bin"))
    report = check(node, "app/bin/solver")
    assert (report["verdict"], report["unrelated"]) == ("runs", [])
    assert [file["path"] for file in report["files"]] == [str(kernels)]
    assert report["notes"] == ["libmpi.so.40, which solver needs, was not found"]
    assert check(node, "app/bin/solver", gpu="H100")["verdict"] == "cannot"


def test_a_library_cure_makes_it_a_repair(node):
    _, site = environments.virtual_environment(node, "cudart-12.4")
    program = environments.linked("solver", environments.cudart("cudart-12.4"))
    report = check(node, program, VIRTUAL_ENV=node.directory / "venv")
    assert (report["verdict"], report["files"][0]["reason"]) == (
        "repair",
        f"load libcudart.so.12 from {site}",
    )
    off = check(node, program, VIRTUAL_ENV=node.directory / "venv", CUDASHIM_LIBRARIES="off")
    assert (off["verdict"], len(off["notes"])) == ("runs", 1)


def test_a_compat_driver_makes_it_a_repair_and_both_commands_mind_the_settings(node):
    program = code.cudart_program(13, "shared")
    compat = drivers.simulated(node.folder("site/compat"), "580.65.06", compat_for=[535])
    words = ("matrix", program, "--driver", "535", "--gpu", "A100", "--json")
    for variables, verdict in [
        ({}, "compat"),
        ({"CUDASHIM_SEARCH_PATH": compat}, "repair"),
        ({"CUDASHIM_SEARCH_PATH": compat, "CUDASHIM_COMPAT": "off"}, "cannot"),
    ]:
        assert check(node, program, driver="535", **variables)["verdict"] == verdict
        assert node.cudashim(*words, **variables).json()["cells"][0]["verdict"] == verdict
        assert node.cudashim(*words, **variables).status == 0
        assert node.cudashim(*words, "--strict", **variables).status == (verdict != "repair")

    node.install_driver("535.104.05")
    here = node.cudashim(
        "check", program, code.cudart_program(12, "shared"), "--json", CUDASHIM_SEARCH_PATH=compat
    )
    assert [(file["verdict"], file["reason"]) for file in here.json()["files"]] == [
        ("repair", "use the compat driver 580.65.06"),
        ("runs", ""),
    ]


def test_conda_packages_of_both_formats_are_opened(node):
    shutil.copy(library(module(cubins=[80])), node.folder("tree/lib"))
    node.write("tree/info/index.json", '{"name": "kernels", "version": "3.1"}')
    with tarfile.open(node.directory / "kernels.tar.bz2", "w:bz2") as tar:
        for name in ("info", "lib"):
            tar.add(node.directory / "tree" / name, name)
    with zipfile.ZipFile(node.directory / "kernels.conda", "w") as archive:
        for member, name in {"pkg-kernels.tar.zst": "lib", "info-kernels.tar.zst": "info"}.items():
            tool("tar", "--zstd", "-cf", node.directory / member, "-C", node.directory / "tree", name)
            archive.write(node.directory / member, member)
    for name in ("kernels.tar.bz2", "kernels.conda"):
        (package,) = check(node, name, gpu="H100")["packages"]
        assert (package["name"], package["version"], package["verdict"]) == ("kernels", "3.1", "cannot")
        assert package["file"] == f"{name}/lib/libkernels.so"
    assert not list((node.directory / "tmp").iterdir())


@pytest.mark.parametrize(
    "damage", ["cut wheel", "huge wheel", "locked wheel", "cut library", "no library", "closed library"]
)
def test_what_could_not_be_read_is_never_passed(node, damage):
    good = library(module(cubins=[80]))
    shutil.copy(good, node.folder("env"))
    wheel = next(part("jax-plugin").glob("*.whl")).read_bytes()
    if damage == "cut wheel":
        bad, why = node.write("env/x.whl", wheel[: len(wheel) // 2]), "cut short"
    elif damage == "huge wheel":
        header = tarfile.TarInfo("big")
        header.size = 17 << 30
        bad, why = node.write("env/x.whl", header.tobuf(tarfile.GNU_FORMAT) + bytes(4096)), "more than 16 GiB"
    elif damage == "locked wheel":
        # The flag for encryption, in the first member's two headers.
        locked = bytearray(wheel)
        first = locked.rindex(b"PK\x05\x06")
        locked[6] |= 1
        locked[int.from_bytes(locked[first + 16 : first + 20], "little") + 8] |= 1
        bad, why = node.write("env/x.whl", bytes(locked)), "x.whl"
    elif damage == "cut library":
        bad, why = node.write("env/libcut.so", good.read_bytes()[:3000]), "truncated"
    elif damage == "no library":
        bad, why = node.write("env/libzeros.so", bytes(3000)), "do not match its name"
    else:
        bad, why = node.write("env/libclosed.so", good.read_bytes()), "Permission denied"
        bad.chmod(0)
        node.sandbox_options = ["--cap-drop", "ALL"]
    for command in ("check", "matrix"):
        result = node.cudashim(command, bad, "env", "--driver", "580", "--gpu", "A100")
        assert (result.status, why in result.stdout + result.stderr) == (1, True), result
    assert check(node, "env")["verdict"] in ("unknown", "cannot")


def test_static_archives_in_a_directory_and_cudashims_own_files_are_no_problem(node):
    node.write("env/libcudart_static.a", (part("cuda-13") / "lib/libcudart_static.a").read_bytes())
    report = check(node, "env", PREFIX, driver="535")
    assert (report["verdict"], report["files"]) == ("runs", [])


# fmt: off
NAMES = {
    "Tesla K40m": 35, "Tesla K20Xm": 35, "GRID K520": 30, "Quadro K620": 50, "Quadro M2000M": 50, "Quadro M2000": 52,
    "NVIDIA GeForce 940MX": 50, "GeForce GTX TITAN X": 52, "TITAN X (Pascal)": 61, "GeForce GTX TITAN Black": 35,
    "NVIDIA GeForce GTX 1050 Ti with Max-Q Design": 61, "NVIDIA GeForce MX250": 61, "Quadro P620": 61,
    "Tesla V100S-PCIE-32GB": 70, "Tesla V100-SXM2-16GB-N": 70, "NVIDIA T4G": 75, "NVIDIA T600 Laptop GPU": 75,
    "Quadro RTX 4000": 75, "NVIDIA GeForce RTX 2080 SUPER": 75, "NVIDIA GeForce RTX 2050": 86, "NVIDIA RTX A4500": 86,
    "NVIDIA RTX A3000 12GB Laptop GPU": 86, "A6000": 86, "NVIDIA A10-24Q": 86, "NVIDIA A100 80GB PCIe MIG 1g.10gb": 80,
    "NVIDIA A800 40GB Active": 80, "Orin (nvgpu)": 87, "Jetson Orin Nano": 87, "NVIDIA RTX 4000 SFF Ada Generation": 89,
    "NVIDIA RTX 3500 Ada Generation Laptop GPU": 89, "NVIDIA GeForce RTX 4070 Ti SUPER": 89, "NVIDIA GeForce RTX 4090 D": 89,
    "3080ti": 86, "NVIDIA H100 80GB HBM3": 90, "NVIDIA H200 NVL": 90, "NVIDIA GH200 144G HBM3e": 90,
    "NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition": 120, "NVIDIA GB10": 121, "Tesla K10.G2.8GB": 30,
}
# fmt: on


def test_gpus_are_known_by_the_names_that_nvidia_smi_prints(node):
    cells = node.cudashim(
        "matrix", module(cubins=[80]), "--driver", "580", "--gpu", ",".join(NAMES), "--json"
    )
    assert dict(zip(NAMES, (int(cell["arch"][3:]) for cell in cells.json()["cells"]), strict=True)) == NAMES


@pytest.mark.parametrize(
    "name",
    [
        "NVIDIA RTX 4000 Feynman",
        "RTX 5000 Blackwell",
        "4000",
        "GeForce GT 730",
        "RTX 2000",
        "RTX 4000 SFF",
        "T4 A100",
    ],
)
def test_a_name_that_might_be_another_model_is_refused(node, name):
    result = node.cudashim("check", module(cubins=[80]), "--driver", "580", "--gpu", name)
    assert (result.status, "The nearest are" in result.stderr) == (2, True)
