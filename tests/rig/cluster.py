"""A real kube-apiserver with a real etcd on the loopback interface, and Podman in the place of a kubelet."""

import contextlib
import json
import os
import re
import socket
import subprocess
import time

import pytest

from tests.rig.node import Result
from tests.rig.paths import installed, part, tool


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


def wait_until(is_so, what):
    deadline = time.monotonic() + 180
    while not is_so():
        assert time.monotonic() < deadline, f"{what} took too long"
        time.sleep(0.2)


class Cluster:
    def __init__(self, directory):
        self.directory = directory
        self.variables = {
            "PATH": f"{part('kubernetes')}/bin:/usr/bin:/bin",
            "HOME": str(directory),
            "KUBECONFIG": str(directory / "config"),
        }

    def kubectl(self, *words, document=None):
        words = ["kubectl", *map(str, words)]
        done = subprocess.run(
            words, input=json.dumps(document), env=self.variables, capture_output=True, text=True
        )
        return Result(done.returncode, done.stdout, done.stderr)

    def create(self, document, *words):
        result = self.kubectl(
            "create", "--validate=false", "-f", "-", "-o", "json", *words, document=document
        )
        assert result.status == 0, result.stderr
        return result.json()

    def add_namespace(self, name, **labels):
        self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}})

    def admit(self, pod, namespace):
        """The pod as the server would store it."""
        return self.create(pod, "--dry-run=server", "--namespace", namespace)


@contextlib.contextmanager
def running_cluster(directory):
    cluster = Cluster(directory)
    client, peer, port = free_ports(3)
    etcd_url, peer_url = (f"http://127.0.0.1:{number}" for number in (client, peer))
    key = directory / "accounts.key"
    tool("openssl", "genrsa", "-out", key, 2048)
    (directory / "tokens").write_text("token,admin,admin,system:masters\n")
    config = {
        "clusters": [
            {
                "name": "test",
                "cluster": {"server": f"https://127.0.0.1:{port}", "insecure-skip-tls-verify": True},
            }
        ],
        "users": [{"name": "admin", "user": {"token": "token"}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
        "current-context": "test",
    }
    (directory / "config").write_text(json.dumps(config))
    etcd = ["etcd", "--data-dir=etcd", f"--listen-client-urls={etcd_url}", f"--advertise-client-urls={etcd_url}",
            f"--listen-peer-urls={peer_url}"]  # fmt: skip
    # No controller runs, so there are no service accounts.
    server = ["kube-apiserver", f"--etcd-servers={etcd_url}", "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
              f"--secure-port={port}", "--endpoint-reconciler-type=none", "--cert-dir=certificates", "--token-auth-file=tokens",
              f"--service-account-key-file={key}", f"--service-account-signing-key-file={key}", "--service-account-issuer=test",
              "--service-cluster-ip-range=10.0.0.0/24", "--disable-admission-plugins=ServiceAccount",
              "--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true"]  # fmt: skip
    with contextlib.ExitStack() as stack:
        for words in (etcd, server):
            log = stack.enter_context((directory / f"{words[0]}.log").open("w"))
            process = stack.enter_context(
                subprocess.Popen(words, cwd=directory, env=cluster.variables, stdout=log, stderr=log)
            )
            stack.callback(process.kill)
        wait_until(
            lambda: process.poll() is not None or cluster.kubectl("get", "--raw=/readyz").status == 0,
            "The start",
        )
        assert process.poll() is None, (directory / "kube-apiserver.log").read_text()
        yield cluster


class Podman:
    """It has no network and no cgroups, and keeps what it would put in the system's directories in the test's own."""

    def __init__(self, node):
        if os.geteuid() != 0:
            pytest.skip("without root, podman needs subordinate ids")
        self.node, self.volumes = node, 0
        node.folder("/run")
        (node.folder("/var") / "tmp").mkdir()
        node.sandbox_options = ["--unshare-net", "--tmpfs", "/sys/fs/cgroup"]
        node.place("/etc/containers/containers.conf", CONTAINERS_CONF)
        node.place("/etc/containers/storage.conf", STORAGE_CONF)
        node.place("/etc/containers/policy.json", '{"default": [{"type": "insecureAcceptAnything"}]}')

    def __call__(self, *words):
        result = self.node.bare(installed("podman"), *words)
        assert result.status == 0, result.stderr
        return result

    def run_pod(self, pod):
        """Does what a kubelet and NVIDIA's runtime would, for the fields that the tests use. Gives each container's result."""
        self.volumes += 1
        volume = self.node.folder(f"volume-{self.volumes}")
        volume.chmod(0o777)
        spec = pod["spec"]
        return [self._run(pod, one, volume) for one in (*spec.get("initContainers", ()), *spec["containers"])]

    def _run(self, pod, container, volume):
        variables = {
            one["name"]: one.get("value", pod["metadata"]["name"]) for one in container.get("env", ())
        }
        security = pod["spec"].get("securityContext", {}) | container.get("securityContext", {})
        words = [
            "run",
            "--rm",
            "--cap-drop=ALL",
            "--security-opt=no-new-privileges",
            f"--hostname={pod['metadata']['name']}",
        ]
        if "runAsUser" in security:
            words.append(f"--user={security['runAsUser']}")
        if security.get("readOnlyRootFilesystem"):
            words += ["--read-only", "--read-only-tmpfs=false"]
        for mount in container.get("volumeMounts", ()):
            source = volume / mount.get("subPath", "")
            words.append(f"--volume={source}:{mount['mountPath']}:{'ro' if mount.get('readOnly') else 'rw'}")
        if "nvidia.com/gpu" in container.get("resources", {}).get("limits", {}):
            words += ["--volume=/sys/module:/sys/module:ro", "--volume=/dev/null:/dev/nvidia0"]
            variables |= {name: self.node.environment[name] for name in ("SIM_KERNEL", "SIM_GPUS")}
        words += [f"--env={name}={value}" for name, value in variables.items()]
        if "command" in container:
            words.append(f"--entrypoint={json.dumps(container['command'])}")
        arguments = [
            re.sub(r"\$\((\w+)\)", lambda name: variables[name[1]], word)
            for word in container.get("args", ())
        ]
        return self.node.bare(installed("podman"), *words, "--pull=never", container["image"], *arguments)


CONTAINERS_CONF = """[containers]
cgroups = "disabled"
netns = "none"
default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
[engine]
cgroup_manager = "cgroupfs"
events_logger = "none"
"""
STORAGE_CONF = '[storage]\ndriver = "vfs"\nrunroot = "/run/containers"\ngraphroot = "/var/containers"\n'
