"""The hardware suite. It runs from an unpacked bundle, and needs only Python and an NVIDIA GPU."""

import contextlib
import importlib.util
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import answers

HERE = Path(__file__).resolve().parent
CUDASHIM = HERE / "shim/bin/cudashim"
SCALED = [3 * word + 1 for word in range(1, 33)]
# `cudashim selftest` has those that load from memory.
ENTRIES = ("cuModuleLoad", "cuLibraryLoadFromFile", "cuLinkAddFile")
SECONDS_FOR_A_COMMAND = float(os.environ.get("SUITE_TIME_LIMIT", 180))


class NotHereError(Exception):
    """This machine cannot show the case."""


def run(*command, shim, ahead=None, **variables):
    """The KEY=VALUE lines that a command prints, and its `stderr`. `ahead` goes first on the library path."""
    path = [ahead and HERE / ahead, os.environ.get("LD_LIBRARY_PATH"), HERE / "lib"]
    environment = os.environ | {"CUDASHIM_CACHE_DIR": HERE / "cache", "CUDA_CACHE_DISABLE": 1} | variables
    environment["LD_LIBRARY_PATH"] = ":".join(str(directory) for directory in path if directory)
    words = [str(word) for word in ([CUDASHIM, "run", "--"] if shim else []) + list(command)]
    status, stdout, stderr = run_in_time(words, {name: str(value) for name, value in environment.items()})
    pairs = dict(line.split("=", 1) for line in stdout.splitlines() if "=" in line)
    return pairs | {"stdout": stdout, "stderr": stderr, "status": status}


def run_in_time(words, environment):
    """A process that hangs in the driver may never die or close its pipes, so it gets files, and is not waited for."""
    with (
        tempfile.TemporaryFile("w+", errors="replace") as out,
        tempfile.TemporaryFile("w+", errors="replace") as err,
    ):
        process = subprocess.Popen(
            words,
            env=environment,
            cwd=HERE,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            start_new_session=True,
        )
        try:
            status = process.wait(SECONDS_FOR_A_COMMAND)
        except subprocess.TimeoutExpired:
            status = "hung"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        out.seek(0), err.seek(0)
        return status, out.read(), err.read()


def kernel(file, entry="cuModuleLoadDataEx"):
    return HERE / "load_kernel", "proc", entry, file, "launch=32"


def words_of(output):
    assert output.get("result") == "0", output
    return [int(word) for word in output["words"].split()]


