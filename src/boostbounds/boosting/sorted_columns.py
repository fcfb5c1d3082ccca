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
    gaps: Array  # all bits set where the next value is larger, and 0 within a run of equals

    @classmethod
    def of(cls, X: Array) -> Self:
        order = np.empty(X.shape[::-1], np.uint32)
        gaps = np.zeros(X.shape[::-1], np.int8)
        for f, column in enumerate(X.T):
            values = _missing_lowest(column)
            order[f] = np.argsort(values)
            values = values[order[f]]
            gaps[f, :-1][values[1:] > values[:-1]] = -1
        return cls(X, order, gaps)

    def describe(self, splits: Array) -> tuple[Array, Array]:
        """The feature and the threshold of each numbered split."""
        features, ranks = np.divmod(splits, len(self.X))
        low, high = (self.X[self.order[features, k], features] for k in (ranks, ranks + 1))
        return features, midpoints(_missing_lowest(low), high)


def _missing_lowest(values: Array) -> Array:
    return np.where(np.isnan(values), -np.inf, values)


@njit(cache=True, nogil=True)
def _largest_edge(order: Array, gaps: Array, ticks: Array, total: int) -> int:
    below = highest = lowest = 0
    for k in range(len(order)):
        below += ticks[order[k]]
        # Between equal values the mask gives 0, which stands for the constant voter.
        highest = max(highest, below & gaps[k])
        lowest = min(lowest, below & gaps[k])
    return max(total - 2 * lowest, 2 * highest - total)


@njit(cache=True, nogil=True, parallel=True)
def _largest_edges(order: Array, gaps: Array, ticks: Array, total: int, edges: Array) -> None:
    for f in prange(len(order)):
        edges[f] = _largest_edge(order[f], gaps[f], ticks, total)


@njit(cache=True, nogil=True)
def best_stump(
    order: Array,
    gaps: Array,
    weights: Array,
    positive: Array,
    ticks: Array,
    wrong: Array,
    parallel: bool,
) -> tuple[int, bool]:
    """As `histograms.best_stump`, and in the same integer arithmetic."""
    total = 0
    for i in range(len(ticks)):
        ticks[i] = np.int64(weights[i]) if positive[i] else -np.int64(weights[i])
        total += ticks[i]
    edges = np.empty(len(order), np.int64)
    if parallel:
        _largest_edges(order, gaps, ticks, total, edges)
    else:
        for f in range(len(order)):
            edges[f] = _largest_edge(order[f], gaps[f], ticks, total)

    f = np.argmax(edges)
    split, edge, n_below = -1, -total, len(ticks)
    if edges[f] > abs(total):
        edge, n_below = total, 0
        while n_below == 0 or abs(edge) < edges[f] or not gaps[f, n_below - 1]:
            edge -= 2 * ticks[order[f, n_below]]
            n_below += 1
        split = f * len(ticks) + n_below - 1
    rises = edge > 0
    for k, row in enumerate(order[f]):
        wrong[row] = ((k >= n_below) == rises) != positive[row]
    return split, rises
