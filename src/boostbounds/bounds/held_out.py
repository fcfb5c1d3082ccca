"""Clopper and Pearson's limits on a binomial rate, and the test-set bound that they give."""

import math
from functools import lru_cache

import numpy as np
from scipy.special import betaincc, betainccinv, betaln

from boostbounds._utils.arrays import Real
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result

NEAR_UNDERFLOW = 1e-250
NUDGE, TIGHT = 1e-13, 1e-9
"""Relative distances from a root: a limit is put NUDGE above it, and may lie up to TIGHT above."""


def log_chance_of_so_few(mistakes: int, n: int, rate: float) -> float:
    """ln P[Binomial(n, rate) <= mistakes], or a little more where the chance would underflow."""
    if rate >= 1:
        return -math.inf
    if (chance := betaincc(mistakes + 1, n - mistakes, rate)) > NEAR_UNDERFLOW:
        return math.log(chance)
    log_ways = -math.log(n + 1) - betaln(mistakes + 1, n - mistakes + 1)
    largest_term = log_ways + mistakes * math.log(rate) + (n - mistakes) * math.log1p(-rate)
    # The terms below it fall at least as fast as this ratio's powers.
    ratio = mistakes * (1 - rate) / ((n - mistakes + 1) * rate)
    return largest_term - math.log1p(-ratio)


@lru_cache(maxsize=2**14)
def limit_at(mistakes: int, n: int, nats: float) -> float:
    """Clopper and Pearson's upper limit at the level exp(-nats). It errs upward.

    SciPy's inverse can miss its root by far, as at 999 mistakes, so its answer is checked, and
    replaced by bisection if it is wrong.
    """
    if mistakes >= n:
        return 1.0

    def is_above(rate: float) -> bool:
        return log_chance_of_so_few(mistakes, n, rate) <= -nats

    proposed = float(betainccinv(mistakes + 1, n - mistakes, math.exp(-nats)))
    low, high = proposed * (1 - TIGHT), min(proposed * (1 + NUDGE), 1.0)
    if not (high > 0 and is_above(high) and not is_above(low)):
        low, high = 0.0, 1.0
        while low < (middle := (low + high) / 2) < high:
            low, high = (low, middle) if is_above(middle) else (middle, high)
        high = min(high * (1 + NUDGE), 1.0)
    return high


def upper_limit(mistakes: Real, n: Real, level: float) -> Real:
    """Clopper and Pearson's limit: the rate at which so few mistakes have probability `level`."""
    counts, nats = np.broadcast(mistakes, n), -math.log(level)
    limits = [limit_at(int(k), int(rows), nats) for k, rows in counts]
    return np.reshape(limits, counts.shape)[()]


def lower_limit(mistakes: Real, n: Real, level: float) -> Real:
    return 1 - upper_limit(n - mistakes, n, level)


def binomial_limit(mistakes: int, n: int, delta: float) -> Result:
    return Result(mistakes / n, 0.0, 0.0, float(upper_limit(mistakes, n, delta)) - mistakes / n)


def held_out(evidence: Evidence, delta: float) -> Result:
    if evidence.held_out is None:
        raise Inapplicable("needs rows that played no part in training")
    return binomial_limit(*evidence.held_out, delta)
