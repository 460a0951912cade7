"""cudashim enable, disable and env --unset"""

import shutil
import sysconfig

import pytest

from tests.rig import drivers, environments
from tests.rig.environments import BASE_PYTHON, PYTHON, load_in
from tests.rig.paths import CC, CUDASHIM, PREFIX, PROGRAMS, SHIM, part, tool
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host
INIT = "import ctypes; print('init=%d' % ctypes.CDLL({!r}).cuInit(0))"
MAPPED = "print('mapped=' + ' '.join(sorted({l.split('/')[-1].strip() for l in open('/proc/self/maps') if 'libcuda' in l})))"
# It asks for the driver from C, as a CUDA runtime does.
EXTENSION = """
#include <Python.h>
#include <dlfcn.h>
static PyObject* init(PyObject* self, PyObject* none) {
  return PyLong_FromLong(((int (*)(int))dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit"))(0));
}
static PyMethodDef methods[] = {{"init", init, METH_NOARGS}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "gpu", 0, -1, methods};
PyObject* PyInit_gpu(void) { return PyModule_Create(&module); }
"""


def contents(root):
    return {
        p: (p.lstat().st_mode, p.is_file() and not p.is_symlink() and p.read_bytes()) for p in root.rglob("*")
    }


def extension(site, *links, source=EXTENSION):
    include = f"-I{sysconfig.get_paths()['include']}"
    tool(
        CC,
        "-shared",
        "-fPIC",
        include,
        "-xc",
        "-",
        "-xnone",
        "-Wl,--no-as-needed",
        *links,
        "-o",
        site / "gpu.so",
        input=source,
    )


@pytest.fixture
def stub_ahead(node):
    stubs = drivers.broken(node.folder("stubs"), "stub")
    drivers.point(stubs / "libcuda.so", "libcuda.so.1")
    node.library_path(stubs, node.install_driver("550.90.07"))
    return stubs


def test_a_python_that_is_started_directly_and_its_children_get_the_shim(node, stub_ahead):
    python, site = environments.virtual_environment(node)
    extension(site)
    scripts = [INIT.format(name) for name in ("libcuda.so.1", "libcuda.so", str(stub_ahead / "libcuda.so"))]
    scripts += [
        "import gpu; print('init=%d' % gpu.init())",
        f"import os; os.system('{PROGRAMS}/open_driver libcuda.so.1')",
    ]
    assert [node.bare(python, "-c", script)["init"] for script in scripts] == [34] * 5
    assert node.cudashim("enable", "venv").status == 0
    results = [node.bare(python, "-c", script) for script in scripts]
    assert [(result["init"], result.stderr) for result in results] == [(0, "")] * 5
    assert [node.bare(python, "-c", script, CUDASHIM_DISABLE=1)["init"] for script in scripts] == [34] * 5


def test_only_the_front_is_loaded_before_cuda_is_used(node, stub_ahead):
    python, site = environments.virtual_environment(node)
    extension(site)
    node.cudashim("enable", VIRTUAL_ENV=node.directory / "venv")
    assert node.bare(python, "-c", f"import ctypes, json, ssl, gpu; {MAPPED}")["mapped"] == "libcuda.so.1"
    assert "libcudashim-core.so" in node.bare(python, "-c", f"import gpu; gpu.init(); {MAPPED}")["mapped"]


def test_pythons_own_loads_get_the_library_cures_and_other_errors_stay(node):
    python, site = environments.virtual_environment(node, "cudart-12.4")
    extension(site, environments.cudart("cudart-12.4"))
    missing = ("-c", "import ctypes; ctypes.CDLL('libnothing.so')")
    assert "libcudart.so.12: cannot open" in node.bare(python, "-c", "import gpu").stderr
    assert "cannot open" in load_in(node.bare, python, "libcudart.so.12")["error"]
    error = node.bare(python, *missing).stderr.splitlines()[-1]
    node.cudashim("enable", "venv")
    imported = node.bare(python, "-c", "import gpu")
    assert (imported.status, imported.stderr) == (0, "")
    assert load_in(node.bare, python, "libcudart.so.12")["libcudart.so.12"].startswith(str(site))
    assert node.bare(python, *missing).stderr.splitlines()[-1] == error


SHOW = "env | grep -e LD_PRELOAD -e CUDASHIM -e LIBRARY_PATH | sort"


@pytest.mark.parametrize("shell", ["sh", "fish", "tcsh"])
@pytest.mark.parametrize("kind", ["venv", "conda"])
def test_activating_gives_it_to_other_programs_and_deactivating_takes_it_back(node, stub_ahead, kind, shell):
    suffix = shell.removeprefix("t")
    source = "." if shell == "sh" else "source"
    if kind == "venv":
        environments.virtual_environment(node, name="env")
        on, off = f"{source} env/bin/activate{'' if shell == 'sh' else '.' + suffix}", "deactivate"
        if shell == "tcsh":
            off = f'eval "`{PREFIX}/bin/cudashim env --shell csh --unset`"'
    else:
        node.folder("env/conda-meta")
        on, off = (
            f"{source} env/etc/conda/{event}.d/cudashim.{suffix}" for event in ("activate", "deactivate")
        )
    node.cudashim("enable", "env")
    prompt = ["set prompt=x"] if shell == "tcsh" else []
    script = node.write(
        "script",
        "\n".join(
            [*prompt, f"{SHOW} >before", on, f"{PROGRAMS}/open_driver libcuda.so", off, f"{SHOW} >after", ""]
        ),
    )
    result = node.bare("/bin/sh" if shell == "sh" else part("shells") / "bin" / shell, script, LANG="C.UTF-8")
    assert (result["init"], result.stderr) == (0, "")
    assert (node.directory / "after").read_text() == (node.directory / "before").read_text()


