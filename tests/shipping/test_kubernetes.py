"""The Kustomize base in a real API server, and the pods that it changes in real Podman."""

import copy
import json
import shutil

import pytest

from tests.rig import drivers
from tests.rig.cluster import running_cluster, wait_until
from tests.rig.paths import PREFIX, installed, part, tool

RESTRICTED = {"runAsNonRoot": True, "runAsUser": 1234, "allowPrivilegeEscalation": False, "readOnlyRootFilesystem": True,
              "capabilities": {"drop": ["ALL"]}, "seccompProfile": {"type": "RuntimeDefault"}}  # fmt: skip
GPU = {"limits": {"nvidia.com/gpu": "1"}}


def container(
    name="job", resources=GPU, image="localhost/job", command=("/open_driver", "libcuda.so.1"), **more
):
    return {
        "name": name,
        "image": image,
        "command": command,
        "resources": resources,
        "securityContext": RESTRICTED,
    } | more


def pod(*containers, labels=None, **spec):
    metadata = {"name": "train-1", "labels": labels or {}}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata,
        "spec": {"containers": containers or [container()]} | spec,
    }


def image_given_to(admitted):
    return next(
        (one["image"] for one in admitted["spec"].get("initContainers", ()) if one["name"] == "cudashim"),
        None,
    )


def wait_for_image(cluster, namespace, image):
    """The server takes a moment to see a new policy or label."""
    wait_until(lambda: image_given_to(cluster.admit(pod(), namespace)) == image, "The policy")


@pytest.fixture
def cluster(tmp_path):
    (tmp_path / "cluster").mkdir()
    with running_cluster(tmp_path / "cluster") as running:
        for name, label in (
            ("watched", {"cudashim": "observe"}),
            ("cured", {"cudashim": "on"}),
            ("other", {}),
        ):
            running.add_namespace(name, **label, **{"pod-security.kubernetes.io/enforce": "restricted"})
        yield running


def apply(cluster, directory, image="localhost/cudashim:0.1.0"):
    result = cluster.kubectl("apply", "-k", directory)
    assert (result.status, result.stderr) == (0, "")
    wait_for_image(cluster, "cured", image)


def test_only_the_containers_that_ask_for_a_gpu_in_a_labelled_namespace_are_changed(cluster):
    apply(cluster, PREFIX / "share/cudashim/kubernetes")

    def mounted_at(path, name="own"):
        return pod(
            container(volumeMounts=[{"name": name, "mountPath": path}]),
            volumes=[{"name": name, "emptyDir": {}}],
        )

    left_alone = [
        pod(container(resources={})), pod(container(resources={"limits": {"nvidia.com/gpu": "0", "amd.com/gpu": "1"}})),
        pod(labels={"cudashim": "off"}), pod(container("cudashim")), mounted_at("/data", "cudashim"),
        mounted_at("/etc/ld.so.preload"), mounted_at("/etc/"),
    ]  # fmt: skip
    for one in left_alone:
        assert cluster.admit(one, "cured")["spec"] == cluster.admit(one, "other")["spec"]
    assert image_given_to(cluster.admit(pod(), "other")) is None

    amounts = {"cpu": "2", "memory": "1Gi"}
    own_variables = [
        {"name": "LD_PRELOAD", "value": "/mine.so"},
        {"name": "NVIDIA_DISABLE_REQUIRE", "value": "0"},
    ]
    written = pod(
        container("sidecar", {"limits": amounts}),
        container("slice", {"limits": amounts | {"nvidia.com/mig-1g.10gb": "1"}}, env=own_variables, volumeMounts=[{"name": "data", "mountPath": "/etc/data"}]),
        container("claimed", {"limits": amounts, "claims": [{"name": "gpu"}]}),
        initContainers=[container("warm-up", {"limits": amounts | GPU["limits"]})],
        volumes=[{"name": "data", "emptyDir": {}}],
        resourceClaims=[{"name": "gpu", "resourceClaimName": "gpu"}],
    )  # fmt: skip
    bare, changed = (cluster.admit(written, namespace) for namespace in ("other", "cured"))
    assert changed["status"]["qosClass"] == bare["status"]["qosClass"] == "Guaranteed"
    again = cluster.admit({**written, "spec": changed["spec"]}, "cured")
    assert again["spec"] == changed["spec"]

    # With our additions taken out, it is the pod as it was written.
    spec = copy.deepcopy(changed["spec"])
    assert (spec["initContainers"].pop(0)["name"], spec["volumes"].pop()["name"]) == ("cudashim", "cudashim")
    for one in (spec["initContainers"][0], *spec["containers"][1:]):
        assert [one["volumeMounts"].pop()["mountPath"] for _ in range(2)] == [
            "/etc/ld.so.preload",
            "/.cudashim",
        ]
        if one["name"] != "slice":
            assert (one.pop("env"), one.pop("volumeMounts")) == (
                [{"name": "NVIDIA_DISABLE_REQUIRE", "value": "1"}],
                [],
            )
    assert spec == bare["spec"]
    assert "env" not in cluster.admit(pod(), "watched")["spec"]["containers"][0]

    # A limit range would give its own number of GPUs to a container that names none.
    limits = {
        "limits": [{"type": "Container", "min": {"nvidia.com/gpu": "1"}, "max": {"nvidia.com/gpu": "4"}}]
    }
    cluster.create(
        {"apiVersion": "v1", "kind": "LimitRange", "metadata": {"name": "gpus"}, "spec": limits},
        "--namespace=watched",
    )
    assert (
        cluster.admit(pod(), "watched")["spec"]["initContainers"][0]["resources"]["limits"] == GPU["limits"]
    )

    cluster.add_namespace("roots", cudashim="on")
    as_root = pod(container(securityContext={}), securityContext={"runAsUser": 0})
    wait_for_image(cluster, "roots", "localhost/cudashim:0.1.0")
    assert (
        cluster.admit(as_root, "roots")["spec"]["initContainers"][0]["securityContext"]["runAsNonRoot"]
        is False
    )

    # A policy that fails changes nothing.
    fault = [
        {
            "op": "replace",
            "path": "/spec/variables/1/expression",
            "value": "[object.metadata.labels['absent']]",
        }
    ]
    assert (
        cluster.kubectl(
            "patch", "mutatingadmissionpolicy", "cudashim", "--type=json", "-p", json.dumps(fault)
        ).status
        == 0
    )
    wait_for_image(cluster, "cured", None)
    assert cluster.admit(written, "cured")["spec"] == bare["spec"]


