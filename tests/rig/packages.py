"""Small packages of real GPU code, with the records that pip and conda leave."""

import io
import json
import re
import shutil
import tarfile
import zipfile

from tests.rig import code
from tests.rig.paths import CC, ptxas, tool


def module(*, cubins=(), ptx=None):
    """A fatbin from CUDA 12.9."""
    entries = [("elf", arch, code.cubin(ptxas("12.9"), _ptx(), arch)) for arch in cubins]
    return code.fatbin(*entries, *([("ptx", ptx, _ptx(ptx))] if ptx else []))


def _ptx(arch=52):
    return code.nvrtc(code.KERNELS / "scale.cu", "11.8", f"-arch=compute_{arch}")


def library(*modules, section=".nv_fatbin", links=(), name="libkernels.so"):
    lines = [f'.section {section},"a"', *(f'.balign 8\n.incbin "{file}"' for file in modules)]
    source = "\n".join([*lines, '.section .note.GNU-stack,""', ""])
    command = [
        CC,
        "-shared",
        f"-Wl,-soname,{name}",
        "-xassembler",
        "-",
        "-xnone",
        "-Wl,--no-as-needed",
        *links,
    ]
    return code.made_once(name, (command, source), lambda path: tool(*command, "-o", path, input=source))


def _bytes_of(source):
    if isinstance(source, bytes):
        return source
    return source.encode() if isinstance(source, str) else source.read_bytes()


def _place(root, files):
    """Each is a file to copy, or the text itself."""
    for name, source in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(source) if isinstance(source, str) else shutil.copy(source, root / name)


def pip_package(site, name, files, requires=(), newline="\n"):
    _place(site, files)
    info = site / f"{name.replace('-', '_')}-1.0.dist-info"
    info.mkdir(parents=True)
    metadata = [
        f"Name: {name}",
        "Version: 1.0",
        *(f"Requires-Dist: {other}" for other in requires),
        "",
        "Name: no",
    ]
    (info / "METADATA").write_bytes(newline.join(metadata).encode())
    (info / "RECORD").write_bytes("".join(f"{file},,{newline}" for file in files).encode())


def conda_package(prefix, name, files, requires=()):
    _place(prefix, files)
    (prefix / "conda-meta").mkdir(exist_ok=True)
    record = {"name": name, "version": "2.0", "depends": list(requires), "files": list(files)}
    (prefix / f"conda-meta/{name}-2.0-0.json").write_text(json.dumps(record))


def wheel_of(index, name, version, files, requires=(), tag="py3-none-any"):
    """One that real pip and uv can install."""
    stem = f"{name.replace('-', '_')}-{version}"
    needs = "".join(f"Requires-Dist: {other}\n" for other in requires)
    needs += "".join(
        f"Provides-Extra: {extra}\n" for extra in sorted(set(re.findall(r"extra == '(\w+)'", needs)))
    )
    members = {file: _bytes_of(source) for file, source in files.items()} | {
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    record = "".join(f"{file},,{len(content)}\n" for file, content in members.items())
    members[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n"
    with zipfile.ZipFile(path := index / f"{stem}-{tag}.whl", "w") as archive:
        for file, content in members.items():
            archive.writestr(file, content)
    return path


def tar_of(members):
    """A member is bytes, or the text of a symbolic link."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as tar:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname = tarfile.SYMTYPE, content
            else:
                member.size = len(content)
            tar.addfile(member, None if isinstance(content, str) else io.BytesIO(content))
    return data.getvalue()


def for_arm(file):
    """The bytes of a library, marked as one for aarch64."""
    content = file.read_bytes()
    return content[:18] + (183).to_bytes(2, "little") + content[20:]


def downloaded_by(command):
    """What a command of cudashim's advice asks pip or uv for."""
    return re.search(r'"\$new" (.*?) &&', command)[1]


def removed_by(command):
    return re.search(r"pip uninstall (?:-y )?(.*?) &&", command)[1]
