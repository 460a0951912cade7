"""Reading an image as the OCI specification, umoci and Apptainer do. `tools/dev bench inputs` draws more."""

import json

import pytest

from tests.images.drawn import differences_in
from tests.images.layouts import OCI, Layout, docker_archive
from tests.rig import code, drivers
from tests.rig.index import check
from tests.rig.packages import for_arm, library, module, tar_of
from tests.rig.paths import installed, part, tool
from tests.rig.sanitizers import foreign_host


def code_for(arch):
    return library(module(cubins=[arch])).read_bytes()


@pytest.fixture
def layout(node):
    return Layout(node.folder("layout"))


def test_drawn_images_agree_with_umoci(tmp_path):
    assert differences_in(40, tmp_path / "drawn") == []


@pytest.mark.parametrize("damage", ["cut", "zeros", "config"])
@pytest.mark.parametrize("form", ["layout", "Docker archive"])
def test_sizes_and_digests_count(node, layout, form, damage):
    layers = (
        tar_of({"opt/libgood.so": code_for(70)}),
        tar_of({"etc/hosts": b"x", "opt/libbad.so": code_for(80)}),
    )
    spoilt = layers[1][:1024] if damage == "cut" else bytes(len(layers[1]))
    if form == "layout":
        image = layout.list(descriptor := layout.image(*layers))
        assert check(node, image)["verdict"] == "cannot"
        config = json.loads(layout.path_of(descriptor).read_text())["config"]
        layout.path_of(config if damage == "config" else layout.layers[1]).write_bytes(spoilt)
    else:
        image = node.write("image.tar", docker_archive(*layers))
        assert check(node, image)["verdict"] == "cannot"
        tool("tar", "-xf", image, "-C", node.folder("saved"))
        node.write("saved/config.json" if damage == "config" else "saved/1/layer.tar", spoilt)
        tool("tar", "-cf", image, "-C", node.folder("saved"), ".")
    report = check(node, image)
    assert (report["verdict"], "Save or download the image again" in report["stderr"]) == ("unknown", True)


@pytest.mark.parametrize("name", ["data.tar.gz", "data.tar.gz.md5"])
def test_a_file_with_the_name_of_a_part_of_a_debian_package_is_an_ordinary_file(node, layout, name):
    inner = tar_of({"opt/libbad.so": code_for(80)}) if name.endswith("gz") else b"1a2b  data.tar.gz\n"
    image = layout.list(
        layout.image(tar_of({name: inner, "etc/hosts": b"x", "usr/libgood.so": code_for(70)}))
    )
    report = check(node, image)
    assert (report["verdict"], [file["path"] for file in report["files"]]) == (
        "runs",
        [f"{image}/usr/libgood.so"],
    )


@pytest.mark.parametrize("form", ["skopeo", "sha512", "with an SBOM"])
def test_other_layouts_are_read(node, form):
    layout = Layout(node.folder("layout"), "sha512" if form == "sha512" else "sha256")
    sbom = {"schemaVersion": 2, "config": layout.blob("application/vnd.oci.empty.v1+json", {}),
            "layers": [layout.blob("application/spdx+json", {"name": "x"})]}  # fmt: skip
    others = [layout.blob(OCI + "manifest.v1+json", sbom), layout.blob("application/x-unknown", b"?")]
    image = layout.list(
        *others[: 2 * (form == "with an SBOM")], layout.image(tar_of({"opt/libk.so": code_for(80)}))
    )
    if form == "skopeo":
        tool(installed("skopeo"), "copy", "--insecure-policy", f"oci:{image}", f"dir:{node.folder('copied')}")
        image = node.folder("copied")
    assert [check(node, image, gpu=gpu)["verdict"] for gpu in ("V100", "A100")] == ["cannot", "runs"]


@pytest.mark.parametrize("upper", [{"opt/libold.so/inside": b"x"}, {"way/.wh.libold.so": b""}])
def test_a_file_under_a_new_directory_or_a_linked_whiteout_is_gone(node, layout, upper):
    lower = tar_of({"opt/libold.so": code_for(80), "opt/libgood.so": code_for(70), "way": "/opt"})
    assert check(node, layout.list(layout.image(lower)))["verdict"] == "cannot"
    assert check(node, layout.list(layout.image(lower, tar_of(upper))))["verdict"] == "runs"