@pytest.mark.parametrize("kind", ["venv", "conda", "conda with hooks"])
def test_disable_restores_every_byte_and_nothing_outside_changes(node, kind):
    if kind == "venv":
        python, _ = environments.virtual_environment(node, name="env")
        script = node.directory / "env/bin/activate"
        script.write_text(script.read_text().rstrip("\n"))
    else:
        node.folder("env/conda-meta")
        node.folder(f"env/lib/{PYTHON}/site-packages")
        python = BASE_PYTHON
    if kind == "conda with hooks":
        node.folder("env/etc/conda/activate.d")
    before = contents(node.directory)
    assert node.cudashim("enable", "env").status == 0
    once = contents(node.directory)
    assert {path for path in once if once[path] != before.get(path)} <= set(contents(node.directory / "env"))
    node.cudashim("enable", "env")
    assert contents(node.directory) == once != before
    node.bare(python, "-c", "import ctypes")
    assert node.cudashim("disable", "env").status == 0
    assert contents(node.directory) == before


def test_many_enables_at_once_all_succeed_and_leave_what_one_does(node):
    environments.virtual_environment(node)
    node.cudashim("enable", "venv")
    once = contents(node.directory / "venv")
    node.cudashim("disable", "venv")
    script = 'for task in $(seq 16); do ("$0" enable venv >/dev/null; echo $?) & done; wait'
    result = node.bare("sh", "-c", script, CUDASHIM)
    assert (result.stdout, result.stderr) == ("0\n" * 16, "")
    assert contents(node.directory / "venv") == once


@pytest.mark.parametrize("shell", ["sh", "fish"])
def test_removing_cudashim_under_an_activated_shell_leaves_no_dead_path(node, shell):
    environments.virtual_environment(node)
    copy = shutil.copytree(PREFIX, node.directory / "venv/libexec/cudashim", symlinks=True)
    node.bare(copy / "bin/cudashim", "enable", "venv")
    activate = ". venv/bin/activate" if shell == "sh" else "source venv/bin/activate.fish"
    in_python = """python -c 'import os; os.system("env >python")'"""
    steps = [activate, "env >on", f"rm -r {copy}", in_python, "deactivate", "env >off"]
    steps += [activate, "env >again"]
    program = "/bin/sh" if shell == "sh" else part("shells") / "bin/fish"
    node.bare(program, "-c", "; ".join(steps), LIBRARY_PATH="/mine", LANG="C.UTF-8")
    assert f"TRITON_LIBCUDA_PATH={copy}" in (node.directory / "on").read_text()
    for name in ("python", "off", "again"):
        variables = (node.directory / name).read_text()
        assert str(copy) not in variables and "\nLIBRARY_PATH=/mine\n" in f"\n{variables}"


def test_an_environment_whose_cudashim_was_removed_starts_quietly(node, stub_ahead):
    python, _ = environments.virtual_environment(node)
    copy = shutil.copytree(PREFIX, node.directory / "my café", symlinks=True)
    assert node.bare(copy / "bin/cudashim", "enable", "venv").status == 0
    script = f"{INIT.format('libcuda.so')}; import os; os.system('{PROGRAMS}/open_driver libcuda.so | sed s/init/child/')"
    result = node.bare(python, "-c", script)
    assert (result["init"], result["child"], result.stderr) == (0, 0, "")
    removal = node.bare("sh", "-c", '. venv/bin/activate; rm -r "$0"; deactivate; /bin/true', copy)
    assert (removal.status, removal.stderr, copy.exists()) == (0, "", False)
    result = node.bare("sh", "-c", '. venv/bin/activate; python -c "$0"; deactivate', script)
    assert (result["init"], result["child"], result.stderr) == (34, 34, "")


def test_what_is_no_environment_is_wrong_use(node):
    assert [node.cudashim(*words).status for words in (["enable"], ["enable", "/usr"], ["disable", "x"])] == [
        2
    ] * 3


def test_unset_keeps_the_users_own_entries(node):
    script = f'eval "$({PREFIX}/bin/cudashim env --unset)"; echo preload=$LD_PRELOAD'
    assert node.bare("sh", "-c", script, LD_PRELOAD=f"libm.so.6:{SHIM}")["preload"] == "libm.so.6"


def test_it_serves_a_python_whose_ctypes_another_pth_file_has_imported(node, stub_ahead):
    python, site = environments.virtual_environment(node)
    (site / "a.pth").write_text("import ctypes\n")
    node.cudashim("enable", "venv")
    assert node.bare(python, "-c", INIT.format("libcuda.so"))["init"] == 0
