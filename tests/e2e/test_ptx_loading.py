"""PTX text through every entry point."""

import pytest

from tests.rig import code

MODULES = ["cuModuleLoad", "cuModuleLoadData", "cuModuleLoadDataEx"]
LIBRARIES = ["cuLibraryLoadData", "cuLibraryLoadFromFile"]
LINKS = ["cuLinkAddData", "cuLinkAddData_v2", "cuLinkAddFile", "cuLinkAddFile_v2"]


@pytest.fixture
def node(node):
    node.install_driver("535.104.05")
    return node


@pytest.mark.parametrize("route", ["linked", "dlsym", "proc"])
@pytest.mark.parametrize("entry", MODULES + LIBRARIES + LINKS)
def test_newer_ptx_is_lowered_with_no_compiler_on_the_node(node, entry, route):
    load = ("load_kernel", route, entry, code.scale_ptx())
    assert node.bare(*load)["result"] == 222
    for run in (node.shimmed, node.on_library_path):
        cured = run(*load)
        assert (cured["result"], cured.stderr) == (0, "")


@pytest.mark.parametrize("entry", ["cuModuleLoadDataEx", "cuLibraryLoadData"])
def test_ptx_that_the_driver_can_read_arrives_as_the_same_pointer_with_the_same_options(node, entry):
    result = node.shimmed("load_kernel", "proc", entry, code.relabelled(code.scale_ptx(), "8.2"))
    assert result["result"] == 0
    assert [rest for _, _, rest in node.trace("image")] == [f"{result['image']} {result['options']}"]


@pytest.mark.parametrize("entry", ["cuModuleLoad", "cuLibraryLoadFromFile", "cuLinkAddFile_v2"])
def test_a_readable_or_missing_file_reaches_the_driver_by_name_and_quietly(node, entry):
    readable = code.relabelled(code.scale_ptx(), "8.2")
    assert node.shimmed("load_kernel", "dlsym", entry, readable)["result"] == 0
    assert node.trace("file")[0][2] == str(readable)
    missing = node.shimmed("load_kernel", "dlsym", entry, "missing.ptx")
    assert (missing["result"], missing.stderr) == (301, "")


@pytest.mark.parametrize("entry", ["cuModuleLoadDataEx", "cuLinkAddData_v2"])
def test_invalid_ptx_gets_the_same_error_and_log(node, entry):
    text = code.relabelled(code.scale_ptx(), "8.2").read_text().replace("ret;", "retreat;")
    load = ("load_kernel", "dlsym", entry, node.write("invalid.ptx", text))
    bare, shimmed = node.bare(*load), node.shimmed(*load)
    assert "retreat" in bare["errors"]
    assert (shimmed["result"], shimmed["errors"], shimmed.stderr) == (218, bare["errors"], "")


def test_invalid_ptx_that_is_too_new_as_well_keeps_the_drivers_error_and_gains_the_compilers_words(node):
    text = code.scale_ptx().read_text().replace("ret;", "retreat;")
    load = ("load_kernel", "dlsym", "cuModuleLoadDataEx", node.write("invalid.ptx", text))
    bare, shimmed = node.bare(*load), node.shimmed(*load)
    assert shimmed["result"] == bare["result"] == 222
    assert shimmed["errors"].startswith(bare["errors"].strip())
    assert (
        f"line {text.splitlines().index(chr(9) + 'retreat;') + 1}" in shimmed["errors"].split("cudashim:")[1]
    )


def test_ptx_saved_with_crlf_and_leading_comments_is_lowered(node):
    text = "\n/* .version 1.0 */\n" + code.scale_ptx().read_text()
    load = ("load_kernel", "dlsym", "cuModuleLoad", node.write("windows.ptx", text.replace("\n", "\r\n")))
    assert (node.bare(*load)["result"], node.shimmed(*load)["result"]) == (222, 0)


def test_a_driver_that_reads_less_than_the_tables_say_gets_a_second_attempt(node):
    node.install_driver("535.104.05", cuda=12080)
    load = ("load_kernel", "dlsym", "cuModuleLoadDataEx", code.relabelled(code.scale_ptx(), "8.4"))
    assert node.bare(*load)["result"] == 222
    cured = node.shimmed(*load)
    assert (cured["result"], cured["errors"], cured.stderr) == (0, "", "")
