"""Runs the advice that replaces packages, with real pip and uv and an index of our own wheels."""

import http.server
import shutil
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from tests.rig.environments import linked, load_in, virtual_environment
from tests.rig.packages import downloaded_by, library, module, removed_by, wheel_of
from tests.rig.paths import part
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

NCCL = "nvidia/nccl/lib/libnccl.so.2"


def nccl(major):
    """The one for CUDA 13 has a function more, and another size."""
    newer = ["ncclNew", *(f"nccl{letter * 999}" for letter in "abcdefgh")]
    return linked("libnccl.so.2", defines=newer if major == 13 else [])


class Environment:
    def __init__(self, node, installer):
        self.node, self.index = node, node.folder("index")
        self.python, self.site = virtual_environment(node)
        self.install = "uv pip install" if installer == "uv" else "pip install"
        # The tests' own pip works on the environment, which is quicker than giving it a copy.
        self.program = f"{part('uv')}/bin/uv" if installer == "uv" else f"{Path(sys.executable).parent}/pip"
        node.write(f"bin/{installer}", self.wrapper()).chmod(0o755)
        node.environment |= {
            "PATH": f"{node.folder('bin')}:/usr/bin:/bin",
            "VIRTUAL_ENV": self.python.parents[1],
            "PIP_PYTHON": self.python,
            "PIP_DISABLE_PIP_VERSION_CHECK": 1,
        }
        kernels = library(module(cubins=[80]), links=[part("cuda-13") / "lib/libcudart.so.13"])
        for major, torch, files in ((12, "2.10.0", {}), (13, "2.16.0", {"torch/libk.so": kernels})):
            wheel_of(node.folder("index/torch"), "torch", torch, files, [f"nvidia-nccl-cu{major}"])
            name = f"nvidia-nccl-cu{major}"
            wheel_of(node.folder(f"index/{name}"), name, "2.28", {NCCL: nccl(major)})

    def wrapper(self):
        """With DOWN_AT_UNINSTALL, the index goes down just as the first package is removed."""
        take_down = f'[ -z "$DOWN_AT_UNINSTALL" ] || mv {self.index} {self.index}.down'
        return f'#!/bin/sh\ncase "$*" in *uninstall*) {take_down};; esac\nexec {self.program} "$@"\n'

    def run(self, command, **variables):
        return self.node.bare("sh", "-c", command, **variables)

    def set_up(self, *requirements):
        """Installs one after the other, and leaves nothing in a cache."""
        result = self.run(" && ".join(f"{self.install} --no-cache-dir {one}" for one in requirements))
        assert result.status == 0, result

    def packages(self):
        return sorted(info.stem for info in self.site.glob("*.dist-info"))

    def advice(self):
        """The command that takes the build from the user's own index, which is ours."""
        report = self.node.cudashim("check", "--driver", 535, "--gpu", "A100", "--json").json()
        return next(command for command in report["commands"] if "--index-url" not in command)

    def has_only_the_build_for_cuda_12(self):
        is_intact = (self.site / NCCL).read_bytes() == nccl(12).read_bytes()
        return is_intact and self.packages() == ["nvidia_nccl_cu12-2.28", "torch-2.10.0"]


@pytest.fixture(params=["pip", "uv"])
def environment(request, node):
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=node.folder("index"))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        node.environment |= {"PIP_INDEX_URL": url, "UV_DEFAULT_INDEX": url}
        yield Environment(node, request.param)
        server.shutdown()


def test_the_old_build_stays_while_the_index_is_down(environment):
    environment.set_up("torch")
    command = environment.advice()
    shutil.rmtree(environment.index)
    assert environment.run(command).status != 0
    assert environment.packages() == ["nvidia_nccl_cu13-2.28", "torch-2.16.0"]
    assert (environment.site / NCCL).read_bytes() == nccl(13).read_bytes()

    uninstall = "pip uninstall -y" if environment.install == "pip install" else "uv pip uninstall"
    environment.run(f"{uninstall} {removed_by(command)} && {environment.install} {downloaded_by(command)}")
    assert environment.packages() == []


def test_the_new_build_is_complete_even_if_the_index_goes_down_half_way(environment):
    environment.set_up("torch")
    result = environment.run(environment.advice(), DOWN_AT_UNINSTALL=1)
    assert (result.status, environment.index.exists()) == (0, False), result
    assert environment.has_only_the_build_for_cuda_12()
    assert not list(environment.node.folder("tmp").glob("tmp.*"))


def test_a_package_that_shares_its_files_with_a_removed_one_is_installed_again(environment):
    environment.set_up("nvidia-nccl-cu12", "torch")
    result = environment.run(environment.advice(), UV_NO_CACHE=1, PIP_NO_CACHE_DIR=1)
    assert result.status == 0, result
    assert environment.has_only_the_build_for_cuda_12()


def test_an_overwritten_library_comes_back_in_the_version_that_was_installed(node, environment):
    environment.set_up("nvidia-nccl-cu13", "nvidia-nccl-cu12")
    wheel_of(environment.index / "nvidia-nccl-cu13", "nvidia-nccl-cu13", "2.29", {NCCL: nccl(13)})
    run_path = f"-Wl,-rpath,{(environment.site / NCCL).parent}"
    user = linked("libuser.so", nccl(13), calls=["ncclNew"], options=[run_path])
    failed = load_in(node.shimmed, environment.python, user)
    assert "ncclNew" in failed["error"]
    result = environment.run(failed.stderr.split("Run: ")[1], DOWN_AT_UNINSTALL=1)
    assert (result.status, environment.packages()) == (0, ["nvidia_nccl_cu13-2.28"]), result
    assert load_in(node.bare, environment.python, user)["error"] == ""
