"""Which of the site's settings `cudashim bake` gives to an image."""

import shutil

import pytest

from tests.rig import drivers
from tests.rig.paths import PREFIX
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host
CONFIG = "opt/cudashim-baked/etc/cudashim.toml"


@pytest.fixture
def site(node):
    return shutil.copytree(PREFIX, node.directory / "site", symlinks=True)


def init_under(node, prefix):
    return node.bare("open_driver", "libcuda.so.1", LD_PRELOAD=prefix / "lib/libcudashim.so")


@pytest.mark.parametrize("switch", ["observe", "disable"])
def test_an_image_repairs_although_the_site_that_baked_it_does_not_yet(node, site, rootfs, switch):
    node.library_path(drivers.broken(node.folder("stubs"), "stub"), node.install_driver("550.90.07"))
    log = node.directory / "site.log"
    node.write(
        "site/etc/cudashim.toml", f'{switch} = true\nlog = "info"\nlog_file = "{log}"\nptx = "lower"\n'
    )
    assert init_under(node, site)["init"] == 34
    log.unlink(missing_ok=True)
    carried, _, left_out = node.bare(site / "bin/cudashim", "bake", "--root", rootfs).stdout.partition(
        "left out"
    )
    baked = init_under(node, rootfs / "opt/cudashim-baked")
    assert (baked["init"], baked.stderr, log.exists()) == (0, "", False)
    assert ('ptx = "lower"' in carried, f'{switch} = "true"' in left_out, str(log) in left_out) == (True,) * 3


def test_an_image_gets_policies_and_only_the_paths_that_it_has(node, site, rootfs):
    (rootfs / 'my "compat"').mkdir()
    settings = {"search_path": ["/apps", '/my "compat"', "~/compat"], "driver": "/apps/libcuda.so.1", "compat": "prefer",
                "compiler": "/apps/ptxas", "cache_dir": "/tmp", "require_gpu": 1, "log_syslog": 1, "log_format": "json"}  # fmt: skip
    node.write("site/etc/cudashim.toml", "".join(f"{key} = {value!r}\n" for key, value in settings.items()))
    assert node.bare(site / "bin/cudashim", "bake", "--root", rootfs).status == 0
    assert (rootfs / CONFIG).read_text() == 'compat = "prefer"\nsearch_path = "/my \\"compat\\""\n'


def test_baking_again_ends_the_observing_that_an_image_has_from_before(node, rootfs):
    assert "no settings" in node.cudashim("bake", "--root", rootfs).stdout
    node.write(rootfs / CONFIG, 'observe = true\nretarget = "off"\n')
    assert node.cudashim("bake", "--root", rootfs).status == 0
    assert (rootfs / CONFIG).read_text() == 'retarget = "off"\n'