def test_of_an_image_for_two_processors_the_nodes_counts(node, layout):
    x86 = layout.image(tar_of({"opt/libk.so": code_for(90)}))
    arm = layout.image(tar_of({"opt/libk.so": for_arm(library(module(cubins=[90])))}), architecture="arm64")
    assert "x86_64" in check(node, layout.list(x86), gpu="GH200")["files"][0]["reason"]
    assert [check(node, layout.list(x86, arm), gpu=gpu)["verdict"] for gpu in ("GH200", "H100")] == [
        "runs",
        "runs",
    ]


def needing_compat(node, directory=None):
    """The files of an image with a CUDA 13 program, and with a compat driver in `directory`."""
    compat = drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535])
    files = {"opt/solver": code.cudart_program(13, "static").read_bytes(), "etc/hosts": b"x", "usr/x": b"x"}
    return files | (
        {f"{directory}/libcuda.so.580.65.06": (compat / "libcuda.so.1").read_bytes()} if directory else {}
    )


def apptainer(node, *words):
    variables = {"PATH": f"{part('apptainer')}/bin:/usr/bin:/bin", "HOME": node.home}
    node.environment["PATH"] = variables["PATH"]
    return tool(part("apptainer") / "bin/apptainer", "--silent", *words, env=variables, cwd=node.directory)


@foreign_host
def test_the_users_compat_package_counts_for_a_sif_and_not_for_a_docker_image(node, layout):
    layer = tar_of(needing_compat(node))
    image = layout.list(layout.image(layer))
    apptainer(node, "build", "image.sif", f"oci:{image}")
    assert check(node, "image.sif", gpu="A100")["verdict"] == "compat"
    assert node.cudashim("compat", "install", "--from", "compat", "--driver", "535").status == 0
    sif, docker = (check(node, path, gpu="A100") for path in ("image.sif", image))
    assert (sif["verdict"], "Apptainer" in sif["files"][0]["reason"]) == ("repair", True)
    assert (docker["verdict"], docker["images"][0]["baked"]) == ("compat", False)

    # The advice, carried out as `docker build` would.
    (cure,) = (cure for cure in docker["cures"] if "compat install" in str(cure["command"]))
    lines = [edit["line"] for edit in cure["edits"]]
    assert lines[0] == "COPY cudashim-compat/ /usr/local/" and lines[-1].endswith("cudashim bake")
    assert node.bare("sh", "-c", cure["command"] + " --from compat").status == 0
    copied = node.directory / "cudashim-compat"
    files = {f"usr/local/{file.relative_to(copied)}": file.read_bytes() for file in copied.rglob("*.so*")}
    files["etc/ld.so.preload"] = b"/opt/cudashim-baked/lib/libcudashim.so\n"
    cured = check(node, layout.list(layout.image(layer, tar_of(files))), gpu="A100")
    assert (cured["verdict"], cured["images"][0]["baked"]) == ("repair", True)


@pytest.mark.parametrize(
    ("variables", "verdict"),
    [(["NVIDIA_REQUIRE_CUDA=cuda>=13.5"], "cannot"), (["NVIDIA_REQUIRE_CUDA=cuda>=12.2"], "runs"),
     (["CUDA_VERSION=12.8.1"], "cannot"), (["CUDA_VERSION=12.2.2"], "runs"),
     (["NVIDIA_REQUIRE_CUDA=cuda>=13.5", "NVIDIA_DISABLE_REQUIRE=1"], "runs"),
     (["NVIDIA_REQUIRE_CUDA=cuda>=12.9 brand=tesla,driver>=535,driver<536"], "runs"),
     (["NVIDIA_REQUIRE_CUDA=cuda>=12.9 brand=tesla,driver>=550,driver<551"], "cannot")],
)  # fmt: skip
def test_an_image_that_nvidias_runtime_would_refuse_does_not_pass(node, layout, variables, verdict):
    report = check(
        node, layout.list(layout.image(tar_of({"opt/libk.so": code_for(70)}), variables=variables))
    )
    assert (report["verdict"], "NVIDIA_DISABLE_REQUIRE=1" in report["remedy"]) == (
        verdict,
        verdict == "cannot",
    )


@foreign_host
@pytest.mark.parametrize(
    ("variable", "directory"),
    [("LD_LIBRARY_PATH=/opt/compat", "opt/compat"), ("CUDA_HOME=/opt/link", "opt/toolkit/compat")],
)
def test_a_sif_and_an_enroot_image_have_the_variables_of_their_oci_image(node, layout, variable, directory):
    files = needing_compat(node, directory) | {"opt/link": "/opt/toolkit"}
    assert check(node, layout.list(layout.image(tar_of(files))), gpu="A100")["verdict"] == "compat"
    image = layout.list(layout.image(tar_of(files), variables=[variable]))
    apptainer(node, "build", "image.sif", f"oci:{image}")
    enroots = tar_of(files | {"etc/environment": f"{variable}\n".encode()})
    tool(
        part("apptainer") / "bin/mksquashfs",
        "-",
        node.directory / "image.sqsh",
        "-tar",
        "-quiet",
        stdin=node.write("e.tar", enroots).open(),
    )
    assert [check(node, path, gpu="A100")["verdict"] for path in (image, "image.sif", "image.sqsh")] == [
        "repair"
    ] * 3