class Suite:
    def __init__(self):
        self.tryout = None
        self.report = json.loads(run(CUDASHIM, "doctor", "--json", shim=False)["stdout"] or "{}")
        self.native = run(HERE / "open_driver", "libcuda.so.1", shim=False)

    @property
    def cuda(self):
        return int(self.native["version"])

    @property
    def branch(self):
        return int((self.report["kernel"]["version"] or self.report["selected"]["version"]).split(".")[0])

    @property
    def arch(self):
        return int(self.report["gpus"][0]["arch"][3:])

    def require(self, condition, reason):
        if not condition:
            raise NotHereError(reason)

    def selftest(self):
        """With the bundled compiler and compat driver, for the cases that need those."""
        bundled = {"CUDASHIM_SEARCH_PATH": HERE / "compat"}
        done = run(CUDASHIM, "selftest", shim=False, **bundled)
        print(done["stdout"], flush=True)
        assert done["status"] == 0, (done["stdout"].splitlines()[-1:], done["stderr"])

    def is_cured(self, command, error, **options):
        bare = run(*command, shim=False, **options)
        assert bare.get("result") == str(error), bare
        cured = run(*command, shim=True, **options)
        assert words_of(cured) == SCALED
        return cured

    def newer_code(self, command, **variables):
        self.require(self.cuda < 13040, "the driver reads this PTX")
        self.require(self.cuda >= 12000 or "cuLibrary" not in str(command), "the driver has no libraries")
        self.is_cured(command, 222, **variables)

    def newer_runtime(self, program, **variables):
        self.require(self.cuda >= 13000, "the runtime needs a CUDA 13 driver")
        self.newer_code([HERE / program], **variables)

    def lowered_program(self):
        self.require(13000 <= self.cuda < 13050, "it needs a driver of CUDA 13.0 to 13.4")
        assert (
            run(CUDASHIM, "lower", "runtime", "--isa", "9.0", "-o", "runtime-lowered", shim=False)["status"]
            == 0
        )
        assert words_of(run(HERE / "runtime-lowered", shim=False)) == SCALED

    def recompiled(self, command):
        self.require(13000 <= self.cuda < 13040, "the bundled compiler is of CUDA 13.2")
        compiler = HERE / "compat/libnvidia-ptxjitcompiler.so.1"
        cured = self.is_cured(
            command, 222, CUDASHIM_PTX="compile", CUDASHIM_COMPILER=compiler, CUDASHIM_LOG="info"
        )
        assert "compiled PTX" in cured["stderr"], cured

    def retargeted_reduction(self, **variables):
        """CUB chooses its block sizes on the host, by the target that the driver reports."""
        self.require(
            self.cuda >= 13000 and self.arch < 121, "it needs a CUDA 13 driver, and a GPU before sm_121"
        )
        assert run(HERE / "reduction", shim=False, **variables).get("result") in ("209", "218", "222")
        refused = run(HERE / "reduction", shim=True, **variables)
        assert refused.get("result") != "0", refused
        cured = run(
            HERE / "reduction", shim=True, CUDASHIM_RETARGET="older", CUDASHIM_LOG="info", **variables
        )
        assert (cured.get("result"), cured.get("target"), cured.get("sum")) == (
            "0",
            "121",
            cured.get("expected"),
        ), cured

    def reported_targets(self, entry):
        self.require(self.cuda >= 12040 and self.arch < 120, "it needs CUDA 12.4, and a GPU before sm_120")
        cured = run(
            *kernel("images/later-gpu.ptx", entry), "targets=all", shim=True, CUDASHIM_RETARGET="older"
        )
        assert (words_of(cured), set(cured["targets"].split())) == (SCALED, {"120"}), cured

    def stub_ahead(self):
        assert run(HERE / "open_driver", "libcuda.so.1", shim=False, ahead="stub")["init"] == "34"
        assert words_of(run(*kernel("old.ptx"), shim=True, ahead="stub")) == SCALED

    def older_compat_ahead(self):
        self.require(self.branch > 575, "the kernel module is not newer than 575")
        self.is_cured(kernel("old.ptx"), 803, ahead="stale")

    def compat_upgrade(self):
        self.require(self.branch in (535, 570, 580, 590), "compat 595 does not support this kernel module")
        direct = run(HERE / "open_driver", "libcuda.so.1", shim=False, ahead="compat")
        self.require(direct["init"] != "804", "this GPU has no forward compatibility")
        asked = {"CUDASHIM_SEARCH_PATH": HERE / "compat", "CUDASHIM_PTX": "off"}
        assert run(HERE / "open_driver", "libcuda.so.1", shim=True, **asked)["version"] == "13020"
        self.is_cured(kernel("9.2.ptx"), 222, **asked)

    def same_answer(self, command, key):
        bare = run(*command, shim=False)
        self.require(key in bare, f"it fails without the shim too: {bare['stderr'][-200:]!r}")
        shimmed = run(*command, shim=True)
        assert (shimmed.get(key), shimmed["status"]) == (bare[key], bare["status"]), shimmed
        assert "cudashim:" not in shimmed["stderr"], shimmed
        return bare, shimmed

    def framework(self, name, module):
        self.require(importlib.util.find_spec(module), "not installed")
        self.same_answer([sys.executable, "frameworks.py", name], "answer")

    def tried(self, package):
        """The GPU steps of the program that `cudashim try` has for a framework."""
        if self.tryout is None:
            self.tryout = json.loads(run(CUDASHIM, "try", sys.executable, "--json", shim=False)["stdout"])
        rows = [row for row in self.tryout["packages"] if row["name"].lower().startswith(package)]
        self.require(rows, "not installed")
        attempt = rows[0]["with_cudashim" if rows[0]["needs_cudashim"] else "bare"] or rows[0]["bare"]
        assert "compute" in attempt["passed"], rows[0]

    def ucx(self, program, order):
        bare, _ = self.same_answer([HERE / program, HERE / "ucx/libucx/lib", order], "seen")
        assert "cuGetProcAddress" in bare["seen"], bare

    def under_tool(self, tool, options, sign):
        self.require(shutil.which(tool), "not installed")
        bare, shimmed = self.same_answer([tool, *options, *kernel("old.ptx")], "words")
        self.require(sign in bare["stdout"], "it does not work here without the shim either")
        assert sign in shimmed["stdout"], shimmed

    def cases(self):
        yield "cudashim selftest", self.selftest
        for entry in ENTRIES:
            yield f"newer PTX through {entry}", partial(self.newer_code, kernel("new.ptx", entry))
        yield (
            "newer PTX in a zstd fatbin",
            partial(self.newer_code, kernel("new.fatbin", "cuModuleLoadFatBinary")),
        )
        for mode in ("LAZY", "EAGER"):
            yield (
                f"newer PTX through cudart, {mode.lower()}",
                partial(self.newer_runtime, "runtime", CUDA_MODULE_LOADING=mode),
            )
        yield "newer PTX through cudart, compiled separately", partial(self.newer_runtime, "runtime-separate")
        yield "a program lowered ahead of time runs bare", self.lowered_program
        yield "recompiled PTX through cudart", partial(self.recompiled, [HERE / "runtime"])
        for mode in ("LAZY", "EAGER"):
            yield (
                f"retargeted: a CUB reduction, {mode.lower()}",
                partial(self.retargeted_reduction, CUDA_MODULE_LOADING=mode),
            )
        for entry in ENTRIES:
            yield f"retargeted: the original target through {entry}", partial(self.reported_targets, entry)
        yield "a stub ahead of the driver is skipped", self.stub_ahead
        yield "an older compat ahead of the driver (803) is skipped", self.older_compat_ahead
        yield "a newer compat upgrades the driver", self.compat_upgrade
        for program, order in itertools.product(
            ("ucx_hooks", "ucx_hooks_linked"), ("driver-first", "ucx-first")
        ):
            yield f"the same with and without: UCX ({program}, {order})", partial(self.ucx, program, order)
        frameworks = {name: "torch" for name in ("pytorch", "forked_workers", "pytorch_profiler", "nccl")}
        for name, module in (
            frameworks | {name: name for name in ("numba", "cupy", "jax", "triton")}
        ).items():
            yield (
                f"the same with and without: {name.replace('_', ' ')}",
                partial(self.framework, name, module),
            )
        for package in ("torch", "jaxlib", "tensorflow", "cupy", "numba", "triton", "onnxruntime"):
            yield f"cudashim try: {package}", partial(self.tried, package)
        debugging = [
            "-batch",
            "-ex",
            "set cuda break_on_launch application",
            "-ex",
            "run",
            "-ex",
            "continue",
            "--args",
        ]
        for tool, options, sign in (
            ("cuda-gdb", debugging, "CUDA kernel"),
            ("compute-sanitizer", [], "0 errors"),
            ("ncu", [], "Duration"),
        ):
            yield f"the same with and without: {tool}", partial(self.under_tool, tool, options, sign)


