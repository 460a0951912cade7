"""`cudashim report` on long logs, read from a pipe."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from tests.bench.measure import row
from tests.rig.paths import CUDASHIM, ROOT


def cost_of(lines, jobs, directory):
    """Processor seconds, and peak resident megabytes."""
    template = json.loads((ROOT / "tests/released/9fe726b/log.jsonl").read_text().splitlines()[-1])
    with (log := Path(directory, "log")).open("w") as file:
        for number in range(lines):
            job = number % jobs
            fields = {
                "job": str(job),
                "pid": number,
                "user": f"u{job % 50}",
                "package": f"p{job % 20}",
                "message": f"module {number}",
            }
            file.write(json.dumps(template | fields | {"outcome": "would_repair"}) + "\n")
    reader = subprocess.Popen([CUDASHIM, "report", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    subprocess.run(["cat", log], stdout=reader.stdin, check=True)
    # The figure of wait4 would include this Python's memory, from before the exec.
    kilobytes = int(Path(f"/proc/{reader.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    reader.stdin.close()
    report = json.load(reader.stdout)
    usage = os.wait4(reader.pid, 0)[2]
    assert (report["lines"]["read"], report["jobs"]["would_rescue"]) == (lines, jobs)
    return usage.ru_utime + usage.ru_stime, kilobytes / 1024


def run():
    with tempfile.TemporaryDirectory() as directory:
        small, large, many = (
            cost_of(*size, directory) for size in ((100_000, 1000), (1_000_000, 1000), (1_000_000, 100_000))
        )
    row(
        "1,000,000 lines of 1,000 jobs, beside 100,000",
        f"{large[0] / small[0]:.1f}x the time ({large[0]:.1f} s), {large[1] / small[1]:.2f}x the memory ({large[1]:.0f} MB)",
    )
    row("the same lines from 100,000 jobs", f"{many[0] / large[0]:.1f}x the time, {many[1]:.0f} MB")
