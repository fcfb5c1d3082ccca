"""Compiled sums of the rows' weights in each bin, and the sets of rows that a split makes.

Weights are truncated to 64-bit integers, called ticks. Integer sums are exact, so a histogram
can be patched for ever without drift, equal splits tie exactly (the first wins), and no result
depends on the order of addition or the number of threads.

A set of rows is two arrays: bit k of `masks[j]` stands for row 64 * words[j] + k.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Self

import numpy as np
from numba import objmode
from numba.extending import register_jitable

from boostbounds._utils.arrays import Array
from boostbounds._utils.compiled import inlined, kernel, signed, subkernel, unsigned
from boostbounds.boosting.kernels.binning import BinnedRows
from boostbounds.boosting.kernels.bits import ALL, NONE, ONE, pack
from boostbounds.boosting.kernels.instructions import bits_above, count_bits, lowest_bit, prefetch

NO_SPLIT = -1
BATCH_WORDS = 512
"""Rows are listed and added up in batches that stay in the cache."""
CACHED_ENTRIES = 4_000_000
"""A larger table comes from main memory, so its rows are asked for ahead of their turn."""
FEW_BINS = 1024
"""So small a histogram stays in the fastest cache however its rows are added."""
CELLS_PER_THREAD = 2_000_000
"""On a smaller share of the table, starting a thread costs more than it saves."""


class Ledger(NamedTuple):
    """The labelled rows' ticks, and their histogram, which has one channel or one a label."""

    words: Array  # with `everyone`, the set of all rows
    everyone: Array
    positive: Array  # the masks of the rows labelled +1
    wrong: Array  # the masks of the last voter's mistakes
    signs: Array  # the sign that each row's ticks carry
    channels: Array
    ticks: Array
    totals: Array  # of the ticks in each channel
    histogram: Array
    rows: Array  # scratch space, as are the next two
    amounts: Array
    marks: Array
    threads: int

    @classmethod
    def of(cls, binned: BinnedRows, y: Array, by_label: bool, signed: bool, threads: int) -> Self:
        everyone = pack(np.ones(len(y), bool))
        ledger = cls(
            np.arange(len(everyone)),
            everyone,
            np.empty_like(everyone),
            np.empty_like(everyone),
            np.ones(len(y), np.int8),
            np.zeros(len(y), np.uint8),
            np.zeros(len(y), np.int64),
            np.zeros(2, np.int64),
            np.zeros((1 + by_label, binned.starts[-1]), np.int64),
            *_batch_space(len(y)),
            np.empty_like(everyone),
            threads,
        )
        ledger.label(y, signed)
        return ledger

    def label(self, y: Array, signed: bool) -> Array:
        """Take new labels. Returns the masks of the rows whose ticks they put out of date."""
        positive, before = y > 0, self.positive.copy()
        self.positive[:] = pack(positive)
        if signed:
            self.signs[:] = positive.view(np.int8) * 2 - 1
        if len(self.histogram) == 1:
            return before ^ self.positive
        self.channels[:] = positive
        self.ticks[:] = self.totals[:] = self.histogram[:] = 0
        return self.everyone


def _batch_space(m: int) -> tuple[Array, Array]:
    size = min(m, 64 * BATCH_WORDS) + 4
    return np.empty(size, np.uint32), np.empty(size, np.int64)


@subkernel
def _add_by_columns(columns: Array, rows: Array, amounts: Array, bins: Array) -> None:
    """Four features at a time, so that their bins stay in the first-level cache."""
    in_fours = len(columns) - len(columns) % 4
    for f in range(0, in_fours, 4):
        first, second, third, fourth = columns[f], columns[f + 1], columns[f + 2], columns[f + 3]
        for j in range(len(rows)):
            row, amount = rows[j], amounts[j]
            a, b, c, d = first[row], second[row], third[row], fourth[row]
            bins[a] += amount
            bins[b] += amount
            bins[c] += amount
            bins[d] += amount
    for f in range(in_fours, len(columns)):
        column = columns[f]
        for j in range(len(rows)):
            bins[column[rows[j]]] += amounts[j]


@subkernel
def _add_by_rows(
    row_starts: Array, entries: Array, rows: Array, amounts: Array, bins: Array
) -> None:
    prefetch_until = len(rows) - 32 if len(entries) > CACHED_ENTRIES else 0
    for j in range(len(rows)):
        if j < prefetch_until:
            soon = signed(row_starts[rows[j + 16]])
            prefetch(row_starts, rows[j + 32])
            prefetch(entries, soon)
            prefetch(entries, soon + 16)
        row, amount = rows[j], amounts[j]
        k, end = row_starts[row], row_starts[row + ONE]
        while k + unsigned(4) <= end:  # unrolled: the loop's own steps cost as much as the sums
            a, b = entries[k], entries[k + ONE]
            c, d = entries[k + unsigned(2)], entries[k + unsigned(3)]
            bins[a] += amount
            bins[b] += amount
            bins[c] += amount
            bins[d] += amount
            k += unsigned(4)
        while k < end:
            bins[entries[k]] += amount
            k += ONE


@subkernel
def list_rows(words: Array, masks: Array, chosen: Array, invert: int, rows: Array) -> int:
    """List and count a set's rows that are in `chosen`, or, if `invert` is ALL, that are not.

    Up to four more places of `rows` are overwritten: that costs less than foreseeing a word's end.
    """
    n = unsigned(0)
    for j in range(len(words)):
        word = unsigned(words[j])
        mask, first = masks[j] & (chosen[word] ^ invert), word << unsigned(6)
        place, n = n, n + unsigned(count_bits(mask))
        while True:
            for k in range(4):
                rows[place + unsigned(k)] = first + lowest_bit(mask)
                mask &= mask - ONE
            place += unsigned(4)
            if not mask:
                break
    return signed(n)


