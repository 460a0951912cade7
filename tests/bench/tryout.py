"""`cudashim try` and `cudashim fix` on real frameworks. There is no GPU, so each names the node that it is meant for."""

import json
import os
import subprocess
import sys
import tempfile

from tests.bench.measure import medians, row
from tests.rig.environments import BASE_PYTHON, install, virtual_environment
from tests.rig.node import Node
from tests.rig.paths import CUDASHIM, PREFIX, ROOT, part, tool

GEFORCE = ("--driver", "570", "--gpu", "RTX 4090")
JAX = "jax[cuda12]==0.6.2 nvidia-cublas-cu12==12.9.1.4 nvidia-cudnn-cu12==9.10.2.21"
CUPY = "cupy-cuda12x==13.3.0 nvidia-cuda-nvrtc-cu12==12.6.85"

# Public reports of environments that fail before their first launch: what is installed, one after the other, and
# which files are then removed. Where a report names no versions, these are ours.
REPORTS = {
    "microsoft/onnxruntime#23833": (["onnxruntime-gpu==1.20.0", "onnxruntime==1.20.0"], None),
    "stepfun-ai/Step-Audio-EditX#3": (["onnxruntime-gpu==1.17.0 numpy<2"], None),
    "SYSTRAN/faster-whisper#1431": (["ctranslate2==4.9.4"], None),
    "cupy/cupy#8466": ([CUPY], None),
    "cupy/cupy#4396": ([f"{CUPY} nvidia-cuda-runtime-cu12==12.6.77"], "**/libnvrtc-builtins*"),
    "jax-ml/jax#29068": (["jax[cuda12]==0.6.1 nvidia-cudnn-cu12==9.10.2.21"], None),
    "jax-ml/jax#22416": ([JAX, "--no-deps jax-cuda12-pjrt==0.4.30"], None),
    "prs-eth/thera#7": ([JAX, "--no-deps jax-cuda12-plugin==0.4.26 jax-cuda12-pjrt==0.4.26"], None),
    "jax-ml/jax#989": ([JAX], "**/libdevice*.bc"),
    "pytorch/audio#2532": (["torch-2.16", "--no-deps torchaudio==2.5.1"], None),
}
# The same without their faults, which must pass.
CONTROLS = {
    "JAX": ([JAX], None),
    "CuPy": ([f"{CUPY} nvidia-cuda-runtime-cu12==12.6.77"], None),
    "CTranslate2": (["ctranslate2==4.9.4 nvidia-cublas-cu12==12.9.1.4"], None),
}


def time_on_pytorch(node):
    python, _ = virtual_environment(node, "torch-2.16", name="torch")
    plain = [python, "-c", "import torch; print(torch.ones(4) + 1)"]
    # pip would have compiled the modules.
    node.bare(python, "-c", "import torch, triton.compiler, triton.backends.nvidia.compiler")
    commands = (plain, [CUDASHIM, "try", python], [CUDASHIM, "try", python, "--gpu", "A100"])
    assert node.bare(*commands[2]).status == 0
    baseline, without, with_gpu = medians(node, 5, *((command, {}) for command in commands))
    row(
        "`try` on PyTorch 2.16",
        f"{without / baseline:.2f}x an import and one operation ({baseline:.1f} s); with --gpu {with_gpu / baseline:.2f}x",
    )


def comparisons_on_the_cpu(node):
    pythons = {name: part("numba") / "bin/python" for name in ("numba", "cupy")}
    for names, parts in (
        ("torch triton", ("cpu-frameworks", "torch-2.16")),
        ("jax onnxruntime", ("cpu-frameworks",)),
        ("tensorflow", ("tensorflow",)),
    ):
        pythons |= dict.fromkeys(
            names.split(), virtual_environment(node, *parts, name=names.split()[0] + "-on-cpu")[0]
        )
    for name, python in pythons.items():
        result = node.bare(
            python, ROOT / "tests/clients/compare_on_cpu.py", PREFIX / "share/cudashim/python", name
        )
        assert result["refuses_cpu"] == 1, result
        row(
            f"{name} on the CPU", f"{result['right']} right results; wrong ones and a missing GPU are refused"
        )


