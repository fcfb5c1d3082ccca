"""A study's core-hours, from the default study's benchmarks: `python benchmarks/estimate.py FILE`.

Each job's time is scaled in proportion to its runs, its training rows and its rounds.
"""

import sys
from pathlib import Path
from statistics import fmean, median

import yaml
from stages import benchmarks

from boostbounds.data.splits import SYNTHETIC_TRAINING_ROWS
from boostbounds.study.config.checks import read_study
from boostbounds.study.config.plan import Plan
from boostbounds.study.runs.batches import Batch


def work(batch: Batch) -> float:
    """Runs times rows times rounds. A dataset of its own size counts as one of the usual size."""
    sampling = batch.sampling
    rows = fmean(sampling.vary.m or [sampling.dataset.m or SYNTHETIC_TRAINING_ROWS])
    return (
        len(sampling.seeds) * len(sampling.settings()) * len(batch.noise) * rows * batch.rounds[-1]
    )


default = yaml.safe_load(Path("config.yaml").read_text())
seconds, rates = benchmarks()["s"], {}
for (lot, dataset), batches in Plan(read_study(default)).lots.items():
    rate = seconds[seconds.index.str.endswith(f"/{lot}/{dataset}")].sum() / sum(map(work, batches))
    rates |= {batch.key: rate for batch in batches}
planned = Plan(read_study(default | yaml.safe_load(Path(sys.argv[1]).read_text()))).batches
total = 0.0
for key, batch in planned.items():
    # A dataset that the default study lacks takes the median of its experiment and learner.
    total += work(batch) * rates.get(key, median(r for k, r in rates.items() if k[::2] == key[::2]))
print(f"{total / 3600:,.0f} core-hours")
