"""cudashim compat install, list and remove"""

import io
import json
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from tests.rig import code, drivers
from tests.rig.paths import CUDASHIM, in_parallel, installed, tool
from tests.rig.sanitizers import needs_a_plain_process
from tests.rig.sweeps import calls_of, with_fault
from tools.setup.parts import NeedsCondaError

STORE = f".local/share/cudashim/compat/{os.uname().machine}"
INSIDE = "usr/local/cuda-13.0/compat"
OPEN = ("open_driver", "libcuda.so.1")


def tree(node, version="580.65.06", kernels=(535, 550)):
    """What NVIDIA's packages unpack to."""
    drivers.simulated(node.folder(f"tree-{version}/{INSIDE}"), version, compat_for=kernels)
    return node.directory / f"tree-{version}"


def packed(node, form):
    source, file = tree(node), node.directory / f"compat.{form}"
    if form == "deb":
        node.write(
            source / "DEBIAN/control",
            "Package: c\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n",
        )
        tool(installed("dpkg-deb"), "-Zxz", "-z0", "--build", source, file)
    elif form == "rpm":
        spec = f"Name: c\nVersion: 1\nRelease: 1\nSummary: x\nLicense: x\nAutoReqProv: no\n%description\n%install\ncp -a {source}/usr %buildroot\n%files\n/usr\n"
        defines = (f"-D_topdir {node.directory}/rpm", "-D__os_install_post %{nil}")
        tool(installed("rpmbuild"), "-bb", *defines, node.write("c.spec", spec))
        return next(node.directory.glob("rpm/RPMS/*/*.rpm"))
    elif form != "directory":
        tool("tar", "-caf", file, "-C", source, ".", env=os.environ | {"XZ_OPT": "-0", "BZIP2": "-1"})
    return source if form == "directory" else file


def install(node, *words, **variables):
    return node.cudashim("compat", "install", *words, **variables)


def stored(node):
    return sorted(path.name for path in (node.home / STORE).iterdir())


def cuda_version(node, **variables):
    return node.shimmed(*OPEN, **variables)["version"]


def assert_the_error_lines_command_cures(node, **conda):
    """`conda` is the variable that leads to a real micromamba or conda."""
    native = node.install_driver("535.104.05")
    node.name_gpus("NVIDIA A100-SXM4-80GB")
    # This machine's way to conda-forge.
    node.environment |= {k: v for k, v in os.environ.items() if re.search("proxy|ssl|_ca_|channel", k, re.I)}
    node.environment |= conda
    # As on CentOS 7, where the solver refuses the package.
    node.environment["CONDA_OVERRIDE_GLIBC"] = "2.17"
    for settings in (*Path.home().glob(".condarc"), *Path.home().glob(".mambarc")):
        shutil.copy(settings, node.home)
    node.sandbox_options = ["--unshare-user", "--uid", "1000", "--gid", "1000"]
    program = code.cudart_program(13, "shared")
    failure = node.shimmed(program)
    assert failure["result"] == 35

    typed = node.bare("sh", "-c", re.search("`([^`]* compat install[^`]*)`", failure.stderr)[1])
    assert typed.status == 0, typed.stderr
    assert "NVIDIA's licence applies" in typed.stderr
    assert "It lacks libnvidia-gpucomp" in typed.stdout
    assert stored(node) == ["cuda-compat-595.45.04"]
    # With no GPU behind it, a real driver fails its probe. Unprobed, it answers a runtime as it should here.
    cured = node.shimmed(program, CUDASHIM_PROBE="off", CUDASHIM_LOG="info")
    assert cured["result"] == 100
    assert f"using {node.home / STORE}/cuda-compat-595.45.04/libcuda.so" in cured.stderr
    assert f"skipped {native}" in cured.stderr
    assert "installed already" in install(node).stdout


@pytest.mark.unsanitized
def test_from_error_35_to_a_real_compat_driver_by_the_command_in_the_error_line(node):
    if not os.environ.get("DEV_CONDA"):
        raise NeedsCondaError("the download needs micromamba on the PATH")
    assert_the_error_lines_command_cures(node, MAMBA_EXE=os.environ["DEV_CONDA"])


@pytest.mark.parametrize("form", ["deb", "rpm", "tar.xz", "tar.gz", "directory"])
def test_a_package_in_any_form_is_found_with_no_variable_set(node, form):
    node.install_driver("535.104.05")
    assert cuda_version(node) == 12020
    assert install(node, "--from", packed(node, form)).status == 0
    assert (cuda_version(node), stored(node)) == (13000, ["cuda-compat-580.65.06"])
    assert (node.home / STORE / "cuda-compat-580.65.06/libnvidia-ptxjitcompiler.so.1").exists()


