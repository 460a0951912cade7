"""The tarball, the wheel and an install from git, with the checkout's build tree out of sight."""

import os
import re
import shutil
import sys
import tarfile
import zipfile

import pytest

from tests.rig import code, drivers
from tests.rig.paths import PROGRAMS, ROOT, UNOPTIMISED, part, release_check, tool
from tools.package.notices import LIBRARIES
from tools.package.packages import VERSION, build_sdist


def assert_cures_the_founding_cases(node, cudashim, programs=PROGRAMS):
    """And proves itself where kernels compute."""
    for name in ("load_kernel", "open_driver"):
        shutil.copy(programs / name, node.directory)
    ptx = shutil.copy(code.nvrtc(code.KERNELS / "scale.cu", "11.8", "-arch=compute_75"), node.directory)
    # The simulated driver keeps notes in the build tree, so it gets an empty place for them.
    node.sandbox_options += ["--tmpfs", ROOT / "build", "--dir", drivers.CHOICES]

    def before_and_after(*command):
        return node.bare(*command), node.bare(cudashim, "run", "--", *command)

    node.install_driver("470.82.01", built=programs)
    bare, cured = before_and_after("./load_kernel", "dlsym", "cuLinkAddData_v2", ptx)
    assert (bare["result"], cured["result"], cured.stderr) == (222, 0, "")

    compat = drivers.simulated(node.folder("compat"), "535.104.05", compat_for=[470], built=programs)
    node.library_path(compat, node.install_driver("550.90.07", built=programs))
    bare, cured = before_and_after("./open_driver", "libcuda.so.1")
    assert (bare["init"], cured["init"], cured["version"]) == (803, 0, 12040)
    node.library_path(compat, node.install_driver("470.82.01", built=programs))
    assert before_and_after("./open_driver", "libcuda.so.1")[1]["version"] == 12020
    assert node.probes() == ["535.104.05"]

    for launch, status in (("nothing", 1), ("scale", 0)):
        node.install_driver("550.90.07", built=programs, launch=launch)
        assert node.bare(cudashim, "selftest", "--case", "as it is,as a module").status == status

    node.boot(None)
    assert "No kernel ran" in node.bare(cudashim, "selftest").stdout
    # conda-forge's, which loads on any glibc.
    libelf = node.folder("lib64") / "libcuda.so"
    libelf.symlink_to(part("libelf") / "lib/libelf.so.1")
    node.library_path(libelf.parent, libelf.resolve().parent)
    bare, cured = before_and_after("./open_driver", "libcuda.so")
    assert "undefined symbol: cuDriverGetVersion" in bare["error"]
    assert (cured["init"], cured.stderr) == (100, "")


def pip_install(node, requirement):
    tool(sys.executable, "-m", "venv", "--without-pip", node.directory / "venv")
    tool(
        sys.executable,
        "-m",
        "pip",
        "--python",
        node.directory / "venv/bin/python",
        "install",
        "--no-cache-dir",
        requirement,
        env=os.environ | UNOPTIMISED,
    )
    node.environment["PATH"] = f"{node.directory}/venv/bin:/usr/bin:/bin"


def test_the_tarball_works_after_a_move_for_an_ordinary_user(node, unpacked):
    assert all(path.stat().st_mode & 0o004 for path in unpacked.rglob("*"))
    node.sandbox_options = [
        "--unshare-user",
        "--uid",
        "1000",
        "--gid",
        "1000",
        "--ro-bind",
        unpacked,
        unpacked,
    ]
    assert node.bare("id", "-u").stdout == "1000\n"
    assert_cures_the_founding_cases(node, unpacked / "bin/cudashim")


