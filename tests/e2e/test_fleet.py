"""--nodes: reading the lists that administrators have, and one plan for all their nodes."""

import json
import os
import subprocess
import sys

import pytest

from tests.images.layouts import docker_archive
from tests.rig import code, drivers
from tests.rig.packages import library, module, tar_of
from tests.rig.paths import CUDASHIM, part, ptxas
from tests.rig.sanitizers import foreign_host

V100, T4, A100, H100 = "Tesla V100-SXM2-32GB", "Tesla T4", "NVIDIA A100-SXM4-80GB", "NVIDIA H100 80GB HBM3"
NODES = {
    "n1": (V100, "470.256.02"),
    "n2": (A100, "535.104.05"),
    "n3": (A100, "535.104.05"),
    "n4": (H100, "580.65.06"),
}
POOLS = [(1, ["V100"], "470.256.02"), (2, ["A100"], "535.104.05"), (1, ["H100"], "580.65.06")]
HEADER = "name, driver_version\n"


def kubernetes_node(name, gpu, driver):
    older = dict(zip(("major", "minor", "rev"), driver.split("."), strict=True))
    labels = (
        {"cuda.driver-version.full": driver}
        if name < "n3"
        else {f"cuda.driver.{k}": v for k, v in older.items()}
    )
    labels = {
        f"nvidia.com/{key}": value for key, value in (labels | {"gpu.product": gpu.replace(" ", "-")}).items()
    }
    return {"kind": "Node", "metadata": {"name": name, "labels": labels | {"kubernetes.io/arch": "amd64"}}}


def for_each_node(text):
    return "".join(text.format(host=host, gpu=gpu, driver=driver) for host, (gpu, driver) in NODES.items())


FORMS = {
    "kubectl": json.dumps({"kind": "List", "items": [*(kubernetes_node(host, *one) for host, one in NODES.items()), {"metadata": {"name": "cpu"}}]}, indent=4),
    "no headers": for_each_node("{gpu}, {driver}\n"),
    "headers": for_each_node(HEADER + "{gpu}, {driver}\n" * 4),
    "pdsh": for_each_node("{host}: " + HEADER) + for_each_node("{host}: {gpu}, {driver}\n") * 8,
    "more columns": for_each_node("{host}: 0, {driver}, 81920 MiB, {gpu}\n"),
    "named columns": "hostname, power.limit [W], name, driver_version\n" + for_each_node("a10, 600.00, {gpu}, {driver}\n"),
    "unnamed columns": for_each_node("{host}: GPU-0168ea83-4043-4090-88fd-304adc71d44f, {gpu}, {driver}, 600.00, 250.13\n"),
    "addresses": for_each_node("pci.bus_id, " + HEADER + "00000000:17:00.0, {gpu}, {driver}\n"),
    "clush -b": "".join(f"{'-' * 15}\n{hosts}\n{'-' * 15}\n{', '.join(NODES[one])}\n" for hosts, one in (("n1", "n1"), ("n[2-3] (2)", "n2"), ("n4", "n4"))),
}  # fmt: skip


def on_fleet(node, listing, *words, command="check", **variables):
    return node.cudashim(command, *words, "--nodes", node.write("nodes", listing), "--json", **variables)


def pools_in(report):
    return [(pool["nodes"], pool["gpus"], pool["driver"]) for pool in report["pools"]]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_pools_however_it_was_saved(node, form):
    clean = FORMS[form]
    for listing in (
        clean,
        "\ufeff" + clean.replace("\n", " \r\n\r\n").upper(),
        clean.lower().encode("utf-16"),
    ):
        result = on_fleet(node, listing, module(cubins=[70, 80, 90]))
        assert (result.status, pools_in(result.json()), result.stderr) == (0, POOLS, "")


def test_doctors_reports_are_read_from_standard_input(node):
    reports = ""
    for host, (gpu, driver) in NODES.items():
        node.install_driver(driver, gpus=[{V100: 70, A100: 80, H100: 90}[gpu]])
        node.name_gpus(gpu)
        node.sandbox_options = ["--unshare-uts", "--hostname", host]
        reports += node.cudashim("doctor", "--json").stdout
    node.boot(None)
    reports += node.cudashim("doctor", "--json").stdout
    command = node.command(CUDASHIM, "check", module(cubins=[70, 80, 90]), "--nodes", "-", "--json")
    report = json.loads(subprocess.run(command, input=reports, capture_output=True, text=True).stdout)
    assert [(pool["hosts"], pool["arch"], pool["driver"]) for pool in report["pools"]] == [
        (["n1"], "sm_70", "470.256.02"), (["n2", "n3"], "sm_80", "535.104.05"), (["n4"], "sm_90", "580.65.06"),
    ]  # fmt: skip
    assert (report["nodes_without_gpu"], report["unread_nodes"]) == (1, [])


