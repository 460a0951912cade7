"""Draws a tree of libraries, a program and a sequence of loads from one seed."""

import os
import random

from tests.ldso.files import DT_NEEDED, DT_RPATH, DT_RUNPATH, DT_SONAME, SYMBOLS, with_links

NAMES = ["liba.so", "libb.so.1", "libd.so", "libe.so.2", "libf.so"]
STAND_INS = ["libnvrtc.so.12", "libnvrtc.so.13", "libcublas.so.12", "libcudart.so.12", "libcudart.so.13"]
DIRECTORIES = ["one", "two", "three", "bin"]
# What $LIB and $PLATFORM may stand for.
TOKEN_DIRECTORIES = ["lib64", "lib/x86_64-linux-gnu", "haswell", "x86_64"]
# Where only the shim looks.
CUDA_DIRECTORIES = ["toolkit/lib64", "venv/lib/python3.11/site-packages/nvidia/wheel/lib"]
TUNED = [f"glibc-hwcaps/x86-64-v{level}" for level in (2, 3, 4, 9)]
TUNED += ["tls", "x86_64", "haswell", "avx512_1", "tls/x86_64", "tls/haswell/x86_64", "x86_64/tls"]
MODES = [os.RTLD_NOW, os.RTLD_NOW, os.RTLD_LAZY, os.RTLD_NOW | os.RTLD_GLOBAL, os.RTLD_LAZY | os.RTLD_NOLOAD]


class Layout:
    def __init__(self, seed, root, blanks, with_cuda):
        self.random, self.root, self.blanks = random.Random(seed), root, blanks
        self.with_cuda = with_cuda
        self.names = NAMES + STAND_INS * with_cuda
        self.files = []
        self.add_files()
        self.program = root / "bin/host"
        self.program.parent.mkdir(exist_ok=True)
        self.program.write_bytes(with_links(blanks["host"], self.run_path()))
        self.program.chmod(0o755)
        self.library_path = self.directories(self.random.choice([0, 1, 2, 3]))
        self.cached = self.random.sample(DIRECTORIES, 2) if self.chance(0.1) else []
        self.steps = [self.step(index) for index in range(self.random.randint(3, 9))]

    def chance(self, share):
        return self.random.random() < share

    def directories(self, count):
        def spell(name):
            usual = [f"{self.root}/{name}", f"$ORIGIN/../{name}"]
            unusual = [f"${{ORIGIN}}/../{name}/", name, "$ORIGIN", "", f"{self.root}/absent", "$ORIGINAL"]
            unusual += [
                f"{self.root}/$LIB",
                f"{self.root}/${{PLATFORM}}",
                f"{self.root}/{CUDA_DIRECTORIES[1]}",
            ]
            return self.random.choice(usual if self.chance(0.75) else unusual)

        return [spell(name) for name in self.random.choices(DIRECTORIES, k=count)]

    def run_path(self):
        tags = self.random.choice(
            [[], [DT_RPATH], [DT_RUNPATH], [DT_RPATH], [DT_RUNPATH], [DT_RPATH, DT_RUNPATH]]
        )
        return [(tag, ":".join(self.directories(self.random.randint(1, 4))) or ".") for tag in tags]

    def add_files(self):
        for name in self.names:
            for _ in range(self.random.randint(1, 4)):
                self.add_file(name)

    def add_file(self, name):
        places = DIRECTORIES * 4 + TOKEN_DIRECTORIES + CUDA_DIRECTORIES * 6 * (name in STAND_INS)
        path = self.root / self.random.choice(places) / (self.random.choice(TUNED) * self.chance(0.2)) / name
        if os.path.lexists(path):
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        data = self.library(name, path)
        match self.random.randrange(45):
            case 0:
                path.write_text("INPUT(a linker script)\n" * self.random.choice([0, 9]))
            case 1 | 2:
                path.write_bytes(data[:4] + b"\1" + data[5:])  # 32 bits
            case 3 | 4:
                path.write_bytes(data[:18] + b"\xb7" + data[19:])  # Arm
            case 5 | 6:
                path.symlink_to(self.random.choice(["gone", name]))
            case 7:
                path.mkdir()
            case 8 | 9 | 10 if self.files:
                path.symlink_to(self.random.choice(self.files))
            case 11:
                path.write_bytes(data[:-100])  # only its table of sections is cut
            case _:
                path.write_bytes(data)
        self.files.append(path)

    def library(self, name, path):
        # Cycles are rare, since glibc 2.17 can crash on them.
        later = self.names[self.names.index(name) + 1 :]
        needed = self.random.sample(later, min(len(later), self.random.choice([0, 0, 1, 1, 2])))
        soname, symbols = (
            self.random.choice([name, name, name, None, None, self.random.choice(NAMES)]),
            "plain",
        )
        if name in STAND_INS:
            soname = name if self.chance(0.95) else None
        elif self.with_cuda and self.chance(0.6):
            needed.append("libcudart.so.12")
            symbols = self.random.choice([kind for kind in SYMBOLS if "runtime" not in kind])
        if name.startswith("libcudart"):
            symbols = self.random.choice(["old runtime", "new runtime"])
        entries = [
            (DT_NEEDED, f"$ORIGIN/{need}" if self.chance(0.05) else need) for need in dict.fromkeys(needed)
        ]
        entries += [(DT_SONAME, soname)] * bool(soname) + self.run_path()
        return with_links(self.blanks[symbols], entries, str(path.relative_to(self.root)))

    def step(self, index):
        asker = self.random.randrange(-2, index)
        if asker >= 0 and self.chance(0.1):
            return f"{asker} 0"
        path = self.random.choice(self.files)
        relative = path.relative_to(self.root)
        name = self.random.choice([path.name] * 6 + [path] * 3 + [f"./{relative}", f"$ORIGIN/../{relative}"])
        return f"{asker} {self.random.choice(MODES)} {name}"
