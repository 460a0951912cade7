"""What a program or script can see of a build: its symbols, files, flags and JSON fields."""

import json
import re

from tests.rig import code, drivers
from tests.rig.paths import PREFIX, SHIM, ptxas, tool

COMMANDS = ("doctor", "run", "env", "check", "matrix", "lower", "patch", "bake", "cache")
COMMANDS += ("enable", "disable", "compat install", "compat list", "compat remove", "selftest")


def fields(value, path):
    if isinstance(value, dict):
        return {
            name for key, item in value.items() for name in {f"{path}.{key}"} | fields(item, f"{path}.{key}")
        }
    return (
        {name for item in value for name in fields(item, path + "[]")} if isinstance(value, list) else set()
    )


def log_lines(node):
    """Of a driver that is skipped, one that is chosen, and code that is repaired."""
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("535.104.05"))
    settings = {"CUDASHIM_LOG": "info", "CUDASHIM_LOG_FORMAT": "json", "CUDASHIM_COMPAT": "off"}
    command = ("load_kernel", "dlsym", "cuModuleLoadData", code.scale_ptx())
    return node.shimmed(*command, SLURM_JOB_ID=7, SLURM_PROCID=0, **settings).stderr.splitlines()


def reports(node):
    """The JSON of two commands, by the name of the file that holds a release's."""
    node.install_driver("535.104.05", launch="scale")
    selftest = node.cudashim("selftest", "--json", "--case", "as it is,as a module,compat").json()
    node.write(
        "old/kernel.cubin", code.cubin(ptxas("12.2"), code.relabelled(code.scale_ptx(), "8.2")).read_bytes()
    )
    node.write("new/solver", code.cudart_program(13, "static").read_bytes())
    node.folder("none")
    machines = ("--driver", "535,580", "--gpu", "A100")
    each = node.cudashim("matrix", "--each", "--json", "old", "new", "none", *machines).json()
    return {"selftest.json": selftest, "matrix-each.json": each}


def interface(node):
    node.install_compat_ahead()
    symbols = [line.split()[-1] for line in tool("nm", "-D", "--defined-only", SHIM).splitlines()]
    names = {f"symbol {symbol}" for symbol in symbols}
    names |= {
        f"file {path.relative_to(PREFIX)}"
        for path in PREFIX.rglob("*")
        if "modulefiles" not in path.parent.parts
    }
    for command in COMMANDS:
        usage = node.cudashim(*command.split(), "--help").stdout
        names |= {
            f"flag {command} {flag}"
            for flag in re.findall(r"(?<![\w-])--?[a-z]+", usage.partition("Example")[0])
        }
    for command, *words in (["doctor"], ["check", code.scale_ptx()], ["matrix", code.scale_ptx()]):
        names |= fields(node.cudashim(command, "--json", *words).json(), f"json {command}")
    names |= {f"variable {name}" for name in re.findall(r"CUDASHIM_\w+", node.cudashim("--help").stdout)}
    node.cudashim(
        "compat", "install", "--from", drivers.simulated(node.folder("package"), "580.65.06", [535])
    )
    names |= fields(node.cudashim("compat", "list", "--json").json(), "json compat list")
    for line in log_lines(node):
        names |= fields(json.loads(line), f"log {json.loads(line)['event']}")
    return names
