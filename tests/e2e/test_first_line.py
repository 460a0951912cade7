"""The first thing that a user is told leads to a working program, and names only what exists."""

import re
import shutil

import pytest

from tests.rig import drivers
from tests.rig.environments import compiled, cudart, linked, load_in, virtual_environment
from tests.rig.packages import downloaded_by, library, module, pip_package
from tests.rig.paths import part
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

TENSOR_IR = "libcudnn_engines_tensor_ir.so.9"


def runtime_13():
    return part("cuda-13") / "lib/libcudart.so.13"


@pytest.mark.parametrize("driver", [575, 590])
def test_an_extension_for_cuda_13_over_cuda_12_gets_every_step_at_once(node, driver):
    node.boot(drivers.REAL[driver])
    node.library_path(drivers.real(driver))
    python, site = virtual_environment(node, "cudart-12.6")
    pip_package(site, "vllm", {"vllm/_C.abi3.so": linked("_C.abi3.so", runtime_13())})
    loads = (cudart("cudart-12.6"), site / "vllm/_C.abi3.so")
    (line,) = load_in(node.shimmed, python, *loads).stderr.splitlines()
    assert "Use a build of it for CUDA 12. To keep this build instead" in line
    assert ("compat install 13" in line) == (driver == 575)
    assert "Install the package nvidia-cuda-runtime with pip" in line

    pip_package(site, "nvidia-cuda-runtime", {"nvidia/cu13/lib/libcudart.so.13": runtime_13()})
    assert ("compat install 13" in load_in(node.shimmed, python, *loads).stderr) == (driver == 575)
    node.library_path(drivers.real(driver), re.search(r"Put (\S+) on LD_LIBRARY_PATH", line)[1])
    assert load_in(node.shimmed, python, *loads)["error"] == ""


@pytest.mark.parametrize(
    ("missing", "package"),
    [("libcudart.so.10.2", None), ("libcudart.so.14", None), ("libcudnn.so.8", "'nvidia-cudnn-cu12==8.*'")],
)
def test_only_a_package_that_exists_and_has_that_library_is_named(node, missing, package):
    line = load_in(node.shimmed, virtual_environment(node)[0], linked("libuser.so", linked(missing))).stderr
    assert (f"{missing}, which" in line, re.findall(r"package (\S+)", line)) == (
        True,
        [package] if package else [],
    )


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("libcudnn_ops.so.9", "Use cuDNN 9.10"),
        ("libcublas.so.13", "one for CUDA 12 or earlier"),
        ("libmine.so", "rebuild it"),
    ],
)
def test_nobody_is_told_to_rebuild_a_library_of_nvidias(node, name, remedy):
    node.install_driver("580.65.06", gpus=[70])
    file = shutil.copy(library(module(cubins=[75, 80]), name=name), node.folder("artifacts") / name)
    for said in (node.cudashim("check", "artifacts").stdout, node.shimmed(*load_from(file)).stderr):
        assert (remedy in said, "rebuild it" in said) == (True, name == "libmine.so"), said


def load_from(file):
    """A command that gives the driver the first module of a library, and asks for its kernel."""
    source = """#include <dlfcn.h>
        #include <link.h>
        #include <string.h>
        void* memmem(const void*, size_t, const void*, size_t);
        int main(int count, char** words) {
          void *driver = dlopen("libcuda.so.1", RTLD_NOW), *library, *kernel, *context, *function, *yes = (void*)1;
          int (*call)(), preserved = 1;
          char* at = (char*)((struct link_map*)dlopen(words[1], RTLD_NOW))->l_addr;
          while (memcmp(at, "\\x50\\xed\\x55\\xba", 4)) at += 8;
          #define CALL(name, ...) call = dlsym(driver, #name), call(__VA_ARGS__)
          CALL(cuInit, 0);
          CALL(cuDevicePrimaryCtxRetain, &context, 0);
          CALL(cuCtxSetCurrent, context);
          CALL(cuLibraryLoadData, &library, at, 0L, 0L, 0, &preserved, &yes, 1);
          CALL(cuLibraryGetKernel, &kernel, library, "scale");
          return CALL(cuKernelGetFunction, &function, kernel);
        }"""
    return compiled("load_from", source), file


