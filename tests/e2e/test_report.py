"""cudashim report"""

import gzip
import json
import os
import subprocess

import pytest

from tests.rig import drivers
from tests.rig.paths import CUDASHIM, ROOT


@pytest.fixture
def line(node):
    """Gives a line that the shim has written while observing, with some fields changed."""
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("550.90.07"))
    real = node.shimmed("open_driver", "libcuda.so.1", CUDASHIM_OBSERVE=1, CUDASHIM_LOG_FORMAT="json").stderr
    return lambda **fields: (
        json.dumps(json.loads(real) | fields, separators=(",", ":"), sort_keys=True) + "\n"
    )


def report_on(node, content, *words):
    return node.cudashim("report", node.write("log", content), *words)


def test_jobs_are_counted_once_each_and_grouped_by_cause_and_owner(node, line):
    failure = {"outcome": "failed", "effect": None, "event": "code_failed", "error": 209, "package": "old"}
    lines = [
        *[line(job="1", rank=rank, host=f"n{rank}", user="ana", python_environment="/a") for rank in range(4)],
        line(job="2", user="li", python_environment="/b", effect="preference"), line(job="2", user="li", python_environment="/b"),
        line(job="3", effect="preference"),
        line(job="4", user="ana", python_environment="/a"), line(job="4", **failure, message="no code in x.so. Install a new build."),
        line(label="team/pod-1", pid=1, **failure, message="no code in y.so. Install a new build."),
        line(label="team/pod-1", pid=2, **failure, message="no code in z.so. Install a new build."),
        line(pid=7, outcome="repaired"), line(pid=8, outcome=None, event="driver_chosen"),
    ]  # fmt: skip
    report = report_on(node, "".join(lines), "--json").json()
    assert report["jobs"] == {"all": 7, "would_rescue": 2, "would_change": 1, "cannot_help": 2, "repaired": 1}
    rescued, failed, changed, _ = report["groups"]
    assert rescued["environments"] == [{"name": "/a", "jobs": 2}, {"name": "/b", "jobs": 1}]
    assert (rescued["users"][0], rescued["message"][:6]) == ({"name": "ana", "jobs": 2}, "using ")
    assert (failed["subject"], failed["error"], failed["cure"]) == ("old", 209, "Install a new build.")
    assert (failed["labels"], changed["jobs"]) == ([{"name": "team", "jobs": 1}], 1)
    assert report_on(node, "".join(lines)).stdout.endswith(
        "Turning cudashim on would rescue 2 jobs, and would change 1 working job. It cannot help 2 jobs.\n"
    )


WRAPPINGS = {
    "journalctl": lambda text: f"Dec 01 10:00:00 n1 cudashim[12]: {text}",
    "journalctl -o json": lambda text: json.dumps({"_PID": "1", "MESSAGE": text}) + "\n",
    "kubectl --prefix --timestamps": lambda text: f"[pod/a/job] 2026-12-01T10:00:00.1Z {text}",
    "Docker's file": lambda text: json.dumps({"log": text, "stream": "stderr"}) + "\n",
    "a collector's text": lambda text: json.dumps({"labels": {}, "line": text.strip()}) + "\n",
    "a collector's object": lambda text: json.dumps({"jsonPayload": json.loads(text)}) + "\n",
    "after a progress bar": lambda text: '50%|##\r{"loss": 1} ' * 3 + text,
    "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
    "with spaces": lambda text: json.dumps(dict(reversed(json.loads(text).items()))) + "\n",
}


def test_lines_are_found_among_other_output_and_a_cut_one_is_counted(node, line):
    others = 'epoch 1\n{"event": "start", "config": {"a": 1}}\n{"message": "x", "host": \n[1, {"a\n'
    for name, wrap in WRAPPINGS.items():
        report = report_on(node, others + wrap(line(job="1")) + wrap(line(job="2")), "--json").json()
        assert (report["jobs"]["would_rescue"], report["lines"]) == (
            2,
            {"read": 2, "cut": 0, "text": 0, "other": 4},
        ), name
    cut = (
        line()[40:]
        + line()[:20]
        + line(job="1")
        + line()[:-30]
        + "\ncudashim: a warning\n"
        + line(job="2")
        + line()[:200]
    )
    report = report_on(node, cut, "--json")
    assert (report.status, report.json()["lines"]) == (0, {"read": 2, "cut": 4, "text": 1, "other": 0})
    assert "4 lines of cudashim's, cut short" in report_on(node, cut).stdout


def test_directories_compressed_files_and_standard_input_are_read(node, line):
    node.write("logs/a/1.jsonl", line(job="1"))
    node.write("logs/2.jsonl.gz", gzip.compress(line(job="2").encode()))
    node.write("logs/3.txt", line(job="3").encode("utf-16"))
    node.write("logs/4.log", b"\xff" * (5 << 20) + line(job="4").encode())
    os.mkfifo(node.directory / "logs/pipe")
    (node.directory / "logs/loop").symlink_to(".")
    assert node.cudashim("report", "logs", "--json").json()["jobs"]["would_rescue"] == 4
    piped = subprocess.run(node.command(CUDASHIM, "report"), input=line(), capture_output=True, text=True)
    assert "would rescue 1 job," in piped.stdout

    node.write("logs/5.xz", b"\xfd7zXZ\0")
    result = node.cudashim("report", "logs", "absent")
    assert (result.status, "would rescue 4 jobs" in result.stdout) == (1, True)
    assert "5.xz: it is compressed" in result.stderr and "absent: No such file" in result.stderr


@pytest.mark.parametrize("release", ["52ca4b3", "9fe726b"])
def test_the_log_of_an_earlier_release_is_read(node, release):
    report = node.cudashim("report", ROOT / f"tests/released/{release}/log.jsonl", "--json").json()
    assert (report["jobs"]["repaired"], report["lines"]["cut"], report["lines"]["other"]) == (1, 0, 0)
    assert [group["event"] for group in report["groups"]] == ["code_repaired", "driver_replaced"]


def test_text_from_a_log_stays_text(node, line):
    text = "\u202e\x1b[2J\x9b1m\n# [x](y) <b>|`z`"
    fields = dict.fromkeys(("message", "event", "user", "label", "script", "package", "gpu"), text)
    log = line(**fields, outcome="failed") + line(job={"a": 1}, user=[], error="x", message=None, pid=1.5)
    plain, markdown = (report_on(node, log, *words).stdout for words in ((), ("--markdown",)))
    for output in (plain, markdown):
        assert not any(piece in output for piece in ("\u202e", "\x1b", "\x9b", "\n# "))
    assert "[x](y) <b>" in plain and r"\# \[x\](y) \<b\>\|\`z\`" in markdown
    assert text in [group["subject"] for group in report_on(node, log, "--json").json()["groups"]]
