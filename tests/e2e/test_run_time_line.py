"""The one line that says why a program's own code cannot load."""

import pytest

from tests.rig import code
from tests.rig.code import KERNELS
from tests.rig.compiling import example, load
from tests.rig.sanitizers import has_threads

LAZILY = {"entry": "cuLibraryLoadData"}


def for_turing():
    return code.wrapper_library("-gencode=arch=compute_75,code=sm_75", KERNELS / "scale.cu")


@pytest.mark.parametrize("way", [[], ["by=kernel"], ["by=attribute"], ["by=global"]])
@pytest.mark.parametrize("driver", ["535.104.05", "580.65.06"])
@has_threads
def test_code_for_another_gpu_gets_one_line_with_the_file_both_architectures_and_the_cure(node, way, driver):
    node.install_driver(driver, gpus=[90])
    bare = load(node.bare, for_turing(), *way, **LAZILY)
    assert (bare["result"], bare.stderr) == (209, "")
    # Each thread loads it and fails.
    shimmed = load(node.shimmed, for_turing(), "threads=3", *way, **LAZILY)
    (line,) = shimmed.stderr.splitlines()
    assert shimmed["result"] == 209
    for words in (str(for_turing()), "machine code for sm_75", "(sm_90), error 209", "nvcc -arch=sm_90"):
        assert words in line


def test_ptx_that_cannot_be_repaired_is_explained_when_it_is_needed(node):
    node.install_driver("535.104.05")
    refused = load(node.shimmed, example(node), entry="cuLibraryLoadFromFile")
    (line,) = refused.stderr.splitlines()
    assert refused["result"] == 222
    for words in ("example.ptx", "error 222", "128-bit registers", "the driver to 580"):
        assert words in line


def test_invalid_ptx_is_named_as_such(node):
    node.install_driver("535.104.05")
    text = code.relabelled(code.scale_ptx(), "8.2").read_text().replace("ret;", "retreat;")
    refused = load(node.shimmed, node.write("invalid.ptx", text), **LAZILY)
    assert refused["result"] == 218
    assert "the driver's compiler finds errors in its PTX" in refused.stderr


@pytest.mark.parametrize("entry", ["cuModuleLoadFatBinary", "cuModuleLoadData"])
def test_a_caller_that_tries_modules_in_turn_hears_nothing(node, entry):
    node.install_driver("580.65.06", gpus=[90])
    tried = load(node.shimmed, for_turing(), entry=entry)
    assert (tried["result"], tried.stderr) == (209, "")
