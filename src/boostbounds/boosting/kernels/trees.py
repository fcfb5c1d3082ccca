"""Compiled greedy growth of a tree on binned rows.

A node with many rows weighs every split of the grid, from sums that it gets by adding up its
smaller sibling and subtracting that from their parent. A node with few rows lists only the splits
that lie next to one of them. Both find the first of the purest splits.
"""

from typing import NamedTuple, Self

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds._utils.compiled import inlined, signed, subkernel, unsigned
from boostbounds.boosting.kernels.binning import BinnedRows
from boostbounds.boosting.kernels.bits import NONE, ONE, n_words
from boostbounds.boosting.kernels.histograms import (
    NO_SPLIT,
    Ledger,
    add_rows,
    list_rows,
    rows_above,
)
from boostbounds.boosting.kernels.instructions import bits_above, count_bits, lowest_bit
from boostbounds.boosting.kernels.purity import purest

CACHED_SPLITS = 2**17
"""Listing a row's cell costs as much as weighing three splits, or one if they outgrow the cache."""


class Tree(NamedTuple):
    """A tree's results and scratch space. [level, side] serves the node in hand at that level."""

    confident: bool  # split for confidence-rated leaves, and fill `masses` and `leaf_of_row`
    few_rows: int
    masses: Array  # each leaf's negative and positive mass
    leaf_of_row: Array
    words: Array  # by level and side, the node's set of rows
    masks: Array
    below: Array  # by level, side and label, the node's mass below each split
    pending: Array
    split_bins: Array  # the bin just below each split
    histogram: Array  # all zeros between uses, as is `occupied`
    occupied: Array
    listed_bins: Array  # the splits of a node with few rows, and the masses below them
    listed_below: Array
    rows: Array
    scores: Array

    @classmethod
    def of(cls, binned: BinnedRows, m: int, depth: int, confident: bool) -> Self:
        n_features, n_bins = len(binned.skipped), len(binned.owners)
        n_splits = n_bins - n_features
        cells = n_features * m if len(binned.columns) else len(binned.entries) + 1
        cost_of_listing = 1 if n_splits > CACHED_SPLITS else 3
        few_rows = n_splits * m // (cost_of_listing * cells)
        return cls(
            confident,
            few_rows,
            np.empty((2**depth, 2)),
            np.empty(m if confident else 0, np.uint16),
            np.empty((depth + 1, 2, n_words(m)), np.int64),
            np.empty((depth + 1, 2, n_words(m)), np.uint64),
            np.empty((depth, 2, 2, n_splits), np.int64),
            np.empty((depth + 2, 6), np.int64),
            np.flatnonzero(binned.owners[:-1] == binned.owners[1:]),
            np.zeros((2, n_bins), np.int64),
            np.zeros(64 * n_words(n_bins), np.uint8),
            np.empty(n_bins, np.int64),
            np.empty((2, n_bins), np.int64),
            np.empty(min(few_rows, m) + 4, np.uint32),
            np.zeros(64 * n_words(n_bins)),
        )


@inlined
def _cumulate(
    histogram: Array,
    first: int,
    end: int,
    skipped: int,
    negative: int,
    positive: int,
    below: Array,
    place: int,
) -> None:
    """Write the masses below a feature's splits from `place` on, without its skipped bin."""
    pivot = unsigned(end - 1 if skipped < 0 else skipped)
    b, k, n, p = unsigned(first), unsigned(place), 0, 0
    while b < pivot:
        n, p = n + histogram[0, b], p + histogram[1, b]
        below[0, k], below[1, k] = n, p
        b, k = b + ONE, k + ONE
    b, k, n, p = unsigned(end - 1), unsigned(place + end - first - 2), negative, positive
    while b > pivot:
        n, p = n - histogram[0, b], p - histogram[1, b]
        below[0, k], below[1, k] = n, p
        b, k = b - ONE, k - ONE


