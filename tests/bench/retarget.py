"""Retargets the PTX of real packages, and gives all that is accepted to the new target's real ptxas."""

import re
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.corpus.modules import directory_of
from tests.forms.retargeting import sweep_retargeting, ties
from tests.rig.node import Node
from tests.rig.paths import CUDASHIM, in_parallel, part, ptxas, tool

GPUS = {"Pascal": 61, "Volta": 70, "Ampere": 80}
# A part, and its libraries.
PACKAGES = {
    "TensorFlow 2.20": ("tensorflow", "libtensorflow_cc.so.2"),
    "XGBoost 3.2": ("xgboost", "libxgboost.so"),
    "bitsandbytes 0.50": ("bitsandbytes", "libbitsandbytes_cuda130.so"),
    "Warp 1.20": ("warp", "warp.so"),
}
SWEPT = {
    "75": ["70", "61", "50"],
    "80": ["75", "70", "61"],
    "89": ["86", "80", "61"],
    "90a": ["90", "89", "80", "70"],
    "100f": ["100", "90", "80"],
    "100a": ["100", "90", "86"],
    "120a": ["120", "100", "89", "61"],
}


def ptx_of(name):
    source, pattern = PACKAGES[name]
    file = next(part(source).rglob(pattern))

    def fill(path):
        """cuobjdump looks only in nvcc's sections, and TensorFlow keeps most of its fatbins elsewhere."""
        data = file.read_bytes()
        for found in re.finditer(re.escape(b"\x50\xed\x55\xba\x01\x00\x10\x00") + b"(.{4})\0{4}", data, re.S):
            fatbin = path / f"at-{found.start()}.fatbin"
            fatbin.write_bytes(data[found.start() : found.end() + int.from_bytes(found[1], "little")])
            subprocess.run(
                [part("nvcc") / "bin/cuobjdump", "-xptx", "all", fatbin], cwd=path, capture_output=True
            )
            fatbin.unlink()

    return list(directory_of(f"every-ptx-of-{source}", file, fill).values())


def target_of(file):
    with file.open() as text:
        return re.search(r"^\.target sm_(\w+)", text.read(4096), re.M)[1]


def complaint_about(text, gpu, compiler):
    """With the seconds that ptxas took."""
    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as source:
        print(text, file=source, flush=True)
        start = time.perf_counter()
        done = subprocess.run(
            [compiler, f"-arch=sm_{gpu}", source.name, "-o", "/dev/null"], capture_output=True, text=True
        )
    return done.stderr[:300] if done.returncode else None, time.perf_counter() - start


def through_lower(file, *words):
    with tempfile.NamedTemporaryFile("r") as output:
        tool(CUDASHIM, "lower", file, *words, "-o", output.name)
        return Path(output.name).read_text()


def tensorflow_on_blackwell():
    files = [file for file in ptx_of("TensorFlow 2.20") if target_of(file) == "90a"]
    ours = sum(seconds for _, _, seconds in ties((file.read_text() for file in files), 90))
    results = in_parallel(
        lambda file: complaint_about(
            through_lower(file, "--isa", "8.7", "--gpu", "sm_120"), 120, ptxas("12.8")
        ),
        files,
    )
    assert (len(files), [complaint for complaint, _ in results if complaint]) == (1149, [])
    with tempfile.TemporaryDirectory() as directory:
        report = Node(directory).cudashim(
            "check", part("tensorflow"), "--driver", 570, "--gpu", "RTX 5090", "--json"
        )
    theirs = sum(seconds for _, seconds in results)
    print(
        f"TensorFlow on an RTX 5090: check says `{report.json()['verdict']}`, and ptxas 12.8 compiles all {len(files)}"
    )
    print(f"modules that were for sm_90a. Retargeting took {ours / theirs:.2%} of its time.\n", flush=True)


def growth():
    block = "setp.lt.u32 p, t, {0}; @p bra skip{0}; add.u32 a, a, 1; skip{0}: shfl.sync.down.b32 b, b, 1, 31, -1;\n"
    start = ".version 8.0 .target sm_75 .entry k() { .reg .b32 t, a, b; .reg .pred p; mov.u32 t, %tid.x;"
    modules = [start + "".join(map(block.format, range(count))) + "ret; }" for count in (20_000, 200_000)]
    small, large = (min(ties([module], 61)[0][2] for _ in range(3)) for module in modules)
    print(
        f"A kernel with ten times the branches takes {large / small:.1f} times as long for Pascal.\n",
        flush=True,
    )


def packages():
    print("| Package | For | Modules | Cured | A form | A limit | One program counter | Commonest reasons |")
    print("|---" * 8 + "|")
    for name in PACKAGES:
        for generation, gpu in GPUS.items():
            later = [file for file in ptx_of(name) if int(target_of(file).rstrip("af")) > gpu]
            if not later:
                continue
            found = ties((file.read_text() for file in later), gpu)
            kept = [file for file, (kind, _, _) in zip(later, found, strict=True) if kind == "kept"]

            def judge(file, gpu=gpu):
                text = through_lower(file, "--isa", "8.8")
                return complaint_about(
                    re.sub(r"\.target sm_\w+", f".target sm_{gpu}", text, count=1), gpu, ptxas("12.9")
                )[0]

            refused = list(filter(None, in_parallel(judge, kept)))
            assert not refused, refused
            kinds = Counter(kind for kind, _, _ in found)
            reasons = Counter(
                re.sub(r"`(\w+(\.\w+)?)[^`]*`", r"`\1`", words) for _, words, _ in found if words
            )
            cells = [
                len(later),
                f"{len(kept) / len(later):.0%}",
                kinds["form"],
                kinds["limit"],
                kinds["lockstep"],
            ]
            commonest = "; ".join(f"{words} ({count})" for words, count in reasons.most_common(2))
            print(
                f"| {name} | {generation} |", *(f"{cell} |" for cell in cells), f"{commonest} |", flush=True
            )


def forms():
    results = in_parallel(lambda original: sweep_retargeting(2026, original, SWEPT[original], 6000), SWEPT)
    outcomes = sum((counts for counts, _ in results), Counter())
    wrong = [text for _, texts in results for text in texts]
    print(
        f"Of {outcomes.total()} single instructions, {outcomes['kept']} were retargeted; ptxas refused {len(wrong)}.\n"
    )
    assert not wrong, wrong


def run():
    growth()
    forms()
    tensorflow_on_blackwell()
    packages()
