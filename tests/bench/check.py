"""`cudashim check` against cuobjdump."""

import shutil
import tempfile

from tests.bench.measure import medians, private_kilobytes, row
from tests.rig.node import Node
from tests.rig.paths import CUDASHIM, part


def run():
    libraries, machine = part("libraries") / "lib", ("--driver", "580", "--gpu", "H100")
    with tempfile.TemporaryDirectory() as directory:
        node = Node(directory)
        for name in ("libcublasLt.so.13", "libcusparse.so.12"):
            ours, theirs = medians(
                node,
                3,
                ([CUDASHIM, "check", libraries / name, *machine], {}),
                ([part("nvcc") / "bin/cuobjdump", "-lelf", "-lptx", libraries / name], {}),
            )
            row(
                f"`check` on {name}",
                f"{ours / theirs:.3f}x of `cuobjdump -lelf -lptx` ({ours:.3f} s, {theirs:.2f} s)",
            )

        total = copies = 0
        while total < 3 << 30:
            copies += 1
            total += sum(
                f.stat().st_size
                for f in shutil.copytree(libraries, node.directory / f"many/{copies}").iterdir()
            )
        command = (CUDASHIM, "check", "many", "--driver", "570", "--gpu", "RTX 5090")
        limited = node.bare("sh", "-c", 'ulimit -d 200000 && exec "$@"', "sh", *command)
        fits = limited == node.bare(*command) and not limited.stderr
        memory = private_kilobytes(node, *command)
        row(
            f"`check` on {total / 2**30:.1f} GiB of libraries",
            f"{memory / 1024:.1f} MB private at exit; {'the same' if fits else 'ANOTHER'} result under a limit of 200 MB",
        )
