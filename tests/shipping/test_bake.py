"""cudashim bake"""

import os
import shutil

import pytest

from tests.rig import drivers
from tests.rig.node import BWRAP
from tests.rig.paths import CUDASHIM, part

ENTRY = "/opt/cudashim-baked/lib/libcudashim.so"


def apptainer(node, *words, prefix=()):
    # conda-forge's build finds its own files only if its parent is inside the node, as this shell is.
    return node.bare("sh", "-c", '"$@"; exit $?', "sh", *prefix, part("apptainer") / "bin/apptainer", *words)


def snapshot(root):
    def content(path):
        return os.readlink(path) if path.is_symlink() else path.read_bytes() if path.is_file() else None

    return {path: (path.lstat().st_mode, content(path)) for path in root.rglob("*")}


@pytest.fixture
def bake(node, unpacked, rootfs):
    return lambda *words: node.bare(unpacked / "bin/cudashim", "bake", "--root", rootfs, *words)


@pytest.fixture
def image(node, rootfs):
    """With compat 535 in an ld.so.conf entry, as NVIDIA's container toolkit adds it."""
    compat = rootfs / "usr/local/cuda/compat"
    compat.mkdir(parents=True)
    drivers.simulated(compat, "535.104.05", compat_for=[470])
    (rootfs / "etc/ld.so.conf").write_text("/usr/local/cuda/compat\n")
    (rootfs / ".singularity.d/libs").mkdir(parents=True)
    assert node.bare("/sbin/ldconfig", "-X", "-i", "-r", rootfs).status == 0
    return rootfs


def in_container(node, engine, root, host_driver):
    """The simulated hardware is told of in a file, so that the environment can be empty."""
    for conf in [*root.rglob("*.conf"), *host_driver.glob("*.conf")]:
        if "libcuda" in conf.name:
            lines = [line for line in conf.read_text().splitlines() if not line.startswith("SIM_")]
            conf.write_text(
                "\n".join([*lines, *(f"{k}={node.environment[k]}" for k in ("SIM_KERNEL", "SIM_GPUS"))])
            )
    command = ("/open_driver", "libcuda.so.1")
    if engine == "apptainer":
        # As --nv does, it mounts each library under each of its names.
        files = {file.name: file for file in host_driver.iterdir()}
        for conf in host_driver.glob("*.conf"):
            files["libcuda.so.1.conf"] = conf
        binds = [f"--bind={file}:/.singularity.d/libs/{name}" for name, file in files.items()]
        options = ["--no-privs", "--contain", "--cleanenv", *binds]
        return apptainer(node, "exec", *options, root, *command)
    mounts = ["--bind", "/proc", "/proc", "--bind", "/sys", "/sys", "--dev-bind", "/dev", "/dev"]
    return node.bare(
        BWRAP,
        "--clearenv",
        "--ro-bind",
        root,
        "/",
        *mounts,
        "--bind",
        host_driver,
        "/.singularity.d/libs",
        *command,
    )


@pytest.mark.parametrize("engine", ["bubblewrap", "apptainer"])
def test_a_baked_image_serves_an_older_kernel_a_newer_one_and_no_gpu(node, image, bake, engine):
    def on_host(kernel):
        node.boot(kernel)
        driver = drivers.simulated(node.folder(kernel), kernel) if kernel else node.folder("nothing")
        return in_container(node, engine, image, driver)

    assert on_host("550.90.07")["init"] == 803
    assert bake().status == 0
    for kernel, expected in (("470.82.01", (0, 12020)), ("550.90.07", (0, 12040)), (None, (100, 12020))):
        result = on_host(kernel)
        assert (result["init"], result["version"]) == expected
        assert "cudashim:" not in result.stderr


@pytest.mark.parametrize("preload", [None, "", "libm.so.6\n", "# mine\nlibm.so.6", "no /etc"])
def test_baking_can_be_repeated_and_undoing_restores_every_byte(rootfs, bake, preload):
    if preload == "no /etc":
        (rootfs / "etc").rmdir()
    elif preload is not None:
        (rootfs / "etc/ld.so.preload").write_text(preload)
    before = snapshot(rootfs)
    bake()
    once = snapshot(rootfs)
    assert (rootfs / "etc/ld.so.preload").read_text().splitlines()[-1] == ENTRY
    assert (bake().status, snapshot(rootfs)) == (0, once)
    for _ in range(2):
        assert (bake("--undo").status, snapshot(rootfs)) == (0, before)


def test_undoing_keeps_what_was_added_since(rootfs, bake):
    bake()
    with (rootfs / "etc/ld.so.preload").open("a") as file:
        file.write("libm.so.6\n")
    bake("--undo")
    assert (rootfs / "etc/ld.so.preload").read_text() == "libm.so.6\n"


def test_links_do_not_lead_out_of_the_root(node, rootfs, bake):
    outside = node.folder("outside")
    (rootfs / "opt").symlink_to(outside)
    (rootfs / "etc/ld.so.preload").symlink_to("../../../outside/preload")
    assert bake().status == 0
    assert list(outside.iterdir()) == []
    assert (rootfs / "outside/preload").read_text() == ENTRY + "\n"


def test_an_image_whose_libc_cannot_load_the_shim_is_refused_untouched(node, rootfs, bake):
    (libc,) = rootfs.rglob("libc.so.6")
    shutil.copy(part("glibc-2.17") / "lib64/libc.so.6", libc)
    # The portable build is the only one that such an image can take.
    if "conda" not in CUDASHIM.parts:
        assert "its glibc is 2.17, and this build needs 2." in node.cudashim("bake", "--root", rootfs).stderr
    libc.rename(libc.with_name("ld-musl-x86_64.so.1"))
    before, refusal = snapshot(rootfs), bake()
    assert (refusal.status, snapshot(rootfs)) == (1, before)
    assert "it has no glibc for x86_64" in refusal.stderr


def test_a_failure_halfway_leaves_the_image_as_it_was(node, rootfs, bake):
    node.sandbox_options = ["--ro-bind", rootfs / "etc", rootfs / "etc"]
    before, failure = snapshot(rootfs), bake()
    assert (failure.status, snapshot(rootfs)) == (1, before)
    assert "Read-only file system" in failure.stderr


def test_the_documented_commands_bake_and_unbake(node, rootfs, unpacked, documented):
    node.mounts["/opt/cudashim"] = unpacked
    baking, undoing = documented("images.md", "sh")
    before = snapshot(rootfs)
    assert node.bare("sh", "-ec", baking).status == 0
    assert (rootfs / ENTRY[1:]).exists()
    assert (node.bare("sh", "-ec", undoing).status, snapshot(rootfs)) == (0, before)


def test_the_documented_apptainer_definition_builds_an_image_that_works(node, rootfs, unpacked, documented):
    (definition,) = documented("images.md", "singularity")
    base = "Bootstrap: localimage\nFrom: rootfs\n"
    node.write("image.def", base + definition.split("\n", 2)[2])
    node.mounts["/opt/cudashim"] = unpacked
    # As an ordinary user builds: as root of a user namespace.
    built = apptainer(node, "build", "--sandbox", "built", "image.def", prefix=("unshare", "--map-root-user"))
    assert built.status == 0, built.stderr
    command = ("/open_driver", "libcuda.so.1")
    assert apptainer(node, "exec", "--no-privs", "--contain", rootfs, *command).status == 1
    assert apptainer(node, "exec", "--no-privs", "--contain", "built", *command)["init"] == 100
