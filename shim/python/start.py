"""Turns cudashim on in an enabled environment's Python. It is installed there as the package _cudashim.

The shim sees every load only if it is preloaded. So this starts the interpreter again, once, with the variables
of `cudashim run`. Where that is not safe, loads.py does as much as is possible without a preload.

This runs at every start of any Python from 3.6 on, so it imports nothing that is not loaded already.
"""

import _signal  # type: ignore[import-not-found]
import os
import sys

# `cudashim enable` appends their values: the command, the shim's file, and the entries that preload it.
COMMAND: bytes
SHIM: bytes
ADDITIONS: "dict[bytes, bytes]"

ADDED = b"CUDASHIM_ADDED_"
# Set for the second start alone. It holds the name that the process had in `ps`.
RESTARTED = b"CUDASHIM_RESTARTED"
# An ordinary Python may have handlers for these: SIGINT, the signals of a crash, and glibc's own two.
USUAL_HANDLERS = sum(1 << number - 1 for number in (2, 4, 6, 7, 8, 11, 32, 33))
done: "set[str]" = set()


def read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def variable_is(name: str, *words: str) -> bool:
    return os.environ.get(name, "").strip().lower() in words


def as_variables(block: bytes) -> "dict[bytes, bytes]":
    pairs = [entry.split(b"=", 1) for entry in block.split(b"\0")[:-1] if b"=" in entry[1:]]
    return dict(pairs + pairs[::-1])  # If a name comes twice, the first value counts.


def signals_in(status: bytes, field: bytes) -> int:
    """One of the sets of signals in /proc/self/status. Signal 1 is the lowest bit."""
    return int(status.split(field)[1].split()[0], 16)


def may_start_child() -> bool:
    # That setting is for sandboxes that kill a program when it starts a process.
    if variable_is("CUDASHIM_PROBE", "off", "0", "false", "no") or not hasattr(os, "posix_spawn"):
        return False
    # A program that listens for SIGCHLD might take our child for one of its workers.
    status = read("/proc/self/status")
    return not (signals_in(status, b"SigCgt:") | signals_in(status, b"SigBlk:")) >> _signal.SIGCHLD - 1 & 1


def ask_cudashim(occasion: str) -> "dict[bytes, bytes]":
    """The variables that the command gives for this occasion, or none if it cannot be asked."""
    try:
        return run_command(occasion) if may_start_child() else {}
    except (OSError, IndexError):
        return {}


