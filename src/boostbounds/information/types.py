"""Check each step of two proofs on a trained vote: the thesis's, and the lecture notes'.

Each step gives what was measured and the most that the proof allows.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from boostbounds._utils.arrays import Array
from boostbounds.bounds.schapire import sampling_error
from boostbounds.bounds.thesis import chernoff_term, type_length, union_term

BETA = 0.25
THETA = 0.2
REPEATS = 10
CHEAP_REPEATS = 2_000


class Step(NamedTuple):
    step: str
    measured: float
    allowed: float


def thesis_steps(train: Array, test: Array, delta: float, rng: np.random.Generator) -> list[Step]:
    """The steps of the thesis's proof of equation 13, given raw training and test margins.

    q is the type, or empirical distribution, of n labels drawn from b.
    """
    m = len(train)
    n = int(type_length(BETA, m))
    b_train, b_test = expit(2 * train), expit(2 * test)
    q_train, q_test = (rng.binomial(n, b, (REPEATS, len(b))) / n for b in (b_train, b_test))
    low_train, low_test = q_train <= 0.5 + BETA / 2, q_test <= 0.5 + BETA / 2
    chernoff = float(chernoff_term(BETA, m))
    return [
        Step("thesis: types at a point", len(np.union1d(q_train, q_test)), n + 1),
        Step("thesis: Chernoff, eq. 8", _share(~low_test[:, b_test <= 0.5]), chernoff),
        Step("thesis: Chernoff, eq. 12", _share(low_train[:, b_train > 0.5 + BETA]), chernoff),
        Step(
            "thesis: union, eq. 10", low_test.mean() - low_train.mean(), union_term(BETA, m, delta)
        ),
    ]


def committee_size(m: int, log_h: float) -> int:
    """The lecture notes' N = ceil(4 ln(m / ln|H|) / theta^2), with the logarithm at least 1."""
    return math.ceil(4 / THETA**2 * max(math.log(m / log_h), 1))


def lecture_steps(
    test: Array, g_train: Array, g_test: Array, log_h: float, delta: float, rng: np.random.Generator
) -> list[Step]:
    """The four steps of the lecture notes' proof of the margin bound.

    Each row of `g_*` holds the margins of N sampled voters. `test` holds the vote's own.
    """
    m = g_train.shape[1]
    draws = committee_size(m, log_h)
    two_sided = 2 * float(sampling_error(THETA, draws))
    hardest = test[np.abs(test).argmin()]  # a margin near 0 has the largest variance
    at_one_point = 2 * rng.binomial(draws, (1 + hardest) / 2, CHEAP_REPEATS) / draws - 1
    low_train, low_test = (g_train <= THETA / 2).mean(axis=1), (g_test <= THETA / 2).mean(axis=1)
    fresh_gaps = low_test[0] - rng.binomial(m, low_test[0], CHEAP_REPEATS) / m
    one_function = math.sqrt(-math.log(delta) / (2 * m))
    all_functions = math.sqrt((draws * log_h + math.log((draws / 2 + 1) / delta)) / (2 * m))
    return [
        Step("notes: step 1", _share(np.abs(at_one_point - hardest) > THETA / 2), two_sided),
        Step("notes: step 2", _share(np.abs(g_test - test) > THETA / 2), two_sided),
        Step("notes: step 3", _share(fresh_gaps > one_function), delta),
        Step("notes: step 4, union", float((low_test - low_train).max()), all_functions),
    ]


def _share(events: Array) -> float:
    return float(events.mean()) if events.size else math.nan