@subkernel
def _cumulate_all(
    starts: Array, skipped: Array, histogram: Array, negative: int, positive: int, below: Array
) -> None:
    for f in range(len(skipped)):
        first, end = starts[f], starts[f + 1]
        if skipped[f] == first == end - 2:  # a word of a text, or a level of a category
            below[0, unsigned(first - f)] = negative - histogram[0, unsigned(first + 1)]
            below[1, unsigned(first - f)] = positive - histogram[1, unsigned(first + 1)]
        else:
            _cumulate(histogram, first, end, skipped[f], negative, positive, below, first - f)


@subkernel
def _list_dense(binned: BinnedRows, ledger: Ledger, tree: Tree, rows: Array) -> int:
    """List the split just above each bin that holds one of the rows. Returns how many there are."""
    histogram, occupied, count = tree.histogram, tree.occupied, unsigned(0)
    for f in range(len(binned.skipped)):
        column, first = binned.columns[f], binned.starts[f]
        for j in range(len(rows)):
            row = rows[j]
            b = unsigned(column[row] - first)
            histogram[ledger.channels[row], b] += ledger.ticks[row]
            occupied[b] = 1
        n = p = 0
        for word in range((binned.starts[f + 1] - first + 63) >> 6):
            mask = bits_above(occupied, 64 * word, 0)
            while mask:
                b = unsigned(64 * word) + lowest_bit(mask)
                mask &= mask - ONE
                n, p = n + histogram[0, b], p + histogram[1, b]
                histogram[0, b] = histogram[1, b] = occupied[b] = 0
                tree.listed_below[0, count], tree.listed_below[1, count] = n, p
                tree.listed_bins[count] = first + signed(b)
                count += ONE
    return signed(count)


@subkernel
def _list_sparse(
    binned: BinnedRows, ledger: Ledger, tree: Tree, rows: Array, negative: int, positive: int
) -> int:
    """List the splits of each feature that one of the rows stores. Returns how many there are."""
    histogram, occupied, count = tree.histogram, tree.occupied, 0
    for j in range(len(rows)):
        row = rows[j]
        for k in range(binned.row_starts[row], binned.row_starts[row + ONE]):
            histogram[ledger.channels[row], binned.entries[k]] += ledger.ticks[row]
            occupied[binned.owners[binned.entries[k]]] = 1
    for word in range((len(binned.skipped) + 63) >> 6):
        mask = bits_above(occupied, 64 * word, 0)
        while mask:
            feature = 64 * word + signed(lowest_bit(mask))
            mask, occupied[feature] = mask & (mask - ONE), 0
            first, end, skipped = (
                binned.starts[feature],
                binned.starts[feature + 1],
                binned.skipped[feature],
            )
            _cumulate(histogram, first, end, skipped, negative, positive, tree.listed_below, count)
            for b in range(first, end):
                histogram[0, b] = histogram[1, b] = 0
                tree.listed_bins[count + b - first] = b
            count += end - first - 1
    return count


@inlined
def _partition(
    words: Array, masks: Array, to_words: Array, to_masks: Array
) -> tuple[int, int, int]:
    """Part a set into two sides, given the rows above the split in `to_masks[1]`.

    Returns the number of words on the low side and on the high side, and of rows on the high side.
    """
    n_low = n_high = unsigned(0)
    high_rows = 0
    for j in range(len(words)):
        high = masks[j] & to_masks[1, j]
        low = masks[j] ^ high
        to_words[0, n_low] = to_words[1, n_high] = words[j]
        to_masks[0, n_low], to_masks[1, n_high] = low, high
        n_low, n_high = n_low + unsigned(low != NONE), n_high + unsigned(high != NONE)
        high_rows += count_bits(high)
    return signed(n_low), signed(n_high), high_rows


@subkernel
def _rate_leaves(
    tree: Tree, words: Array, masks: Array, first: int, end: int, negative: int, positive: int
) -> None:
    for leaf in range(first, end):
        tree.masses[leaf, 0], tree.masses[leaf, 1] = negative, positive
    for j in range(len(words)):
        mask = masks[j]
        while mask:
            tree.leaf_of_row[unsigned(64 * words[j]) + lowest_bit(mask)] = first
            mask &= mask - ONE


