"""Compiled choice of a tree node's purest split, from each label's ticks below every split."""

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds._utils.compiled import inlined, signed, subkernel, unsigned
from boostbounds.boosting.kernels.bits import ONE
from boostbounds.boosting.kernels.histograms import NO_SPLIT
from boostbounds.boosting.kernels.instructions import bits_above, lowest_bit

EXACT_BELOW = 2**52
ITS_BITS = np.float64(EXACT_BELOW).view(np.int64)
SLACK = 2.0**-40
"""Scores are right to about 2^-48 of their scale, so none this far from the best can be purest."""
NEARLY_ZERO = 2.0**-60


@inlined
def _impurity(n_low: int, p_low: int, negative: int, positive: int, confident: bool) -> float:
    """Gini's, or Schapire and Singer's Z = sum of sqrt(W+ W-) for confidence-rated leaves."""
    n0, p0 = float(unsigned(n_low)), float(unsigned(p_low))
    n1, p1 = float(unsigned(negative - n_low)), float(unsigned(positive - p_low))
    sizes = (n0 + p0) * (n1 + p1)
    if confident:
        impurity = np.sqrt(n0 * p0) + np.sqrt(n1 * p1)
    else:
        impurity = (n0 * p0 * (n1 + p1) + n1 * p1 * (n0 + p0)) / sizes
    return impurity if sizes > 0 else np.inf


@inlined
def _as_float(small: int) -> float:
    """float(small) below 2^52, by steps that every vector unit has."""
    return signed(small | ITS_BITS).view(np.float64) - EXACT_BELOW


@inlined
def _score(
    negatives: Array, positives: Array, negative: int, positive: int, confident: bool, scores: Array
) -> float:
    """Give purer splits higher scores, and return a score that the purest is sure to exceed."""
    best = 0  # scores are not negative, so their bits keep their order, and this maximum vectorises
    if confident:
        for k in range(len(negatives)):
            impurity = _impurity(negatives[k], positives[k], negative, positive, True)
            scores[k] = score = 1 / (impurity + NEARLY_ZERO)
            best = max(best, signed(np.float64(score).view(np.int64)))
        return signed(best).view(np.float64) * (1 - SLACK)

    # The score is the fall in Gini's impurity, times the node's mass. Impurity moves by less than
    # any mass does, so dropping the masses' lowest bits moves it by a few parts in 2^52 of theirs.
    dropped = 0
    while (negative + positive) >> dropped >= EXACT_BELOW:
        dropped += 1
    n, p = float(negative >> dropped), float(positive >> dropped)
    for k in range(len(negatives)):
        n0 = _as_float(unsigned(negatives[k]) >> unsigned(dropped))
        p0 = _as_float(unsigned(positives[k]) >> unsigned(dropped))
        tilt, low = p0 * n - n0 * p, n0 + p0
        scores[k] = score = tilt * tilt / (low * (n + p - low) + NEARLY_ZERO)
        best = max(best, signed(np.float64(score).view(np.int64)))
    return signed(best).view(np.float64) - SLACK * (n + p) * (n + p)


@subkernel
def purest(
    negatives: Array, positives: Array, negative: int, positive: int, confident: bool, scores: Array
) -> int:
    """The first split of least impurity that has mass on both sides.

    All splits get a quick score in the scratch space `scores`, and only the best are worked out.
    """
    to_exceed = _score(negatives, positives, negative, positive, confident, scores)
    least, best = np.inf, NO_SPLIT
    for first in range(0, len(negatives), 64):
        hopeful = bits_above(scores, first, to_exceed)
        while hopeful:
            k = first + signed(lowest_bit(hopeful))
            hopeful &= hopeful - ONE
            if k >= len(negatives) or least == 0:
                return best
            impurity = _impurity(negatives[k], positives[k], negative, positive, confident)
            if impurity < least:
                least, best = impurity, k
    return best
