"""cudashim check and cudashim matrix"""

import os
import re
import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.code import KERNELS
from tests.rig.paths import CUDASHIM, PROGRAMS, part, ptxas, tool
from tests.rig.ptx_examples import EXAMPLES

ODD_NAME = 'it\'s "a" | *café* $(touch pwned) `x`\n\x1b[31m.ptx'


def check(node, *paths, driver="535", gpu="A100"):
    return node.cudashim("check", *paths, "--driver", driver, "--gpu", gpu, "--json")


def verdict(node, path, **machine):
    result = check(node, path, **machine)
    (file,) = result.json()["files"]
    assert result.status == (file["verdict"] in ("compat", "cannot"))
    return file


def cells(node, *words):
    return {(c["driver"], c["gpu"]): c for c in node.cudashim("matrix", *words, "--json").json()["cells"]}


def test_the_matrix_says_what_works_where_and_never_gives_a_k80_a_driver_that_dropped_it(node):
    image = node.folder("image")
    ptx = code.nvrtc(KERNELS / "scale.cu", "11.8", "-arch=compute_37")
    shutil.copy(code.fatbin(("ptx", 37, code.relabelled(ptx, "7.6"))), image / "kernels.fatbin")
    shutil.copy(part("cuda-11") / "lib/libcudart.so.11.0", image)
    drivers.simulated(
        node.folder("image/usr/local/cuda/compat"), "520.61.05", compat_for=[470, 510], note=False
    )
    machines = ("--driver", "470,510", "--gpu", "K80,T4")
    table = node.cudashim("matrix", image, *machines).stdout.splitlines()
    assert table[:3] == [
        "Driver           K80         T4",
        "470 (CUDA 11.4)  repair (1)  repair (1)",
        "510 (CUDA 11.6)  -           yes",
    ]
    assert table[-1] == "(1) kernels.fatbin: lower PTX 7.6 to 7.4"

    node.write("image/alias.ptx", ptx.read_text().replace("ret;", "fence.proxy.alias; ret;"))
    found = cells(node, image, *machines)
    assert found["470", "T4"]["verdict"] == "repair"
    assert (
        "use the compat driver 520.61.05"
        in verdict_among(node, image, "alias.ptx", driver="470", gpu="T4")["reason"]
    )
    assert (found["470", "K80"]["verdict"], found["470", "K80"]["package"]) == ("cannot", None)
    assert (
        found["470", "K80"]["remedy"] == "No newer driver supports this GPU. Use a build for an older CUDA."
    )
    assert found["510", "K80"]["reason"] == "this driver is too new: the last driver for the K80 is 470"


def verdict_among(node, directory, name, **machine):
    return next(f for f in check(node, directory, **machine).json()["files"] if f["path"].endswith(name))


def test_a_wheels_renamed_driver_is_reported_with_the_library_that_links_it(node):
    name = "libcuda-1a2b3c4d.so.575.57.08"
    libs = node.folder("venv/pkg.libs")
    tool("patchelf", "--set-soname", name, "--output", libs / name, drivers.real_file(575))
    tool(
        "patchelf",
        "--replace-needed",
        "libcuda.so.1",
        name,
        "--output",
        libs / "user.so",
        PROGRAMS / "linked_driver",
    )
    result = check(node, "venv")
    copy, user = result.json()["files"]
    assert (result.status, copy["verdict"], user["verdict"]) == (1, "cannot", "cannot")
    assert "a renamed copy of driver 575.57.08" in copy["reason"]
    assert f"it links {name}" in user["reason"]
    assert f"patchelf --replace-needed {name} libcuda.so.1" in user["remedy"]


@pytest.mark.parametrize("linkage", ["static", "shared"])
def test_beyond_repair_a_runtime_of_a_newer_major(node, linkage):
    program = code.cudart_program(13, linkage)
    datacenter, geforce = verdict(node, program, driver="550"), verdict(node, program, gpu="RTX 4090")
    assert (datacenter["verdict"], datacenter["package"], datacenter["runtime"]) == (
        "compat",
        "cuda-compat-13-1",
        13,
    )
    assert "built for CUDA 13, but the driver supports only CUDA 12.4 (error 35)" in datacenter["reason"]
    assert (geforce["verdict"], geforce["remedy"]) == ("cannot", "Upgrade the driver to 580 or later.")
    assert verdict(node, program, gpu="V100")["package"] == "cuda-compat-13-0"
    assert verdict(node, code.cudart_program(12, linkage))["verdict"] == "runs"