def staged(node, name, installs, removed):
    python, site = virtual_environment(node, name=name.replace("/", "-"))
    for words in installs:
        install(site, words) if words == "torch-2.16" else tool(
            "uv", "pip", "install", "--python", python, *words.split()
        )
    for file in site.glob(removed) if removed else []:
        file.unlink()
    result = node.cudashim("try", python, "--driver", 580, "--gpu", "A100", "--json")
    errors = [
        one["error"] or one["predicted"] for one in result.json()["packages"] if one["outcome"] == "fails"
    ]
    row(name, " ".join(errors[0].split())[:200] if errors else "passes")
    return result.status


def public_reports(node):
    caught = [name for name, report in REPORTS.items() if staged(node, name, *report) == 1]
    row("public reports that `try` fails", f"{len(caught)} of {len(REPORTS)}")
    assert [name for name, control in CONTROLS.items() if staged(node, name, *control) != 0] == []
    assert len(caught) == len(REPORTS)


def cudashim(*words, **variables):
    """Outside a staged node, since the installers need this machine's way to their indexes."""
    return subprocess.run([CUDASHIM, *words], capture_output=True, text=True, env=os.environ | variables)


def assert_is_fixed(name, prefix):
    def tried():
        return json.loads(cudashim("try", prefix, *GEFORCE, "--json").stdout)

    (error,) = [one["error"] or one["predicted"] for one in tried()["packages"] if one["outcome"] == "fails"]
    fixed = cudashim("fix", prefix, *GEFORCE, "--yes")
    after = tried()
    assert (fixed.returncode, after["failures"]) == (0, 0), fixed.stdout + fixed.stderr[-3000:]
    assert "nothing to fix" in cudashim("fix", prefix, *GEFORCE, "--yes").stdout
    assert tried()["installed"] == after["installed"]
    steps = [
        line.split(". ", 1)[1]
        for line in fixed.stdout.splitlines()
        if line[2:3].isdigit() and line[3:5] == ". "
    ]
    row(f"`fix` on {name}", f"{error[:110]}; cured by: {'; '.join(steps)}")


def fix_with_pip(node):
    prefix = node.directory / "pip"
    tool(sys.executable, "-m", "venv", prefix)
    tool(prefix / "bin/pip", "install", "cupy-cuda13x==14.2.0")
    assert_is_fixed("pip's CuPy for CUDA 13", prefix)


def fix_uv_project(node):
    project = node.directory / "project"
    tool("uv", "init", "--bare", "--python", BASE_PYTHON, project)
    tool("uv", "--directory", project, "add", "--python", BASE_PYTHON, "onnxruntime-gpu==1.32.0")
    cut = (
        f'[ ! -e {project}/cut ] || export UV_OFFLINE=1\ncase "$*" in *uninstall*) touch {project}/cut;; esac'
    )
    node.write("cutting/uv", f'#!/bin/sh\n{cut}\nexec {part("uv")}/bin/uv "$@"').chmod(0o755)
    path = f"{node.directory}/cutting:{os.environ['PATH']}"
    failed = cudashim("fix", project / ".venv", *GEFORCE, "--yes", PATH=path, UV_NO_CACHE="1")
    assert (failed.returncode, (project / "cut").exists()) == (1, True), failed
    assert (
        tool(project / ".venv/bin/python", "-c", "import onnxruntime; print(onnxruntime.__version__)")
        == "1.32.0\n"
    )
    row("`fix` with the index cut off after the uninstall", "the old ONNX Runtime still imports")
    assert_is_fixed("a uv project with ONNX Runtime for CUDA 13", project / ".venv")
    tool("uv", "--directory", project, "sync", "--locked")
    assert cudashim("try", project / ".venv", *GEFORCE).returncode == 0


def fix_with_conda(node):
    prefix = node.directory / "conda"
    options = ("--yes", "--prefix", prefix, "--channel", "conda-forge")
    variables = os.environ | {"CONDA_OVERRIDE_CUDA": "12.9"}
    tool(os.environ["DEV_CONDA"], "create", *options, "jax=0.9.2", "jaxlib=0.9.2=cuda*", env=variables)
    tool(os.environ["DEV_CONDA"], "install", *options, "--no-deps", "cudnn=9.9", env=variables)
    assert_is_fixed("conda's JAX over cuDNN 9.9", prefix)


def run(
    cases=(
        time_on_pytorch,
        comparisons_on_the_cpu,
        public_reports,
        fix_with_pip,
        fix_uv_project,
        fix_with_conda,
    ),
):
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PATH"] = f"{part('uv')}/bin:{os.environ['PATH']}"
        os.environ.setdefault("UV_CACHE_DIR", cache)
        for case in cases:
            with tempfile.TemporaryDirectory() as directory:
                case(Node(directory))
