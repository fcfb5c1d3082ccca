"""Union bounds spend at most delta, and each closed-form divergence is the true one."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import rel_entr

from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.kernels.bits import pack
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds import certificate, code_length, dirichlet, gaussian, sampled_voters
from boostbounds.bounds.evidence import ClassSize, Evidence, Result, Vote
from boostbounds.bounds.kl import pac_bayes_nats
from boostbounds.bounds.schapire import union_nats

DRAWS = np.arange(1.0, 1e6)


def random_vote(s=4, m=400, size=40):
    rng = np.random.default_rng(0)
    agreement = np.where(rng.random(m) * 0.6 + rng.random((s, m)) * 0.4 < 0.7, 1, -1)
    weights, right = rng.random(s), np.array([pack(row > 0) for row in agreement])
    vote = Vote(weights, np.zeros(s), right, s, ClassSize(math.log(size), 3, math.log(size)))
    return Evidence(weights @ agreement, vote), weights, agreement


def test_committees_and_their_thresholds_share_a_total_of_one():
    assert 0.999 < ((DRAWS + 1) * np.exp(-union_nats(DRAWS))).sum() <= 1
    nats = sampled_voters.committee_nats(DRAWS, 0, 100) - pac_bayes_nats(100)
    assert 0.999 < (DRAWS * np.exp(-nats)).sum() <= 1


def test_supports_share_a_total_under_one():
    subsets = [c for s in range(1, 7) for c in itertools.combinations(range(6), s)]
    total = sum(math.exp(-code_length.support_nats(len(c), math.log(12))) for c in subsets)
    assert total == pytest.approx(6 / 7)
    assert code_length.support_nats(3, 1000.0) == pytest.approx(
        3 * (1000 - math.log(2)) + math.log(2)
    )


@pytest.mark.parametrize("s", [1, 2, 3])
def test_rounded_weights_share_a_total_under_one(s):
    sums = np.abs(list(itertools.product(range(-25, 26), repeat=s))).sum(axis=1)
    assert 0.2 < np.exp(-code_length.weights_nats(s, sums)).sum() <= 1


@pytest.mark.parametrize("m", [1, 2, 3, 7, 8, 50, 1000])
def test_the_pac_bayes_constant_covers_its_exact_value_for_small_samples_too(m):
    k = np.arange(m + 1)
    assert stats.binom.pmf(k, m, k / m).sum() <= math.exp(pac_bayes_nats(m)) + 1e-12


def test_the_certificates_families_share_delta(monkeypatch):
    spent = []

    def family(evidence, delta):
        spent.append(delta)
        return Result(0, 0, 0, 0)

    monkeypatch.setattr(certificate, "binomial", family)
    monkeypatch.setattr(certificate, "FAMILIES", (family,) * len(certificate.FAMILIES))
    certificate.certificate(Evidence(None, None), 0.05)
    assert sum(spent) == pytest.approx(0.05)


def test_the_weight_divergence_counts_a_voter_and_its_negation_apart():
    vote = Vote(
        np.array([3.0, 1]), np.array([4.0, 0]), np.empty((2, 0)), 3, ClassSize(math.log(6), 2, 0)
    )
    expected = rel_entr(np.array([3, 1, 4, 0, 0, 0]) / 8, 1 / 6).sum()
    assert sampled_voters.weight_divergence(Evidence(np.ones(1), vote)) == pytest.approx(expected)


def test_the_dirichlet_divergence_matches_scipys_entropy():
    shares = np.array([0.5, 0.3, 0.2])
    parameters = 90 * (0.7 * np.append(shares, np.zeros(5)) + 0.3 / 8)
    expected = -stats.dirichlet(parameters).entropy() - stats.dirichlet(np.ones(8)).logpdf(
        np.full(8, 1 / 8)
    )
    assert dirichlet.dirichlet_divergence(shares, 8, 90, 0.3) == pytest.approx(expected)


@pytest.mark.parametrize("whiten", [False, True])
def test_gaussian_divergence_and_loss_match_a_simulation(whiten):
    evidence, weights, agreement = random_vote()
    shape, scored, mu, cut = np.eye(4), agreement, 6.0, 1.5
    if whiten:
        reserved = gaussian.reserved_rows(400)
        shape = (agreement[:, reserved] @ agreement[:, reserved].T + 4 * np.eye(4)) / (40 + 4)
        scored = np.delete(agreement, reserved, axis=1)
    covariance = np.linalg.inv(shape)
    posterior = stats.multivariate_normal(mu * weights / np.linalg.norm(weights), covariance)
    prior = stats.multivariate_normal(np.zeros(4), (np.trace(covariance) + mu**2) / 4)
    w = posterior.rvs(50_000, random_state=0)
    divergence = np.mean(posterior.logpdf(w) - prior.logpdf(w)) + math.log(4 * 5 * math.comb(20, 4))
    loss = np.mean(w @ scored <= cut * np.sqrt((scored * (covariance @ scored)).sum(axis=0)))

    ours = (gaussian.whitened_posterior if whiten else gaussian.spherical_posterior)(evidence)
    support = code_length.uniform_support_nats(evidence)
    form = ours.form(np.array([mu]), np.array([cut]), support)
    assert ours.divergence(mu, support) == pytest.approx(divergence, abs=0.02)
    assert (form.loss[0], form.m) == (pytest.approx(loss, abs=0.002), scored.shape[1])


@pytest.mark.parametrize(("depth", "n_splits"), [(2, 3), (3, 2)])
def test_the_code_for_trees_obeys_krafts_inequality(depth, n_splits):
    every_split = list(itertools.product(range(n_splits), repeat=2**depth - 1))
    every_leaf = list(itertools.product([False, True], repeat=2**depth))
    splits, leaves = map(np.array, zip(*itertools.product(every_split, every_leaf), strict=True))
    ones, grid = np.ones(len(splits)), Grid.of([np.arange(float(n_splits))])
    distinct = Ensemble.of(splits, leaves, ones, ones, grid.describe)
    voter_class = VoterClass.on_grid(grid, depth)
    assert 0.5 < np.exp(-voter_class.description_nats(distinct.splits > 0)).sum() <= 1
    assert 2 * len(distinct.splits) <= math.exp(voter_class.log_size)


def test_coded_supports_share_a_total_under_one():
    lengths = -np.log([0.4, 0.3, 0.1, 0.1, 0.05, 0.05])
    subsets = [c for s in range(1, 7) for c in itertools.combinations(lengths, s)]
    assert 0.6 < sum(math.exp(-gaussian.coded_support_nats(np.array(c))) for c in subsets) <= 1
