"""The floor: a number that every bound on the margins, m and |H| alone must reach.

Each witness is a distribution and a class on which a vote has margins at least as good, with
probability over delta, and yet errs this much. docs/bounds.md has the proofs.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import betainc, betaincc, gammaln, ndtr, ndtri

from boostbounds._utils.arrays import Array
from boostbounds.bounds.held_out import limit_at
from boostbounds.bounds.kernels.floor_search import reach, settle

SAFETY = 1e-8
"""The share by which each limit is lowered, and so more than any that it errs upward."""
MOST_LOG_VOTERS = 16
AIMED_MISSES = 0.3
"""The gamma that the search aims at."""


class Floor(NamedTuple):
    value: float
    choices: str  # all that a reader needs to check the value


class Group(NamedTuple):
    rows: int
    right: int  # a voter qualifies if it is right on at least so many of them
    margin: float  # at least that of each of its rows


def floor(margins: Array, log_h: float, delta: float, longest: int | None = None) -> Floor:
    """`margins` are normalised and ascending. The witness's vote has at most `longest` voters."""
    if log_h < math.log(4) - SAFETY:
        return Floor(0.0, "witness=none")
    m, mistakes = len(margins), int(np.count_nonzero(margins <= 0))
    ties = Floor(_limit(mistakes, m, delta), f"witness=ties e={mistakes}")
    return max(
        ties,
        _best_atoms(margins, log_h, delta, longest),
        _best_pool(margins, log_h, delta, longest),
    )


def pool_floor(
    m: int, log_h: float, delta: float, voters: int, q: float, groups: Sequence[Group]
) -> float:
    """CP(k, m, 2 delta / (1 - gamma)) P[Bin(N, q) <= N/2], or 0 if a condition fails."""
    log_pi = gamma = 0.0
    for rows, count, margin in groups:
        log_tail, rate = qualifying(rows, count, q)
        log_pi += log_tail
        if (needed := math.ceil(voters * (1 + margin) / 2 + 1e-9 * (abs(margin) < 1))) > 0:
            gamma += rows * betaincc(needed, voters - needed + 1, rate)
    if _log_pool(log_h) + log_pi < math.log(voters) + SAFETY or gamma >= 1 - 2 * delta:
        return 0.0
    k, half = sum(group.rows for group in groups), voters // 2
    return _limit(k, m, 2 * delta / (1 - gamma)) * float(betainc(voters - half, half + 1, 1 - q))


def qualifying(rows: int, count: int, q: float) -> tuple[float, float]:
    """ln P[X >= count] and E[X | X >= count] / rows, for X ~ Binomial(rows, q)."""
    if not count:
        return 0.0, q
    # Terms that are left out only lower both.
    x = np.arange(count, min(rows, max(count, int(rows * q)) + 5 * math.isqrt(rows) + 40) + 1)
    logs = x * math.log(q) + (rows - x) * math.log1p(-q) - gammaln(x + 1) - gammaln(rows - x + 1)
    terms = np.exp(logs - (top := logs.max()))
    return math.lgamma(rows + 1) + top + math.log(terms.sum()), min(
        terms @ x / terms.sum() / rows, 1
    )


def atoms_floor(m: int, delta: float, mistakes: int, rows: int, order: int) -> float:
    """For `rows` margins after the mistakes whose squares total at most 1, and 4 order <= |H|."""
    tied, spread = (_limit(count, m, math.sqrt(delta)) for count in (mistakes, rows))
    return tied + (1 - tied) * spread * (1 - rows / (order - 1))


def _best_atoms(margins: Array, log_h: float, delta: float, longest: int | None) -> Floor:
    doublings = min(int(log_h / math.log(2) + SAFETY) - 2, 40)
    if longest is not None:
        doublings = min(doublings, longest.bit_length() - 2)  # the vote has up to 2 order voters
    if doublings < 2:
        return Floor(0.0, "")
    order, mistakes = 2**doublings, int(np.count_nonzero(margins <= 0))
    squares = np.cumsum(margins[mistakes:] ** 2)
    rows = min(int(np.searchsorted(squares, 1 - SAFETY)), order // 2 - 1)
    value = atoms_floor(len(margins), delta, mistakes, rows, order)
    total = math.ceil(squares[rows - 1] * 1e6) / 1e6 if rows else 0
    return Floor(value, f"witness=atoms e={mistakes} j={rows} d={order} squares={total:g}")


def _best_pool(margins: Array, log_h: float, delta: float, longest: int | None) -> Floor:
    m, log_pool = len(margins), _log_pool(log_h)
    top = min(log_pool - 0.5, MOST_LOG_VOTERS, math.log(longest or math.inf))
    sizes = {max(int(math.exp(top - step) + SAFETY), 1) for step in (0, 1, 2.5, 4, 5.5, 7)}
    deviations, tried = -float(ndtri(min(AIMED_MISSES / m, 0.1))), []
    for voters in sizes:
        for tilt in (1.0, 1.8, 2.5, 3.3) if voters < 1e5 else (3.3,):
            q = round(0.5 - 0.5 * min(tilt / math.sqrt(voters), 0.9), 8)
            search = voters, q, deviations, log_pool - math.log(voters) - 1e-3
            if len(ends := reach(margins, *search)):
                tried.append((ends[-1] * ndtr(min(tilt, 0.9 * voters**0.5)), search, ends))
    best = Floor(0.0, "")
    for _, search, ends in sorted(tried, key=lambda entry: entry[:2])[-2:]:
        voters, q, (ends, counts) = search[0], search[1], settle(margins, ends, *search)
        tops = np.minimum(np.ceil(margins[ends - 1] * 1e6) / 1e6, 1)
        parts = zip(np.diff(ends, prepend=0).tolist(), counts.tolist(), tops.tolist(), strict=True)
        if groups := [Group(*part) for part in parts if part[0]]:
            listed = ",".join(f"{n}:{a}:{z:.6f}" for n, a, z in groups)
            value = pool_floor(m, log_h, delta, voters, q, groups)
            best = max(best, Floor(value, f"witness=pool N={voters} q={q} groups={listed}"))
    return best


def _log_pool(log_h: float) -> float:
    """ln of floor(|H| / 2)."""
    return (
        math.log(math.floor(math.exp(log_h) / 2 + 1e-6))
        if log_h < 30
        else log_h - math.log(2) - 1e-12
    )


def _limit(count: int, m: int, level: float) -> float:
    return limit_at(count, m, -math.log(level)) * (1 - SAFETY)