@subkernel
def _subtract(parent: Array, smaller: Array, larger: Array, histogram: Array) -> None:
    """Find the larger child's sums, and clear the histogram that gave the smaller's."""
    for label in range(2):
        whole, part, rest, bins = parent[label], smaller[label], larger[label], histogram[label]
        for k in range(len(whole)):
            rest[k] = whole[k] - part[k]
        for b in range(len(bins)):
            bins[b] = 0


@inlined
def _push(pending: Array, top: int, node: tuple[int, ...]) -> None:
    for k in range(len(node)):
        pending[top, k] = node[k]


@subkernel
def grow_tree(binned: BinnedRows, ledger: Ledger, tree: Tree, splits: Array, leaves: Array) -> None:
    """Write down a tree's splits in heap order, and mark its mistakes.

    Each leaf votes for its heavier label. A node that is not split stands for all leaves below it.
    """
    depth, starts, skipped, pending = len(tree.below), binned.starts, binned.skipped, tree.pending
    no_weights = tree.masses[0, :0]
    for node in range(len(splits)):
        splits[node] = NO_SPLIT
    for word in range(len(ledger.words)):
        tree.words[0, 0, word], tree.masks[0, 0, word] = word, ledger.everyone[word]
        ledger.wrong[word] = ledger.positive[word]
    negative, positive, m = ledger.totals[0], ledger.totals[1], len(ledger.ticks)
    if m > tree.few_rows:
        _cumulate_all(starts, skipped, ledger.histogram, negative, positive, tree.below[0, 0])

    _push(pending, signed(0), (0, 0, len(ledger.words), m, negative, positive))
    top = 1
    while top:
        top -= 1
        level, place, length, n_rows, negative, positive = pending[top]
        words, masks = tree.words[level, place & 1, :length], tree.masks[level, place & 1, :length]
        k, below, bins = NO_SPLIT, tree.listed_below, tree.listed_bins
        if level < depth and negative > 0 and positive > 0:
            if n_rows > tree.few_rows:
                below, bins, n = tree.below[level, place & 1], tree.split_bins, len(tree.split_bins)
            else:
                list_rows(words, masks, ledger.everyone, NONE, tree.rows)
                if len(binned.columns):
                    n = _list_dense(binned, ledger, tree, tree.rows[:n_rows])
                else:
                    n = _list_sparse(binned, ledger, tree, tree.rows[:n_rows], negative, positive)
            k = purest(below[0, :n], below[1, :n], negative, positive, tree.confident, tree.scores)

        if k == NO_SPLIT:
            first, end = place << (depth - level), (place + 1) << (depth - level)
            for leaf in range(first, end):
                leaves[leaf] = positive > negative
            for j in range(length if positive > negative else 0):
                ledger.wrong[words[j]] ^= masks[j]
            if tree.confident:
                _rate_leaves(tree, words, masks, first, end, negative, positive)
            continue

        splits[(1 << level) - 1 + place] = bins[k] - binned.owners[bins[k]]
        to_words, to_masks = tree.words[level + 1], tree.masks[level + 1]
        rows_above(binned, bins[k], words, ledger.marks, to_masks[1])
        n_low, n_high, high_rows = _partition(words, masks, to_words, to_masks)
        low = level + 1, 2 * place, n_low, n_rows - high_rows, below[0, k], below[1, k]
        high = level + 1, 2 * place + 1, n_high, high_rows, negative - low[4], positive - low[5]
        _push(pending, top, high)
        _push(pending, top + 1, low)
        top += 2

        mixed = min(low[4], low[5]) > 0 or min(high[4], high[5]) > 0
        if level + 1 < depth and mixed and max(low[3], high[3]) > tree.few_rows:
            side = 1 if 2 * high_rows < n_rows else 0
            _, _, length, _, negative, positive = high if side else low
            smaller, larger = tree.below[level + 1, side], tree.below[level + 1, 1 - side]
            words, masks = to_words[side, :length], to_masks[side, :length]
            add_rows(binned, ledger, words, masks, no_weights, tree.histogram)
            _cumulate_all(starts, skipped, tree.histogram, negative, positive, smaller)
            _subtract(below, smaller, larger, tree.histogram)
