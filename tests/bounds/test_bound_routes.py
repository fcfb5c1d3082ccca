"""The bounds that are free of H: reference values, and exact coverage."""

import math

import numpy as np
import pytest
from scipy.stats import beta, binom

from boostbounds._utils.folds import reserved_fold
from boostbounds.bounds.compression import compression_limit
from boostbounds.bounds.evidence import Evidence, Twin
from boostbounds.bounds.held_out import upper_limit
from boostbounds.bounds.registry import HOLD_OUT, evaluate, find
from boostbounds.bounds.twin import disagreement_weight, twin_bound
from boostbounds.bounds.two_rates import combined, fisher_budget

DELTA = 0.05


def near(value):
    return pytest.approx(value, abs=5e-7)


def halved(first, second, delta):
    """The plain union bound on two rates, which Fisher's combination should beat."""
    return upper_limit(*first, delta / 2) + upper_limit(*second, delta / 2)


def twin(e, n, k, u, delta=DELTA):
    return twin_bound(Twin(e, n, k, u), delta).value


@pytest.mark.parametrize(
    ("mistakes", "disagreements", "hold_out", "with_delta_halved"),
    [
        ((0, 100), (0, 100), 0.029513, 0.072433),
        ((40, 644), (16, 921), 0.080089, 0.111680),
        ((300, 2000), (150, 5000), 0.163763, 0.201522),
    ],
)
def test_reference_values_of_the_twin(mistakes, disagreements, hold_out, with_delta_halved):
    counts = Twin(*mistakes, *disagreements)
    evidence = Evidence(None, None, twin=counts, rows=5 * counts.fold_rows)
    assert HOLD_OUT.compute(evidence, DELTA).value == near(hold_out)
    assert halved(mistakes, disagreements, DELTA) == near(with_delta_halved)
    assert hold_out < find("twin").compute(evidence, DELTA).value < with_delta_halved


@pytest.mark.parametrize(
    ("k", "m", "value"),
    [
        (0, 100, 0.043865),
        (10, 100, 0.205132),
        (70, 240, 0.385712),
        (132, 2237, 0.075710),
        (7, 7, 1),
    ],
)
def test_reference_values_of_compression(k, m, value):
    evidence = Evidence(None, None, picked=k, rows=m)
    assert find("compression").compute(evidence, DELTA).value == near(value)


@pytest.mark.parametrize("m", [1, 2, 60])
def test_compression_grows_with_the_rows_picked(m):
    limits = np.array([compression_limit(k, m, DELTA) for k in range(m + 1)])
    assert (np.diff(limits) > 0).all()
    assert (limits >= np.arange(m + 1) / m).all()
    assert limits[-2] == pytest.approx(1 - DELTA / m**2)


@pytest.mark.parametrize(("k", "m"), [(1, 30), (2, 100), (10, 100), (50, 100_000)])
def test_compression_covers_a_learner_whose_error_has_a_known_law(k, m):
    """Accepting all x under the k-th largest picks k rows, and errs at a Beta-distributed rate."""
    assert binom.cdf(k - 1, m, compression_limit(k, m, DELTA)) <= DELTA


def worst_failure_rate(bound, n, u):
    """The exact chance that p + q passes the bound, at the worst p on a fine grid.

    F has seen the fold, so the worst rate of disagreement q is chosen anew for each count of
    mistakes. It lies just above a value at which one more count of disagreements fails.
    """
    table = np.array([[bound(e, n, k, u) for k in range(u + 1)] for e in range(n + 1)])
    assert (np.diff(table, axis=1) >= -1e-6).all()
    worst = 0
    for p in np.append(np.linspace(0, 1, 200), table[table[:, 0] < 1, 0] + 1e-9):
        q = np.maximum(table - p, 0)
        failing = np.where(p + q < 1, binom.cdf(np.arange(u + 1), u, np.minimum(q, 1)), 0)
        worst = max(worst, binom.pmf(np.arange(n + 1), n, p) @ failing.max(axis=1))
    return worst


@pytest.mark.parametrize(
    ("n", "u", "delta"),
    [(3, 9, 0.05), (6, 150, 0.05), (30, 45, 0.05), (60, 8, 0.05), (20, 30, 0.3)],
)
def test_the_twin_covers_even_when_disagreement_depends_on_the_fold(n, u, delta):
    assert 0 < worst_failure_rate(lambda *counts: twin(*counts, delta), n, u) <= delta


def test_the_same_enumeration_refutes_a_twin_that_spends_delta_twice():
    assert worst_failure_rate(lambda *counts: twin(*counts, 2 * DELTA), 60, 90) > DELTA