def test_a_changed_pod_is_cured_or_counted_and_keeps_what_its_image_has(
    node, rootfs, cluster, podman, packages, unpacked, stale_image
):
    podman("load", "--input", packages[3])
    podman(
        "import", "--change=ENV=LD_PRELOAD=libm.so.6", "--change=ENV=OWN=kept", stale_image, "localhost/job"
    )
    apply(cluster, unpacked / "share/cudashim/kubernetes")

    def run(written, namespace):
        *before, job = podman.run_pod(cluster.admit(written, namespace))
        assert [(one.status, one.stdout + one.stderr) for one in before] == [(0, "")] * (namespace != "other")
        return job

    bare, watched, cured = (run(pod(), namespace) for namespace in ("other", "watched", "cured"))
    assert ((bare["init"], bare.stderr), watched.stdout, cured["init"]) == ((803, ""), bare.stdout, 0)
    line = json.loads(watched.stderr)
    assert (line["outcome"], line["label"], line["driver"]) == (
        "would_repair",
        "watched/train-1",
        "550.90.07",
    )
    report = node.cudashim(
        "report", node.write("pods.log", watched.stdout + watched.stderr + cured.stderr), "--json"
    ).json()
    assert report["jobs"] == {"all": 2, "would_rescue": 1, "would_change": 0, "cannot_help": 0, "repaired": 1}

    healthy = "echo $LD_PRELOAD $OWN; LD_LIBRARY_PATH=/usr/local/nvidia/lib64 /open_driver libcuda.so.1"
    results = [
        run(pod(container(command=["/bin/sh", "-c", healthy])), namespace) for namespace in ("other", "cured")
    ]
    assert [(one.stdout.split("\n")[0], one["init"], one.stderr) for one in results] == [
        ("libm.so.6 kept", 0, "")
    ] * 2

    through_run = [
        "/.cudashim/bin/cudashim",
        "run",
        "--",
        "/bin/sh",
        "-c",
        "echo $TRITON_LIBCUDA_PATH; /open_driver libcuda.so.1",
    ]
    job = run(pod(container(command=through_run)), "cured")
    assert (job.stdout.split("\n")[0], job["init"]) == ("/.cudashim/lib/cudashim/stubs", 0)

    # musl's loader is its libc, and does not read /etc/ld.so.preload.
    musl = node.folder("musl/lib")
    shutil.copy("/lib/ld-musl-x86_64.so.1", musl)
    tool(
        installed("musl-gcc"),
        "-xc",
        "-",
        "-o",
        musl.parent / "hello",
        input='int puts(const char*); int main() { puts("hello"); }',
    )
    podman("import", shutil.make_archive(node.directory / "musl", "tar", musl.parent), "localhost/musl")
    hello = run(pod(container(image="localhost/musl", command=["/hello"])), "cured")
    assert (hello.status, hello.stdout, hello.stderr) == (0, "hello\n", "")


def test_a_pod_starts_without_cudashim_if_its_volume_is_full(node, podman, packages):
    podman("load", "--input", packages[3])
    node.sandbox_options += ["--perms", "0777", "--size", 1 << 20, "--tmpfs", node.folder("small")]
    run = f"podman run --rm --volume={node.directory}/small:/.cudashim localhost/cudashim:0.1.0 && wc -c <small/ld.so.preload"
    result = node.bare("sh", "-c", run)
    assert (result.status, result.stdout, "runs without cudashim" in result.stderr) == (0, "0\n", True), (
        result
    )


