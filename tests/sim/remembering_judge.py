"""Asks judge.py only what no test has asked before. It imports little, since that is most of its time.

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
# Drivers that differ only in these two settings give the same verdicts.
settings = [line for line in read(conf).splitlines() if not line.startswith((b"version=", b"kernels="))]
judge = f"{os.path.dirname(__file__)}/judge.py"
digests = [hashlib.sha256(content).digest() for content in (read(judge), *inputs)]
kept = f"{memory}/{hashlib.sha256(repr((settings, task, switches, digests)).encode()).hexdigest()}"

if os.path.exists(kept):
    for name, content in marshal.loads(read(kept)).items():
        write(f"{directory}/{name}", content)
else:
    import contextlib
    import runpy

    runpy.run_path(judge)
    verdict = {name: read(f"{directory}/{name}") for name in ("result", "log", "cubin")}
    draft = f"{kept}.{os.urandom(8).hex()}"
    # Some tests run as a user who may not write there.
    with contextlib.suppress(OSError):
        write(draft, marshal.dumps(verdict))
        os.rename(draft, kept)