@pytest.mark.parametrize(
    ("line", "words"),
    [("n5: Failed to initialize NVML: Driver/library version mismatch", "nodes:5 (n5: Failed"), ("n5: NVIDIA Z9000, 580.65.06", "nodes:5"),
     ("pdsh@login: n5: ssh exited with exit code 255", "nodes:5"), ('{"items": [', "is cut short"),
     ("n5: name, driver_version", "no GPU follows"), ("n5: Killed nvidia-smi --query-gpu=name,driver_version --format=csv", "nodes:5"),
     ('{"metadata": {"name": "n5", "labels": {"cloud.google.com/gke-accelerator": "nvidia-l4"}}}', "it has a GPU"),
     pytest.param('{"items":[' * 50000 + "]}" * 50000, "neither", id="nested"),
     ('{"metadata": {"name": "n5"}, "status": {"capacity": {"nvidia.com/gpu": "8"}}}', "node n5: it has a GPU")],
)  # fmt: skip
def test_what_cannot_be_read_is_named_and_fails_the_check(node, line, words):
    result = on_fleet(node, FORMS["no headers"] + line, module(cubins=[70, 80, 90]))
    report = result.json()
    assert (result.status, report["verdict"], pools_in(report)) == (1, "unknown", POOLS)
    assert words in result.stderr and words in report["unread_nodes"][0]


def test_a_list_with_no_gpu_node_is_refused(node):
    for listing in ("", HEADER, '{"items": []}'):
        result = on_fleet(node, listing, module(cubins=[80]))
        assert (result.status, "lists no node with a GPU" in result.stderr) == (2, True)


def test_a_node_with_two_kinds_of_gpu_gets_the_worse_verdict(node):
    report = on_fleet(node, f"n1: {A100}, 580.65.06\nn1: {T4}, 580.65.06\n", module(cubins=[80])).json()
    assert (pools_in(report), report["verdict"]) == ([(1, ["T4", "A100"], "580.65.06")], "cannot")


def outcomes_in(report):
    return [(pool["outcome"], pool["upgrade_to"]) for pool in report["plan"]["pools"]]


def test_one_compat_package_serves_most_and_all_three_commands_name_it(node):
    nodes = [(T4, "470.256.02"), (V100, "535.104.05"), (A100, "535.104.05"), (A100, "570.86.15"),
             ("NVIDIA GeForce RTX 4090", "570.86.15"), (H100, "580.65.06")]  # fmt: skip
    listing = "".join(f"{gpu}, {driver}\n" for gpu, driver in nodes)
    program = library(module(cubins=[75, 80, 90]), links=[part("cuda-13") / "lib/libcudart.so.13"])
    report = on_fleet(node, listing, program).json()
    assert outcomes_in(report) == [
        ("upgrade", "580"), ("cannot", None), ("compat", None), ("compat", None), ("upgrade", "580"), ("runs", None),
    ]  # fmt: skip
    package, (step,) = report["plan"]["compat"], report["plan"]["steps"]
    for cells in (report["pools"], on_fleet(node, listing, program, command="matrix").json()["cells"]):
        assert {cell["package"] for cell in cells} == {None, package}

    kernels = {"575.57.08": [535, 570], "590.48.01": [535, 550, 570], "595.45.04": [535, 570, 580]}
    for version, branches in kernels.items():
        drivers.simulated(node.folder(f"channel/{version}"), version, compat_for=branches)
    builds = json.dumps({"cuda-compat-impl": [{"version": version} for version in kernels]})
    script = f"""#!/bin/sh\nif [ "$1" = search ]; then echo '{builds}'; else cp -r "channel/${{2#* }}" "$6"; fi\n"""
    node.write("bin/conda", script).chmod(0o755)
    bare = f"{CUDASHIM} compat install --nodes nodes"
    for command in (f"{bare} --for {program}", step["command"], bare):
        installed = node.bare("sh", "-c", command, PATH=f"{node.directory}/bin:/usr/bin:/bin")
        assert (installed.status, f"{package} is for the 1 node with A100" in installed.stdout) == (
            0,
            True,
        ), installed.stderr
    assert len(node.cudashim("compat", "list", "--json").json()["packages"]) == 1
    after = on_fleet(node, listing, program).json()
    assert [pool["verdict"] for pool in after["pools"]] == [
        "cannot",
        "cannot",
        "repair",
        "repair",
        "cannot",
        "runs",
    ]
    assert (after["plan"]["steps"], after["plan"]["nodes_served"]) == ([], 3)


