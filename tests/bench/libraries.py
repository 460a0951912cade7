"""The library cures that need gigabytes of NVIDIA's real wheels."""

import tempfile

from tests.bench.measure import row
from tests.rig.environments import load_in, virtual_environment
from tests.rig.node import Node
from tests.rig.paths import part


def last_line(result):
    return (result.stderr.strip() or result.stdout.strip()).splitlines()[-1][-160:]


def cudnn_parts(node):
    python, site = virtual_environment(node, "cudnn-9.1")
    call = f"{next(site.glob('ctranslate2.libs/libcudnn-*'))}:cudnnCreateConvolutionDescriptor"
    bare, cured = (load_in(run, python, call) for run in (node.bare, node.shimmed))
    assert bare.status != 0 and "libcudnn_cnn" in bare.stdout + bare.stderr, bare
    assert cured["cudnnCreateConvolutionDescriptor"] == 0 and cured.stderr == "", cured
    row("CTranslate2's cuDNN", f"bare: {last_line(bare)}; shimmed: it works")


def cublas_pair(node):
    python, site = virtual_environment(node, "cublas-12.4.5")
    older = part("cublas-12.4.2") / "lib"
    node.library_path(older)
    name, other_part = site / "nvidia/cublas/lib/libcublas.so.12", "libcublasLt.so.12"
    bare, warned = (load_in(run, python, name) for run in (node.bare, node.shimmed))
    own = load_in(node.shimmed, python, name, CUDASHIM_LIBRARIES="own")
    assert bare[other_part] == warned[other_part] == str(older / other_part), (bare, warned)
    assert len(warned.stderr.splitlines()) == 1 and "=own" in warned.stderr, warned
    assert (own[other_part], own.stderr) == (str(name.with_name(other_part)), ""), own
    row(
        "cuBLAS with an older cuBLASLt on the path",
        "bare: a silent mix; shimmed: one warning; with own: the wheel's pair",
    )


def torch(node):
    python, _ = virtual_environment(node, "torch-2.5")
    node.library_path(part("toolkit-12.1") / "lib")
    command = (python, "-W", "ignore", "-c", "import torch; print(f'sum={int(torch.ones(3).sum())}')")
    bare, cured = node.bare(*command), node.shimmed(*command)
    assert "undefined symbol" in bare.stderr, bare
    assert (cured["sum"], cured.stderr) == (3, ""), cured
    assert node.shimmed(*command, CUDASHIM_LIBRARIES="own")["sum"] == 3
    row("`import torch` with CUDA 12.1 on the path", f"bare: {last_line(bare)}; shimmed: it works")


def tensorflow(node):
    python, _ = virtual_environment(node, "tensorflow", "cusparse-12.4")
    node.library_path(part("nvjitlink-12.1") / "lib", node.install_driver("550.90.07"))
    script = (
        "import tensorflow as tf; tf.config.list_physical_devices(); print(open('/proc/self/maps').read())"
    )
    bare = node.bare(python, "-c", script)
    node.cudashim("enable", "venv")
    enabled = node.bare(python, "-c", script)
    assert (bare.status, "libcusparse.so" in bare.stdout) == (0, False), bare.stderr
    assert (enabled.status, "libcusparse.so" in enabled.stdout) == (0, True), enabled.stderr
    row(
        "TensorFlow's own dlopen of cuSPARSE, with nvJitLink 12.1 on the path",
        "bare: it fails; enabled: it works",
    )


def run():
    for case in (cudnn_parts, cublas_pair, torch, tensorflow):
        with tempfile.TemporaryDirectory() as directory:
            case(Node(directory))