def test_one_home_holds_several_and_each_node_picks_its_own(node):
    for version, kernels in {"575.57.08": [535, 560], "580.65.06": [535]}.items():
        assert install(node, "--from", tree(node, version, kernels)).status == 0
    listed = node.cudashim("compat", "list", "--json").json()["packages"]
    assert [(p["cuda"], p["kernels"]) for p in listed] == [("12.9", [535, 560, 575]), ("13.0", [535, 580])]
    for kernel, cuda in {"535.104.05": 13000, "560.35.03": 12090, "590.48.01": 13010}.items():
        node.install_driver(kernel)
        assert cuda_version(node) == cuda
    checked = node.cudashim(
        "check", code.cudart_program(13, "shared"), "--driver", "535", "--gpu", "T4", "--json"
    )
    assert checked.json()["verdict"] == "repair"

    node.install_driver("535.104.05")
    assert node.cudashim("compat", "remove", "13.0").status == 0
    assert (cuda_version(node), node.cudashim("compat", "remove", "13.0").status) == (12090, 1)


def test_a_prefix_serves_a_site_or_an_image(node):
    node.install_driver("535.104.05")
    result = install(node, "--from", tree(node), "--prefix", "site")
    assert "to CUDASHIM_SEARCH_PATH" in result.stdout
    assert (cuda_version(node), cuda_version(node, CUDASHIM_SEARCH_PATH=node.directory / "site")) == (
        12020,
        13000,
    )
    node.folder("/usr/local/share")
    assert "now uses it" in install(node, "--from", tree(node), "--prefix", "/usr/local").stdout
    assert cuda_version(node) == 13000


def test_a_package_that_others_can_write_is_not_loaded(node):
    node.install_driver("535.104.05")
    install(node, "--from", tree(node))
    (node.home / STORE).chmod(0o777)
    result = node.shimmed(*OPEN)
    assert (result["version"], "everyone can write it" in result.stderr) == (12020, True)


@pytest.mark.parametrize(
    ("words", "reason"),
    [(("--driver", "535", "--gpu", "RTX 4090"), "not support them on GeForce"), (("13.2", "--driver", "535", "--gpu", "V100"), "no longer supports the V100"),
     (("--driver", "470", "--gpu", "K80"), "no longer supports the K80"), (("13", "--driver", "470"), "does not support kernel module 470"),
     (("12.9", "--driver", "580"), "older than kernel module 580")],
)  # fmt: skip
def test_where_compat_cannot_work_it_says_why_and_names_the_other_cure(node, words, reason):
    result = install(node, *words)
    assert (result.status, reason in result.stderr, "Use a build for CUDA" in result.stderr) == (
        1,
        True,
        True,
    ), result
    assert not list(node.home.iterdir())


def test_with_nothing_to_go_by_or_to_download_with_it_says_so(node):
    assert (install(node).status, install(node, "thirteen").status) == (2, 2)
    assert "there is no micromamba, mamba or conda" in install(node, "13", PATH="/nowhere").stderr


@pytest.mark.parametrize("tool_name", ["conda", "micromamba"])
def test_the_newest_that_conda_lists_and_that_fits_is_taken_even_past_the_table(node, tool_name):
    node.install_driver("535.104.05")
    kernels = {"575.57.08": [535], "580.65.06": [535], "999.1.2": [580]}
    builds = [{"version": version} for version in kernels]
    listing = {"cuda-compat-impl": builds} if tool_name == "conda" else {"result": {"pkgs": builds}}
    for version in ("575.57.08", "580.65.06"):
        drivers.simulated(node.folder(f"channel/{version}"), version, compat_for=kernels[version])
    # A package says for itself which kernel modules it supports.
    drivers.simulated(node.folder("channel/999.1.2"), "595.45.04", compat_for=kernels["999.1.2"])
    script = f"""#!/bin/sh
      if [ "$1" = search ]; then echo '{json.dumps(listing)}'; exit; fi
      echo "${{2#* }}" >>asked; cp -r "channel/${{2#* }}" "$6"
    """
    node.write(f"bin/{tool_name}", script).chmod(0o755)
    path = {"PATH": f"{node.directory}/bin:/usr/bin:/bin"}
    assert "it has the drivers [999.1.2, 580.65.06, 575.57.08]" in install(node, "13.1", **path).stderr
    assert install(node, **path).status == 0
    assert (node.directory / "asked").read_text().split() == ["999.1.2", "580.65.06"]
    assert stored(node) == ["cuda-compat-580.65.06"]


def tar_with(node, *extra):
    with tarfile.open(node.directory / "bad.tar", "w") as tar:
        tar.add(tree(node), ".")
        for name, target in extra:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = (tarfile.SYMTYPE, target) if target else (tarfile.REGTYPE, "")
            tar.addfile(member, io.BytesIO())
    return node.directory / "bad.tar"


