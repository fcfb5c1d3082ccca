"""The training rows, recoded once as the bins between a grid's thresholds."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from boostbounds._utils.arrays import Array, Matrix
from boostbounds._utils.compiled import kernel, unsigned
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.kernels.bits import n_words

COMMON_SHARE = 0.3
"""A bin with this share of the rows is left out of `entries` and found by subtraction."""
MOST_PADDING = 6
"""About as many additions as one mispredicted end of a row costs."""
BLOCK_ROWS = 2**12


class BinnedRows(NamedTuple):
    """Bins are numbered through all features: feature f owns starts[f] to starts[f + 1] - 1.

    The split "above bin b" of feature f is the grid's split number b - f.
    """

    starts: Array
    owners: Array  # the feature of each bin
    skipped: Array  # per feature, the bin that `entries` may leave out, or -1
    row_starts: Array
    entries: Array  # row after row, each row's bins; empty where `columns` serves alone
    columns: Array  # dense input only: the bins by feature and row, padded to whole words
    bin_starts: Array
    rows_by_bin: Array  # sparse input only: bin after bin, the rows of `entries` that lie in it


def bin_rows(X: Matrix, grid: Grid, for_trees: bool) -> BinnedRows:
    if X.shape[1] != grid.n_features:
        raise ValueError(f"The rows have {X.shape[1]} features, and the grid {grid.n_features}.")
    starts = grid.offsets + np.arange(grid.n_features + 1)
    if sparse.issparse(X):
        X = sparse.csr_array(X, dtype=np.float64, copy=True)
        X.sum_duplicates()
        zeros, every_feature = np.zeros(grid.n_features), np.arange(grid.n_features)
        zero_bins = _scattered_bins(zeros, every_feature, grid.offsets, grid.thresholds)
        entries = _scattered_bins(X.data, X.indices.astype(np.int64), grid.offsets, grid.thresholds)
        return _of_sparse(starts, zero_bins, _pattern(starts, X.indptr, entries))

    columns = np.zeros((X.shape[1], 64 * n_words(len(X))), _narrowest(starts))
    counts = np.zeros(starts[-1], np.int64)
    for first in range(0, len(X), BLOCK_ROWS):
        block = np.array(X[first : first + BLOCK_ROWS].T, np.float64, order="C")
        _bin_block(block, grid.offsets, grid.thresholds, columns, first, counts)
    owners, skipped = _owners(starts), np.full(grid.n_features, -1)
    commonest = counts == np.maximum.reduceat(counts, starts[:-1])[owners]
    common = np.flatnonzero(commonest & (counts >= COMMON_SHARE * len(X)))
    skipped[owners[common]] = common
    return _of_dense(starts, skipped, columns, len(X), for_trees or len(common) > 0)


def take_rows(binned: BinnedRows, rows: Array) -> BinnedRows:
    """Some of the rows, in the given order, without searching the thresholds again."""
    starts, skipped = binned.starts, binned.skipped
    if not len(binned.columns):
        pattern = _pattern(starts, binned.row_starts, binned.entries)
        return _of_sparse(starts, skipped, pattern[rows])
    columns = binned.columns.take(np.resize(rows, 64 * n_words(len(rows))), axis=1)
    return _of_dense(starts, skipped, columns, len(rows), len(binned.row_starts) > 0)


def _narrowest(starts: Array) -> type:
    return np.uint16 if starts[-1] <= 2**16 else np.uint32


def _owners(starts: Array) -> Array:
    return np.arange(len(starts) - 1, dtype=np.uint32).repeat(np.diff(starts))


def _pattern(starts: Array, row_starts: Array, entries: Array) -> Matrix:
    stored = np.ones(len(entries), bool), entries.astype(np.int64), row_starts.astype(np.int64)
    return sparse.csr_array(stored, shape=(len(row_starts) - 1, starts[-1]))


def _of_sparse(starts: Array, skipped: Array, pattern: Matrix) -> BinnedRows:
    entries, by_bin = pattern.indices.astype(_narrowest(starts)), pattern.tocsc()
    by_row = pattern.indptr.astype(np.uint64), entries
    by_column = by_bin.indptr.astype(np.int64), by_bin.indices.astype(np.uint32)
    no_columns = np.empty((0, 0), entries.dtype)
    return BinnedRows(starts, _owners(starts), skipped, *by_row, no_columns, *by_column)


def _of_dense(starts: Array, skipped: Array, columns: Array, m: int, by_row: bool) -> BinnedRows:
    row_starts, entries = np.empty(0, np.uint64), np.empty(0, columns.dtype)
    if by_row:
        lengths = np.zeros(m, np.int32)
        _count_entries(columns, skipped, lengths)
        # Rows of one length let the processor foresee where each ends, so short ones are padded.
        usual = np.searchsorted(np.bincount(lengths).cumsum(), 0.9 * m)
        width = min(int(usual), int(lengths.mean()) + MOST_PADDING)
        row_starts = np.zeros(m + 1, np.uint64)
        np.cumsum(np.maximum(lengths, width), dtype=np.uint64, out=row_starts[1:])
        entries = np.empty(int(row_starts[-1]) + 1, columns.dtype)
        _pack_rows(columns, skipped, lengths, width, entries)
    no_index = np.empty(0, np.int64), np.empty(0, np.uint32)
    return BinnedRows(
        starts, _owners(starts), skipped, row_starts, entries[:-1], columns, *no_index
    )


@kernel
def _bin_block(
    block: Array, offsets: Array, thresholds: Array, columns: Array, first: int, counts: Array
) -> None:
    """Fill `columns` from row `first` on. The binary searches step together, so none waits."""
    places = np.empty(block.shape[1], np.uint32)
    for f in range(len(block)):
        values, bins = block[f], columns[f, first:]
        for i in range(len(values)):
            places[i] = 0
        remaining = offsets[f + 1] - offsets[f] + 1
        while remaining > 1:
            half = remaining // 2
            probes = thresholds[offsets[f] + half - 1 :]
            for i in range(len(values)):
                places[i] += half * (values[i] > probes[places[i]])
            remaining -= half
        start = unsigned(offsets[f] + f)
        for i in range(len(values)):
            bins[i] = start + places[i]
            counts[start + places[i]] += 1


@kernel
def _count_entries(columns: Array, skipped: Array, lengths: Array) -> None:
    for f in range(len(columns)):
        column, common = columns[f], skipped[f]
        for row in range(len(lengths)):
            lengths[row] += column[row] != common


@kernel
def _pack_rows(columns: Array, skipped: Array, lengths: Array, width: int, entries: Array) -> None:
    """A row with fewer than `width` entries keeps some of its skipped bins."""
    filled = 0
    for row in range(len(lengths)):
        missing = width - lengths[row]
        for f in range(len(columns)):
            entries[unsigned(filled)] = columns[f, row]
            common = columns[f, row] == skipped[f]
            filled += (not common) | (missing > 0)
            missing -= common


@kernel
def _scattered_bins(values: Array, features: Array, offsets: Array, thresholds: Array) -> Array:
    bins = np.empty(len(values), np.int64)
    for i in range(len(values)):
        low, high = offsets[features[i]], offsets[features[i] + 1]
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if values[i] > thresholds[middle] else (low, middle)
        bins[i] = low + features[i]
    return bins
