"""The witness for short votes, in which only the sorted margins have to be reached.

Its vote is N fair coins that were lucky on the hard rows, and two fixed voters that shift it. A
hard row on which C coins are right has the margin (C - t) / W.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, ndtr, ndtri_exp, rel_entr

from boostbounds._utils.arrays import Array
from boostbounds._utils.randomness import named_rng
from boostbounds.bounds.floor.pool import qualifying
from boostbounds.bounds.floor.witness import NONE, SAFETY, Floor, limit, log_pairs

MOST_COINS = 4000
FEWEST_ROWS = 8
"""Of a group beside others, since the normal tails of the search misjudge a smaller one."""
DEVIATIONS = 2.3
"""By how much the search lets the number of rows under a count exceed its mean."""
WIDTHS = np.array([1, 1.15, 1.4, 2, 4, 12])
"""The W that are tried, as multiples of the least that is allowed."""
RANKS = np.hstack([0, np.geomspace(0.002, 0.1, 4), np.linspace(0.2, 1, 11)])
"""The shares of the hard rows at which the search compares the margins."""
NORMALS = named_rng("short witness").standard_normal((8, 96, 4))
"""Fixed draws for the search: generations, by candidates, by coordinates. A quick one takes few."""


class Group(NamedTuple):
    rows: int
    right: int  # a coin qualifies if it is right on at least so many of them


class Chances(NamedTuple):
    enough: float  # rho, that N coins qualify
    short: float  # gamma, that their margins fall short


def short_floor(
    margins: Array, log_h: float, delta: float, coins: int, t: int, W: int, groups: Sequence[Group]
) -> float:
    """CP(k, m, delta / (rho (1 - gamma))) P[Bin(N, 1/2) <= t], or 0 if a condition fails."""
    enough, short = chances(margins, log_h, coins, t, W, groups)
    if (chance := enough * (1 - short)) <= delta or not 0 <= t <= coins or max(t, coins - t) > W:
        return 0.0
    k = sum(group.rows for group in groups)
    return limit(k, len(margins), delta / chance) * float(bdtr(t, coins, 0.5))


def chances(
    margins: Array, log_h: float, coins: int, t: int, W: int, groups: Sequence[Group]
) -> Chances:
    log_mean = log_pairs(log_h, 2) + sum(qualifying(*group, 0.5)[0] for group in groups) - SAFETY
    if log_mean < math.log(coins):
        return Chances(0.0, 1.0)
    mean = math.exp(min(log_mean, 100))
    enough = max(0.5, -math.expm1(coins - mean + coins * math.log(mean / coins)))

    k = sum(group.rows for group in groups)
    counts = np.ceil(t + W * margins[:k] + 1e-9)
    firsts = np.flatnonzero(np.diff(counts, prepend=-np.inf))
    firsts = firsts[counts[firsts] > 0]
    under, ranks = _share_under(counts[firsts], coins, groups), (firsts + 1) / k
    chernoff = np.exp(-k * (rel_entr(ranks, under) + rel_entr(1 - ranks, 1 - under)))
    terms = np.where(under < ranks, np.minimum(under / ranks, chernoff), 1)
    return Chances(enough, float(terms.sum()))


def _share_under(counts: Array, coins: int, groups: Sequence[Group]) -> Array:
    """The expected share of the hard rows on which fewer coins than each count are right."""
    most = np.minimum(counts - 1, coins).astype(int)
    rows = sum(n * bdtr(most, coins, right / n if right else 0.5) for n, right in groups)
    return np.minimum(rows / sum(group.rows for group in groups), 1)


def best_short(
    margins: Array, log_h: float, delta: float, longest: int, known: float, thorough: bool
) -> Floor:
    """A rough search, and an exact evaluation unless it falls far short of the `known` floor."""
    coins = min(longest - 2, MOST_COINS)
    if coins < (1 if thorough else 8) or known > 0.995:
        return NONE
    if (nats := log_pairs(log_h, 2) - math.log(coins) - 3 / math.sqrt(coins)) < (
        1 if thorough else 8
    ):
        return NONE
    centre, spread = np.array([0.0, -0.5, 0, -0.5]), np.array([2.0, 1.3, 1.3, 1.3])
    for normals in (
        NORMALS if thorough else NORMALS[:4, :24]
    ):  # each generation is drawn around the best of the last
        points = np.vstack([centre, centre + spread * normals])
        rows, spent = _groups(points, len(margins), nats)
        values, ts, widths = _rough(margins, coins, rows, spent)
        best = np.argsort(-values)[:6]
        centre, spread = points[best[0]], (spread + 3 * points[best].std(axis=0)) / 4
    if values[chosen := best[0]] < known - 0.02:
        return NONE

    sizes, shares = rows[chosen].astype(int), spent[chosen]

    @cache
    def grown(more: int) -> list[Group]:
        """With `more` hundredths of the rows, or at least so many rows, in the largest group."""
        own, largest = sizes.copy(), sizes.argmax()
        own[largest] += more * max(sizes.sum() // 100, 1)
        return _spend(own, shares) if own[largest] > 0 and own.sum() <= len(margins) else []

    @cache
    def exact(t: int, more: int) -> Floor:
        if not (groups := grown(more)) or not 0 <= t <= coins:
            return NONE
        W = math.ceil(widths[chosen] * max(t, coins - t))
        listed = ",".join(f"{n}:{right}" for n, right in groups)
        value = short_floor(margins, log_h, delta, coins, t, W, groups)
        return Floor(value, f"witness=short N={coins} t={t} W={W} groups={listed}")

    steps = list(product((0, -1, 1), (0, -1, 1, 3) if thorough else (0,)))
    t, more = int(np.clip(ts[chosen], 0, coins)), 0
    while t > 0 and not exact(t, more).value:
        t -= 1
    while (step := max(steps, key=lambda step: exact(t + step[0], more + step[1]).value)) != (0, 0):
        t, more = t + step[0], more + step[1]
    return exact(t, more)


def _groups(points: Array, m: int, nats: float) -> tuple[Array, Array]:
    """The rows and the nats of three groups, of which the first gets no nats."""
    hard, plain, middle, cheap = ndtr(points.T / [[1.4], [1], [1], [1]])
    k = np.ceil(np.minimum(1.1 * hard, 1) * m).clip(1)
    first = np.floor(k * np.maximum(1.2 * plain - 0.2, 0))
    first *= first >= FEWEST_ROWS
    second = np.floor((k - first) * middle)
    second *= (second >= FEWEST_ROWS) & (k - first - second >= FEWEST_ROWS)
    cheap *= second > 0
    spent = nats * np.column_stack([0 * cheap, cheap, 1 - cheap])
    return np.column_stack([first, second, k - first - second]), spent


def _rough(margins: Array, coins: int, rows: Array, spent: Array) -> tuple[Array, Array, Array]:
    """For each candidate, about its floor, its t and its multiple of W, by normal tails."""
    k, root = rows.sum(axis=1, keepdims=True), math.sqrt(coins) / 2
    deviations = np.maximum(-ndtri_exp(-spent - 1e-9), 0)
    u = np.minimum(deviations**2 / np.maximum(rows, 1), 1.5)
    rates = (
        1 + np.sqrt(np.minimum(u - u**2 / 6 - u**3 / 90, 1))
    ) / 2  # where kl(rate, 1/2) = u / 2
    means, widths = coins * rates, np.sqrt(coins * rates * (1 - rates) + 0.05)
    lowest = np.where(rows > 0, means, coins).min(axis=1, keepdims=True) - 5 * root
    step = (means.max(axis=1, keepdims=True) + 2.5 * root - lowest) / 23
    counts = lowest + step * np.arange(24)
    standard = (counts[:, None] - 0.5 - means[..., None]) / widths[..., None]
    under = np.einsum("cg,cgn->cn", rows / k, ndtr(standard))

    # With many hard rows, a large gamma hardly lowers the limit, so the least rank may run a risk.
    ranks = np.maximum(np.ceil(RANKS * k), 1)
    angles = np.arcsin(np.sqrt(ranks / k)) - DEVIATIONS / (2 * np.sqrt(k))
    allowed = np.maximum(np.sin(np.maximum(angles, 0)) ** 2, np.where(k < 2000, 0.3, 0.7) / k)
    places = np.clip((under[:, None] <= allowed[..., None]).sum(axis=2), 1, 23)
    below, above = (np.take_along_axis(np.log(under + 1e-300), p, 1) for p in (places - 1, places))
    part = np.clip((np.log(allowed) - below) / (above - below + 1e-12), 0, 1)
    reached, z = lowest + step * (places - 1 + part) - 0.5, margins[ranks.astype(int) - 1]

    # With W a multiple of t, a count of t (1 + multiple z) has to be reached.
    factors = np.maximum(1 + WIDTHS[:, None, None] * z, 1e-9)
    ts = np.minimum(reached / factors, reached - WIDTHS[:, None, None] * z * coins / 2).min(axis=2)
    t, hard = ts.max(axis=0), k[:, 0] / len(margins)
    hard = hard + 1.3 * np.sqrt(hard * (1 - hard) / len(margins))
    return hard * ndtr((t + 0.5 - coins / 2) / root), t, WIDTHS[ts.argmax(axis=0)]


def _spend(sizes: Array, shares: Array) -> list[Group]:
    """From the smallest group to the largest, each passing on the nats that it leaves."""
    groups, left = list[Group](), float(shares.sum())
    for place in sorted(np.flatnonzero(sizes), key=lambda place: sizes[place]):
        is_last = len(groups) == np.count_nonzero(sizes) - 1
        groups.append(_most_right(int(sizes[place]), left if is_last else min(shares[place], left)))
        left += qualifying(*groups[-1], 0.5)[0]
    return groups


def _most_right(rows: int, nats: float) -> Group:
    """The group whose count is the largest that a fair coin reaches at a price of `nats`."""
    low, high = rows // 2, min(rows, int(rows / 2 + math.sqrt(rows * nats / 2))) + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if -qualifying(rows, middle, 0.5)[0] <= nats else (low, middle)
    return Group(rows, low if 2 * low > rows else 0)
