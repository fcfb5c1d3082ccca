"""What the floor's witnesses share. Each rounding errs downward."""

import math
from typing import NamedTuple

from boostbounds.bounds.held_out import limit_at

SAFETY = 1e-8
"""The share by which each limit is lowered, and so more than any that it errs upward."""


class Floor(NamedTuple):
    value: float
    choices: str  # all that a reader needs to check the value


NONE = Floor(0.0, "witness=none")


def limit(count: int, m: int, level: float) -> float:
    """Just under Clopper and Pearson's upper limit."""
    return limit_at(count, m, -math.log(level)) * (1 - SAFETY)


def log_pairs(log_h: float, less: int = 0) -> float:
    """ln(floor(|H| / 2) - less): how many pairs of a voter and its negation a witness may use."""
    if log_h >= 30:
        return log_h - math.log(2) - 1e-11
    pairs = math.floor(math.exp(log_h) / 2 + 1e-6) - less
    return math.log(pairs) if pairs > 0 else -math.inf
