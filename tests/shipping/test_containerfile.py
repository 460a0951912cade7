"""The Dockerfile of docs/images.md, built and run by Podman."""

import shutil


def open_driver_in(podman, image):
    container = {
        "image": image,
        "command": ["/open_driver", "libcuda.so.1"],
        "resources": {"limits": {"nvidia.com/gpu": 1}},
    }
    return podman.run_pod({"metadata": {"name": "job"}, "spec": {"containers": [container]}})[0]


def test_the_documented_dockerfile_builds_an_image_that_works(
    node, stale_image, podman, packages, documented
):
    (dockerfile,) = documented("images.md", "dockerfile")
    # With the local image under the documented name, the file is built as it stands.
    name = dockerfile.split()[1]
    podman("import", stale_image, name)
    assert open_driver_in(podman, name)["init"] == 803

    node.write("context/Dockerfile", dockerfile)
    shutil.copy(packages[0], node.directory / "context")
    podman("build", "--isolation=chroot", "--network=host", "--pull=never", "--tag=baked", "context")
    result = open_driver_in(podman, "baked")
    assert (result["init"], result["version"], result.stderr) == (0, 12040, "")
    (image,) = podman("image", "inspect", "baked").json()
    assert "NVIDIA_DISABLE_REQUIRE=1" in image["Config"]["Env"]
