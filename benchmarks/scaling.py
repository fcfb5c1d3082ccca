"""What ten times the rows, rounds, seeds or datasets costs."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fit import OURS, measure_alone

ROWS_AND_ROUNDS = [(10_000, 1000), (10_000, 10_000), (100_000, 1000), (1_000_000, 1000)]
REPEATS = 3


def fit_seconds_and_peak(method: str, rows: int, rounds: int) -> tuple[float, float]:
    seconds, _, peak = measure_alone(f"{rows}x20", method, OURS[method][0], rounds)
    return seconds * rounds, peak


def study_seconds(seeds: int, datasets: int) -> float:
    entries = [{"name": f"task-{k}", "synthetic": "twonorm"} for k in range(datasets)]
    config = {"datasets": entries, "learners": [{"name": "stumps"}], "seeds": seeds, "noise": [0.1]}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.yaml").write_text(json.dumps(config))
        command = [Path(sys.executable).with_name("boostbounds"), "study", "--cores", "1"]
        started = time.perf_counter()
        subprocess.run(
            [*command, "results/tables/bounds.csv"], cwd=folder, check=True, capture_output=True
        )
        return time.perf_counter() - started


def main() -> None:
    for method in OURS:
        # Every size gets the same number of turns, so that a busy spell favours none.
        turns = [
            [fit_seconds_and_peak(method, *size) for size in ROWS_AND_ROUNDS]
            for _ in range(REPEATS)
        ]
        (small, _), (long, long_peak), (medium, _), (large, large_peak) = map(min, *turns)
        print(
            f"{method}: rows ×{medium / small:.1f} and ×{large / medium:.1f}; "
            f"rounds ×{long / small:.1f} ({long_peak:.0f} MB); "
            f"a million rows in {large:.0f} s and {large_peak:.0f} MB",
            flush=True,
        )
    base = study_seconds(seeds=5, datasets=1)
    print(f"seeds ×{study_seconds(50, 1) / base:.1f}; datasets ×{study_seconds(5, 10) / base:.1f}")


if __name__ == "__main__":
    main()
