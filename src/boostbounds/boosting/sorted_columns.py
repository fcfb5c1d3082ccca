"""Compiled search for the best stump over every threshold.

Each column is sorted once and cut into blocks. A block's mass of each label limits the edge of any
split inside it, so only the few blocks that could hold the best split are read row by row.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import njit

from boostbounds.arrays import Array
from boostbounds.boosting.grid import Grid, midpoints


@dataclass(frozen=True)
class SortedColumns:
    """Split number f * m + k separates the k + 1 lowest rows of feature f from the others."""

    X: Array
    order: Array
    gaps: Array  # whether the next value in that order is larger
    blocks: Grid
    spans: Array  # per block, the rank of its first gap and one past its last row

    @classmethod
    def of(cls, X: Array) -> Self:
        order = np.empty(X.shape[::-1], np.uint32)
        gaps = np.zeros(X.shape[::-1], bool)
        # Even noise has edges of about sqrt(m) rows, so a block must weigh less to be ruled out.
        block_rows = math.ceil(math.sqrt(len(X)) / 2)
        thresholds, spans = [], []
        for f, column in enumerate(X.T):
            values = _missing_lowest(column)
            order[f] = np.argsort(values)
            values = values[order[f]]
            gaps[f, :-1] = values[1:] > values[:-1]
            spans.append(_block_spans(gaps[f], block_rows))
            ends = spans[-1][:-1, 1]
            thresholds.append(midpoints(values[ends - 1], values[ends]))
        return cls(X, order, gaps, Grid.of(thresholds), np.concatenate(spans))

    def describe(self, splits: Array) -> tuple[Array, Array]:
        """The feature and the threshold of each numbered split."""
        features, ranks = np.divmod(splits, len(self.X))
        low, high = (self.X[self.order[features, k], features] for k in (ranks, ranks + 1))
        return features, midpoints(_missing_lowest(low), high)


def _missing_lowest(values: Array) -> Array:
    return np.where(np.isnan(values), -np.inf, values)


@njit(cache=True, nogil=True)
def _block_spans(gaps: Array, size: int) -> Array:
    """Blocks end at gaps, and a run of `size` equal values or more gets one to itself."""
    ends = np.append(np.flatnonzero(gaps) + 1, len(gaps))
    spans = np.empty((len(ends), 2), np.int64)
    n_blocks = start = first_run = 0
    for run, end in enumerate(ends):
        if run + 1 == len(ends) or end - start >= size or ends[run + 1] - end >= size:
            spans[n_blocks, 0], spans[n_blocks, 1] = ends[first_run] - 1, end
            n_blocks, start, first_run = n_blocks + 1, end, run + 1
    return spans[:n_blocks].copy()


@njit(cache=True, nogil=True)
def _best_edge_between_blocks(starts: Array, histogram: Array, total: int) -> int:
    best = abs(total)
    for f in range(len(starts) - 1):
        edge = total
        for b in range(np.uint64(starts[f]), np.uint64(starts[f + 1])):
            edge += 2 * (histogram[0, b] - histogram[1, b])
            best = max(best, abs(edge))
    return best


@njit(cache=True, nogil=True)
def _best_split(
    order: Array, gaps: Array, spans: Array, starts: Array, histogram: Array, ticks: Array
) -> tuple[int, int, int]:
    """The edge, the split and the block of the best stump. The constant voter has split -1."""
    total = histogram[1, : starts[1]].sum() - histogram[0, : starts[1]].sum()
    to_match = _best_edge_between_blocks(starts, histogram, total)
    best_edge, best_split, best_block = -total, -1, 0
    for f in range(len(order)):
        at_end, rows = total, order[f]
        for b in range(np.uint64(starts[f]), np.uint64(starts[f + 1])):
            highest, lowest = at_end + 2 * histogram[0, b], at_end - 2 * histogram[1, b]
            edge = at_end = highest - 2 * histogram[1, b]
            if max(highest, -lowest) < to_match:
                continue
            for k in range(spans[b, 1] - 1, spans[b, 0] - 1, -1):
                if abs(edge) >= to_match and gaps[f, k]:
                    split = f * len(rows) + k
                    if abs(edge) > abs(best_edge) or split < best_split:
                        best_edge, best_split, best_block = edge, split, np.int64(b)
                        to_match = abs(edge)
                edge += 2 * ticks[rows[np.uint64(k)]]
    return best_edge, best_split, best_block


@njit(cache=True, nogil=True)
def best_stump(
    order: Array,
    gaps: Array,
    spans: Array,
    starts: Array,
    block_of_row: Array,
    histogram: Array,
    ticks: Array,
    positive: Array,
    signed_ticks: Array,
    wrong: Array,
) -> tuple[int, bool]:
    """As `histograms.best_stump`, from each block's mass by label.

    `signed_ticks` is scratch space.
    """
    for i in range(len(ticks)):
        signed_ticks[i] = ticks[i] if positive[i] else -ticks[i]
    edge, split, block = _best_split(order, gaps, spans, starts, histogram, signed_ticks)
    rises = edge > 0
    if split < 0:
        for i in range(len(wrong)):
            wrong[i] = positive[i] == rises
        return split, rises
    f, rank = divmod(split, len(wrong))
    blocks = block_of_row[f]
    for i in range(len(wrong)):
        wrong[i] = ((blocks[i] > block) == rises) != positive[i]
    for row in order[f, rank + 1 : spans[block, 1]]:
        wrong[row] = not wrong[row]
    return split, rises
