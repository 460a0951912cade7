"""Layouts with a driver or none, loaded by several threads at once, while the shim is off, observing and on."""

import os

from tests.ldso.files import DT_NEEDED, DT_RPATH, DT_RUNPATH, DT_SONAME, with_links
from tests.ldso.layouts import DIRECTORIES, MODES, STAND_INS, Layout

KERNEL = "535.104.05"
DRIVER = "libcuda.so.1"
USES_OF_THE_DRIVER = ["plain", "calls the driver", "points to the driver", "points to a newer driver"]


class LayoutWithDriver(Layout):
    def __init__(self, seed, root, blanks):
        self.drivers, self.driver_steps = [], set()
        super().__init__(seed, root, blanks, with_cuda=seed % 3 == 0)
        if self.chance(0.1):
            self.add_plugin_rounds()

    def add_plugin_rounds(self):
        """A plugin is opened, looks for a library, and is closed, many times. So a rare race gets its chance."""
        plugin = self.root / "libplugin.so"
        plugin.write_bytes(with_links(self.blanks["plain"], self.run_path(), plugin.name))
        for _ in range(self.random.randint(5, 60)):
            opened, name = len(self.steps), self.random.choice(["libabsent.so", *self.names])
            self.steps += [f"-1 {os.RTLD_NOW} {plugin}", f"{opened} {os.RTLD_NOW} {name}", f"{opened} 0"]

    def add_files(self):
        super().add_files()
        for place in self.random.sample(DIRECTORIES, self.random.choice([0, 0, 1, 1, 1, 2])):
            self.add_driver(self.root / place)

    def add_driver(self, directory):
        directory.mkdir(exist_ok=True)
        kind = self.random.choice(["driver"] * 6 + ["stub", "empty", "unloadable"])
        path = directory / (DRIVER if kind in ("stub", "empty") else f"libcuda.so.{KERNEL}")
        entries = [(DT_SONAME, DRIVER)] + [(DT_NEEDED, "libabsent.so")] * (kind == "unloadable")
        blank = self.blanks["stub" if kind == "stub" else "driver"]
        path.write_bytes(b"" if kind == "empty" else with_links(blank, entries, DRIVER))
        for name in {DRIVER, *["libcuda.so"] * self.chance(0.5)} - {path.name}:
            (directory / name).symlink_to(path.name)
        self.drivers.append(directory / DRIVER)

    def run_path(self):
        # glibc frees a run path once it has seen that none of its directories exists.
        if self.chance(0.25):
            absent = [f"$ORIGIN/absent-{number}" for number in range(self.random.randint(1, 40))]
            return [(self.random.choice([DT_RPATH, DT_RUNPATH]), ":".join(absent))]
        return super().run_path()

    def library(self, name, path):
        if name in STAND_INS or not self.chance(0.3):
            return super().library(name, path)
        entries = [(DT_NEEDED, DRIVER), (DT_SONAME, name), *self.run_path()]
        return with_links(
            self.blanks[self.random.choice(USES_OF_THE_DRIVER)], entries, str(path.relative_to(self.root))
        )

    def step(self, index):
        asker, mode, *name = super().step(index).split(" ", 2)
        # A handle of the driver has only the driver's functions.
        asker = -1 if int(asker) in self.driver_steps and name else asker
        if name and self.chance(0.25):
            self.driver_steps.add(index)
            mode, name = (
                self.random.choice(MODES),
                [self.random.choice([DRIVER, DRIVER, "libcuda.so", *self.drivers])],
            )
        elif name and self.chance(0.2):
            name = ["libabsent.so"]
        return " ".join(map(str, [asker, mode, *name]))


def settings(layout, mode):
    """By a variable for half of the layouts, and by the user's file for the others."""
    quiet = {"CUDASHIM_LOG": "off", "CUDASHIM_CACHE_SIZE": "0"}
    key = {"off": "disable", "observing": "observe"}.get(mode)
    if not key or len(layout.steps) % 2:
        return quiet | ({f"CUDASHIM_{key.upper()}": "1"} if key else {})
    (file := layout.root / mode / "cudashim/cudashim.toml").parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"{key} = true\n")
    return quiet | {"XDG_CONFIG_HOME": str(layout.root / mode)}


def without_the_driver(step):
    """The shim opens a driver by its path, and ahead of the library that links it."""
    kept = {word: [text for text in texts if "libcuda.so" not in text] for word, texts in step.items()}
    return {word: kept.get(word, []) for word in ("mapped", "started")} | {"opened": step["opened"]}


def differs(mode, request, bare, shimmed):
    if "status" in bare or "status" in shimmed:
        return bare != shimmed
    if int(request.split()[1]) & os.RTLD_NOLOAD:
        # Such a question does not decide the mode, so the front is still in the way, and answers by a path.
        shimmed["failed"] = [text.replace("/no-driver-library/", "") for text in shimmed["failed"]]
    if mode == "off":
        return any(bare[word] != shimmed[word] for word in ("opened", "failed", "started", "mapped"))
    # A driver that is supplied lets a load get further, so that it may fail in other words.
    words_count = mode == "observing" or not any(
        "libcuda.so" in text or ": cu" in text for text in bare["failed"]
    )
    return without_the_driver(bare) != without_the_driver(shimmed) or (
        words_count and sorted(bare["failed"]) != sorted(shimmed["failed"])
    )


def difference_in_modes(layout, run, counts):
    """`run` gives the steps of one process, for the variables that it is given."""
    bare = run()
    counts.update(word for step in bare for word in ("opened", "failed") if step.get(word))
    counts["with a driver"] += any("libcuda.so" in path for step in bare for path in step.get("mapped", []))
    modes = {mode: settings(layout, mode) for mode in ("off", "observing", "on")}
    runs = {mode: run(**variables) for mode, variables in modes.items()}
    # A crash counts before any other difference.
    for mode in sorted(modes, key=lambda mode: (runs[mode][-1] == bare[-1], mode == "on")):
        index, variables, shimmed = 0, modes[mode], runs[mode]
        while index < len(bare):
            expected, got = (
                (bare[index], shimmed[index]) if bare[-1] == shimmed[-1] else (bare[-1], shimmed[-1])
            )
            if mode == "on" and expected.get("failed") and got.get("opened"):
                # From here on the two processes differ rightly, so the rest is compared without this load.
                layout.steps[index] = "-1 0"
                counts["cured"] += 1
                bare, shimmed = run(), run(**variables)
            elif differs(mode, [*layout.steps, ""][index], expected, got):
                return {"kind": mode, "request": layout.steps[index:][:1], "bare": expected, "shimmed": got}
            index += 1
    return None