@pytest.mark.parametrize("way", ["library_path", "ld_cache"])
@pytest.mark.parametrize("version", [92000, 92101])
def test_a_cudnn_that_lacks_a_part_of_its_release_is_told_so_wherever_the_other_copy_is(node, way, version):
    python, site = virtual_environment(node)
    bundle, system = site / "nvidia/cudnn/lib", node.folder("system")
    bundle.mkdir(parents=True)
    for directory, number in ((bundle, version), (system, 92200)):
        for name in ("libcudnn.so.9", "libcudnn_graph.so.9"):
            shutil.copy(
                compiled(name, f"int cudnnGetVersion() {{ return {number}; }}", f"-Wl,-soname,{name}"),
                directory,
            )
    shutil.copy(linked(TENSOR_IR), system)
    getattr(node, way)(system)
    line = load_in(
        node.shimmed, python, bundle / "libcudnn.so.9", bundle / "libcudnn_graph.so.9", TENSOR_IR
    ).stderr
    mixes = "".join(node.doctor(VIRTUAL_ENV=python.parents[1])["mixes"])
    assert [f"lacks its part {TENSOR_IR}" in said for said in (line, mixes)] == [version >= 92100] * 2


@pytest.mark.parametrize("is_older", [False, True])
def test_doctor_names_an_older_library_in_ld_so_cache_that_hides_the_environments(node, is_older):
    python, site = virtual_environment(node)
    old, new = (
        linked("libnccl.so.2"),
        linked("libnccl.so.2", defines=[f"nccl{letter * 999}" for letter in "abcdefgh"]),
    )
    pip_package(site, "nvidia-nccl-cu12", {"nvidia/nccl/lib/libnccl.so.2": new if is_older else old})
    node.ld_cache((old if is_older else new).parent)
    mixes = node.doctor(VIRTUAL_ENV=python.parents[1])["mixes"]
    assert ["CUDASHIM_LIBRARIES=own" in line for line in mixes] == [True] * is_older


@pytest.mark.parametrize("with_bitsandbytes", [False, True])
def test_the_command_for_torch_is_given_whatever_else_requires_it(node, with_bitsandbytes):
    site = node.folder("site-packages")
    few, many = (library(*[module(cubins=[80])] * count, links=[runtime_13()]) for count in (1, 2))
    pip_package(site, "torch", {"torch/_C.abi3.so": few}, ["cuda-bindings", "nvidia-cublas"])
    pip_package(site, "cuda-bindings", {"cuda/_b.abi3.so": many}, ["nvidia-cublas; extra == 'all'"])
    pip_package(
        site, "nvidia-cublas", {"nvidia/libk.so": library(*[module(cubins=[80])] * 3, links=[runtime_13()])}
    )
    if with_bitsandbytes:
        pip_package(site, "bitsandbytes", {"bitsandbytes/libk.so": library(module(cubins=[80]))}, ["torch"])
    commands = node.cudashim("check", site, "--driver", 535, "--gpu", "A100", "--json").json()["commands"]
    assert downloaded_by(commands[0]).startswith("'torch==")


def test_where_conda_forge_has_no_compat_package_it_says_where_to_get_one(node):
    file = library(module(cubins=[80]), links=[cudart("cudart-12.6")])
    old, newer = (
        node.cudashim("check", file, "--driver", 470, "--gpu", "A100", "--json").json(),
        node.cudashim(
            "check", library(links=[runtime_13()]), "--driver", 535, "--gpu", "A100", "--json"
        ).json(),
    )
    assert (old["commands"], "FILE" in old["remedy"], "nvidia.com/compute/cuda/repos" in old["remedy"]) == (
        [],
        False,
        True,
    )
    assert "compat install 13" in newer["commands"][0]


def test_doctor_sees_an_enabled_environment_that_is_not_activated(node):
    prefix = virtual_environment(node)[0].parents[1]
    assert node.doctor(VIRTUAL_ENV=prefix)["shim"]["state"] == "inactive"
    node.cudashim("enable", prefix)
    assert node.doctor(VIRTUAL_ENV=prefix)["shim"]["state"] == "enabled"


def test_a_toolkit_that_is_too_new_does_not_make_a_node_broken(node):
    node.install_driver("535.104.05")
    shutil.copy(runtime_13(), node.folder("/usr/local/cuda-13.5/lib64"))
    report = node.doctor()
    assert (report["status"], "toolkit will fail" in report["remedies"][0]["text"]) == ("ok", True)
    python, site = virtual_environment(node)
    pip_package(site, "nvidia-cuda-runtime", {"nvidia/cu13/lib/libcudart.so.13": runtime_13()})
    assert node.doctor(VIRTUAL_ENV=python.parents[1])["status"] == "broken"
