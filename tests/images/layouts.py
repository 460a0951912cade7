"""Writes OCI layouts and Docker archives from layers."""

import gzip
import hashlib
import json

from tests.rig.packages import tar_of

OCI = "application/vnd.oci.image."


class Layout:
    def __init__(self, directory, algorithm="sha256"):
        self.directory, self.algorithm = directory, algorithm
        (directory / "blobs" / algorithm).mkdir(parents=True)
        (directory / "oci-layout").write_text('{"imageLayoutVersion": "1.0.0"}')

    def path_of(self, descriptor):
        return self.directory / "blobs" / descriptor["digest"].replace(":", "/")

    def blob(self, media_type, content):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        digest = f"{self.algorithm}:{hashlib.new(self.algorithm, content).hexdigest()}"
        descriptor = {"mediaType": media_type, "digest": digest, "size": len(content)}
        self.path_of(descriptor).write_bytes(content)
        return descriptor

    def image(self, *layers, variables=(), architecture="amd64", is_packed=False):
        """Each layer is a tar archive. `self.layers` gets their descriptors."""
        platform = {"architecture": architecture, "os": "linux"}
        config = config_for(layers, variables) | platform
        self.layers = [
            self.blob(OCI + "layer.v1.tar+gzip", gzip.compress(layer))
            if is_packed
            else self.blob(OCI + "layer.v1.tar", layer)
            for layer in layers
        ]
        manifest = {
            "schemaVersion": 2,
            "config": self.blob(OCI + "config.v1+json", config),
            "layers": self.layers,
        }
        name = {"org.opencontainers.image.ref.name": architecture}
        return self.blob(OCI + "manifest.v1+json", manifest) | {"platform": platform, "annotations": name}

    def list(self, *descriptors):
        (self.directory / "index.json").write_text(json.dumps({"schemaVersion": 2, "manifests": descriptors}))
        return self.directory


def config_for(layers, variables):
    digests = [f"sha256:{hashlib.sha256(layer).hexdigest()}" for layer in layers]
    return {"config": {"Env": list(variables)}, "rootfs": {"type": "layers", "diff_ids": digests}}


def docker_archive(*layers, variables=()):
    """As `docker save` wrote it before version 25."""
    files = {f"{number}/layer.tar": layer for number, layer in enumerate(layers)}
    manifest = json.dumps([{"Config": "config.json", "Layers": list(files)}]).encode()
    return tar_of(
        files | {"config.json": json.dumps(config_for(layers, variables)).encode(), "manifest.json": manifest}
    )
