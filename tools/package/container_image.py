"""Makes the OCI image that the Kubernetes policy uses. It has an installed tree, and the program that copies it.

usage: container_image.py TREE PROGRAM MACHINE OUTPUT_DIRECTORY
"""

import gzip
import hashlib
import io
import json
import sys
import tarfile
from pathlib import Path

from tools.package.packages import VERSION, for_everyone

MEDIA_TYPE = "application/vnd.oci.image."
NOTICE = b"""\
/prepare-pod links the GNU C Library statically, and uses it under the GNU Lesser General Public License, version 3, whose
text is in /opt/cudashim/share/doc/cudashim/licenses/libelf. The library's source is at https://sourceware.org/glibc/.
To relink the program, build tools/kubernetes/prepare_pod.cpp from cudashim's source.
"""


def _add_file(tar: tarfile.TarFile, name: str, content: bytes) -> None:
    entry = tarfile.TarInfo(name)
    entry.size = len(content)
    tar.addfile(entry, io.BytesIO(content))


def _layer(tree: Path, program: Path) -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as tar:
        tar.add(tree, arcname="opt", recursive=False, filter=for_everyone)
        tar.add(tree, arcname="opt/cudashim", filter=for_everyone)
        tar.add(program, arcname="prepare-pod", filter=for_everyone)
        _add_file(tar, "NOTICE", NOTICE)
    return data.getvalue()


def make_image(tree: Path, program: Path, machine: str, directory: Path) -> Path:
    files = {"oci-layout": b'{"imageLayoutVersion": "1.0.0"}'}

    def blob(kind: str, content: bytes) -> dict[str, object]:
        digest = hashlib.sha256(content).hexdigest()
        files[f"blobs/sha256/{digest}"] = content
        return {"mediaType": MEDIA_TYPE + kind, "digest": f"sha256:{digest}", "size": len(content)}

    layer = _layer(tree, program)
    platform = {"architecture": {"x86_64": "amd64", "aarch64": "arm64"}[machine], "os": "linux"}
    config = {
        **platform,
        # Only a number shows Kubernetes that the user is not root.
        "config": {"User": "65532:65532", "Entrypoint": ["/prepare-pod"]},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"]},
        "history": [{"created_by": "tools/dev package"}],
    }
    manifest = {
        "schemaVersion": 2,
        "mediaType": MEDIA_TYPE + "manifest.v1+json",
        "config": blob("config.v1+json", json.dumps(config).encode()),
        "layers": [blob("layer.v1.tar+gzip", gzip.compress(layer, compresslevel=6, mtime=0))],
    }
    # Podman reads the first of these names, and containerd and Docker the second.
    names = dict.fromkeys(
        ("org.opencontainers.image.ref.name", "io.containerd.image.name"), f"localhost/cudashim:{VERSION}"
    )
    image = blob("manifest.v1+json", json.dumps(manifest).encode()) | {
        "platform": platform,
        "annotations": names,
    }
    files["index.json"] = json.dumps({"schemaVersion": 2, "manifests": [image]}).encode()

    path = directory / f"cudashim-{VERSION}-linux-{machine}.oci.tar"
    with tarfile.open(path, "w") as tar:
        for name, content in files.items():
            _add_file(tar, name, content)
    return path


if __name__ == "__main__":
    print(make_image(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], Path(sys.argv[4])))
