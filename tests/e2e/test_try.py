"""`cudashim try`, on small packages with real extension modules. `tools/dev bench tryout` has the large frameworks."""

import shutil
import time

import pytest

from tests.rig import drivers
from tests.rig.environments import PYTHON, cudart, extension, install, linked, virtual_environment
from tests.rig.node import is_running
from tests.rig.packages import conda_package, library, module, pip_package
from tests.rig.paths import PREFIX, ROOT, part
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

IMPORTS_ITS_EXTENSION = "from . import _core"
CPU_TORCH = "__version__ = '2.0'\nclass version: cuda = None"


@pytest.fixture
def site(node):
    node.install_driver("580.65.06")
    node.environment["VIRTUAL_ENV"] = node.directory / "venv"
    return virtual_environment(node)[1]


def solver(site, start=IMPORTS_ITS_EXTENSION, links=None, name="solver", **others):
    files = {"__init__.py": start, "_core.abi3.so": extension("_core", *links or [cudart("cudart-12.6")])}
    files |= {f"{module}.abi3.so": file for module, file in others.items()}
    pip_package(site, name, {f"{name}/{file}": source for file, source in files.items()})


def rows(node, *words, **variables):
    result = node.cudashim("try", "--json", *words, **variables)
    found = {row["name"]: row for row in result.json()["packages"]}
    assert result.status == any(row["outcome"] == "fails" for row in found.values()), result
    return found


def test_a_package_fails_without_its_library_works_with_cudashim_and_works_once_it_is_on_the_path(node, site):
    solver(site)
    pip_package(
        site, "plain", {"plain/__init__.py": "raise ImportError", "plain/_c.abi3.so": extension("_c")}
    )
    failed = node.cudashim("try")
    assert (failed.status, "plain" in failed.stdout) == (1, False)
    assert "ImportError: libcudart.so.12: cannot open shared object file" in failed.stdout
    assert "\n    cudashim: libcudart.so.12, which" in failed.stdout
    assert "\n    pip install nvidia-cuda-runtime-cu12\n" in failed.stdout
    assert "Trying solver 1.0" in failed.stderr

    install(site, "cudart-12.6")
    before = sorted(site.rglob("*"))
    assert rows(node)["solver"]["outcome"] == "works-with-cudashim"
    assert " enable " in node.cudashim("try").stdout
    assert sorted(site.rglob("*")) == before

    node.library_path(node.environment["LD_LIBRARY_PATH"], cudart("cudart-12.6").parent)
    assert (rows(node)["solver"]["outcome"], rows(node)["solver"]["with_cudashim"]) == ("works", None)


def test_an_enabled_environment_is_still_tried_without_cudashim_first(node, site):
    solver(install(site, "cudart-12.6"))
    node.cudashim("enable")
    assert rows(node)["solver"]["outcome"] == "works-with-cudashim"
    assert " enable " not in node.shimmed(PREFIX / "bin/cudashim", "try").stdout


def test_a_hook_whose_cudashim_is_gone_does_not_count(node, site):
    solver(install(site, "cudart-12.6"))
    other = shutil.copytree(PREFIX, node.directory / "caf\u00e9", symlinks=True)
    node.bare(other / "bin/cudashim", "enable")
    assert " enable " not in node.cudashim("try").stdout
    shutil.rmtree(other)
    assert " enable " in node.cudashim("try").stdout


def test_an_extension_that_the_import_does_not_load_gives_only_a_warning(node, site):
    kernels = [library(module(cubins=[80]))]
    optional = extension("_nccl", linked("libnccl.so.2"))
    solver(
        site,
        links=[*kernels, f"-Wl,-rpath,{kernels[0].parent}", node.directory / "driver-580.65.06/libcuda.so.1"],
        _nccl=optional,
        _zcrash=extension("_zcrash", on_load="abort();"),
    )
    row = rows(node)["solver"]
    assert row["outcome"] == "works"
    assert [warning.split(": ")[1] for warning in row["bare"]["warnings"]] == [
        "libnccl.so.2",
        "Python crashed (Aborted)",
    ]


@pytest.mark.parametrize(
    ("start", "error"),
    [
        ("raise RuntimeError('no licence \\x1b[2J')", "RuntimeError: no licence \\x1b[2J"),
        ("import ctypes; ctypes.string_at(0)", "Python crashed (Segmentation fault)"),
        ("import os; os._exit(0)", "Python exited with status 0"),
        ("import sys; sys.exit(0)", "SystemExit"),
    ],
)
def test_a_failure_with_no_known_cure_is_still_a_failure(node, site, start, error):
    solver(install(site, "cudart-12.6"), start)
    result = node.cudashim("try")
    assert (result.status, error in result.stdout) == (1, True), result
    assert "knows no command that cures solver" in result.stdout


