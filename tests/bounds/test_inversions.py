"""Every numerical inversion lies at or just above its root, by sums in 60 digits."""

import decimal
import math
from decimal import Decimal

import numpy as np
import pytest

from boostbounds.bounds import held_out
from boostbounds.bounds.compression import compression_limit
from boostbounds.bounds.held_out import upper_limit
from boostbounds.bounds.kl import kl_inverse
from boostbounds.bounds.two_rates import combined, fisher_budget

DELTAS = [0.5, 0.05, 0.01, 1e-7, 1e-17, 1e-100, 1e-260, 1e-320]


@pytest.fixture(autouse=True)
def many_digits():
    with decimal.localcontext(prec=60, Emin=-(10**9), Emax=10**9):
        yield


def chance_of_so_few(k, n, p):
    if p >= 1:
        return 0
    p = Decimal(p)
    total = term = (1 - p) ** n
    for j in range(k):
        term *= (n - j) * p / ((j + 1) * (1 - p))
        total += term
    return total


def counts():
    rng = np.random.default_rng(0)
    sizes = np.geomspace(1, 1e7, 30).astype(int).tolist()
    drawn = [(int(rng.integers(min(n, 3000))), n) for n in sizes]
    return [(999, 35_504), (999, 70_081), (999, 10_100), (0, 10**6), (49, 50), *drawn]


@pytest.mark.parametrize("delta", DELTAS)
def test_the_binomial_limit(delta):
    for k, n in counts():
        limit = float(upper_limit(k, n, delta))
        assert chance_of_so_few(k, n, limit) <= Decimal(delta), (k, n)
        assert chance_of_so_few(k, n, limit * (1 - 1e-5)) > Decimal(delta), (k, n)


@pytest.mark.parametrize("proposed", [0.0, 0.001, 0.9, math.nan])
def test_a_wrong_proposal_changes_nothing(monkeypatch, proposed):
    monkeypatch.setattr(held_out, "betainccinv", lambda *_: proposed)
    limit = held_out.limit_at.__wrapped__(40, 644, math.log(20))
    assert limit == pytest.approx(0.080089, abs=1e-6)


def test_a_level_in_single_precision_loses_nothing():
    level = np.float32(1e-7)
    assert upper_limit(100, 1000, level) == upper_limit(100, 1000, float(level))


@pytest.mark.parametrize("delta", DELTAS)
def test_two_rates(delta):
    t = Decimal(fisher_budget(0.5, delta))
    assert 2 * (-t).exp() - (-2 * t).exp() <= Decimal(delta)
    first, second = (999, 10_100), (300, 20_000)
    either_alone = upper_limit(*first, delta) + 300 / 20_000
    halved = upper_limit(*first, delta / 2) + upper_limit(*second, delta / 2)
    assert either_alone < combined(first, second, delta, 0.5) < halved + 0.01


def test_the_inverse_of_kl():
    def kl(q, p):
        q, p = Decimal(q), Decimal(p)
        return (q * (q / p).ln() if q else 0) + (1 - q) * ((1 - q) / (1 - p)).ln()

    rng = np.random.default_rng(0)
    for q in [0.0, 1e-9, 0.999, *rng.random(20)]:
        for u in np.geomspace(1e-10, 800, 15):
            p = float(kl_inverse(q, u))
            assert p == 1 or kl(q, p) >= Decimal(u), (q, u)
            assert kl(q, max(q, p * (1 - 1e-6))) < Decimal(u), (q, u)


@pytest.mark.parametrize("delta", DELTAS)
def test_the_compression_limit(delta):
    def left_side(k, m, eps):
        terms = (math.comb(j, k) / (1 - Decimal(eps)) ** (m - j) for j in range(k, m))
        return Decimal(delta) / m * sum(terms) / math.comb(m, k)

    for k, m in [(0, 1), (0, 100), (10, 100), (99, 100), (132, 700)]:
        eps = compression_limit(k, m, delta)
        assert eps == 1 or left_side(k, m, eps) >= 1
        assert left_side(k, m, eps * (1 - 1e-8)) < 1
