"""Python environments with NVIDIA's real wheels, and small libraries that link them."""

import sys
import sysconfig
from pathlib import Path

from tests.rig import code, drivers
from tests.rig.paths import CC, ROOT, part, tool

PYTHON = f"python{sys.version_info[0]}.{sys.version_info[1]}"
BASE_PYTHON = Path(sys.executable).resolve()


def install(site, *parts):
    """Hard links stand for pip's copying."""
    site.mkdir(parents=True, exist_ok=True)
    for name in parts:
        for source in sorted(part(name).rglob("*")):
            target = site / source.relative_to(part(name))
            if source.is_file():
                target.parent.mkdir(parents=True, exist_ok=True)
                target.unlink(missing_ok=True)
                drivers.link_or_copy(source, target)
    return site


def virtual_environment(node, *parts, name="venv", options=()):
    """Its python, which is never activated, and its site-packages."""
    prefix = node.directory / name
    tool(BASE_PYTHON, "-m", "venv", "--without-pip", *options, prefix)
    return prefix / "bin/python", install(prefix / "lib" / PYTHON / "site-packages", *parts)


def cudart(name):
    return next(part(name).rglob("libcudart.so.*"))


def compiled(name, source, *options, language="c"):
    """A library, or without ".so" in its name a program."""
    kind = ["-shared", "-fPIC"] if ".so" in name else []
    linking = "-Wl,--no-as-needed,--allow-shlib-undefined"
    command = [CC, *kind, "-w", f"-x{language}", "-", "-xnone", linking, *options]
    return code.made_once(name, (command, source), lambda path: tool(*command, "-o", path, input=source))


def linked(name, *links, calls=(), defines=(), options=()):
    """One that needs these files and functions. A program prints its environment."""
    source = "".join(
        f"void {function}(void); void (*use_{function})(void) = {function};\n" for function in calls
    )
    source += "".join(
        f"int {function}(void) {{ return {index}; }}\n" for index, function in enumerate(defines)
    )
    if ".so" in name:
        return compiled(name, source, f"-Wl,-soname,{name}", *links, *options)
    return compiled(
        name, source + 'int system(const char*); int main() { return system("env"); }', *links, *options
    )


def extension(name, *links, on_load=""):
    """A Python extension module that needs these files, and runs some C when it is loaded."""
    source = f"""#include <Python.h>
        __attribute__((constructor)) static void on_load(void) {{ {on_load} }}
        static PyModuleDef definition = {{PyModuleDef_HEAD_INIT, "{name}"}};
        PyMODINIT_FUNC PyInit_{name}(void) {{ return PyModule_Create(&definition); }}"""
    return compiled(f"{name}.abi3.so", source, "-I" + sysconfig.get_path("include"), *links)


def load_in(run, python, *names, **variables):
    """Loads each with ctypes. The result has `error` if that fails, and the file of each library by its name."""
    return run(python, ROOT / "tests/clients/load_libraries.py", *names, **variables)