def test_the_tarball_works_on_a_real_glibc_2_17(node, unpacked, portable_programs):
    for file in (unpacked / "bin/cudashim", *(unpacked / "lib/cudashim").glob("*cuda*")):
        headers = tool("readelf", "-dV", file)
        assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))) <= 17
        assert not re.search(r"R(UN)?PATH|NEEDED.*\[(?!lib(c|m|dl|rt|pthread)\.|ld-linux)", headers), file

    glibc = part("glibc-2.17") / "lib64"
    programs = shutil.copytree(
        portable_programs, node.directory / "programs", ignore=shutil.ignore_patterns("CMakeFiles")
    )
    ours = [unpacked / "bin/cudashim", unpacked / "lib/cudashim/cudashim-helper"]
    for program in (*ours, programs / "load_kernel", programs / "open_driver"):
        tool("patchelf", "--set-interpreter", glibc / "ld-2.17.so", program)
        tool("patchelf", "--force-rpath", "--set-rpath", glibc, program)
    assert_cures_the_founding_cases(node, unpacked / "bin/cudashim", programs)
    assert (
        node.bare("./open_driver", "libc.so.6", LD_TRACE_LOADED_OBJECTS=1).stdout.count(f"{glibc}/libc.so.6")
        == 1
    )

    # The reason for hide_symbols.cpp: here a failed lookup must come with a message.
    node.install_driver("535.104.05", built=programs)
    lookups = ("./open_driver", "libcuda.so.1")
    missing = node.bare(unpacked / "bin/cudashim", "run", *lookups, ALSO_CALL="cuCtxGetDevice_v2")
    assert "undefined symbol: cuCtxGetDevice_v2" in missing["error"]


def test_the_tarball_carries_the_licence_of_everything_in_it(unpacked):
    licences = unpacked / "share/doc/cudashim"
    assert "Apache License" in (licences / "LICENSE").read_text()
    assert all(list((licences / "licenses" / library).iterdir()) for library in LIBRARIES)
    assert (licences / "licenses/libelf/RELINKING").exists()
    linked = set(
        re.findall(
            r"^ *cudashim_dependency\((\w+)", (ROOT / "tools/setup/dependencies.cmake").read_text(), re.M
        )
    )
    assert all(name in " ".join(LIBRARIES).lower() for name in linked - {"cuda_headers"})


def test_the_wheel_puts_cudashim_on_the_path(node, packages):
    assert "manylinux2014" in packages[1].name
    pip_install(node, packages[1])
    assert_cures_the_founding_cases(node, "cudashim")


@release_check
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_pip_installs_from_a_git_url(node):
    pip_install(node, f"git+{ROOT.as_uri()}")
    assert_cures_the_founding_cases(node, "cudashim")


def test_after_pip_install_and_enable_numba_gets_past_222_in_a_jupyter_kernel(node, packages):
    base = part("numba")
    python = node.directory / "venv/bin/python"
    tool(base / "bin/python", "-m", "venv", "--without-pip", "--system-site-packages", python.parents[1])
    tool(sys.executable, "-m", "pip", "--python", python, "install", "--no-cache-dir", packages[1])
    drivers.point(node.install_driver("535.104.05", gpus=[75]) / "libcuda.so", "libcuda.so.1")
    clients = ROOT / "tests/clients"
    cell = (base / "bin/python", clients / "jupyter_cell.py", python, clients / "numba_kernel.py")
    variables = {"CUDA_HOME": base, "CUDASHIM_PTX": "lower"}
    assert "222" in node.bare(*cell, **variables).stderr
    assert node.bare(python.with_name("cudashim"), "enable", "venv").status == 0
    cured = node.bare(*cell, **variables)
    assert "sum=" in cured.stdout, cured


def test_the_packages_are_small_and_carry_the_manual(node, packages, unpacked):
    assert packages[0].stat().st_size < 5 << 20
    assert (unpacked / "share/doc/cudashim/docs/concepts.md").exists()
    with zipfile.ZipFile(packages[1]) as wheel:
        assert sum(name.endswith(("/man1/cudashim.1", "/docs/concepts.md")) for name in wheel.namelist()) == 3
    with tarfile.open(packages[2]) as symbols:
        symbols.extractall(node.directory / "symbols")
    (names,) = node.directory.glob("symbols/*/lib/cudashim/.debug/libcudashim-core.so.debug")
    core = unpacked / "lib/cudashim/libcudashim-core.so"
    assert names.name in tool("readelf", "-p", ".gnu_debuglink", core)
    assert ("choose_driver" in tool("nm", names), ".symtab" in tool("readelf", "-S", core)) == (True, False)


def test_the_source_archive_has_what_a_build_needs(tmp_path):
    with tarfile.open(tmp_path / build_sdist(str(tmp_path))) as archive:
        names = {name.split("/", 1)[1] for name in archive.getnames() if "/" in name}
        assert archive.getmember(f"cudashim-{VERSION}/tools/dev").mode & 0o100
    assert {"PKG-INFO", "pyproject.toml", "CMakeLists.txt", "tables/ptx_forms.inc", "docs/logs.md"} <= names
    assert not [name for name in names if name.startswith(("build/", ".git/")) or "__pycache__" in name]
