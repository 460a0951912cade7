"""Draws requirements files in every form that names wheels, with pip's own report as the judge."""

import hashlib
import json
import random
import sys

from tests.rig.index import check, versions_in

NAMES = ["alpha", "beta-two", "gamma", "delta", "epsilon"]


def fill(index):
    """Every wheel has GPU code, so `check` lists each one that it has judged."""
    wheels = {}
    for name in NAMES:
        for version in ("1.0", "1.5", "2.0", "3.0rc1"):
            requires = [f"below-{name}<{version[0]}.9", "optional; extra == 'more'", "never; os_name == 'nt'"]
            wheels[name, version] = index.wheel(name, version, 70, requires)
        index.wheel(name, "2.5", 70, below="second")
        for version in ("1.0", "2.0"):
            wheels[f"below-{name}", version] = index.wheel(f"below-{name}", version, 70)
    for name in ("optional", "never"):
        index.wheel(name, "1.0", 70)
    return wheels


def draw(seed, node, index, wheels):
    dice = random.Random(seed)

    def saved(name, lines):
        newline, encoding = dice.choice(["\n", "\r\n"]), dice.choice(["utf-8", "utf-8-sig", "utf-16"])
        text = "\n".join(["# \u4f9d\u8d56", *lines, ""]).replace("\n", newline)
        return node.write(f"{seed}/{name}", text.encode(encoding))

    def served(name, line):
        return f"{index.url}/{node.write(f'index/{seed}-{name}', line).name}"

    def line_for(name):
        wheel = wheels[name, dice.choice(["1.0", "1.5"])]
        url = f"{index.url}/{name}/{wheel.name}"
        forms = [
            name, name.upper().replace("-", "_"), f"{name}==1.5", f"  {name} >= 1 , < 2  # why", f"{name}~=1.0", f"{name}!=2.0",
            f"{name}==1.*", f"{name}===1.0", f"{name} (<2)", f"{name}>=3.0rc1", f"{name}[more]", f"{name} [more] <2",
            f"{name} \\\n  ==1.0", f"{name}==${{V}}", f"{name}; python_version < '3'", f'{name}<2;sys_platform=="linux"',
            str(wheel), f"{wheel}[more]", f"./{wheel.relative_to(node.directory)}", wheel.as_uri(), url, f"{name} @ {url}",
            f"{name}[more]@{wheel.as_uri()}", f"{name} @ {url} ; os_name == 'posix'", f"${{INDEX}}/{name}/{wheel.name}",
            f"{name} @ {url}#sha256={hashlib.sha256(wheel.read_bytes()).hexdigest()}",
            f"{name} @ git+https://example.invalid/x.git ; os_name == 'nt'",
            f"-r sub/{saved(f'sub/{name}.txt', [f'--requirement={name}.in']).name}", f"-r {served(name + '.txt', name + '==1.5')}",
            f"{name}\n-c sub/{name}.in", f"{name}\n--constraint {served(name + '.pins', name + '<1.2')}",
            f"{name}\n-f ../index/second/{name}", f"--find-links={index.url}/second/{name}/\n{name}",
        ]  # fmt: skip
        saved(f"sub/{name}.in", [f"{name}==1.0"])
        return dice.choice(forms)

    if seed % 10 == 0:
        pins = [(name, "1.0") for top in dice.sample(NAMES, 2) for name in (top, f"below-{top}")]
        hashes = {pin: hashlib.sha256(wheels[pin].read_bytes()).hexdigest() for pin in pins}
        lines = [f"{name}=={version} \\\n    --hash=sha256:{hashes[name, version]}" for name, version in pins]
        return saved("requirements.txt", ["--require-hashes", *lines])
    options = ["", "--pre", "--prefer-binary", "--only-binary :all:", f"-i {index.url}/", "--trusted-host 127.0.0.1",
               f"--extra-index-url {index.url}/second", "--index-url=${INDEX}"]  # fmt: skip
    return saved("requirements.txt", [*dice.sample(options, 2), *map(line_for, dice.sample(NAMES, 4))])


def differences_from_pip(node, index, seeds):
    index.use("pip")
    node.environment |= {"V": "1.5", "INDEX": index.url, "PIP_DISABLE_PIP_VERSION_CHECK": 1}
    wheels, differences = fill(index), []
    for seed in seeds:
        file = draw(seed, node, index, wheels)
        words = ("install", "--dry-run", "--ignore-installed", "--quiet", "--report", "-", "-r", file)
        answer = node.bare(sys.executable, "-m", "pip", *words)
        assert answer.status == 0, (seed, answer.stderr)
        wanted = {
            one["metadata"]["name"]: one["metadata"]["version"]
            for one in json.loads(answer.stdout)["install"]
        }
        report = check(node, file)
        if (report["verdict"], versions_in(report)) != ("runs", wanted):
            differences.append((seed, wanted, versions_in(report), report["stderr"]))
    return differences
