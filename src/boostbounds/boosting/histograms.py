"""Compiled search for stumps and trees on binned rows.

Weights are truncated to 64-bit integers, called ticks. Integer sums are exact, so a histogram
can be patched for ever without drift, equal splits tie exactly (the first wins), and no result
depends on the order of addition or the number of threads.

These kernels call one another, so they share a file: numba's cache misses edits across files.
"""

import numpy as np
from numba import njit, prange

from boostbounds.arrays import Array
from boostbounds.boosting.binning import BinnedRows
from boostbounds.boosting.prefetch import prefetch

NO_SPLIT = -1
CACHED_ENTRIES = 4_000_000
"""A larger table comes from main memory, so its rows are asked for ahead of their turn."""
ROWS_PER_THREAD = 8_000
"""With fewer rows than this, waking a thread costs more than it saves."""


@njit(cache=True, nogil=True)
def _add_by_columns(columns: Array, rows: Array, amounts: Array, histogram: Array) -> None:
    """Four features at a time, so that their bins stay in the first-level cache."""
    in_fours = len(columns) - len(columns) % 4
    for f in range(0, in_fours, 4):
        first, second, third, fourth = columns[f], columns[f + 1], columns[f + 2], columns[f + 3]
        for row in rows:
            amount, a, b, c, d = amounts[row], first[row], second[row], third[row], fourth[row]
            histogram[a] += amount
            histogram[b] += amount
            histogram[c] += amount
            histogram[d] += amount
    for column in columns[in_fours:]:
        for row in rows:
            histogram[column[row]] += amounts[row]


@njit(cache=True, nogil=True)
def _add_rows(
    binned: BinnedRows, rows: Array, amounts: Array, channels: Array, histogram: Array
) -> None:
    row_starts, entries = binned.row_starts, binned.entries
    # Columns are faster for stumps on a grid, unless `entries` saves work by skipping bins.
    if len(histogram) == 1 and len(entries) == binned.columns.size:
        _add_by_columns(binned.columns, rows, amounts, histogram[0])
        return
    prefetch_until = len(rows) - 32 if len(entries) > CACHED_ENTRIES else 0
    for j, row in enumerate(rows):
        if j < prefetch_until:
            later, soon = rows[np.uint64(j + 32)], row_starts[rows[np.uint64(j + 16)]]
            prefetch(row_starts, later)
            prefetch(amounts, later)
            prefetch(entries, soon)
            prefetch(entries, soon + np.uint64(16))
        amount, channel = amounts[row], channels[row]
        k, end = row_starts[row], row_starts[row + np.uint32(1)]
        while k + np.uint64(4) <= end:  # unrolled: the loop's own steps cost as much as the sums
            histogram[channel, entries[k]] += amount
            histogram[channel, entries[k + np.uint64(1)]] += amount
            histogram[channel, entries[k + np.uint64(2)]] += amount
            histogram[channel, entries[k + np.uint64(3)]] += amount
            k += np.uint64(4)
        while k < end:
            histogram[channel, entries[k]] += amount
            k += np.uint64(1)


@njit(cache=True, nogil=True, parallel=True)
def _add_rows_in_parts(
    binned: BinnedRows, rows: Array, amounts: Array, channels: Array, parts: Array
) -> None:
    for part in prange(len(parts)):
        first, last = len(rows) * part // len(parts), len(rows) * (part + 1) // len(parts)
        _add_rows(binned, rows[first:last], amounts, channels, parts[part])


