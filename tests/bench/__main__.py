"""tools/dev bench [NAME...]"""

import importlib
import sys

NAMES = (
    "speed",
    "starts",
    "ldso",
    "check",
    "verdicts",
    "inputs",
    "fleet",
    "report",
    "advice",
    "tryout",
    "libraries",
    "neighbours",
    "recipes",
    "retarget",
    "corpus",
    "forms",
    "drift",
)

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"tools/dev: there is no benchmark '{name}'; there are {', '.join(NAMES)}")
    print(f"\n## {name}\n")
    importlib.import_module(f"tests.bench.{name}").run()