@subkernel
def _renew(ticks: Array, weights: Array, signs: Array, rows: Array, changes: Array) -> int:
    """Bring the rows' ticks up to date. Returns the sum of their changes."""
    total = 0
    for j in range(len(rows)):
        row = rows[j]
        tick = signed(weights[row]) * signs[row]
        changes[j] = change = tick - ticks[row]
        ticks[row] = tick
        total += change
    return total


@subkernel
def _add_alone(
    binned: BinnedRows, ledger: Ledger, words: Array, masks: Array, weights: Array, histogram: Array
) -> None:
    columns, amounts = binned.columns, ledger.amounts
    in_second = ledger.positive if len(histogram) == 2 else ledger.everyone
    # Columns are faster for rows that lie close together, unless `entries` skips some bins.
    nothing_skipped = len(binned.entries) == len(columns) * len(ledger.ticks) > 0
    may_choose = nothing_skipped and len(binned.owners) > FEW_BINS
    for first in range(0, len(words), BATCH_WORDS):
        batch = slice(first, first + BATCH_WORDS)
        for channel in range(len(histogram)):
            invert = NONE if channel == len(histogram) - 1 else ALL
            n = list_rows(words[batch], masks[batch], in_second, invert, ledger.rows)
            rows = ledger.rows[:n]
            if len(weights):
                ledger.totals[channel] += _renew(ledger.ticks, weights, ledger.signs, rows, amounts)
            else:
                for j in range(n):
                    amounts[j] = ledger.ticks[rows[j]]
            close = may_choose and n >= 16 and rows[n - 1] - rows[0] < 16 * n
            if close or not len(binned.row_starts):
                _add_by_columns(columns, rows, amounts, histogram[channel])
            else:
                _add_by_rows(binned.row_starts, binned.entries, rows, amounts, histogram[channel])


@kernel
def _add_share(
    binned: BinnedRows, ledger: Ledger, words: Array, masks: Array, weights: Array, histogram: Array
) -> None:
    _add_alone(binned, ledger, words, masks, weights, histogram)


def _add_in_threads(
    binned: BinnedRows, ledger: Ledger, words: Array, masks: Array, weights: Array, histogram: Array
) -> None:
    """The threads last for this one sum, so a fork or another fit never meets them."""

    def add(its_words: Array, its_masks: Array) -> tuple[Array, Array]:
        (rows, amounts), part = _batch_space(len(ledger.ticks)), np.zeros_like(histogram)
        own = ledger._replace(rows=rows, amounts=amounts, totals=np.zeros(2, np.int64))
        _add_share(binned, own, its_words, its_masks, weights, part)
        return part, own.totals

    n = _threads_for(binned, ledger, len(words))
    mine, *others = zip(np.array_split(words, n), np.array_split(masks, n), strict=True)
    with ThreadPoolExecutor(n - 1) as pool:
        started = [pool.submit(add, *share) for share in others]
        for part, totals in [add(*mine), *(share.result() for share in started)]:
            histogram += part
            ledger.totals[:] += totals


# Without `_nrt`, the reference counts, a slice would reach Python as its whole array.
@register_jitable(_nrt=True, forceinline=False)
def _return_to_python(
    binned: BinnedRows, ledger: Ledger, words: Array, masks: Array, weights: Array, histogram: Array
) -> None:
    with objmode():
        _add_in_threads(binned, ledger, words, masks, weights, histogram)


@inlined
def _threads_for(binned: BinnedRows, ledger: Ledger, n_words: int) -> int:
    cells = len(binned.entries) if len(binned.entries) else binned.columns.size
    return min(ledger.threads, n_words, cells * n_words // len(ledger.words) // CELLS_PER_THREAD)


@inlined
def add_rows(
    binned: BinnedRows, ledger: Ledger, words: Array, masks: Array, weights: Array, histogram: Array
) -> None:
    """Add the ticks of a set of rows to a histogram.

    Unless `weights` is empty, those rows' ticks are renewed from it, and the changes are added.
    """
    if ledger.threads > 1 and _threads_for(binned, ledger, len(words)) > 1:
        _return_to_python(binned, ledger, words, masks, weights, histogram)
    else:
        _add_alone(binned, ledger, words, masks, weights, histogram)


@subkernel
def restore_skipped(starts: Array, skipped: Array, bins: Array, total: int) -> None:
    """Fill in one channel's skipped bins, since every feature's bins add up to its total."""
    for f in range(len(skipped)):
        if skipped[f] >= 0:
            rest, b = total, unsigned(starts[f])
            while b < unsigned(starts[f + 1]):
                rest -= bins[b]
                b += ONE
            bins[unsigned(skipped[f])] += rest


@inlined
def rows_above(binned: BinnedRows, b: int, words: Array, marks: Array, above: Array) -> None:
    """For each of the words, mark in `above` the rows that lie above bin b of its feature."""
    f = binned.owners[b]
    if len(binned.columns):
        column = binned.columns[f]
        for j in range(len(words)):
            above[j] = bits_above(column, 64 * words[j], b)
        return
    zero_is_above = binned.skipped[f] > b
    first, end = (binned.starts[f], b + 1) if zero_is_above else (b + 1, binned.starts[f + 1])
    for word in range(len(marks)):
        marks[word] = ALL if zero_is_above else NONE
    for k in range(binned.bin_starts[first], binned.bin_starts[end]):
        flip(marks, binned.rows_by_bin[k])
    for j in range(len(words)):
        above[j] = marks[words[j]]


@inlined
def flip(masks: Array, row: int) -> None:
    masks[unsigned(row) >> unsigned(6)] ^= ONE << (unsigned(row) & unsigned(63))
