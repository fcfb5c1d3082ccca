"""Each bound against reference values that were computed independently of this code."""

import math

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import rel_entr
from scipy.stats import binom

from boostbounds.boosting.kernels.bits import pack
from boostbounds.bounds import (
    code_length,
    dirichlet,
    gaussian,
    growth,
    rademacher,
    schapire,
    thesis,
)
from boostbounds.bounds import order_statistics as order
from boostbounds.bounds import sampled_voters as sampled
from boostbounds.bounds.evidence import ClassSize, Evidence, Inapplicable, Vote
from boostbounds.bounds.held_out import lower_limit, upper_limit
from boostbounds.bounds.kernels.losses import binomial_losses
from boostbounds.bounds.kl import KlCandidates, kl_inverse

M, LOG_H, DELTA, THETA = 100_000, math.log(1000), 0.05, 0.3


def near(value):
    return pytest.approx(value, abs=1e-6)


def with_margins(margins):
    vote = Vote(np.ones(1), np.zeros(1), np.empty((1, 0)), 1, ClassSize(LOG_H, 10, LOG_H))
    return Evidence(np.asarray(margins, float), vote)


def two_margins(loss):
    return with_margins(np.where(np.arange(M) < loss * M, 0, THETA))


@pytest.fixture(scope="module")
def three_voters():
    patterns = np.array([[1, 1, 1], [1, 1, -1], [1, -1, 1], [-1, 1, 1], [-1, -1, 1], [-1, -1, -1]])
    agreement = patterns.repeat([7000, 1000, 800, 600, 400, 200], axis=0).T
    right, weights = np.array([pack(row > 0) for row in agreement]), np.array([5.0, 3, 2])
    return Evidence(
        weights @ agreement, Vote(weights, np.zeros(3), right, 3, ClassSize(LOG_H, 10, LOG_H))
    )


@pytest.mark.parametrize(
    ("bound", "loss", "value", "draws"),
    [
        (schapire.schapire, 0.05, 0.187749, 453),
        (schapire.schapire, 0, 0.137749, 453),
        (schapire.four_step, 0.05, 0.195940, 521),
        (schapire.four_step, 0, 0.145940, 521),
        (schapire.schapire_kl, 0.05, 0.137395, 499),
        (schapire.schapire_kl, 0, 0.047230, 588),
    ],
)
def test_searches_find_the_reference_optimum(bound, loss, value, draws):
    result = bound(two_margins(loss), DELTA)
    assert (result.value, result.choices) == (near(value), {"theta": THETA, "draws": draws})


def massart_terms(terms):
    return lambda loss: loss + sum(terms(THETA, rademacher.massart(LOG_H, M), M, DELTA))


def svm_terms(terms):
    return lambda loss: loss + sum(terms(THETA, M**-0.5, M, DELTA))


def binomial_at(loss):
    shares = np.array([loss, 1 - loss])
    return sampled.binomial_form(np.array([0, THETA]), shares, 200, 115, M, LOG_H).values(DELTA)


@pytest.mark.parametrize(
    ("formula", "with_loss", "without"),
    [
        (lambda q: schapire.finite_class_bound(q, THETA, 426, M, LOG_H, DELTA), 0.188318, 0.138318),
        (lambda q: schapire.vc_class_bound(q, THETA, 165, M, 10, DELTA), 2.998301, 2.948301),
        (lambda q: growth.growth_bound(q, 100, M, LOG_H, DELTA).value, 0.226007, 0.176007),
        (massart_terms(rademacher.fixed_margin_terms), 0.132230, 0.082230),
        (massart_terms(rademacher.any_margin_terms), 0.214187, 0.164187),
        (lambda q: order.emargin(two_margins(q), DELTA).value, 0.253228, 0.137189),
        (lambda q: order.kth_margin(two_margins(q), DELTA).value, 0.253164, 0.137129),
        (lambda q: order.bernstein(two_margins(q), DELTA).value, 0.341386, 0.183295),
        (
            lambda q: sampled.biggs_guedj_form(q, THETA, M, LOG_H, 1).values(DELTA),
            0.174382,
            0.068482,
        ),
        (binomial_at, 0.116385, 0.048546),
        (svm_terms(rademacher.fixed_margin_terms), 0.074952, 0.024952),
        (svm_terms(rademacher.any_margin_terms), 0.099631, 0.049631),
    ],
)
def test_formulas_of_the_margins_alone(formula, with_loss, without):
    assert (formula(0.05), formula(0.0)) == (near(with_loss), near(without))


def test_breiman():
    assert order.breiman(two_margins(0), DELTA).value == near(0.454587)
    with pytest.raises(Inapplicable, match="minimum margin"):
        order.breiman(two_margins(0.05), DELTA)


