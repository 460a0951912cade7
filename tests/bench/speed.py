"""What the shim costs."""

import re
import shutil
import statistics
import tempfile
from pathlib import Path

from tests.bench.measure import medians, private_kilobytes, released_shim, row
from tests.corpus.modules import cub_and_thrust
from tests.rig import code, drivers, environments
from tests.rig.node import Node
from tests.rig.paths import PREFIX, PROGRAMS, SHIM, SHIM_DIRECTORY, part, ptxas, system_library, tool

PRELOADED = {"LD_PRELOAD": SHIM}
RELEASE = "9fe726b"


def start_up(node):
    empty = PROGRAMS / "libempty.so"
    baseline, shimmed, released = medians(
        node, 3000, *((["/bin/true"], {"LD_PRELOAD": one}) for one in (empty, SHIM, released_shim(RELEASE)))
    )
    more = private_kilobytes(node, "/bin/true", preload=SHIM) - private_kilobytes(
        node, "/bin/true", preload=empty
    )
    row(
        "a preloaded `true`",
        f"{shimmed / baseline:.3f}x, {more} KB more; {shimmed / released:.3f}x of {RELEASE}",
    )


def enabled_python(node):
    plain, enabled = (environments.virtual_environment(node, name=name)[0] for name in ("plain", "enabled"))
    node.cudashim("enable", "enabled")
    # As many images have it.
    node.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    baseline, ours = medians(node, 400, ([plain, "-c", "pass"], {}), ([enabled, "-c", "pass"], {}))
    row("`python -c pass` after `enable`", f"{ours / baseline:.3f}x, {(ours - baseline) * 1000:.1f} ms more")


def file_system_calls(node, *command):
    """Those that look a path up, less the kernel's own file systems."""

    def count(*preload):
        node.bare("strace", "-o", "calls", "-e", "trace=%file", *preload, *command)
        lines = (node.directory / "calls").read_text().splitlines()
        return sum(bool(re.search(r'^\w+\((AT_FDCWD, )?"/(?!proc|sys|dev)', line)) for line in lines)

    bare = count()
    row(
        "path lookups of a first use", f"{count('-E', f'LD_PRELOAD={SHIM}') - bare} more than the bare {bare}"
    )


def unrelated_dlopen(node):
    library = Path(shutil.copy(system_library("libz.so.1"), node.folder("unrelated") / "libunrelated.so"))
    node.library_path(library.parent)
    variables = {f"{letter}_OF_A_JOB_{number}": "x" * 20 for letter in "CLMPS" for number in range(50)}
    for work, *command in (
        ("by path", "time_dlopen", library),
        ("by a new path each time", "time_dlopen", library, library.parent),
        ("by bare name, from a caller with a run path", "time_dlopen_with_run_path", library.name),
        (
            "by a new bare name each time",
            "time_dlopen_with_run_path",
            library.name,
            library.parent,
        ),
    ):
        runs = [node.shimmed(*command, MALLOC_PERTURB_=None, **variables) for _ in range(5)]
        ratio, added = (statistics.median(float(run[key]) for run in runs) for key in ("ratio", "added"))
        row(f"dlopen of an unrelated library {work}", f"{ratio:.3f}x, {added:.0f} ns more")
    node.library_path()


