"""Drawn container images against umoci, and drawn requirements files against pip."""

import tempfile
from pathlib import Path

from tests.bench.measure import row
from tests.images.drawn import differences_in
from tests.rig.drawn_requirements import differences_from_pip
from tests.rig.index import Index
from tests.rig.node import Node


def run():
    with tempfile.TemporaryDirectory() as directory:
        images = differences_in(2000, Path(directory, "drawn"))
        row("2,000 drawn images", f"{len(images)} differ from what umoci unpacks")
        node = Node(directory)
        with Index(node) as index:
            files = differences_from_pip(node, index, range(50))
        row("50 drawn requirements files", f"{len(files)} differ from pip's report")
    assert not images and not files, (images + files)[:3]