def test_formulas_that_read_the_weights(three_voters):
    e, m = three_voters, 10_000
    kl = sampled.weight_divergence(e)
    assert kl == near(5.878102)
    assert sampled.entropy_form(e.share_below(0.35), 0.35, 200, m, kl).values(DELTA) == near(
        0.438698
    )
    assert sampled.binomial_form(e.margins, np.full(m, 1 / m), 50, 30, m, kl).values(DELTA) == near(
        0.234536
    )
    assert sampled.first_order(e, DELTA).value == near(0.288736)
    assert sampled.second_order(e, DELTA).value == near(0.357177)

    code = code_length.code_length_form(e, np.array([10]), code_length.support_nats(3, LOG_H))
    assert (code.nats[0], code.values(DELTA)[0]) == (near(30.482860), near(0.148265))
    assert dirichlet.dirichlet_divergence(e.vote.shares, 1000, 2000, 0.1) == pytest.approx(
        4178.9517, abs=1e-4
    )
    assert dirichlet.dirichlet_form(e, 0.3, 2000, 0.1, 1).values(DELTA) == near(0.556403)
    posterior, support = gaussian.spherical_posterior(e), code_length.support_nats(3, LOG_H)
    assert posterior.divergence(20, support) == near(26.681448)
    assert posterior.form(np.array([20.0]), np.array([2.0]), support).values(DELTA) == near(
        0.153526
    )


@pytest.mark.parametrize(("m", "floor"), [(61, 0.4968), (100, 0.390), (300, 0.227)])
def test_equation_13_with_huge_margins(m, floor):
    assert thesis.lahaie(with_margins(np.full(m, 5e3)), DELTA).value == pytest.approx(
        floor, abs=5e-4
    )


@pytest.mark.parametrize(("m", "floor"), [(200, 0.313), (1000, 0.141), (10_000, 0.045)])
def test_equation_13_at_one_quarter(m, floor):
    assert thesis.lahaie_quarter(with_margins(np.ones(m)), DELTA).value == pytest.approx(
        floor, abs=5e-4
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_best_beta_matches_a_fine_scan(seed):
    margins = np.random.default_rng(seed).normal(1.5, 0.7, 80)
    beta = np.linspace(1e-3, 0.5, 50_000)
    n = np.ceil(np.log(80) / beta**2)
    loss = (1 / (1 + np.exp(-2 * margins)) <= 0.5 + beta[:, None]).mean(axis=1)
    scan = (loss + 2 * np.exp(-n * beta**2 / 2) + np.sqrt(np.log((n + 1) ** 2 / DELTA) / 160)).min()
    assert scan - 1e-4 < thesis.lahaie(with_margins(margins), DELTA).value <= scan + 1e-9


def test_kl_inverse_errs_upward_and_barely():
    assert kl_inverse(0.1, 0.05) == pytest.approx(0.2200786, abs=1e-7)
    assert kl_inverse(1.2, 0.1) == 1
    for q in [0, 1e-7, 1e-3, 0.1, 0.5, 0.9, 0.999]:
        for u in [1e-7, 1e-5, 1e-3, 0.1, 3]:

            def excess(p, q=q, u=u):
                return rel_entr(q, p) + rel_entr(1 - q, 1 - p) - u

            root = (
                brentq(excess, max(q, 1e-300), 1 - 1e-15, xtol=1e-15)
                if excess(1 - 1e-15) > 0
                else 1
            )
            assert -1e-11 < kl_inverse(q, u) - root < 1e-6


def test_clopper_pearson_limits_invert_the_binomial_tail():
    assert binom.cdf(7, 90, upper_limit(7, 90, 0.05)) == pytest.approx(0.05)
    assert binom.sf(6, 90, lower_limit(7, 90, 1e-4)) == pytest.approx(1e-4)
    assert (upper_limit(9, 9, 0.05), lower_limit(0, 9, 0.05)) == (1, 0)


def test_the_ramp_loss_follows_its_definition():
    margins, thetas = np.sort(np.random.default_rng(0).uniform(-1, 1, 50)), np.array([0.1, 0.5, 1])
    expected = np.clip(1 - margins / thetas[:, None], 0, 1).mean(axis=1)
    np.testing.assert_allclose(rademacher.ramp_loss(margins, thetas), expected)


@pytest.mark.parametrize("draws", [1, 2, 7, 200, 30_000])
def test_binomial_tails_match_scipys(draws):
    quorums = np.unique([0, draws // 3, draws // 2, draws * 51 // 100, draws - 1])
    for p in [0, 1e-4, 0.3, 0.499, 0.5, 0.51, 0.9, 1]:
        ours = binomial_losses(np.array([p], float), np.ones(1), quorums * 0 + draws, quorums)
        np.testing.assert_allclose(ours, binom.cdf(quorums, draws, p), atol=1e-10, rtol=0)


def test_a_shortlist_holds_the_least_candidates_with_ties_in_order():
    rng = np.random.default_rng(0)
    loss, nats = rng.choice([0, 0.1, 0.2, 1], 300), rng.choice([1.0, 30, 1e4], 300)
    form = KlCandidates(100, loss, nats, divisor=rng.choice([0.5, 1], 300))
    expected = np.argsort(form.values(0.05), kind="stable")
    for count in (1, 40, 400):
        assert form.shortlist(count)[0].tolist() == expected[:count].tolist()
