"""Upper limits on the sum of two rates, each of which was counted on rows of its own.

The second rate may depend on the rows that measured the first.
"""

import math
from collections.abc import Callable
from functools import lru_cache

from scipy.special import betaln, exprel

from boostbounds.bounds.held_out import limit_at

Count = tuple[int, int]
"""How many events there were, and in how many rows."""

TOLERANCE = 1e-6


def combined(first: Count, second: Count, delta: float, weight: float) -> float:
    """Fisher's combination: the largest p + q with -ln A(p) - weight ln B(q) <= t.

    A and B are the chances of so few events at rates p and q. The weight is fixed in advance.
    """
    if weight > 1:
        first, second, weight = second, first, 1 / weight
    budget = fisher_budget(weight, delta)

    def rising(spent: float) -> bool:
        return _slope(first, spent) > _slope(second, (budget - spent) / weight) / weight

    # The sum is concave in the nats spent on the first rate, so its slope brackets the maximum.
    least, most = _bracket(rising, budget)
    # Each rate gets the most nats that it could have there, which errs upward.
    return limit_at(*first, most) + limit_at(*second, (budget - least) / weight)


@lru_cache(maxsize=256)
def fisher_budget(weight: float, delta: float) -> float:
    """The t with P[X + weight Y > t] = delta, for independent unit exponentials and weight <= 1."""

    def too_small(t: float) -> bool:
        return math.log1p(t * exprel(t * (1 - 1 / weight))) - t > math.log(delta) * (1 + 1e-14)

    return _bracket(too_small, 2 * (math.log(2) - math.log(delta)))[1]


def _bracket(holds: Callable[[float], bool], high: float) -> tuple[float, float]:
    """A narrow interval in [0, `high`] in which the condition stops holding, by bisection."""
    low = 0.0
    while high - low > TOLERANCE:
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low, high


def _slope(count: Count, nats: float) -> float:
    """The derivative of the limit in nats: the tail of a Beta distribution over its density."""
    (events, rows), rate = count, limit_at(*count, nats)
    if rate >= 1:
        return 0.0
    log_density = events * math.log(rate) + (rows - events - 1) * math.log1p(-rate)
    return math.exp(betaln(events + 1, rows - events) - nats - log_density)