def run_command(occasion: str) -> "dict[bytes, bytes]":
    source, sink = os.pipe()
    with open(source, "rb") as answer:
        try:
            actions = [(os.POSIX_SPAWN_DUP2, sink, 1), (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
            command = (COMMAND, "python-variables", occasion, sys.executable or "python3")
            child = os.posix_spawn(
                COMMAND, command, {**os.environb, b"LD_PRELOAD": b""}, file_actions=actions
            )
        finally:
            os.close(sink)
        variables = as_variables(answer.read())
    # Where SIGCHLD is ignored, no child is left to wait for.
    is_reaped = _signal.getsignal(_signal.SIGCHLD) == _signal.SIG_IGN
    return variables if is_reaped or os.waitpid(child, 0)[1] == 0 else {}


def has_run_other_hooks() -> bool:
    """Python runs the `import` lines of .pth files: directory by directory, and in alphabetical order."""
    ours = os.path.dirname(os.path.dirname(__file__))
    for directory in sys.path:
        names = os.listdir(directory) if directory.endswith("-packages") and os.path.isdir(directory) else []
        for name in names:
            is_earlier = directory != ours or name < "0-cudashim.pth"
            if is_earlier and name.endswith(".pth") and not name.startswith("."):
                lines = read(os.path.join(directory, name)).splitlines()
                if any(line.startswith((b"import ", b"import\t")) for line in lines):
                    return True
        if directory == ours:
            break
    return False


def may_restart(maps: bytes) -> bool:
    """True if nothing has happened yet that a second start would lose, or would do twice."""
    outermost = sys._getframe()
    while outermost.f_back:
        outermost = outermost.f_back
    status = read("/proc/self/status")
    program = os.path.basename(os.readlink("/proc/self/exe"))
    return (
        # Not a program that embeds Python, or a script that has called site.addsitedir.
        program.rstrip("0123456789.dmt") == "python"
        and os.path.samefile("/proc/self/exe", sys.executable)
        and "importlib" in outermost.f_globals["__name__"]
        and b"\nThreads:\t1\n" in status
        and b"\nTracerPid:\t0\n" in status
        and b"/vgpreload_" not in maps
        # A profiler's timer would outlive its handler.
        and signals_in(status, b"SigCgt:") & ~USUAL_HANDLERS == 0
        and not has_run_other_hooks()
        # This raises ValueError in a subinterpreter.
        and _signal.set_wakeup_fd(-1) == -1
    )


def restart() -> None:
    """Uses the original arguments and variables from /proc, since Python may have changed its own."""
    arguments, changes = read("/proc/self/cmdline"), ask_cudashim("start")
    # Before Linux 4.2, that file ends after a page.
    if b"LD_PRELOAD" in changes and len(arguments) != 4096:
        changes[RESTARTED] = read("/proc/self/comm").rstrip(b"\n")
        variables = as_variables(read("/proc/self/environ"))
        changes[b"LD_PRELOAD"] = (variables.get(b"LD_PRELOAD", b"") + b":" + changes[b"LD_PRELOAD"]).lstrip(
            b":"
        )
        os.execve(sys.executable, arguments.split(b"\0")[:-1], {**variables, **changes})


class FrameworkWatcher:
    """Sets the variables for Triton and XLA at their import. Choosing them is too slow for every start."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name not in ("triton", "jax", "jaxlib", "tensorflow", "torch_xla") or "import" in done:
            return
        done.add("import")
        os.environb.update((k, v) for k, v in ask_cudashim("import").items() if b"TRITON" in k or b"XLA" in k)


def forget_dead_paths() -> None:
    """cudashim is uninstalled, but a shell that was activated earlier still has its libraries in variables."""
    private = os.path.dirname(SHIM)
    dead = (private + b"/", os.path.dirname(private) + b"/libcudashim.so")
    for name, value in list(os.environb.items()):
        rest = b":".join(entry for entry in value.split(b":") if not entry.startswith(dead))
        if rest:
            os.environb[name] = rest
        elif value:
            del os.environb[name]


def is_preloaded_by_now() -> bool:
    name = os.environb.pop(RESTARTED, None)
    if name is not None:
        with open("/proc/self/comm", "wb", buffering=0) as file:
            file.write(name)
        return True
    maps = read("/proc/self/maps")
    is_preloaded = b"/libcudashim.so" in maps or b"/cudashim/libcuda.so.1" in maps
    if not is_preloaded and may_restart(maps):
        restart()
    return is_preloaded


def start() -> None:
    # Several files call this, and Python reads those of a virtual environment twice.
    if "start" in done or variable_is("CUDASHIM_DISABLE", "1", "true", "yes", "on"):
        return
    done.add("start")
    if not os.path.exists(SHIM):
        forget_dead_paths()
        return
    sys.meta_path.insert(0, FrameworkWatcher)
    try:
        if is_preloaded_by_now():
            return
    except (OSError, ValueError, IndexError):
        pass
    if "libcudashim.so" in os.environ.get("LD_PRELOAD", ""):
        return
    for variable, entry in ADDITIONS.items():
        os.environb[variable] = (os.environb.get(variable, b"") + b":" + entry).lstrip(b":")
        os.environb[ADDED + variable] = entry
    # Once the shim is open, a request for libcuda.so.1 cannot fail. That is a change, so it needs cudashim on.
    if variable_is("CUDASHIM_OBSERVE", "1", "true", "yes", "on") or ask_cudashim("mode"):
        return
    from . import loads

    loads.Loads(os.fsdecode(SHIM), variable_is("CUDASHIM_LIBRARIES", "own"))
