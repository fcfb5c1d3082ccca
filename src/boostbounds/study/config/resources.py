"""The threads, memory and time that a job asks for, from the size of its data.

The constants are generous roundings of what docs/performance.md reports.
"""

import math
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from boostbounds.data.splits import SYNTHETIC_ROWS
from boostbounds.study.runs.batches import Batch

CELLS_PER_STORED_MB = 1_500_000
"""Prepared tables are compressed, and their categories have yet to become indicators."""
PLAIN_TEXT = (".arff", ".csv", ".dat", ".data", ".libsvm", ".svm", ".tsv", ".txt")
USUAL_ROWS, USUAL_COLUMNS = 5_000, 20
"""Of a table that has yet to be read."""


def reading_mb(table: Path) -> int:
    """Preparing takes 46 bytes a cell. A cell is at least 2 bytes of text, or 0.25 when packed."""
    files = filter(Path.is_file, [table, *table.rglob("*")])
    factors = {file: 25 if file.suffix in PLAIN_TEXT else 200 for file in files}
    return math.ceil(1_000 + sum(n * file.stat().st_size for file, n in factors.items()) / 1e6)


def training_cells(batch: Batch, stored_mb: float) -> float:
    """Rows times columns of the largest training sample."""
    sampling = batch.sampling
    if sampling.dataset.synthetic:
        return sampling.synthetic_m * sampling.synthetic_features
    return stored_mb * CELLS_PER_STORED_MB * sampling.widening


def threads(batch: Batch) -> int:
    return 4 if (batch.sampling.largest_m or 0) >= 200_000 else 1


def memory_mb(batch: Batch, stored_mb: float) -> int:
    cells = training_cells(batch, stored_mb)
    if batch.sampling.dataset.synthetic:
        cells += sum(SYNTHETIC_ROWS.values()) * batch.sampling.synthetic_features
    return math.ceil(1_000 + 64e-6 * cells)


def runtime_minutes(batches: Iterable[Batch], stored_mb: float) -> int:
    seconds = sum(2 * batch.runs + 20 * training_seconds(batch, stored_mb) for batch in batches)
    return math.ceil(10 + seconds / 60)


def training_seconds(batch: Batch, stored_mb: float) -> float:
    depths = batch.sampling.vary.max_depth or [batch.learner.max_depth]
    cells = training_cells(batch, stored_mb)
    round_seconds = fmean(1e-6 * 2**depth + 3e-10 * depth * cells for depth in depths)
    fit = batch.rounds[-1] * round_seconds if batch.learner.record.has_rounds else 0.2
    fit *= batch.learner.bags * batch.learner.bag_share
    return batch.runs * (1 + batch.twin) * (0.005 + fit)


def usual_training_seconds(batch: Batch) -> float:
    rows = batch.sampling.largest_m or USUAL_ROWS
    return training_seconds(batch, rows * USUAL_COLUMNS / CELLS_PER_STORED_MB)
