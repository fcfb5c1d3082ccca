"""The training rows, recoded once as the bins between a grid's thresholds."""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from boostbounds.arrays import Array, Matrix
from boostbounds.boosting.grid import Grid

COMMON_SHARE = 0.3
"""A bin with this share of the rows is left out of `entries` and found by subtraction."""


class BinnedRows(NamedTuple):
    """Bins are numbered through all features: feature f owns starts[f] to starts[f + 1] - 1.

    The split "above bin b" of feature f is the grid's split number b - f.
    """

    starts: Array
    skipped: Array  # per feature, the bin that `entries` leaves out, or -1
    row_starts: Array
    entries: Array  # row after row, each row's bins in ascending order
    columns: Array  # the same bins by feature and row; empty for sparse input


def bin_rows(X: Matrix, grid: Grid) -> BinnedRows:
    starts = grid.offsets + np.arange(grid.n_features + 1)
    if sparse.issparse(X):
        X = sparse.csr_array(X, dtype=np.float64, copy=True)
        X.sum_duplicates()
        features = X.indices.astype(np.int64)
        every_feature = np.arange(grid.n_features)
        zero_bins = _bins(np.zeros(grid.n_features), every_feature, grid.offsets, grid.thresholds)
        entries = _bins(X.data, features, grid.offsets, grid.thresholds)
        no_columns = np.empty((0, 0), np.uint32)
        return BinnedRows(
            starts, zero_bins.astype(np.int64), X.indptr.astype(np.uint64), entries, no_columns
        )

    columns = np.empty(X.shape[::-1], np.uint32)
    skipped = np.full(grid.n_features, -1)
    for f, column in enumerate(X.T):
        feature = np.full(len(column), f)
        columns[f] = _bins(np.array(column, np.float64), feature, grid.offsets, grid.thresholds)
        counts = np.bincount(columns[f] - np.uint32(starts[f]))
        if counts.max() >= COMMON_SHARE * len(column):
            skipped[f] = starts[f] + counts.argmax()
    kept = skipped != columns.T
    row_starts = np.append(0, kept.sum(axis=1).cumsum()).astype(np.uint64)
    return BinnedRows(starts, skipped, row_starts, columns.T[kept], columns)


@njit(cache=True, nogil=True)
def _bins(values: Array, features: Array, offsets: Array, thresholds: Array) -> Array:
    """Binary search written without branches, which a random value would mispredict."""
    bins = np.empty(len(values), np.uint32)
    for i, value in enumerate(values):
        f = features[i]
        position, remaining = offsets[f], offsets[f + 1] - offsets[f]
        while remaining > 1:
            half = remaining // 2
            position += half * (value > thresholds[np.uint64(position + half - 1)])
            remaining -= half
        bins[i] = f + position + (remaining == 1 and value > thresholds[position])
    return bins
