"""A package index of our own wheels, served on the loopback interface, for real pip and uv."""

import gzip
import hashlib
import http.server
import sys
import threading
from pathlib import Path

from tests.rig.packages import library, module, tar_of, wheel_of
from tests.rig.paths import part


class Index:
    """`requests` has the path of each request that it has answered."""

    def __init__(self, node):
        self.node, self.directory, self.requests = node, node.folder("index"), []
        index = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=index.directory)

            def log_message(self, *_):
                index.requests.append(self.path)

        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,)).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def use(self, installer):
        """Makes it the index of the node's user, whose only installer is this one."""
        self.node.environment |= {
            "PATH": Path(sys.executable).parent if installer == "pip" else part("uv") / "bin",
            "PIP_INDEX_URL": self.url,
            "UV_DEFAULT_INDEX": self.url,
            "UV_PYTHON": sys.executable,
        }

    def _publish(self, file):
        links = [
            f'<a href="{one.name}#sha256={hashlib.sha256(one.read_bytes()).hexdigest()}">{one.name}</a>\n'
            for one in sorted(file.parent.glob("*-*"))
        ]
        (file.parent / "index.html").write_text("<!DOCTYPE html>\n" + "".join(links))
        return file

    def wheel(self, name, version, arch=None, requires=(), files=None, below="", **options):
        """`arch` gives it a library with machine code for that GPU alone."""
        files = files or ({f"{name}/libk.so": library(module(cubins=[arch]))} if arch else {})
        directory = self.node.folder(f"index/{below}/{name}")
        return self._publish(wheel_of(directory, name, version, files, requires, **options))

    def source(self, name, version):
        """A release with no wheel. Building it leaves the file `ran` in the node's directory."""
        members = {
            f"{name}-{version}/setup.py": f"open('{self.node.directory}/ran', 'w')".encode(),
            f"{name}-{version}/PKG-INFO": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        }
        return self._publish(
            self.node.write(f"index/{name}/{name}-{version}.tar.gz", gzip.compress(tar_of(members)))
        )


def check(node, *words, gpu="V100", driver=535, **variables):
    """The JSON of `check`, which must run no package's code and leave nothing behind."""
    result = node.cudashim("check", *words, "--driver", driver, "--gpu", gpu, "--json", **variables)
    assert not (node.directory / "ran").exists()
    assert not list((node.directory / "tmp").iterdir())
    assert result.stdout, result
    report = result.json()
    assert result.status == (report["verdict"] not in ("runs", "repair") or bool(report["unreadable"])), (
        result
    )
    return report | {"stderr": result.stderr}


def versions_in(report):
    return {package["name"]: package["version"] for package in report["packages"]}
