"""What ten times the rows, rounds, seeds or datasets costs."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fit import OURS, measure_alone


def fit_seconds(rows: int, method: str, rounds: int, repeats: int) -> tuple[float, float]:
    runs = [measure_alone(f"{rows}x20", method, OURS[method][0], rounds) for _ in range(repeats)]
    seconds, _, peak = min(runs)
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
        small, _ = fit_seconds(10_000, method, 1000, 3)
        long, long_peak = fit_seconds(10_000, method, 10_000, 2)
        medium, _ = fit_seconds(100_000, method, 1000, 2)
        large, large_peak = fit_seconds(1_000_000, method, 1000, 1)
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