def test_for_an_image_the_plan_is_lines_for_its_dockerfile(node):
    image = node.write(
        "image.tar", docker_archive(tar_of({"opt/solver": code.cudart_program(13, "static").read_bytes()}))
    )
    plan = on_fleet(node, f"{A100}, 535.104.05\n", image).json()["plan"]
    edits = [(edit["file"], edit["line"].split()[0]) for step in plan["steps"] for edit in step["edits"]]
    assert edits == [("Dockerfile", "COPY"), ("Dockerfile", "ADD"), ("Dockerfile", "RUN")]
    text = node.cudashim("check", image, "--nodes", "nodes").stdout
    assert "This plan serves 1 of 1 node:" in text and "+ COPY cudashim-compat/ /usr/local/" in text


@foreign_host
@pytest.mark.parametrize("name", ["requirements.txt", "pyproject.toml", "uv.lock"])
def test_one_build_for_all_pools_is_an_edit_to_the_projects_own_file(node, index, name):
    index.use("uv")
    node.environment["PATH"] = f"{part('uv')}/bin:{os.path.dirname(sys.executable)}:/usr/bin:/bin"
    for version, major, archs in (("2.10.0", 12, [70, 80, 90]), ("2.16.0", 13, [80, 90])):
        runtime = part(f"cuda-{major}") / f"lib/libcudart.so.{major}"
        files = {
            "torch/libk.so": library(module(cubins=archs), links=[runtime]),
            f"torch/{runtime.name}": runtime,
        }
        index.wheel("torch", version, files=files)
    pyproject = '[project]\nname = "ours"\nversion = "1"\nrequires-python = ">=3.11"\ndependencies = ["torch>=2.16"]\n'
    file = (
        node.write(f"ours/{name}", "torch>=2.16\n")
        if name.endswith("txt")
        else node.write("ours/pyproject.toml", pyproject)
    )
    assert name != "uv.lock" or node.bare("uv", "lock", "--directory", "ours").status == 0
    listing = f"{V100}, 535.104.05\n{A100}, 535.104.05\n{H100}, 580.65.06\n"
    before = on_fleet(node, listing, "ours")
    assert (before.status, [pool["verdict"] for pool in before.json()["pools"]]) == (
        1,
        ["cannot", "compat", "runs"],
    )
    (step,) = before.json()["plan"]["steps"]
    assert [(edit["file"], edit["action"], edit["line"]) for edit in step["edits"]] == [
        (f"ours/{file.name}", "remove", "torch>=2.16"), (f"ours/{file.name}", "add", "torch==2.10.*"),
    ]  # fmt: skip
    if name == "uv.lock":
        assert node.bare("sh", "-c", step["command"]).status == 0
    else:
        file.write_text(file.read_text().replace("torch>=2.16", "torch==2.10.*"))
    after = on_fleet(node, listing, "ours")
    assert (after.status, after.json()["verdict"], after.json()["plan"]["steps"]) == (0, "runs", [])


def test_a_listed_node_whose_driver_cannot_run_its_gpu_fails_a_strict_matrix(node):
    statuses = [
        on_fleet(node, f"{V100}, {driver}\n", module(cubins=[70]), "--strict", command="matrix").status
        for driver in ("580.65.06", "590.48.01")
    ]
    assert statuses == [0, 1]


def test_a_compat_package_counts_only_for_its_processor_and_where_the_setting_allows_it(node):
    code_for_cuda_13 = code.cubin(ptxas("13.0"), code.relabelled(code.scale_ptx(), "9.0"), 90)
    listing = f"{H100}, 535.104.05\nNVIDIA GH200 480GB, 535.104.05\n"
    steps = on_fleet(node, listing, code_for_cuda_13, CUDASHIM_COMPAT="off").json()["plan"]["steps"]
    assert steps[-1]["text"].startswith("set CUDASHIM_COMPAT=auto")
    compat = drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535])
    assert node.cudashim("compat", "install", "--from", compat, "--driver", 535).status == 0
    pools = on_fleet(node, listing, code_for_cuda_13).json()["pools"]
    assert {pool["gpu"]: pool["verdict"] for pool in pools} == {"H100": "repair", "GH200": "compat"}
