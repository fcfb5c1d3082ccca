"""Compiled search for the best stump over every threshold.

Each column is sorted once and cut into blocks. A block's mass of each label limits the edge of any
split inside it, so only the few blocks that could hold the best split are read row by row.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds._utils.compiled import kernel, signed, subkernel, unsigned
from boostbounds.boosting.grid import Grid, midpoints
from boostbounds.boosting.kernels.binning import BinnedRows
from boostbounds.boosting.kernels.bits import ONE, n_words, pack
from boostbounds.boosting.kernels.histograms import NO_SPLIT, Ledger, flip, restore_skipped
from boostbounds.boosting.kernels.stumps import mark_mistakes


class Ranking(NamedTuple):
    order: Array  # per feature, the rows from the lowest to the highest
    gaps: Array  # a bit for each rank: whether the next value in that order is larger
    spans: Array  # per block, the rank of its first gap and one past its last row


@dataclass(frozen=True)
class SortedColumns:
    """Split number f * m + k separates the k + 1 lowest rows of feature f from the others."""

    X: Array
    ranking: Ranking
    blocks: Grid

    @classmethod
    def of(cls, X: Array) -> Self:
        order = np.empty(X.shape[::-1], np.uint32)
        gaps = np.empty((X.shape[1], n_words(len(X))), np.uint64)
        # Even noise has edges of about sqrt(m) rows, so a block must weigh less to be ruled out.
        block_rows = math.ceil(math.sqrt(len(X)) / 2)
        thresholds, spans, is_gap = [], [], np.zeros(len(X), bool)
        for f, column in enumerate(X.T):
            values = _missing_lowest(column)
            order[f] = np.argsort(values)
            values = values[order[f]]
            is_gap[:-1] = values[1:] > values[:-1]
            gaps[f] = pack(is_gap)
            its_spans = np.empty((2 * len(X) // block_rows + 2, 2), np.int64)
            spans.append(its_spans[: _cut_blocks(is_gap, block_rows, its_spans)])
            ends = spans[-1][:-1, 1]
            thresholds.append(midpoints(values[ends - 1], values[ends]))
        return cls(X, Ranking(order, gaps, np.concatenate(spans)), Grid.of(thresholds))

    def describe(self, splits: Array) -> tuple[Array, Array]:
        """The feature and the threshold of each numbered split."""
        features, ranks = np.divmod(splits, len(self.X))
        low, high = (self.X[self.ranking.order[features, k], features] for k in (ranks, ranks + 1))
        return features, midpoints(_missing_lowest(low), high)


def _missing_lowest(values: Array) -> Array:
    return np.where(np.isnan(values), -np.inf, values)


@kernel
def _cut_blocks(is_gap: Array, size: int, spans: Array) -> int:
    """Blocks end at gaps, and a run of `size` equal values or more gets one to itself."""
    n_blocks = block_start = run_start = first_gap = 0
    for end in range(1, len(is_gap) + 1):
        if end < len(is_gap) and not is_gap[end - 1]:
            continue
        if run_start > block_start and (run_start - block_start >= size or end - run_start >= size):
            spans[n_blocks, 0], spans[n_blocks, 1] = first_gap, run_start
            n_blocks, block_start = n_blocks + 1, run_start
        if run_start == block_start:
            first_gap = end - 1
        run_start = end
    spans[n_blocks, 0], spans[n_blocks, 1] = first_gap, len(is_gap)
    return n_blocks + 1


@subkernel
def _best_edge_between_blocks(starts: Array, histogram: Array, total: int) -> int:
    least, most = min(total, 0), max(total, 0)
    for f in range(len(starts) - 1):
        low = 0
        for b in range(unsigned(starts[f]), unsigned(starts[f + 1])):
            low += histogram[0, b] + histogram[1, b]
            least, most = min(least, low), max(most, low)
    return max(total - 2 * least, 2 * most - total)


@subkernel
def _best_split(
    ranking: Ranking, starts: Array, histogram: Array, ticks: Array, total: int
) -> tuple[int, int, int]:
    """The edge, the split and the block of the best stump. The constant voter has neither."""
    to_match = _best_edge_between_blocks(starts, histogram, total)
    best_edge, best_split, best_block = -total, NO_SPLIT, NO_SPLIT
    for f in range(len(ranking.order)):
        at_end, rows, gaps = total, ranking.order[f], ranking.gaps[f]
        for b in range(unsigned(starts[f]), unsigned(starts[f + 1])):
            highest, lowest = at_end - 2 * histogram[0, b], at_end - 2 * histogram[1, b]
            edge = at_end = highest - 2 * histogram[1, b]
            if highest < to_match and lowest > -to_match:
                continue
            for k in range(ranking.spans[b, 1] - 1, ranking.spans[b, 0] - 1, -1):
                if abs(edge) >= to_match and gaps[k >> 6] >> unsigned(k & 63) & ONE:
                    split = f * len(rows) + k
                    if abs(edge) > abs(best_edge) or split < best_split:
                        best_edge, best_split, best_block = edge, split, signed(b)
                        to_match = abs(edge)
                edge += 2 * ticks[rows[unsigned(k)]]
    return best_edge, best_split, best_block


@subkernel
def best_exact_stump(
    binned: BinnedRows, ledger: Ledger, ranking: Ranking, splits: Array, leaves: Array
) -> None:
    """As `best_grid_stump`, from each block's signed mass by label."""
    for label in range(2):
        restore_skipped(
            binned.starts, binned.skipped, ledger.histogram[label], ledger.totals[label]
        )
    total = ledger.totals[0] + ledger.totals[1]
    edge, split, block = _best_split(ranking, binned.starts, ledger.histogram, ledger.ticks, total)
    splits[0] = split
    mark_mistakes(binned, ledger, block, edge > 0, leaves)
    if split != NO_SPLIT:
        f = binned.owners[block]
        for rank in range(split - f * len(ledger.ticks) + 1, ranking.spans[block, 1]):
            flip(ledger.wrong, ranking.order[f, rank])