def cudart(node):
    program = [code.cudart_program(13, "static")]
    node.boot("590.48.01")
    # Its name does not give its version, so the first run has to search it, and the cache serves after that.
    unnamed = drivers.link_or_copy(drivers.real_file(590), node.folder("unnamed") / "libcuda.so.1").parent
    for work, directory in (
        ("a cudart program, version cached", unnamed),
        ("the same, nothing cached", drivers.real(590)),
    ):
        node.library_path(directory)
        earlier = {"LD_PRELOAD": released_shim(RELEASE)}
        baseline, shimmed, released = medians(
            node, 300, (program, {}), (program, PRELOADED), (program, earlier)
        )
        more = private_kilobytes(node, *program, preload=SHIM) - private_kilobytes(node, *program)
        row(
            work,
            f"{shimmed / baseline:.3f}x ({baseline * 1000:.1f} ms bare, {(shimmed - baseline) * 1000:.2f} ms more), {more} KB more;"
            f" {RELEASE} adds {(released - baseline) * 1000:.2f} ms",
        )

    file_system_calls(node, *program)

    # What no design with a second library can go below.
    core = {"LD_PRELOAD": SHIM_DIRECTORY / "libcudashim-core.so"}
    baseline, loaded = medians(node, 300, (program, {}), (program, core))
    row("the same with the core loaded and unused", f"{loaded / baseline:.3f}x")

    def paths(count):
        return {"CUDASHIM_SEARCH_PATH": ":".join(str(node.folder(f"d/{n}")) for n in range(count))}

    none, usual, tenfold = medians(
        node, 100, *((program, PRELOADED | paths(count)) for count in (0, 30, 300))
    )
    least, most = (private_kilobytes(node, *program, preload=SHIM, **paths(count)) for count in (30, 300))
    row(
        "300 search directories for 30",
        f"{(tenfold - none) / (usual - none):.1f}x the added time, {most - least} KB more",
    )


def median_of(runs, figure):
    """The machine's speed drifts from process to process, so each figure is worked out within one."""
    return statistics.median(figure(lambda key, run=run: float(run[key])) for run in runs)


def linked_call(node):
    command = ("time_calls", drivers.real_file(590))
    bare, shimmed = zip(*((node.bare(*command), node.shimmed(*command)) for _ in range(7)), strict=True)

    def linking(time):
        return (time("linked") - time("direct")) / time("calls")

    row("a linked call", f"{median_of(shimmed, linking) - median_of(bare, linking):.2f} ns more")


def loads(node):
    """The shim's work depends on the GPU, so the driver is a simulated one, which answers at once."""
    library = part("libraries") / "lib/libcublasLt.so.13"
    section = re.search(r"\.nv_fatbin\s+\w+\s+(\w+)\s+\w+\s+(\w+)", tool("readelf", "-SW", library))
    driver = node.install_driver("590.48.01", gpus=[90], loads="instantly") / "libcuda.so.590.48.01"
    command = ("time_loads", library, *(int(number, 16) for number in section.groups()), driver)

    def added(time):
        return time("load") - time("own_load")

    for which, *only in (("with machine code for it", 90), ("in all",)):
        runs = [node.shimmed(*command, *only) for _ in range(7)]
        released = [node.bare(*command, *only, LD_PRELOAD=released_shim(RELEASE)) for _ in range(7)]
        by_walk = median_of(runs, lambda time: added(time) / time("walk"))
        row(
            f"loading cuBLASLt on an H100: {runs[0]['fatbins']} fatbins {which}",
            f"adds {median_of(runs, added) / 1e6:.2f} ms, {by_walk:.2f}x a walk over their headers, {runs[0]['allocations']} allocations;"
            f" {RELEASE} adds {median_of(released, added) / 1e6:.2f} ms",
        )
    row(
        "ten times the modules",
        f"{median_of(runs, lambda time: time('load_tenfold') / time('load')):.1f}x the time",
    )


def repairs(node):
    module = max(cub_and_thrust(quick=True).values(), key=lambda path: path.stat().st_size)
    times = node.bare("time_repairs", PREFIX, module, CUDASHIM_COMPILER=ptxas("12.9"), MALLOC_PERTURB_=None)
    lowering, compile_, hit, tenfold = (
        float(times[key]) for key in ("lower", "compile", "hit", "lower_tenfold")
    )
    row(
        f"lowering a CUB module of {module.stat().st_size >> 10} KB",
        f"{lowering / compile_:.2%} of its compile",
    )
    row("a compile cache hit", f"{hit / compile_:.2%} of the compile")
    row(
        "lowering ten times the text",
        f"{tenfold / lowering:.1f}x the time, {times['bytes_tenfold'] / times['bytes']:.1f}x the memory",
    )


def run():
    with tempfile.TemporaryDirectory() as directory:
        node = Node(directory)
        for part_of_it in (start_up, enabled_python, unrelated_dlopen, cudart, linked_call, loads, repairs):
            part_of_it(node)