def test_beyond_repair_a_cubin_of_a_newer_major_and_no_code_for_this_gpu(node):
    cubin = code.cubin(ptxas("13.5"), code.scale_ptx())
    node.install_driver("535.104.05")
    assert node.shimmed("load_kernel", "dlsym", "cuModuleLoad", cubin)["result"] == 200
    here = node.cudashim("check", cubin)
    assert here.status == 1
    assert "needs cuda-compat-13-2: its machine code is for a CUDA 13 driver (error 200)" in here.stdout

    node.install_driver("580.65.06", gpus=[90])
    assert node.shimmed("load_kernel", "dlsym", "cuModuleLoad", cubin)["result"] == 209
    assert (
        "cannot run: it has no code for sm_90 GPUs (error 209)\n  Get a build for this GPU, or rebuild it with nvcc -arch=sm_90"
        in node.cudashim("check", cubin).stdout
    )


def test_imports_and_run_paths_into_stubs_are_minded(node):
    program = node.directory / "program"
    tool(
        "patchelf",
        "--set-rpath",
        "/usr/local/cuda/lib64/stubs/",
        "--output",
        program,
        PROGRAMS / "linked_driver",
    )
    reason = verdict(node, program)["reason"]
    assert "let it load although this driver lacks cuCtxGetDevice_v2 (calling that needs CUDA 13.0)" in reason
    assert "skip the stub driver in its run path /usr/local/cuda/lib64/stubs" in reason
    assert verdict(node, PROGRAMS / "linked_driver", driver="580")["verdict"] == "runs"


def test_a_runtime_compiler_is_judged_by_the_ptx_that_it_makes(node):
    nvrtc = next((part("nvrtc-13.4") / "lib").glob("libnvrtc.so.*"))
    assert verdict(node, nvrtc, driver="580")["reason"] == "lower PTX 9.4 to 9.0 when it compiles kernels"


def test_a_cuda_11_program_is_sent_to_the_lower_command(node):
    library = node.directory / "old.so"
    made = code.wrapper_library(
        "-gencode=arch=compute_75,code=compute_75", "--no-compress", KERNELS / "scale.cu"
    )
    tool("patchelf", "--add-needed", "libcudart.so.11.0", "--output", library, made)
    assert "`cudashim lower --isa 7.4`" in verdict(node, library, driver="470")["reason"]


def test_a_compiler_among_the_files_counts_and_is_never_run(node):
    node.write("env/new.ptx", EXAMPLES["128-bit registers"].ptx("9.0"))
    trap = node.write("env/other/ptxas", "#!/bin/sh\ntouch ran")
    trap.chmod(0o755)
    without = verdict(node, "env")
    assert (without["package"], without["reason"]) == (
        "cuda-compat-12-9",
        "the GPU code (PTX 9.0) is too new for this driver (PTX 8.2), and cudashim cannot repair it: "
        "128-bit registers (line 9) needs PTX 8.3 (error 222)",
    )
    drivers.link_or_copy(ptxas("12.9"), node.directory / "env/ptxas")
    assert verdict(node, "env")["reason"] == "compile PTX 9.0 with env/ptxas"

    node.install_driver("535.104.05")
    assert "compile PTX 9.0 with" in node.cudashim("check", "env", PATH=trap.parent).stdout
    assert not (node.directory / "ran").exists()


def test_cubins_for_other_gpus_are_no_problem_beside_one_that_fits(node):
    for arch in (75, 80):
        shutil.copy(
            code.cubin(ptxas("12.2"), code.relabelled(code.scale_ptx(75), "8.0"), arch),
            node.folder("pkg") / f"{arch}.cubin",
        )
    assert (check(node, "pkg").json()["verdict"], check(node, "pkg", gpu="H100").json()["verdict"]) == (
        "runs",
        "cannot",
    )


@pytest.mark.parametrize("name", ["libcublasLt.so.13", "libcusparse.so.12", "libcurand.so.10"])
def test_nvidias_libraries_are_listed_as_cuobjdump_lists_them(node, name):
    library, cuobjdump = part("libraries") / "lib" / name, part("nvcc") / "bin/cuobjdump"
    file = verdict(node, library, driver="580")
    assert file["verdict"] == "runs"
    # Its list of names does not show the suffix f.
    listed = set(re.findall(r"\.(sm_\w+)\.cubin", tool(cuobjdump, "-lelf", library)))
    assert {arch.rstrip("f") for arch in file["cubins"]} == {arch.rstrip("f") for arch in listed}
    headers = tool("sh", "-c", '"$0" -ptx "$1" | grep -E "^\\.(version|target) "', cuobjdump, library)
    expected = set(re.findall(r"\.version (\S+)\n\.target (\w+)", headers))
    assert {(entry["version"], entry["target"]) for entry in file["ptx"]} == expected


