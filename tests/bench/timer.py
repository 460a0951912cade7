"""usage: timer.py ROUNDS JSON. Runs [command, variables] pairs in turn, and prints each one's median seconds."""

import json
import os
import statistics
import sys
import time

cases = json.loads(sys.argv[2])
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
times = [[] for _ in cases]
for _ in range(int(sys.argv[1])):
    for (command, variables), samples in zip(cases, times, strict=True):
        environment = os.environ | variables
        start = time.perf_counter()
        os.waitpid(os.posix_spawn(command[0], command, environment, file_actions=quiet), 0)
        samples.append(time.perf_counter() - start)
print(json.dumps([statistics.median(samples) for samples in times]))
