"""One run of a program: what the command has asked for, and the report that goes back to it.

The report is a file of JSON lines. Each is written at once, so that a crash leaves the earlier ones.
"""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any


class FailureError(Exception):
    """A fault that a program has found. `cure` goes into the report, to tell the command what would mend it."""

    def __init__(self, message: str, **cure: object) -> None:
        super().__init__(message)
        self.cure = cure


class CannotGoOnError(Exception):
    """Nothing is wrong, but the remaining steps cannot be tried here."""


class Run:
    def __init__(self, request: dict[str, Any]) -> None:
        self.program: str = request["program"]
        self.modules: list[str] = request["modules"]
        self.extensions: list[str] = request["extensions"]
        # The compute capability, such as 80, of the GPU that the environment is meant for. None if that is unknown.
        self.gpu: int | None = request["gpu"]
        # The first CUDA release that knows that GPU, such as "11.8".
        self.first_toolkit: str = request["first_toolkit"]
        # This node has the GPU, so the program is to use it.
        self.computes: bool = request["computes"]
        # For each major version of CUDA, the file name of each library, such as "libcufft": "libcufft.so.11".
        self.sonames: dict[str, dict[str, str]] = request["sonames"]
        self.lock_file: str = request["lock_file"]
        self.output_file: str = request["output_file"]
        self.report_file: str = request["report_file"]

    @property
    def is_for_a_gpu(self) -> bool:
        return self.computes or self.gpu is not None

    def tell(self, **fields: object) -> None:
        with open(self.report_file, "a") as report:
            print(json.dumps(fields), file=report)

    @contextlib.contextmanager
    def step(self, name: str) -> Iterator[None]:
        self.tell(started=name)
        yield
        self.tell(passed=name)

    def found_cpu_build(self, what: str) -> Exception:
        if self.is_for_a_gpu:
            return FailureError(f"{what} is a CPU build, so it cannot use a GPU", needs_other_build=True)
        return CannotGoOnError("it is a CPU build")

    def printed_line_with(self, text: str) -> str:
        """The last such line that this process has printed. Some frameworks only log their errors."""
        with open(self.output_file, errors="replace") as output:
            return ([""] + [re.sub(r"\x1b\[[\d;]*m", "", line).strip() for line in output if text in line])[
                -1
            ]
