"""usage: compare_on_cpu.py DIRECTORY FRAMEWORK

Runs the computation that `cudashim try` has for a framework on its CPU back end. Prints whether the comparison
passes the result, whether it refuses a spoiled one, and whether the program notices that it is not on a GPU.
"""

import importlib
import os
import sys

os.environ |= {"NUMBA_ENABLE_CUDASIM": "1", "TRITON_INTERPRET": "1"}
sys.dont_write_bytecode = True
sys.path.append(sys.argv[1])
comparison = importlib.import_module("cudashim_try.comparison")
program = importlib.import_module(f"cudashim_try.with_{sys.argv[2]}")


def is_refused(work):
    try:
        work()
    except Exception:
        return 1
    return 0


results = program.compute("cpu")
comparison.compare(results)
print(f"right={len(results)}")
for spoiled in (1, float("nan")):
    wrong = {name: [*values[:-1], values[-1] + spoiled] for name, values in results.items()}
    assert is_refused(lambda wrong=wrong: comparison.compare(wrong))
print(f"refuses_cpu={is_refused(lambda: program.compute('gpu'))}")
