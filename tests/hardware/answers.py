"""Loads each image in every way, and records what the driver says. A GPU and the simulated driver run the same."""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor

CALLS = {"module": "cuModuleLoadData", "library": "cuLibraryLoadData", "link": "cuLinkAddData_v2"}
RUNTIMES = (11, 12, 13)


def commands(directory, image):
    for route, call in CALLS.items():
        # Only a link takes a host's object file.
        if route == "link" or image.suffix != ".o":
            yield route, (directory / "load_kernel", "proc", call, image)
    for major in RUNTIMES if image.suffix == ".fatbin" else ():
        yield f"cudart-{major}", (directory / "register_kernel", directory / f"libcudart-{major}.so", image)


def record(run, directory):
    """From "IMAGE ROUTE MODE WAY" to the error code. A runtime that cannot start gives no answer."""
    # The machine's own compilers would change the shim's answers.
    no_compiler = {"CUDASHIM_PTX": "lower"}

    def answer(question):
        (image, route, command), mode, way = question
        output = run(*command, shim=way == "shimmed", CUDA_MODULE_LOADING=mode.upper(), **no_compiler)
        if "devices_error" in output:
            return None
        ending = "hung" if output["status"] == "hung" else "crashed"
        return f"{image} {route} {mode} {way}", int(output["result"]) if "result" in output else ending

    images = sorted((directory / "images").iterdir())
    loads = [
        (image.name, route, command) for image in images for route, command in commands(directory, image)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(
            filter(None, pool.map(answer, itertools.product(loads, ("lazy", "eager"), ("bare", "shimmed"))))
        )


def differences(of_gpu, simulated):
    """Real runtimes get no further than their first call on the simulated driver, so their answers are left out."""
    questions = sorted(question for question in of_gpu if question.split()[1] in CALLS)
    return [
        f"{question}: the GPU gave {of_gpu[question]}, the simulator {simulated.get(question)}"
        for question in questions
        if simulated.get(question) != of_gpu[question]
    ]
