"""Gives single instructions another target, and has real compilers of that target judge those that we accept."""

from collections import Counter

from tables.forms.compilers import header
from tables.forms.notation import KERNEL_HEADING, KERNEL_NAMES, MODULE_NAMES
from tests.forms.sweep import compilers, refused_by, valid_instructions
from tests.rig.paths import PROGRAMS, tool

# The last version whose compiler knows Pascal and Volta.
VERSION = (8, 8)


def ties(modules, target):
    """For each: `kept` or the kind of its tie, that in words, and the seconds that it took."""
    lines = tool(
        PROGRAMS / "lower_each", "retarget", f"sm_{target}", input="".join(f"{text}\0" for text in modules)
    )
    return [
        (kind, words, float(time)) for kind, words, time in (line.split("\t") for line in lines.splitlines())
    ]


def sweep_retargeting(seed, original, targets, count):
    """How many had each outcome, and those that were accepted wrongly."""
    texts = valid_instructions(seed, original, count)
    texts = sorted(set(texts) - refused_by(compilers().judges(VERSION, original), texts, VERSION, original))
    top = f"{header(VERSION, original)}\n{MODULE_NAMES}\n{KERNEL_HEADING} {{ {KERNEL_NAMES}\n"
    outcomes, wrong = Counter(), []
    for target in targets:
        found = ties([f"{top}{text}\n}}" for text in texts], target)
        outcomes.update(kind for kind, _, _ in found)
        kept = [text for text, (kind, _, _) in zip(texts, found, strict=True) if kind == "kept"]
        refused = refused_by(compilers().judges(VERSION, target), kept, VERSION, target)
        wrong += [f"sm_{original} to sm_{target}: {text}" for text in sorted(refused)]
    return outcomes, wrong