def test_the_same_enumeration_refutes_adding_the_two_deviations_in_squares():
    def in_squares(e, n, k, u):
        rates = np.array([e / n, k / u])
        limits = [upper_limit(e, n, DELTA), upper_limit(k, u, DELTA)]
        return rates.sum() + np.linalg.norm(limits - rates)

    assert worst_failure_rate(in_squares, 30, 45) > DELTA


@pytest.mark.parametrize("weight", [0.01, 0.5, 1])
def test_the_budget_leaves_delta_in_the_tail(weight):
    t = fisher_budget(weight, DELTA)
    if weight == 1:
        tail = (1 + t) * math.exp(-t)
    else:
        tail = (math.exp(-t) - weight * math.exp(-t / weight)) / (1 - weight)
    assert DELTA - 1e-7 < tail <= DELTA


@pytest.mark.parametrize("delta", [1e-9, 0.05, 0.9])
@pytest.mark.parametrize(
    ("e", "n", "k", "u"),
    [
        (0, 20, 0, 20_000),
        (0, 1, 9000, 20_000),
        (40, 400, 900, 20_000),
        (3000, 6837, 0, 12_653),
        (0, 20_000, 3, 7),
        (5, 5, 1, 9),
        (2, 50, 9, 9),
    ],
)
def test_the_search_errs_upward_and_barely(e, n, k, u, delta):
    weights = np.array([1, disagreement_weight(n, u)])
    weights /= weights.max()
    share = np.linspace(0, 1, 2001)
    nats = fisher_budget(weights.min(), delta) * np.array([share, 1 - share]) / weights[:, None]
    p, q = (
        beta.isf(np.exp(-spent), events + 1, rows - events) if events < rows else 1
        for spent, events, rows in zip(nats, (e, k), (n, u), strict=True)
    )
    exact = nats.max(axis=0) < 700  # beyond, the tail underflows and its limit rises to 1
    assert (p + q)[exact].max() - 1e-12 <= twin(e, n, k, u, delta) < (p + q).max() + 1e-4


@pytest.mark.parametrize(
    ("n", "u"), [(20, 20_000), (400, 20_000), (29, 43), (447, 640), (6837, 12_653)]
)
def test_the_twin_is_hardly_ever_above_the_halved_formula(n, u):
    """If F is about as good as G, they disagree at most twice as often as G errs."""
    for e in {0, 1, 2, n // 100, n // 30, n // 10, n // 5}:
        for multiple in (0, 0.1, 0.5, 1, 2):
            k = int(multiple * upper_limit(e, n, DELTA) * u)
            assert twin(e, n, k, u) < halved((e, n), (k, u), DELTA) + 5e-4


def test_the_combination_treats_its_two_rates_alike():
    one, other = (3, 40), (20, 90)
    assert combined(one, other, DELTA, 1) == pytest.approx(combined(other, one, DELTA, 1), abs=1e-6)


def test_the_fold_is_a_fifth_of_the_rows_wherever_they_stand():
    folds = np.array([reserved_fold(23, seed) for seed in range(1000)])
    assert folds.shape == (1000, 4)
    assert (np.diff(folds) > 0).all()
    assert (reserved_fold(23, 7) == folds[7]).all()
    assert np.bincount(folds.ravel()) / 1000 == pytest.approx(np.full(23, 4 / 23), abs=0.05)


@pytest.mark.parametrize(
    ("m", "counts", "name", "reason"),
    [
        (4, None, "twin", "m of at least 5"),
        (4, Twin(0, 0, 0, 9), "hold_out", "m of at least 5"),
        (50, None, "twin", "needs a twin"),
        (50, Twin(1, 10, 0, 0), "twin", "unlabelled rows"),
        (50, Twin(1, 10, 0, 9), "twin_saw_fold", "own mistakes"),
        (50, None, "compression", "hard-margin SVM, or Pick-to-Learn"),
    ],
)
def test_a_route_without_its_evidence_says_what_it_needs(m, counts, name, reason):
    (row,) = evaluate(Evidence(None, None, twin=counts, rows=m), DELTA, [find(name)])
    assert math.isnan(row["value"])
    assert reason in row["reason"]


def test_impossible_counts_are_refused():
    with pytest.raises(ValueError, match="between 0 and its number of rows"):
        Twin(11, 10, 0, 5)
    with pytest.raises(ValueError, match="cannot be picked"):
        compression_limit(11, 10, DELTA)