def test_packages_run_side_by_side_and_one_that_hangs_is_stopped_with_its_children(node, site):
    meet = "import os, time\nopen('{}', 'w')\nwhile not os.path.exists('{}'): time.sleep(0.01)"
    solver(install(site, "cudart-12.6"), meet.format("one", "two"), name="first")
    solver(site, meet.format("two", "one"), name="second")
    assert {row["outcome"] for row in rows(node, "--time-limit", 60).values()} == {"works-with-cudashim"}
    solver(site, "import os; os.system('echo $$ >sleeper; exec sleep 999')", name="hangs")
    assert "was stopped after 2 seconds" in rows(node, "--time-limit", 2)["hangs"]["error"]
    sleeper = int((node.directory / "sleeper").read_text())
    while is_running(sleeper):
        time.sleep(0.01)


def test_a_package_that_imports_fails_if_its_runtime_or_its_code_does_not_fit(node, site):
    runtime = part("cuda-13") / "lib/libcudart.so.13"
    solver(site, links=[runtime, f"-Wl,-rpath,{runtime.parent}"])
    assert rows(node)["solver"]["outcome"] == "works"
    node.install_driver("535.104.05")
    assert "supports only CUDA 12" in rows(node)["solver"]["error"]
    assert "compat install 13" in rows(node)["solver"]["commands"][0]

    node.install_driver("580.65.06")
    pip_package(site, "kernels", {"kernels/__init__.py": "", "kernels/libk.so": library(module(cubins=[90]))})
    assert "no code for sm_80" in rows(node)["kernels"]["predicted"]
    assert rows(node, "--gpu", "H100")["kernels"]["outcome"] == "unfinished"


def test_cublas_is_tried_for_a_package_that_opens_it_only_when_it_computes(node, site):
    runtime = cudart("cudart-12.6")
    module = extension(
        "_core", runtime, f"-Wl,-rpath,{runtime.parent}", on_load='getenv("A"); getenv("libcublas.so.12");'
    )
    pip_package(site, "solver", {"solver/__init__.py": IMPORTS_ITS_EXTENSION, "solver/_core.abi3.so": module})
    assert rows(node)["solver"]["commands"] == ["pip install nvidia-cublas-cu12"]
    pip_package(site, "nvidia-cublas-cu12", {"nvidia/cublas/lib/libcublas.so.12": linked("libcublas.so.12")})
    assert rows(node)["solver"]["outcome"] == "works-with-cudashim"


def test_a_broken_node_fails_a_package_that_imports_and_a_stub_is_cured(node, site):
    solver(install(site, "cudart-12.6"), "")
    node.library_path(drivers.broken(node.folder("stub"), "stub"), node.environment["LD_LIBRARY_PATH"])
    assert rows(node)["solver"]["outcome"] == "works-with-cudashim"
    node.boot("570.124.06")
    row = rows(node)["solver"]
    assert (row["outcome"], row["commands"]) == ("fails", ["sudo reboot"])


def test_a_cpu_build_is_named_with_a_command_that_works_on_a_login_node(node):
    prefix = virtual_environment(node, name="conda")[1].parents[2]
    files = {"torch/__init__.py": CPU_TORCH, "torch/_C.abi3.so": extension("_C")}
    conda_package(
        prefix, "pytorch", {f"lib/{PYTHON}/site-packages/{name}": file for name, file in files.items()}
    )
    assert rows(node, prefix)["pytorch"]["outcome"] == "unfinished"
    row = rows(node, prefix, "--gpu", "A100")["pytorch"]
    assert "is a CPU build" in row["error"]
    assert row["commands"][0] == "CONDA_OVERRIDE_CUDA=12.9 conda install pytorch-gpu cuda-version=12"
    node.install_driver("575.57.08")
    assert rows(node, prefix)["pytorch"]["commands"] == row["commands"]
    check = node.cudashim("check", prefix).stdout
    assert ("pytorch 2.0 is a CPU build" in check, row["commands"][0] in check) == (True, True), check


def test_jax_fails_over_a_cudnn_of_an_earlier_minor_version(node, site):
    def jax_over(cudnn):
        versions = (
            f"def cudnn_get_version(): return {cudnn}\ndef cudnn_build_version(): return 91002\n"
            "def __getattr__(name): return lambda: 12090"
        )
        (site / "jax_cuda12_plugin/_versions.py").write_text(versions)
        return rows(node, "--gpu", "H100")["jaxlib"]

    pip_package(site, "jaxlib", {"jax/__init__.py": "__version__ = '0.9.2'", "jaxlib/__init__.py": ""})
    pip_package(site, "jax-cuda12-plugin", {"jax_cuda12_plugin/__init__.py": ""})
    assert jax_over(91100)["outcome"] == "unfinished"
    row = jax_over(90900)
    assert "built with cuDNN 9.10, but finds cuDNN 9.9" in row["error"]
    assert row["commands"] == ["pip install 'nvidia-cudnn-cu12>=9.10,<10'"]


