"""Runs drawn layouts bare and shimmed, with glibc as the judge.

The comparison runs inside a staged node, whose ld.so.cache it rewrites: python -m tests.ldso.compare JOB.
"""

import collections
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.ldso.files import DRIVER_SYMBOLS, SYMBOLS, blank_library
from tests.ldso.layouts import Layout
from tests.ldso.modes import KERNEL, LayoutWithDriver, difference_in_modes
from tests.rig.paths import BUILD, ROOT, part, tool

FAMILIES = ["plain", "CUDA", "threads", "threads and a GPU"]


def run_steps(layout, job, **variables):
    """For each step, what it printed by the first word of each line; and what went to stderr."""
    path = ":".join(layout.library_path + job["libc"])
    variables |= {"CUDA_HOME": f"{layout.root}/toolkit", "VIRTUAL_ENV": f"{layout.root}/venv"}
    variables |= {"LD_LIBRARY_PATH": path, "MALLOC_PERTURB_": "165"}
    command = [layout.program, *layout.steps]
    try:
        done = subprocess.run(
            command, env=variables, cwd=layout.root, capture_output=True, text=True, timeout=30
        )
    except subprocess.TimeoutExpired:
        return [{"status": "hangs"}], ""
    steps = []
    for text in done.stdout.split("step\n")[1:]:
        steps.append(step := collections.defaultdict(list))
        for word, _, rest in (line.partition(" ") for line in text.splitlines()):
            # The shim's own files, and the system's, are not of the layout.
            is_foreign = rest.startswith("/") and not rest.startswith(str(layout.root))
            if word not in ("mapped", "expects") or not is_foreign:
                step[word].append(rest.strip())
    return [*steps, {"status": done.returncode}], done.stderr


def wrong_prediction(layout, job):
    def real(paths):
        return list(dict.fromkeys(os.path.realpath(layout.root / path) for path in paths))

    before = ["", "linux-vdso.so.1"]
    for request, step in zip(layout.steps, run_steps(layout, job, PREDICT="1")[0][:-1], strict=False):
        mode = int(request.split()[1])
        if mode and not mode & os.RTLD_NOLOAD and "errno" in step:
            new = [path for path in step["mapped"] if path not in before]
            is_right = (
                "failure" in step["expects"] if "failed" in step else real(step["expects"]) == real(new)
            )
            if not is_right:
                return {"kind": "prediction", "request": request, "step": step}
        before = step["mapped"]
    return None


def difference(layout, job, counts):
    (bare, _), (shimmed, lines) = run_steps(layout, job), run_steps(layout, job, LD_PRELOAD=job["shim"])
    for index, (expected, got) in enumerate(zip(bare, shimmed, strict=False)):
        if layout.with_cuda and "failed" in expected and "opened" in got:
            # From here on the two processes differ rightly, so the rest is compared without this load.
            layout.steps[index] = "-1 0"
            counts["cured"] += 1
            return difference(layout, job, counts)
        if layout.with_cuda and "errno" in expected:
            expected["errno"] = got["errno"]
        if expected != got:
            return {"kind": "load", "request": layout.steps[index:][:1], "bare": expected, "shimmed": got}
    counts.update(word for step in bare for word in ("opened", "failed") if word in step)
    if lines and not (layout.with_cuda and any("failed" in step for step in bare)):
        return {"kind": "line", "lines": lines}
    return None


def difference_on_threads(layout, job, counts):
    def run(**settings):
        return run_steps(
            layout, job, THREADS="4", **settings, **({"LD_PRELOAD": job["shim"]} if settings else {})
        )[0]

    return difference_in_modes(layout, run, counts)


def main(job):
    blanks = {name: Path(path).read_bytes() for name, path in job["blanks"].items()}
    root, counts, differences = Path("layout").absolute(), collections.Counter(), []
    for seed in range(*job["seeds"]):
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir()
        has_threads = job["family"].startswith("threads")
        layout = (
            LayoutWithDriver(seed, root, blanks)
            if has_threads
            else Layout(seed, root, blanks, job["family"] == "CUDA")
        )
        (cache := root / "cache").write_bytes(b"")
        if layout.cached:
            (root / "conf").write_text("\n".join(f"{root}/{name}" for name in layout.cached))
            tool("/sbin/ldconfig", "-X", "-i", "-f", root / "conf", "-C", cache)
        Path("/etc/ld.so.cache").write_bytes(cache.read_bytes())
        find = difference_on_threads if has_threads else difference
        found = find(layout, job, counts)
        if found and job["glibc"] == "2.17" and found.get("bare", {}).get("failed"):
            # Of two libraries in a cycle that both lack a symbol, it names the other one in a rare run, bare too.
            found = find(layout, job, counts)
        found = found or (job["family"] == "plain" and wrong_prediction(layout, job))
        if found:
            differences.append({"seed": seed, **found})
    print(json.dumps({"differences": differences, **counts}))


def compare(node, seeds, family, glibc=None, build=BUILD, shim=None):
    """`family` is one of FAMILIES. `glibc` is one of conda-forge's sysroots, which only the portable build runs on."""
    if family == "threads and a GPU":
        node.boot(KERNEL)
    host = shutil.copy(build / "tests/ldso_host", node.directory / "host")
    libc = [str(part(f"glibc-{glibc}") / "lib64")] if glibc else []
    if glibc:
        tool("patchelf", "--set-interpreter", f"{libc[0]}/ld-{glibc}.so", host)
    node.mounts["/etc/ld.so.cache"] = node.write("cache")
    job = {
        "seeds": [seeds.start, seeds.stop],
        "family": family,
        "glibc": glibc,
        "libc": libc,
        "shim": shim or build / "stage/lib/libcudashim.so",
        "blanks": {"host": host} | {name: blank_library(name) for name in SYMBOLS | DRIVER_SYMBOLS},
    }
    inherited = {name: os.environ[name] for name in ("CUDASHIM_BUILD", "DEV_CACHE")}
    words = (sys.executable, "-m", __name__, json.dumps(job, default=str))
    result = node.bare(*words, timeout=None, PYTHONPATH=ROOT, MALLOC_PERTURB_=None, **inherited)
    assert result.status == 0, result.stderr
    return result.json()


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