def record_answers(suite, path):
    machine = {"driver": suite.report["selected"]["version"], "cuda": suite.cuda, "gpu": suite.arch}
    recorded = answers.record(run, HERE)
    Path(path).write_text(json.dumps(machine | {"answers": recorded}, indent=1, sort_keys=True) + "\n")
    print(f"Wrote {len(recorded)} answers to {path}")
    return 0


def main(filters):
    suite = Suite()
    has_device = any(Path("/dev").glob("nvidia[0-9]*")) or Path("/dev/dxg").exists()
    if not has_device and suite.native.get("init") != "0":
        print("There is no NVIDIA GPU here, so the hardware suite is skipped.")
        print(f"0 passed, 0 failed, {len(list(suite.cases()))} skipped")
        return 0
    if suite.native.get("init") != "0" or not suite.report.get("gpus"):
        print(f"failed   cuInit, on a node with a GPU: {suite.native}\n{suite.report.get('verdict')}")
        print(f"0 passed, 1 failed, {len(list(suite.cases()))} skipped")
        return 1
    if filters[:1] == ["--answers"]:
        return record_answers(suite, filters[1])
    print(
        f"{suite.report['gpus'][0]['name']} (sm_{suite.arch}), kernel module {suite.report['kernel']['version']}\n"
    )
    outcomes = []
    for name, case in suite.cases():
        if filters and not any(word in name for word in filters):
            continue
        try:
            case()
            outcome, detail = "passed", ""
        except NotHereError as reason:
            outcome, detail = "skipped", str(reason)
        except Exception as error:
            outcome, detail = "failed", repr(error)[:900]
        outcomes.append(outcome)
        print(f"{outcome:8} {name:76} {detail}".rstrip(), flush=True)
    print(
        "\n"
        + ", ".join(f"{outcomes.count(outcome)} {outcome}" for outcome in ("passed", "failed", "skipped"))
    )
    return int("failed" in outcomes)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