@njit(cache=True, nogil=True)
def _accumulate(
    binned: BinnedRows, rows: Array, amounts: Array, channels: Array, histogram: Array, threads: int
) -> None:
    n_parts = min(threads, len(rows) // ROWS_PER_THREAD)
    if n_parts < 2:
        _add_rows(binned, rows, amounts, channels, histogram)
        return
    parts = np.zeros((n_parts, histogram.shape[0], histogram.shape[1]), np.int64)
    _add_rows_in_parts(binned, rows, amounts, channels, parts)
    for part in range(n_parts):
        for channel in range(histogram.shape[0]):
            for b in range(histogram.shape[1]):
                histogram[channel, b] += parts[part, channel, b]


@njit(cache=True, nogil=True)
def refresh(
    binned: BinnedRows,
    weights: Array,
    signs: Array,
    channels: Array,
    ticks: Array,
    changes: Array,
    rows: Array,
    histogram: Array,
    threads: int,
) -> int:
    """Bring `ticks` and `histogram` up to date, visiting only rows whose weight has changed.

    Returns the sum of the ticks. `changes` and `rows` are scratch space.
    """
    total = 0
    for i in range(len(ticks)):
        tick = np.int64(weights[i]) * signs[i]
        changes[i] = tick - ticks[i]
        ticks[i] = tick
        total += tick
    n_changed = np.uint64(0)
    for i in range(len(ticks)):
        rows[n_changed] = i
        n_changed += np.uint64(changes[i] != 0)
    _accumulate(binned, rows[:n_changed], changes, channels, histogram, threads)
    return total


@njit(cache=True, nogil=True, inline="always")
def _restore_feature(binned: BinnedRows, f: int, histogram: Array, total: int) -> None:
    if binned.skipped[f] >= 0:
        for b in range(np.uint64(binned.starts[f]), np.uint64(binned.starts[f + 1])):
            total -= histogram[b]
        histogram[binned.skipped[f]] += total


@njit(cache=True, nogil=True)
def restore_skipped(
    binned: BinnedRows, histogram: Array, ticks: Array, channels: Array, total: int
) -> None:
    """Fill in the skipped bins of a histogram that is kept by label."""
    if binned.skipped.max() < 0:
        return
    positive = 0
    for i in range(len(ticks)):
        positive += ticks[i] * channels[i]
    for f in range(len(binned.skipped)):
        _restore_feature(binned, f, histogram[0], total - positive)
        _restore_feature(binned, f, histogram[1], positive)


@njit(cache=True, nogil=True)
def _sparse_bin(binned: BinnedRows, row: int, f: int) -> int:
    low, end = np.int64(binned.row_starts[row]), np.int64(binned.row_starts[row + 1])
    high = end
    while low < high:
        middle = (low + high) // 2
        if binned.entries[middle] < binned.starts[f]:
            low = middle + 1
        else:
            high = middle
    if low < end and binned.entries[low] < binned.starts[f + 1]:
        return np.int64(binned.entries[low])
    return binned.skipped[f]


@njit(cache=True, nogil=True)
def best_stump(
    binned: BinnedRows, histogram: Array, total: int, positive: Array, wrong: Array
) -> tuple[int, bool]:
    """The stump of least weighted error, from a histogram of label times weight.

    Returns its split and whether it votes +1 above the split, and marks its mistakes.
    """
    best_edge, best_feature, best_bin = -total, NO_SPLIT, 0
    for f in range(len(binned.skipped)):
        _restore_feature(binned, f, histogram, total)
        edge = total
        for b in range(np.uint64(binned.starts[f]), np.uint64(binned.starts[f + 1] - 1)):
            edge -= 2 * histogram[b]
            if abs(edge) > abs(best_edge):
                best_edge, best_feature, best_bin = edge, f, np.int64(b)

    rises = best_edge > 0
    if best_feature == NO_SPLIT:
        for i in range(len(wrong)):
            wrong[i] = positive[i] == rises
        return NO_SPLIT, rises
    if len(binned.columns):
        column = binned.columns[best_feature]
        for i in range(len(wrong)):
            wrong[i] = ((column[i] > best_bin) == rises) != positive[i]
    else:
        for i in range(len(wrong)):
            wrong[i] = ((_sparse_bin(binned, i, best_feature) > best_bin) == rises) != positive[i]
    return best_bin - best_feature, rises


@njit(cache=True, nogil=True, error_model="numpy")
def _best_split(
    binned: BinnedRows, histogram: Array, negative: int, positive: int, confident: bool
) -> tuple[int, int, int, int]:
    """The purest split of a node: its feature, its bin, and each label's mass below it.

    Purity is Gini's, or Schapire and Singer's Z = sum of sqrt(W+ W-) for confidence-rated leaves.
    """
    best = (NO_SPLIT, 0, 0, 0)
    least = np.inf
    negatives, positives = histogram[0], histogram[1]
    for f in range(len(binned.skipped)):
        _restore_feature(binned, f, negatives, negative)
        _restore_feature(binned, f, positives, positive)
        low_negative = low_positive = 0
        for b in range(np.uint64(binned.starts[f]), np.uint64(binned.starts[f + 1] - 1)):
            low_negative += negatives[b]
            low_positive += positives[b]
            n0, p0 = float(low_negative), float(low_positive)
            n1, p1 = float(negative - low_negative), float(positive - low_positive)
            sizes = (n0 + p0) * (n1 + p1)
            if confident:
                impurity = np.sqrt(n0 * p0) + np.sqrt(n1 * p1)
            else:
                impurity = (n0 * p0 * (n1 + p1) + n1 * p1 * (n0 + p0)) / sizes
            if impurity < least and sizes > 0:
                least, best = impurity, (f, np.int64(b), low_negative, low_positive)
    return best


@njit(cache=True, nogil=True)
def _partition(binned: BinnedRows, rows: Array, spare: Array, f: int, b: int) -> int:
    """Move the rows at or below bin b to the front, keeping their order, and count them."""
    n_low = n_high = np.uint64(0)
    dense = len(binned.columns) > 0
    for row in rows:
        high = (binned.columns[f, row] if dense else _sparse_bin(binned, row, f)) > b
        rows[n_low] = spare[n_high] = row
        n_low += np.uint64(not high)
        n_high += np.uint64(high)
    for k in range(n_high):
        rows[n_low + k] = spare[k]
    return np.int64(n_low)


@njit(cache=True, nogil=True)
def grow_tree(
    binned: BinnedRows,
    ticks: Array,
    channels: Array,
    histograms: Array,
    confident: bool,
    rows: Array,
    spare: Array,
    leaf_of_row: Array,
    threads: int,
) -> tuple[Array, Array]:
    """Grow a tree greedily. Returns its splits in heap order and each leaf's mass by label.

    `histograms[level, side]` serves the node in hand at that level; the root's is given.
    A node that is not split passes its masses to every leaf beneath it.
    """
    depth = len(histograms)
    splits = np.full(2**depth - 1, NO_SPLIT)
    masses = np.zeros((2**depth, 2))
    total = positive = 0
    for i in range(len(rows)):
        rows[i] = i
        total += ticks[i]
        positive += ticks[i] * channels[i]

    pending = [(0, 0, 0, len(rows), total - positive, positive)]
    while pending:
        level, place, first, last, negative, positive = pending.pop()
        f = NO_SPLIT
        if level < depth and negative > 0 and positive > 0:
            parent = histograms[level, place % 2]
            f, b, low_negative, low_positive = _best_split(
                binned, parent, negative, positive, confident
            )
        if f == NO_SPLIT:
            width = 2 ** (depth - level)
            for leaf in range(place * width, (place + 1) * width):
                masses[leaf, 0], masses[leaf, 1] = negative, positive
            for row in rows[first:last]:
                leaf_of_row[row] = place * width
            continue

        splits[2**level - 1 + place] = b - f
        middle = first + _partition(binned, rows[first:last], spare, f, b)
        if level + 1 < depth:
            side = 0 if middle - first <= last - middle else 1
            smaller, larger = histograms[level + 1, side], histograms[level + 1, 1 - side]
            smaller.fill(0)
            its_rows = rows[first:middle] if side == 0 else rows[middle:last]
            _accumulate(binned, its_rows, ticks, channels, smaller, threads)
            for channel in range(2):
                for k in range(parent.shape[1]):
                    larger[channel, k] = parent[channel, k] - smaller[channel, k]
        high_negative, high_positive = negative - low_negative, positive - low_positive
        pending.append((level + 1, 2 * place + 1, middle, last, high_negative, high_positive))
        pending.append((level + 1, 2 * place, first, middle, low_negative, low_positive))
    return splits, masses


@njit(cache=True, nogil=True)
def mark_mistakes(masses: Array, leaf_of_row: Array, positive: Array, wrong: Array) -> Array:
    """Let each leaf vote for its heavier label. Returns which leaves vote +1."""
    leaves = np.empty(len(masses), np.bool_)
    for leaf in range(len(masses)):
        leaves[leaf] = masses[leaf, 1] > masses[leaf, 0]
    for i in range(len(wrong)):
        wrong[i] = leaves[leaf_of_row[i]] != positive[i]
    return leaves