@foreign_host
def test_the_variables_of_a_sandbox_are_those_that_apptainer_sets(node, layout, rootfs):
    values = [
        "/plain",
        "two words",
        'a "quote"',
        "it's",
        "$NONE",
        "back\\slash",
        "a;b&c|d",
        "#",
        "x=y",
        "{a}",
        "\u00fc",
    ]
    variables = [f"CUDASHIM_V{number}={value}" for number, value in enumerate(values)] + [
        "LD_LIBRARY_PATH=/opt/a"
    ]
    layer = node.directory / "layer.tar"
    tool("tar", "-cf", layer, "-C", rootfs, ".")
    layout.list(layout.image(layer.read_bytes(), tar_of({"usr/libk.so": code_for(70)}), variables=variables))
    apptainer(node, "build", "--sandbox", "sandbox", f"oci:{layout.directory}")
    # What a definition file's %environment leaves.
    node.write("sandbox/.singularity.d/env/90-environment.sh", """
        export CUDA_HOME=/opt/cuda  # ours
        export LD_LIBRARY_PATH="$CUDA_HOME/lib64${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        CUDASHIM_A='$CUDA_HOME'; export CUDASHIM_A
        export CUDASHIM_B=${CUDASHIM_NONE:-default} CUDASHIM_C=gone
        unset CUDASHIM_C
        if [ -d /usr ]; then export CUDASHIM_D=yes; else export CUDASHIM_D=no; fi
        [ -z "$CUDA_HOME" ] && export CUDASHIM_E=never
    """)  # fmt: skip
    ours = check(node, "sandbox")["images"][0]["variables"]
    names = [
        *(variable.split("=")[0] for variable in variables),
        "CUDA_HOME",
        *(f"CUDASHIM_{letter}" for letter in "ABCDE"),
    ]
    script = "".join(f'printf "%s\\n" "${{{name}-unset}}";' for name in names)
    real = apptainer(
        node, "exec", "--no-privs", "--contain", "--cleanenv", "sandbox", "/bin/sh", "-c", script
    )
    assert [ours.get(name, "unset") for name in names] == real.splitlines()


@foreign_host
def test_an_old_unsquashfs_reads_it_and_a_full_disk_costs_one_row(node):
    node.write("tree/usr/libk.so", code_for(70))
    mksquashfs = part("apptainer") / "bin/mksquashfs"
    tool(mksquashfs, node.folder("tree"), node.directory / "small.sqsh", "-quiet", "-p", "null c 666 0 0 1 3")
    node.write("tree/usr/liblarge.so", code_for(70) + b"x" * (8 << 20))
    tool(mksquashfs, node.folder("tree"), node.directory / "large.sqsh", "-quiet")
    tool("tar", "-czf", node.directory / "large.tar.gz", "-C", node.folder("tree"), ".")
    words = (
        "matrix",
        "--each",
        "large.sqsh",
        "large.tar.gz",
        "small.sqsh",
        "--driver",
        "535",
        "--gpu",
        "V100",
        "--json",
    )
    node.environment["PATH"] += f":{part('unsquashfs-4.4')}/bin"
    for size, verdicts in ((64 << 20, ["runs"] * 3), (1 << 20, ["unknown", "unknown", "runs"])):
        node.sandbox_options = [
            "--unshare-user",
            "--uid",
            "1000",
            "--size",
            size,
            "--tmpfs",
            node.directory / "tmp",
        ]
        result = node.cudashim(*words)
        assert [one["cells"][0]["verdict"] for one in result.json()["applications"]] == verdicts, (
            result.stderr
        )
    assert (result.status, "TMPDIR" in result.stderr) == (1, True)


def test_an_image_with_no_suffix_or_deep_in_an_archive_does_not_pass_unread(node):
    image = docker_archive(tar_of({"opt/libk.so": code_for(80)}))
    node.write("images/app", image)
    assert check(node, "images")["verdict"] == "cannot"
    assert (
        check(node, node.write("deep.tar", tar_of({"release/images/app.tar": image})))["verdict"] == "unknown"
    )