@pytest.fixture
def as_admin(node, cluster, unpacked):
    """Runs the manual's commands. There is no kubelet, so `kubectl logs` prints the file that the test has left."""
    logs = f'if [ "$1" = logs ]; then cat "$5"; else exec {part("kubernetes")}/bin/kubectl "$@"; fi'
    node.write("bin/kubectl", f"#!/bin/sh\n{logs}\n").chmod(0o755)
    node.mounts["/opt/cudashim"] = unpacked
    variables = cluster.variables | {
        "PATH": f"{node.directory}/bin:/usr/bin:/bin",
        "BUILDAH_ISOLATION": "chroot",
    }

    def run(script):
        # The server is on this machine's loopback interface.
        options, node.sandbox_options = (
            node.sandbox_options,
            [one for one in node.sandbox_options if one != "--unshare-net"],
        )
        result = node.bare("bash", "-eo", "pipefail", "-c", script, REGISTRY="localhost/site", **variables)
        node.sandbox_options = options
        assert result.status == 0, result
        return result.stdout

    return run


def test_the_rollout_from_its_first_step_to_its_last(
    node, cluster, podman, packages, stale_image, as_admin, documented
):
    install, for_stable_api, _ = documented("kubernetes.md", "sh")
    ahead, observe, read, volunteer, turn_on, turn_off = documented("rollout.md", "bash")
    image = "localhost/site/cudashim:0.1.0"
    podman("load", "--input", packages[3])
    podman("tag", "localhost/cudashim:0.1.0", image)
    podman("import", stale_image, "localhost/job")
    cluster.add_namespace("research")
    labels = {
        "nvidia.com/gpu.product": "NVIDIA-A100-SXM4-80GB",
        "nvidia.com/cuda.driver-version.full": "550.90.07",
    }
    cluster.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "gpu1", "labels": labels}})
    podman("save", "--output", "image.tar", "localhost/job")
    assert "1 node with A100 and driver 550.90.07: runs" in as_admin(ahead)

    def run_job(name, namespace):
        job = podman.run_pod(cluster.create(pod() | {"metadata": {"name": name}}, "--namespace", namespace))[
            -1
        ]
        node.write(f"pod/{name}", job.stdout + job.stderr)
        return job["init"]

    def wait_for_mode(namespace, line):
        wait_until(lambda: line in str(cluster.admit(pod(), namespace)), "The label")

    as_admin(install + observe)
    wait_for_image(cluster, "research", image)
    assert [run_job(name, "research") for name in ("one", "two")] == [803, 803]
    report = as_admin(read)
    assert "research (2)" in report and "would rescue 2 jobs" in report

    as_admin(volunteer)
    wait_for_mode("research", "observe = false")
    assert (run_job("three", "research"), run_job("four", "watched")) == (0, 803)
    assert "cudashim has repaired 1 job:" in as_admin(read)
    as_admin(turn_on)
    wait_for_mode("watched", "observe = false")
    assert run_job("five", "watched") == 0

    as_admin(turn_off)
    wait_for_image(cluster, "research", None)
    assert run_job("six", "research") == 803
    assert (
        as_admin(for_stable_api + "kubectl kustomize site").count(
            "apiVersion: admissionregistration.k8s.io/v1\n"
        )
        == 2
    )


def test_the_overlay_adds_a_compat_package_and_the_snippet_needs_no_policy(
    node, cluster, podman, packages, stale_image, as_admin, documented
):
    podman("load", "--input", packages[3])
    podman("import", '--change=CMD=["/open_driver","libcuda.so.1"]', stale_image, "localhost/job")
    cluster.add_namespace("plain")
    (snippet,) = documented("kubernetes.md", "yaml")
    by_hand = cluster.kubectl(
        "create", "--namespace=plain", "-o", "json", "-f", node.write("pod.yaml", snippet)
    ).json()
    job = podman.run_pod(by_hand)[-1]
    assert (job["init"], job["version"], job.stderr) == (0, 12040, "")

    drivers.simulated(node.folder("deb/compat"), "580.65.06", compat_for=[550])
    node.write(
        "deb/DEBIAN/control", "Package: c\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n"
    )
    tool("dpkg-deb", "--build", node.directory / "deb", node.directory / "cuda-compat-13-0.deb")
    install, _, add_compat = documented("kubernetes.md", "sh")
    as_admin(install + add_compat)
    wait_for_image(cluster, "cured", "localhost/cudashim-compat:0.1.0")
    job = podman.run_pod(cluster.admit(pod(), "cured"))[-1]
    assert (job["init"], job["version"]) == (0, 13000), job
