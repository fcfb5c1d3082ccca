"""The records of the bounds, and the evidence that they are shown."""

from dataclasses import replace

import numpy as np
import pytest

from boostbounds.bounds import registry
from boostbounds.bounds.evidence import ClassSize, Evidence, Surrogate, Twin, Vote
from boostbounds.bounds.registry import (
    BOUNDS,
    OF_OTHER_CLASSIFIERS,
    PLANTED,
    evaluate,
    find,
    listed,
)

RECORDS = (*BOUNDS, *OF_OTHER_CLASSIFIERS, *PLANTED)
COUNTS = {
    "held_out": (3, 50),
    "twin": Twin(20, 1280, 4, 100, 15),
    "picked": 9,
    "tandem": (0.05, 900),
}


def two_voters(log_h=9):
    """Both are always right. Every measure of the class grows with `log_h`."""
    size = ClassSize(log_h, log_h, log_h, log_h / 100, 64)
    right, lengths = ~np.zeros((2, 100), np.uint64), np.full(2, float(log_h))
    vote = Vote(np.array([3.0, 1]), np.zeros(2), right, 2, size, lengths)
    alone = Evidence(np.full(6400, 4.0), vote, rounds=2, **COUNTS)
    every_row = Evidence(np.full(12_800, 4.0), replace(vote, answers=np.tile(right, 2)))
    return replace(alone, surrogates=(Surrogate(2, alone, 4, 100),), every_row=every_row)


@pytest.mark.parametrize("field", ["name", "label"])
def test_records_can_be_told_apart(field):
    assert len({getattr(bound, field) for bound in RECORDS}) == len(RECORDS)
    assert all(bound.statement for bound in RECORDS if bound not in PLANTED)


@pytest.mark.parametrize("bound", RECORDS, ids=lambda bound: bound.name)
def test_a_bound_moves_with_the_class_just_when_its_record_says_so(bound):
    small, large = (bound.compute(two_voters(log_h), 0.05).value for log_h in (9, 11))
    assert (small != large) == bound.h_dependent


def test_without_margins_only_the_routes_free_of_them_have_values():
    of_others = {name: getattr(two_voters(), name) for name in ("surrogates", "every_row")}
    rows = evaluate(Evidence(None, None, rows=6400, **COUNTS, **of_others), 0.05, RECORDS)
    for bound, row in zip(RECORDS, rows, strict=True):
        assert row["reason"] == ("the classifier has no margins" if bound.training_only else "")
        assert np.isnan(row["value"]) == bound.training_only
        assert row["h_dependent"] == bound.h_dependent


def test_planted_errors_are_unlisted_and_under_their_true_bounds():
    for bound in PLANTED:
        assert bound not in listed()
        true = find(bound.planted_in)
        assert (bound.status, true.status, bound.audited) == ("planted", "proved", true.audited)
        assert bound.compute(two_voters(), 0.05).value < true.compute(two_voters(), 0.05).value


def test_a_registered_bound_is_listed_found_and_evaluated(monkeypatch):
    monkeypatch.setattr(registry, "_registered", [])
    mine = replace(find("growth"), name="mine", status="claimed")
    registry.register(mine)
    assert listed() == (*BOUNDS, mine)
    assert find("mine") is mine
    assert evaluate(two_voters(), 0.05)[-1]["bound"] == "mine"
    assert registry.without_values("none")[-1]["status"] == "claimed"
    for taken in ("mine", "schapire", "hold_out", "twin_saw_fold"):
        with pytest.raises(ValueError, match="already a bound"):
            registry.register(replace(mine, name=taken))
    with pytest.raises(ValueError, match="no bound named 'yours'"):
        find("yours")


def test_evidence_offers_what_a_users_bound_reads():
    evidence = two_voters()
    assert (evidence.m, evidence.rounds, evidence.log_h) == (6400, 2, 9)
    assert evidence.weights.tolist() == [0.75, 0.25]
    assert (evidence.margins.min(), evidence.raw_margins.min()) == (1, 4)