@pytest.mark.parametrize(
    ("fault", "words"),
    [("cut", "cut short"), ("text", "not a package or an archive"), ("foreign", "not a compat package"), ("huge", "more than 2 GiB"),
     ("dots", "leads out"), ("absolute", "leads out"), ("link", "leads out"), ("other machine", "another machine")],
)  # fmt: skip
def test_a_bad_archive_gets_a_clear_error_and_leaves_nothing(node, fault, words):
    if fault == "cut":
        whole = packed(node, "deb").read_bytes()
        bad = node.write("cut.deb", whole[: len(whole) // 2])
    elif fault == "text":
        bad = node.write("page.deb", "<html>Not found</html>")
    elif fault == "huge":
        header = tarfile.TarInfo("libcuda.so.580.65.06")
        header.size = 3 << 30
        bad = node.write("huge.tar", header.tobuf() + bytes(4096))
    elif fault in ("foreign", "other machine"):
        directory = node.folder("contents")
        node.write("contents/README", "x")
        if fault == "other machine":
            drivers.broken(directory, "32-bit", "libcuda.so.580.65.06")
        bad = shutil.make_archive(node.directory / "other", "gztar", directory)
    else:
        outside = node.directory / "libnvidia-outside.so"
        extra = {
            "dots": ("../libnvidia-outside.so", ""),
            "absolute": (str(outside), ""),
            "link": ("usr/x", "../../.."),
        }
        bad = tar_with(node, extra[fault])
    result = install(node, "--from", bad)
    assert (result.status, words in result.stderr) == (1, True), result
    assert not list(node.home.iterdir())
    assert not list(node.directory.parent.glob("**/libnvidia-outside.so"))


def test_installs_at_once_end_with_one_whole_package(node):
    node.install_driver("535.104.05")
    command = node.command(CUDASHIM, "compat", "install", "--from", packed(node, "tar.xz"))
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in range(4)]
    assert [run.wait() for run in runs] == [0] * 4
    assert (cuda_version(node), stored(node)) == (13000, ["cuda-compat-580.65.06"])


@pytest.mark.parametrize("replaces", [False, True])
@needs_a_plain_process
def test_wherever_an_install_is_killed_programs_run_and_the_same_command_mends_it(node, replaces):
    node.install_driver("535.104.05")
    command = (CUDASHIM, "compat", "install", "--from", packed(node, "tar.gz"), "--driver", "535")

    def fresh(name):
        place = {"XDG_DATA_HOME": node.directory / name}
        assert not replaces or node.bare(*command, **place).status == 0
        return place

    def try_killing(call):
        place = fresh(f"{call[0]}-{call[1]}")
        assert with_fault(node, call, "signal=KILL", *command, **place).status != 0
        meanwhile = node.shimmed(*OPEN, **place)
        assert (meanwhile["init"], meanwhile.stderr) == (0, "")
        assert node.bare(*command, **place).status == 0
        assert [path.name for path in place["XDG_DATA_HOME"].glob("*/*/*/*")] == ["cuda-compat-580.65.06"]
        assert cuda_version(node, **place) == 13000

    calls = calls_of(node, *command, classes="mkdir,symlink,rename,unlink,unlinkat,fsync", **fresh("traced"))
    assert len(in_parallel(try_killing, calls)) > 10


@pytest.mark.parametrize(
    ("form", "from_end"), [("tar.gz", 8), ("tar.zst", 2), ("tar.bz2", 3), ("tar.xz", 30)]
)
def test_an_archive_with_a_wrong_checksum_is_refused(node, form, from_end):
    good = packed(node, form)
    damaged = bytearray(good.read_bytes())
    damaged[-from_end] ^= 0x55
    refused = install(node, "--from", node.write(f"damaged.{form}", bytes(damaged)))
    assert (refused.status, "damaged, or" in refused.stderr, list(node.home.iterdir())) == (1, True, [])
    assert install(node, "--from", good).status == 0


@pytest.mark.parametrize("order", [("lib", "lib32"), ("lib32", "lib")])
def test_32_bit_libraries_beside_the_driver_are_left_out(node, order):
    node.install_driver("535.104.05")
    drivers.simulated(node.folder("both/lib"), "580.65.06", compat_for=[535])
    for name in ("libcuda.so.580.65.06", "libnvidia-ptxjitcompiler.so.580.65.06"):
        drivers.broken(node.folder("both/lib32"), "32-bit", name)
    tool("tar", "-czf", node.directory / "both.tar.gz", "-C", node.directory / "both", *order)
    assert install(node, "--from", "both.tar.gz").status == 0
    for name in ("libcuda.so.580.65.06", "libnvidia-ptxjitcompiler.so.580.65.06"):
        kept = node.home / STORE / "cuda-compat-580.65.06" / name
        assert kept.read_bytes() == (node.directory / "both/lib" / name).read_bytes()
