"""How often the check of a user's task refuses the sound and the faulty tasks of its tests.

Usage: python benchmarks/task_check.py [SEEDS]. The product itself always uses seed 0.
"""

import sys
import time

from boostbounds._utils.locations import PROJECT
from boostbounds.plugins.same_distribution import LEVEL, p_values

sys.path.append(str(PROJECT / "tests" / "unit"))
from test_same_distribution import BY_SIZE, HIDDEN, SOUND, as_draw

seeds = int(sys.argv[1]) if sys.argv[1:] else 100
for kind, tasks, repeats in [
    ("sound", SOUND, seeds),
    ("hidden", HIDDEN, seeds // 5),
    ("by size", BY_SIZE, seeds // 5),
]:
    for name, task in tasks.items():
        start = time.process_time()
        found = [min(p_values(as_draw(task), seed)) for seed in range(repeats)]
        seconds = (time.process_time() - start) / repeats
        refused = sum(p <= LEVEL for p in found)
        print(f"{kind}, {name}: refused {refused} of {repeats}", end="; ")
        print(f"p from {min(found):.1g} to {max(found):.1g}; {seconds:.2f} s each", flush=True)
