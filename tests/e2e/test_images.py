"""`check` on images: each has the verdict of its unpacked tree, and none passes unread."""

import bz2
import hashlib
import json
import tarfile
import tempfile

import pytest

from tests.rig import code, drivers
from tests.rig.packages import library, module, pip_package, tar_of
from tests.rig.paths import installed, part, tool
from tests.rig.sanitizers import foreign_host

SITE = "usr/lib/python3/site-packages"


def check(node, *words, gpu="A100", driver=535, **variables):
    result = node.cudashim("check", *words, "--driver", driver, "--gpu", gpu, "--json", **variables)
    assert list((node.directory / "tmp").iterdir()) == []
    return result


@pytest.fixture
def tree(node):
    node.environment["PATH"] += f":{part('apptainer')}/bin"
    node.write("tree/etc/os-release", "ID=ours\n")
    node.write("tree/bin/sh", "#!/bin/true\n").chmod(0o755)
    pip_package(node.folder(f"tree/{SITE}"), "kernels", {"kernels/libk.so": library(module(cubins=[80]))})
    (node.directory / "tree/usr/host").symlink_to("/usr/lib")
    return node.directory / "tree"


def packed(node, tree, form):
    image = node.folder("images") / f"image.{form}"
    if form == "sqsh":
        tool(part("apptainer") / "bin/mksquashfs", tree, image, "-quiet", "-p", "null c 666 0 0 1 3")
    elif form == "sif":
        tool(
            part("apptainer") / "bin/apptainer",
            "build",
            image,
            tree,
            env={"PATH": node.environment["PATH"], "HOME": node.home},
        )
    elif form.startswith("tar"):
        tool("tar", "-caf", image, "-C", tree, ".")
    else:
        # podman refuses a path of over 50 characters here.
        short_directory = tempfile.TemporaryDirectory()
        podman = (
            installed("podman"),
            f"--root={node.folder('store')}",
            f"--runroot={short_directory.name}",
            "--storage-driver=vfs",
            "--events-backend=none",
        )
        tool(
            *podman,
            "import",
            packed(node, tree, "tar.xz").rename(node.directory / "tree.tar.xz"),
            "localhost/ours",
        )
        image = image.with_name(form if form.endswith("dir") else f"{form}.tar")
        tool(*podman, "save", f"--format={form}", "-o", image, "localhost/ours")
    return image


@foreign_host
@pytest.mark.parametrize("form", ["sif", "sqsh", "tar", "tar.gz", "docker-archive", "oci-archive", "oci-dir"])
def test_an_image_has_the_verdict_of_its_tree_named_or_found(node, tree, form):
    image = packed(node, tree, form)
    node.sandbox_options = ["--unshare-user", "--uid", "1000", "--gid", "1000"]
    for gpu, status in (("A100", 0), ("V100", 1)):
        unpacked = check(node, tree, gpu=gpu)
        assert (unpacked.status, unpacked.json()["packages"][0]["name"]) == (status, "kernels")
        for path in (image, image.parent):
            result = check(node, path, gpu=gpu)
            report = json.loads(result.stdout.replace(str(image), str(tree)))
            # Apptainer adds a variable of its own.
            report["images"][0]["variables"].pop("LD_LIBRARY_PATH", None)
            assert (result.status, report) == (status, unpacked.json()), result.stderr


def saved(node, *layers, variables=()):
    """As `docker save` writes it."""
    blobs = {f"blobs/sha256/{hashlib.sha256(layer).hexdigest()}": layer for layer in map(tar_of, layers)}
    manifest = json.dumps([{"Config": "config.json", "Layers": list(blobs)}]).encode()
    config = json.dumps({"config": {"Env": list(variables)}}).encode()
    return node.write("saved.tar", tar_of(blobs | {"config.json": config, "manifest.json": manifest}))


def code_for(arch):
    return library(module(cubins=[arch])).read_bytes()


@pytest.mark.parametrize(
    "upper",
    [
        {"opt/app/.wh.libold.so": b""},
        {"opt/.wh.app": b""},
        {"opt/app/libkept.so": "libnew.so", "opt/app/.wh..wh..opq": b""},
        {"opt/app/libold.so": "/elsewhere"},
        {"opt/app/libold.so": b"INPUT(libnew.so)\n"},
        {"opt/app": b"a file now"},
    ],
)
def test_what_a_later_layer_hides_does_not_count(node, upper):
    lower = {"opt/app/libold.so": code_for(70)}
    assert check(node, saved(node, lower, {"usr/libnew.so": code_for(80)})).json()["verdict"] == "cannot"
    report = check(node, saved(node, lower, {"usr/libnew.so": code_for(80)} | upper)).json()
    assert (report["verdict"], [file["path"] for file in report["files"]]) == (
        "runs",
        [f"{node.directory}/saved.tar/usr/libnew.so"],
    )


