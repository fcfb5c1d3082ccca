"""Compiled search for the best stump over every threshold, on columns that are sorted once."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import njit, prange

from boostbounds.arrays import Array
from boostbounds.boosting.grid import midpoints


@dataclass(frozen=True)
class SortedColumns:
    """Split number f * m + k separates the k + 1 lowest rows of feature f from the others."""

    X: Array
    order: Array
    gaps: Array  # whether the next value in that order is larger

    @classmethod
    def of(cls, X: Array) -> Self:
        order = np.empty(X.shape[::-1], np.uint32)
        gaps = np.zeros(X.shape[::-1], bool)
        for f, column in enumerate(X.T):
            values = _missing_lowest(column)
            order[f] = np.argsort(values)
            values = values[order[f]]
            gaps[f, :-1] = values[1:] > values[:-1]
        return cls(X, order, gaps)

    def describe(self, splits: Array) -> tuple[Array, Array]:
        """The feature and the threshold of each numbered split."""
        features, ranks = np.divmod(splits, len(self.X))
        low, high = (self.X[self.order[features, k], features] for k in (ranks, ranks + 1))
        return features, midpoints(_missing_lowest(low), high)


def _missing_lowest(values: Array) -> Array:
    return np.where(np.isnan(values), -np.inf, values)


@njit(cache=True, nogil=True)
def _scan(
    order: Array, gaps: Array, ticks: Array, total: int, best: Array, features: tuple[int, int]
) -> None:
    """Improve on best = (edge, split) with the splits of this range of features."""
    edge, split = best
    for f in range(features[0], features[1]):
        rows, shifted = order[f], total + abs(edge)
        for k in range(len(rows)):
            # This split's edge, shifted so that one unsigned test covers both signs.
            shifted -= 2 * ticks[rows[k]]
            if np.uint64(shifted) > np.uint64(2 * abs(edge)) and gaps[f, k]:
                edge, split = shifted - abs(edge), f * len(rows) + k
                shifted = edge + abs(edge)
    best[0], best[1] = edge, split


@njit(cache=True, nogil=True, parallel=True)
def _scan_in_parts(order: Array, gaps: Array, ticks: Array, total: int, bests: Array) -> None:
    for part in prange(len(bests)):
        first, last = len(order) * part // len(bests), len(order) * (part + 1) // len(bests)
        _scan(order, gaps, ticks, total, bests[part], (first, last))


@njit(cache=True, nogil=True)
def best_stump(
    order: Array,
    gaps: Array,
    weights: Array,
    positive: Array,
    ticks: Array,
    wrong: Array,
    threads: int,
) -> tuple[int, bool]:
    """As `histograms.best_stump`, and in the same integer arithmetic."""
    total = 0
    for i in range(len(ticks)):
        ticks[i] = np.int64(weights[i]) if positive[i] else -np.int64(weights[i])
        total += ticks[i]
    bests = np.empty((threads, 2), np.int64)
    for part in range(threads):
        bests[part, 0], bests[part, 1] = -total, -1  # the better constant voter
    if threads > 1:
        _scan_in_parts(order, gaps, ticks, total, bests)
    else:
        _scan(order, gaps, ticks, total, bests[0], (0, len(order)))

    edge, split = bests[np.argmax(np.abs(bests[:, 0]))]
    rises = edge > 0
    f, rank = divmod(split, len(ticks)) if split >= 0 else (0, len(ticks))
    for i in range(len(wrong)):
        wrong[i] = positive[i] == rises
    for row in order[f, rank + 1 :]:
        wrong[row] = not wrong[row]
    return split, rises
