"""Asks judge.py only what it has not been asked before. It imports little, since that is most of its time.

usage: remembering_judge.py MEMORY CONF DIRECTORY ...
"""

import hashlib
import marshal
import os
import sys


def read(name):
    with open(name, "rb") as file:
        return file.read()


def write(name, content):
    with open(name, "wb") as file:
        file.write(content)


memory = sys.argv.pop(1)
conf, directory, *task = sys.argv[1:]
inputs = [read(f"{directory}/{name}") for name in sorted(os.listdir(directory))]
switches = [os.environ.get(name) for name in ("CUDA_DISABLE_PTX_JIT", "CUDA_FORCE_PTX_JIT")]
kept = f"{memory}/{hashlib.sha256(repr((read(conf), task, switches, inputs)).encode()).hexdigest()}"

if os.path.exists(kept):
    for name, content in marshal.loads(read(kept)).items():
        write(f"{directory}/{name}", content)
else:
    import runpy

    runpy.run_path(f"{os.path.dirname(__file__)}/judge.py")
    verdict = {name: read(f"{directory}/{name}") for name in ("result", "log", "cubin")}
    write(f"{kept}.{os.getpid()}", marshal.dumps(verdict))
    os.rename(f"{kept}.{os.getpid()}", kept)