def test_an_opaque_directory_keeps_its_own_layers_files(node):
    image = saved(
        node, {"opt/libold.so": code_for(80)}, {"opt/libnew.so": code_for(70), "opt/.wh..wh..opq": b""}
    )
    assert [file["path"].split("/")[-1] for file in check(node, image).json()["files"]] == ["libnew.so"]


def test_the_images_own_variables_count(node):
    compat = drivers.simulated(node.folder("compat"), "580.65.06", compat_for=[535])
    files = {
        "opt/solver": code.cudart_program(13, "static").read_bytes(),
        "opt/my-compat/libcuda.so.580.65.06": (compat / "libcuda.so.1").read_bytes(),
    }
    unseen = check(node, saved(node, files)).json()
    assert (unseen["verdict"], "does not look for a compat driver" in unseen["notes"][0]) == ("compat", True)
    on_path = "LD_LIBRARY_PATH=/opt/my-compat"
    assert check(node, saved(node, files, variables=[on_path])).json()["verdict"] == "repair"
    assert (
        check(node, saved(node, files, variables=[on_path, "CUDASHIM_COMPAT=off"])).json()["verdict"]
        == "cannot"
    )


def test_nothing_is_written_outside_the_scratch_directory(node):
    outside = node.write("outside/libkept.so", "kept")
    escapes = {
        "way": str(outside.parent),
        "way/libkept.so": code_for(80),
        "../../../outside/libnew.so": code_for(80),
    }
    check(
        node,
        saved(
            node,
            escapes,
            {"way/.wh.libkept.so": b"", "../../.wh...": b"", "../../../outside/.wh.libkept.so": b""},
        ),
    )
    assert [(file.name, file.read_text()) for file in outside.parent.iterdir()] == [("libkept.so", "kept")]


@foreign_host
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("no tool", "unsquashfs"),
        ("cut sif", "cut short"),
        ("cut tar", "cut short"),
        ("no layer", "is missing"),
        ("huge", "128 GiB"),
        ("text", "not a package or an archive"),
    ],
)
def test_an_image_that_cannot_be_read_does_not_pass(node, tree, fault, words):
    if fault == "no tool":
        image = packed(node, tree, "sqsh")
        node.environment["PATH"] = "/nowhere"
    elif fault.startswith("cut"):
        image = packed(node, tree, fault.replace("cut ", "").replace("tar", "tar.gz"))
        image.write_bytes(image.read_bytes()[:1000])
    elif fault == "no layer":
        image = node.write(
            "images/a.tar",
            tar_of({"manifest.json": b'[{"Config": "c.json", "Layers": ["gone.tar"]}]', "c.json": b"{}"}),
        )
    elif fault == "huge":
        header = tarfile.TarInfo("usr/libhuge.so")
        header.size = 200 << 30
        image = node.write("images/a.tar", header.tobuf() + bytes(4096))
    else:
        image = node.write("images/a.sif", "<html>Not found</html>")
    for path in (image, image.parent):
        result = check(node, path)
        assert (result.status, result.json()["verdict"], words in result.stderr) == (1, "unknown", True), (
            result
        )


@pytest.mark.parametrize(
    "form",
    ["in a directory", "in a tar", "bzip2", "damaged manifest", "cut between members", "unpacked below"],
)
def test_an_image_in_another_wrapping_never_passes_unread(node, form):
    image = saved(node, {"usr/libk.so": code_for(90)})
    with tarfile.open(image) as tar:
        members = {member.name: tar.extractfile(member).read() for member in tar} | {"oci-layout": b"{}"}
    name, content = "wrapped.tar", None
    if form == "in a directory":
        content = tar_of({f"image/{name}": data for name, data in members.items()})
    elif form == "in a tar":
        content = tar_of({"image.tar": image.read_bytes()})
    elif form == "bzip2":
        name, content = "wrapped.tar.bz2", bz2.compress(tar_of(members))
    elif form == "damaged manifest":
        content = tar_of(members | {"manifest.json": b"[{"})
    elif form == "cut between members":
        content = tar_of({"etc/hosts": b"x", "usr/libk.so": code_for(90)})[:1024]
    else:
        for member, data in members.items():
            node.write(f"found/below/{member}", data)
        (node.directory / "found/below/oci-layout").unlink()
    result = check(node, node.write(name, content) if content else "found")
    is_readable = form in ("in a directory", "unpacked below")
    assert (result.status, result.json()["verdict"]) == (1, "cannot" if is_readable else "unknown")
