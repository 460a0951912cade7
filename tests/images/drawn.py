"""Draws layered images from a seed. What `check` finds in each must be what umoci unpacks.

Every file is a small PTX module, whose version and target tell it from the others in the report of `check`.
"""

import io
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import tarfile

from tests.images.layouts import OCI, Layout, docker_archive
from tests.rig.paths import CUDASHIM, NO_COMPILER, installed

USUAL_NAMES = ["a", "b", "c"]
ODD_NAMES = ["data.tar.gz", "data.tar.gz.md5", "two words", "\u00fc\u5185", "n" * 120, ".hidden", "-x", "a.wh.b", "back\\slash",
             "new\nline", "control.tar.xz", "...", "a.", "layer.tar"]  # fmt: skip
MODULES = list(
    itertools.product(["7.0", "7.1", "7.2", "7.3", "7.4"], [50, 52, 53, 60, 61, 62, 70, 72, 75, 80])
)


def draw_layer(dice, names, modules):
    def path():
        return "/".join(["opt", *dice.choices(names, k=dice.choice([1, 1, 2, 2, 3]))])

    data, files = io.BytesIO(), []
    with tarfile.open(
        fileobj=data, mode="w", format=dice.choice([tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
    ) as tar:
        for kind in dice.choices(
            ["file", "directory", "link", "hard link", "whiteout", "opaque", "pipe"],
            [12, 5, 4, 2, 4, 1, 1],
            k=dice.randint(1, 7),
        ):
            name, content = path(), b""
            member = tarfile.TarInfo()
            member.mode = 0o755
            if kind == "file":
                content = ".version {}\n.target sm_{}\n.address_size 64\n.entry k() {{ ret; }}\n".format(
                    *next(modules)
                ).encode()
                # A file's name mostly differs from the directories', or umoci would refuse most images.
                name += dice.choice(["", "1", "1"])
                files.append(name)
            elif kind == "link":
                member.type = tarfile.SYMTYPE
                member.linkname = dice.choice(
                    [
                        f"/{path()}",
                        dice.choice(names),
                        f"../{dice.choice(names)}",
                        f"../../../../../{path()}",
                        ".",
                    ]
                )
            elif kind == "hard link" and files:
                member.type, member.linkname = tarfile.LNKTYPE, dice.choice(files)
            elif kind == "whiteout":
                name = f"{os.path.dirname(name)}/.wh.{os.path.basename(name)}{dice.choice(['', '1'])}"
            elif kind == "opaque":
                name = f"{os.path.dirname(name)}/.wh..wh..opq"
            else:
                member.type = tarfile.FIFOTYPE if kind == "pipe" else tarfile.DIRTYPE
            member.name, member.size = dice.choice(["", "", "./", "/", "x/../", "../"]) + name, len(content)
            tar.addfile(member, io.BytesIO(content))
    return data.getvalue()


def modules_in_tree(root):
    """Each module's version and target, with all the names that it has."""
    found = {}
    for directory, _, names in os.walk(root):
        for path in (os.path.join(directory, name) for name in names):
            if os.path.isfile(path) and not os.path.islink(path):
                with open(path) as file:
                    module = re.match(r".version (\S+)\n.target (\S+)", file.read())
                if module:
                    found.setdefault(module.groups(), set()).add(os.path.relpath(path, root))
    return found


def compare(seed, directory):
    """Gives "agrees", "refused" if umoci cannot unpack the image, or else the difference."""
    dice = random.Random(seed)
    shutil.rmtree(directory, ignore_errors=True)
    names = USUAL_NAMES + dice.sample(ODD_NAMES, dice.randint(0, 2))
    modules = itertools.cycle(dice.sample(MODULES, len(MODULES)))
    builds = {
        name: [draw_layer(dice, names, modules) for _ in range(dice.randint(1, 3) + 1)]
        for name in ("amd64", "arm64")
    }
    wanted = dice.choice(list(builds))
    layout = Layout(directory / "layout")
    images = [
        layout.image(*layers, architecture=name, is_packed=dice.random() < 0.5)
        for name, layers in builds.items()
    ]
    image = layout.list(*images)
    unpack = [
        installed("umoci"),
        "raw",
        "unpack",
        "--rootless",
        "--image",
        f"{image}:{wanted}",
        directory / "tree",
    ]
    if subprocess.run(unpack, capture_output=True).returncode != 0:
        return "refused"

    form = dice.choice(["layout", "nested index", "OCI archive", "Docker archive"])
    if form == "nested index":
        layout.list(layout.blob(OCI + "index.v1+json", {"schemaVersion": 2, "manifests": images[::-1]}))
    elif form == "OCI archive":
        image = shutil.make_archive(directory / "image", dice.choice(["tar", "gztar"]), image)
    elif form == "Docker archive":
        (image := directory / "image.tar").write_bytes(docker_archive(*builds[wanted]))
    node = (
        "--driver",
        "580",
        "--gpu",
        "A100",
        "--processor",
        {"amd64": "x86_64", "arm64": "aarch64"}[wanted],
    )
    variables = (
        os.environ | NO_COMPILER | {"TMPDIR": str(directory), "CUDASHIM_CACHE_DIR": str(directory / "cache")}
    )
    done = subprocess.run(
        [CUDASHIM, "check", image, *node, "--json"], capture_output=True, text=True, env=variables
    )
    seen = {
        (file["ptx"][0]["version"], file["ptx"][0]["target"]): os.path.relpath(file["path"], image)
        for file in json.loads(done.stdout)["files"]
    }
    truth = modules_in_tree(directory / "tree")
    agrees = (
        done.returncode == 0
        and seen.keys() == truth.keys()
        and all(path in truth[key] for key, path in seen.items())
    )
    return (
        "agrees"
        if agrees
        else {"seed": seed, "form": form, "umoci": truth, "check": seen, "errors": done.stderr}
    )


def differences_in(count, directory, first_seed=0):
    """Draws until umoci has unpacked this many."""
    results = (compare(seed, directory) for seed in itertools.count(first_seed))
    unpacked = itertools.islice((result for result in results if result != "refused"), count)
    return [result for result in unpacked if result != "agrees"]
