"""Compiled search for the stump of least weighted error on a grid."""

from boostbounds._utils.arrays import Array
from boostbounds._utils.compiled import subkernel, unsigned
from boostbounds.boosting.kernels.binning import BinnedRows
from boostbounds.boosting.kernels.bits import ALL, NONE
from boostbounds.boosting.kernels.histograms import NO_SPLIT, Ledger, restore_skipped, rows_above


@subkernel
def _best_bin(starts: Array, bins: Array, total: int) -> tuple[int, int]:
    """The largest edge in size, and the first bin with that edge. The constant has no bin."""
    # With `low` the sum up to a bin, the edge is total - 2 low. No split beats the best so far
    # while `low` lies from `least` to `least + span`, which one unsigned comparison tells.
    best_edge, best_bin, least, span = -total, NO_SPLIT, min(total, 0), unsigned(abs(total))
    for f in range(len(starts) - 1):
        excess, first = -least, starts[f]
        its_bins = bins[first : starts[f + 1] - 1]
        for k in range(len(its_bins)):
            excess += its_bins[k]
            if unsigned(excess) > span:
                low = excess + least
                best_edge, best_bin = total - 2 * low, first + k
                least, span = min(low, total - low), unsigned(abs(best_edge))
                excess = low - least
    return best_edge, best_bin


@subkernel
def best_grid_stump(binned: BinnedRows, ledger: Ledger, splits: Array, leaves: Array) -> None:
    """From a histogram of label times weight, write down the best stump and mark its mistakes."""
    restore_skipped(binned.starts, binned.skipped, ledger.histogram[0], ledger.totals[0])
    edge, b = _best_bin(binned.starts, ledger.histogram[0], ledger.totals[0])
    splits[0] = NO_SPLIT if b == NO_SPLIT else b - binned.owners[b]
    mark_mistakes(binned, ledger, b, edge > 0, leaves)


@subkernel
def mark_mistakes(binned: BinnedRows, ledger: Ledger, b: int, rises: bool, leaves: Array) -> None:
    """Of the stump that votes +1 above bin b if it `rises`, and -1 if not."""
    wrong, split = ledger.wrong, b != NO_SPLIT
    leaves[0], leaves[1] = not rises, rises == split
    if split:
        rows_above(binned, b, ledger.words, ledger.marks, wrong)
    below = NONE if rises else ALL
    for word in range(len(wrong)):
        above = wrong[word] if split else NONE
        wrong[word] = (above ^ below ^ ledger.positive[word]) & ledger.everyone[word]
