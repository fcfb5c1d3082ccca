"""Seeded properties of every registered bound, on trained votes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from boostbounds.boosting.boost import boost
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.search import SearchSpace
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds import code_length, sampled_voters, schapire, thesis
from boostbounds.bounds.evidence import Evidence
from boostbounds.bounds.order_statistics import kth_margin_form
from boostbounds.bounds.registry import BOUNDS, evaluate, find
from boostbounds.bounds.vote_evidence import vote_evidence
from boostbounds.data.synthetic import draw

PROVED = [bound.name for bound in BOUNDS if bound.status == "proved" and bound.training_only]
CONDITION_MOVES_WITH_H = ["breiman", "emargin", "kth_margin"]
CASES = [
    ("twonorm", 3200, 1, 40),
    ("twonorm", 256, 1, 200),
    ("hastie", 1280, 2, 10),
    ("ringnorm", 640, 1, 3),
]


def trained(kind, m, depth, rounds, seed=0, features=None):
    design, train = (draw(kind, m, (seed, part), features, None) for part in ("design", "train"))
    grid = Grid.from_rows(design.X, 31)
    space = SearchSpace.of(train.X, grid, depth)
    vote = boost(space, train.labels, rounds).ensemble
    voter_class, rademacher = (
        VoterClass.on_grid(grid, depth),
        space.rademacher(m, 64, np.random.default_rng(0)),
    )
    return next(vote_evidence(vote, voter_class, train.X, train.labels, [rounds], rademacher))


def values(evidence, delta=0.05):
    return pd.DataFrame(evaluate(evidence, delta)).set_index("bound")["value"]


def assert_no_larger(smaller, larger):
    """Up to 1: beyond it a search has no reason to prefer one vacuous candidate to another."""
    excess = (smaller.clip(upper=1) - larger.clip(upper=1)).dropna()
    assert len(excess) > 12
    assert (excess <= 1e-9).all(), excess[excess > 1e-9]


@pytest.fixture(scope="module", params=CASES, ids=str)
def evidence(request):
    return trained(*request.param)


def test_bounds_fall_as_delta_grows(evidence):
    assert_no_larger(values(evidence, 0.1), values(evidence, 0.01))


def test_bounds_fall_as_the_same_margins_come_from_more_rows(evidence):
    vote = replace(evidence.vote, answers=np.tile(evidence.vote.right, 4))
    assert_no_larger(values(Evidence(np.tile(evidence.raw_margins, 4), vote)), values(evidence))


def test_bounds_rise_with_the_class(evidence):
    size = evidence.vote.size
    larger = replace(
        size,
        log_h=size.log_h + 1,
        log_labellings=size.log_labellings + 1,
        vc_dimension=size.vc_dimension + 1,
    )
    widened = Evidence(evidence.raw_margins, replace(evidence.vote, size=larger))
    assert_no_larger(values(evidence).drop(CONDITION_MOVES_WITH_H), values(widened))


def test_the_kl_form_is_never_above_schapires_or_the_bernstein_bound(evidence):
    value = values(evidence)
    assert value["schapire_kl"] <= min(value["schapire"], value["bernstein"])


def test_scaling_the_vote_moves_the_thesis_bound_and_no_proved_one(evidence):
    vote = replace(
        evidence.vote, plain=evidence.vote.plain * 37, negated=evidence.vote.negated * 37
    )
    before, after = values(evidence), values(Evidence(evidence.raw_margins * 37, vote))
    np.testing.assert_allclose(after[PROVED], before[PROVED], rtol=1e-9)
    assert after["lahaie"] < before["lahaie"] or evidence.raw_margins.min() > 1


def test_terms_are_not_negative_and_the_certificate_pays_for_its_choice(evidence):
    table = pd.DataFrame(evaluate(evidence, 0.05)).set_index("bound")
    assert table.filter(like="_term").min().min() >= -1e-12
    families = values(evidence, 0.05 / 5)[
        ["binomial", "code_length", "gaussian", "whitened", "short_trees"]
    ]
    assert table.loc["certificate", "value"] == families.min()


def test_rounding_margins_down_errs_upward(evidence):
    quick = sampled_voters.binomial_candidates(evidence)
    shares, kl = np.full(evidence.m, 1 / evidence.m), sampled_voters.weight_divergence(evidence)
    exact = sampled_voters.binomial_form(
        evidence.margins, shares, *quick.choices.values(), evidence.m, kl
    )
    assert (quick.loss >= exact.loss - 1e-12).all()
    assert (quick.loss <= exact.loss + 0.01).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("depth", "rounds"), [(1, 1), (1, 1000), (12, 50)])
def test_on_coin_flips_only_the_thesis_bound_goes_under_one_half(seed, depth, rounds):
    value = values(trained("coin", 300, depth, rounds, seed))
    assert value[PROVED].min() >= 0.5
    assert (value["lahaie"] < 0.5) == (rounds > 1)


def test_an_empty_vote_has_reasons_and_no_values(evidence):
    vote = replace(evidence.vote, plain=evidence.vote.plain * 0, negated=evidence.vote.negated * 0)
    on_votes = [bound for bound in BOUNDS if bound.training_only]
    table = pd.DataFrame(evaluate(Evidence(np.zeros(50), vote), 0.05, on_votes))
    assert table["value"].isna().all()
    assert set(table["reason"]) == {"the vote is empty"}


def test_a_bound_is_the_same_alone_as_among_the_others(evidence):
    together = pd.DataFrame(evaluate(replace(evidence), 0.05))
    alone = pd.DataFrame([evaluate(replace(evidence), 0.05, [bound])[0] for bound in BOUNDS])
    pd.testing.assert_frame_equal(alone, together, check_exact=True)


@pytest.mark.parametrize("case", [*CASES, ("coin", 400, 3, 300), ("hastie", 600, 3, 100)], ids=str)
def test_the_search_finds_the_best_theta_and_committee_even_if_vacuous(case):
    evidence = trained(*case)
    m, log_h, margins = evidence.m, evidence.log_h, evidence.margins
    thetas = np.union1d(margins[margins > 0], np.linspace(0.05, 1, 20))
    losses = (margins < thetas[:, None]).mean(axis=1)
    draws = np.unique(np.geomspace(1, 50_000, 250).round())[:, None]
    divergence = sampled_voters.weight_divergence(evidence)
    allowed = (thetas > (8 / np.exp(log_h)) ** 0.5) & (thetas <= margins[-1])
    exhaustive = {
        "schapire": schapire.finite_class_bound(losses, thetas, draws, m, log_h, 0.05),
        "four_step": schapire.finite_class_bound(losses, thetas, draws, m, log_h, 0.05, 4),
        "schapire_kl": schapire.kl_form(losses, thetas, draws, m, log_h).values(0.05),
        "entropy": sampled_voters.entropy_form(losses, thetas, draws, m, divergence).values(0.05),
        "emargin": kth_margin_form(losses[allowed], thetas[allowed], m, log_h, 2).values(0.05),
    }
    found = values(evidence)
    for name, candidates in exhaustive.items():
        assert found[name] == pytest.approx(candidates.min(), abs=3e-4), name


def test_skipping_betas_loses_nothing(evidence, monkeypatch):
    monkeypatch.setattr(thesis, "MANY_BETAS", 0)
    skipping = values(evidence)
    monkeypatch.setattr(thesis, "MANY_BETAS", np.inf)
    pd.testing.assert_series_equal(skipping, values(evidence), check_exact=True)


def test_rows_that_their_margin_settles_need_no_rounded_vote(evidence):
    signed, agreement = evidence.vote.signed, evidence.vote.agreement(np.arange(evidence.m))
    np.testing.assert_allclose(signed @ agreement, evidence.raw_margins, atol=1e-9)
    for scale in len(signed) * np.array([1, 3, 10, 1000]):
        rounded = np.round(scale * signed / np.abs(signed).sum())
        form = code_length.code_length_form(evidence, np.array([scale]), 0)
        assert form.loss[0] == np.mean(rounded @ agreement <= len(signed) / 2)


@pytest.mark.parametrize(("name", "rounds"), [("code_length", 1), ("gaussian", 100)])
def test_on_coin_flips_a_bound_fails_without_the_price_of_its_voters(name, rounds):
    evidence = trained("coin", 300, 1, rounds, features=2000)
    planted, true = (find(n).compute(evidence, 0.05) for n in (f"{name}_price_deleted", name))
    assert planted.value < 0.5 < true.value