def test_odd_names_link_loops_and_unreadable_files_stop_nothing(node):
    tree = node.folder("tree")
    shutil.copy(code.scale_ptx(), tree / ODD_NAME)
    shutil.copy(code.scale_ptx(), os.fsencode(tree) + b"/latin-\xe9.ptx")
    node.write("tree/cut.fatbin", code.fatbin(("ptx", 80, code.scale_ptx())).read_bytes()[:99])
    for name, target in {"loop": "loop", "self": ".", "up": "/", "gone": "nowhere"}.items():
        (tree / name).symlink_to(target)
    os.mkfifo(tree / "fifo")
    node.write("tree/secret.so", "x").chmod(0)
    node.folder("tree/closed").chmod(0)
    node.sandbox_options = ["--cap-drop", "ALL"]  # root can read anything otherwise

    report = check(node, "tree").json()
    assert [(file["path"], file["verdict"]) for file in report["files"]] == [
        ("tree/cut.fatbin", "cannot"), (f"tree/{ODD_NAME}", "repair"), ("tree/latin-\ufffd.ptx", "repair"),
    ]  # fmt: skip
    assert report["unreadable"] == ["tree/closed", "tree/secret.so"]
    assert "\x1b" not in node.cudashim("check", "tree", "--driver", "535", "--gpu", "A100").stdout

    markdown = node.cudashim(
        "matrix", tree / ODD_NAME, "--driver", "535", "--gpu", "A100", "--markdown"
    ).stdout.splitlines()
    assert markdown[:3] == ["| Driver | A100 |", "|---|---|", "| 535 (CUDA 12.2) | repair (1) |"]
    assert markdown[-1].startswith(
        '1. it\'s "a" \\| \\*café\\* \\$(touch pwned) \\`x\\`\\\\x0a\\\\x1b\\[31m.ptx: lower'
    )


def test_an_unpacked_images_links_do_not_lead_out_of_it(node):
    node.folder("image/etc")
    (node.folder("image/usr") / "outside").symlink_to(code.scale_ptx())
    assert check(node, "image").json()["files"] == []
    assert len(check(node, "image/usr").json()["files"]) == 1


@pytest.mark.parametrize(
    ("gpu", "arch"),
    [("T4", 75), (" tesla t4", 75), ("sm_75", 75), ("7.5", 75), ("K80", 37), ("NVIDIA A100-SXM4-80GB", 80), ("rtx4090", 89),
     ("GeForce GTX 1080 Ti", 61), ("RTX 6000 Ada Generation", 89), ("Quadro RTX 6000", 75), ("12.1", 121), ("SM90", 90)],
)  # fmt: skip
def test_a_gpu_can_be_named_in_the_usual_ways(node, gpu, arch):
    assert check(node, code.scale_ptx(), gpu=gpu).json()["machines"][0]["arch"] == f"sm_{arch}"


@pytest.mark.parametrize("driver", ["535", "535.104.05", "12.2", "R535"])
def test_a_driver_can_be_named_in_the_usual_ways(node, driver):
    assert check(node, code.scale_ptx(), driver=driver).json()["machines"][0]["cuda"] == "12.2"


@pytest.mark.parametrize(
    ("machine", "message"),
    [({"gpu": "H10O"}, "The nearest are H100, "), ({"gpu": "7.7"}, "compute capability"), ({"driver": "8.2"}, "Write it like 535, 535.104.05 or 12.2")],
)  # fmt: skip
def test_an_unknown_name_is_wrong_use_and_gets_a_suggestion(node, machine, message):
    result = check(node, code.scale_ptx(), **machine)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_on_a_node_with_no_gpu_the_code_is_listed_without_a_verdict(node):
    result = node.cudashim("check", code.scale_ptx())
    assert result.status == 0
    assert "PTX 9.4 for sm_80" in result.stdout
    assert "--driver and --gpu" in result.stdout
    assert node.cudashim("check", "missing").status == 2


def test_colour_and_the_progress_bar_are_for_terminals_only(node):
    for name in "ab":
        shutil.copy(code.scale_ptx(), node.folder("code") / name)
    command = f"{CUDASHIM} check code --driver 535 --gpu A100"
    on_terminal = ("script", "-qec", command, "/dev/null")
    coloured, plain = node.bare(*on_terminal).stdout, node.bare(*on_terminal, NO_COLOR=1).stdout
    assert "\x1b[32mruns with a repair" in coloured
    assert "] 2/2" in coloured
    assert "\x1b[32m" not in plain
    piped = node.bare("sh", "-c", command)
    assert ("\x1b" in piped.stdout, piped.stderr) == (False, "")