def test_an_nvrtc_that_does_not_know_the_gpu_is_named_by_try_and_check(node, site):
    install(site, "nvrtc-11.7")
    cure = ["pip install 'nvidia-cuda-nvrtc-cu11>=11.8,<12'"]
    (fine,) = rows(node).values()
    assert (fine["outcome"], fine["bare"]["passed"]) == (
        "works",
        ["import", "libraries", "compile", "driver"],
    )
    assert node.cudashim("check").status == 0
    node.boot("580.65.06", gpus=[89])
    (row,) = rows(node).values()
    assert ("The oldest NVRTC that knows this GPU is 11.8" in row["error"], row["commands"]) == (True, cure)
    check = node.cudashim("check", "--json").json()
    assert ("the oldest NVRTC that can is 11.8" in check["packages"][0]["reason"], check["commands"]) == (
        True,
        cure,
    )


@pytest.mark.parametrize("is_the_systems", [False, True])
def test_a_linker_that_is_older_than_the_compiler_is_named_as_a_pair(node, site, is_the_systems):
    compiler = part("nvrtc-13.4") / "lib"
    if is_the_systems:
        linker, cure = "nvjitlink-12.1", "pip install 'nvidia-cuda-nvrtc-cu12==12.1.*'"
        node.ld_cache(compiler)
    else:
        linker, cure = "compilers-13.0", "pip install 'nvidia-nvjitlink>=13.4,<14'"
    for file in part(linker).rglob("libnvJitLink.so.*"):
        pip_package(site, "nvidia-nvjitlink", {f"nvidia/nvjitlink/lib/{file.name}": file})
    if not is_the_systems:
        pip_package(
            site,
            "nvidia-cuda-nvrtc",
            {
                f"nvidia/cu13/lib/{file.name}": file
                for file in compiler.glob("libnvrtc[.-]*")
                if "alt" not in file.name
            },
        )
    assert node.cudashim("check").status == 0
    start = "import ctypes; ctypes.CDLL('libnvrtc.so.13')" if is_the_systems else ""
    files = {"cuda/core/__init__.py": start, "cuda/core/libk.so": library(module(cubins=[80, 90]))}
    pip_package(site, "cuda-core", files)
    row = rows(node, "--gpu", "H100")["cuda-core"]
    assert ("do not fit together" in row["error"], row["commands"]) == (True, [cure]), row
    check = node.cudashim("check", "--json").json()
    assert (check["verdict"], check["commands"]) == ("cannot", [cure])


def test_an_extension_of_torch_without_its_runtime_is_named_by_try_and_check(node, site):
    torch = linked(
        "libtorch.so", cudart("cudart-12.6"), options=[f"-Wl,-rpath,{cudart('cudart-12.6').parent}"]
    )
    start = f"import ctypes; ctypes.CDLL('{site}/torch/lib/libtorch.so')"
    pip_package(
        install(site, "cudart-12.6"), "base", {"base/__init__.py": start, "torch/lib/libtorch.so": torch}
    )
    solver(site, f"import base; {IMPORTS_ITS_EXTENSION}", [torch, cudart("cudart-12.6")], name="fits")
    assert node.cudashim("check").status == 0
    solver(site, f"import base; {IMPORTS_ITS_EXTENSION}", [torch, part("cuda-13") / "lib/libcudart.so.13"])
    check = node.cudashim("check")
    assert (check.status, "it needs libcudart.so.13, which is not installed" in check.stdout) == (1, True)
    tried = rows(node)
    assert (tried["fits"]["outcome"], tried["solver"]["outcome"]) == ("works", "fails")
    assert (tried["solver"]["commands"], tried["solver"]["remedy"]) == ([], "Use a build of it for CUDA 12.")


def test_real_numba_and_cupy_get_as_far_as_they_can_on_a_login_node(node):
    tried = rows(node, part("numba"), "--gpu", "A100")
    for name in ("numba", "cupy-core"):
        assert (tried[name]["outcome"], tried[name]["bare"]["passed"][-1]) == ("unfinished", "compile")


@pytest.mark.parametrize("framework", ["numba", "cupy"])
def test_the_comparison_holds_on_the_cpu(node, framework):
    client = ROOT / "tests/clients/compare_on_cpu.py"
    result = node.bare(part("numba") / "bin/python", client, PREFIX / "share/cudashim/python", framework)
    assert (result["right"] > 0, result["refuses_cpu"]) == (True, 1), result


def test_the_json_is_a_whole_report_without_secrets_and_doctor_points_here(node, site):
    solver(site)
    result = node.cudashim("try", "--json", API_TOKEN="hush")
    report = result.json()
    assert (report["doctor"]["kernel"]["version"], report["installed"]) == ("580.65.06", {"solver": "1.0"})
    assert ("Traceback" in report["packages"][0]["bare"]["traceback"], "hush" in result.stdout) == (
        True,
        False,
    )
    assert "cudashim try" in node.cudashim("doctor").stdout


def test_what_is_not_an_environment_is_refused(node):
    result = node.cudashim("try", node.folder("empty"))
    assert (result.status, "neither a Python environment" in result.stderr) == (2, True)
