"""`certify`: check the rows, gather the evidence that they give, and evaluate every bound."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from boostbounds._utils.arrays import Array
from boostbounds.boosting.forests import FORESTS
from boostbounds.boosting.from_sklearn import NotAVote, UnreadableVote
from boostbounds.bounds.evidence import NO_MARGINS, Evidence, check_delta
from boostbounds.bounds.record import Bound
from boostbounds.bounds.registry import evaluate, listed, without_values
from boostbounds.certification.answers import known_classes, mistakes
from boostbounds.certification.doubts import Doubts, reason_for
from boostbounds.certification.printing import BoundsTable
from boostbounds.certification.routes import bags_evidence, surrogate_evidence, twin_evidence
from boostbounds.certification.rows import Rows
from boostbounds.certification.votes import scored_vote

NEEDS = {
    "held-out": "held_out=(X_test, y_test), labelled rows that played no part in training",
    "unlabelled": "unlabelled=U, rows without labels that played no part in training",
}
COUNTS = {
    "test labels": ["held-out"],
    "twin": ["unlabelled", "training"],
    "surrogate": ["unlabelled", "training"],
}
"""The sets of rows that each kind of bound counts. Any other kind counts the training rows."""


def certify(
    model: Any,
    X: Any,
    y: Any,
    delta: float = 0.05,
    *,
    held_out: Any = None,
    unlabelled: Any = None,
    groups: Any = None,
    held_out_groups: Any = None,
    unlabelled_groups: Any = None,
    vouch: bool = False,
) -> pd.DataFrame:
    """Every bound on the true error of a fitted classifier, one row each.

    **X and y must be the sample that the model was trained on**, and all rows must be drawn
    independently from the distribution of interest. Preprocessing belongs inside the model.

    Parameters
    ----------
    model : any fitted classifier in scikit-learn's style
        The margin bounds need a `boostbounds.AdaBoost`, or scikit-learn's two-class
        `AdaBoostClassifier` over decision trees. A bare forest gets `out_of_bag`. Others need
        `held_out` or `unlabelled`.
    delta : float, at most 1/2
        Each row whose status is "proved" holds with probability at least 1 - delta on its own;
        the least of several does not. Rows marked "claimed" are not bounds.
    held_out : (X_test, y_test), optional
        Fresh labelled rows. They fill `test_set`, and `test_set[c]` for the error on each class c.
    unlabelled : rows like those of X, optional
        Fresh rows without labels. They fill `twin` and `surrogate`.
    groups, held_out_groups, unlabelled_groups : one name for each row, optional
        For rows that belong together, such as a patient's. One row of each group then counts.
    vouch : bool
        Your word that the model has seen no fresh row, and that rows are alike only by chance.
        Without it, a clone of the model is fitted to check the fresh rows.

    Returns
    -------
    A data frame. A bound that does not apply, or is in doubt, has no `value`, and a `reason`.
    """
    check_delta(delta)
    training = Rows.of("training", X, y, groups)
    fresh = _fresh_rows(held_out, held_out_groups, unlabelled, unlabelled_groups)
    for rows in fresh.values():
        rows.check_like(training)
    _check_labels(model, [training, *([] if vouch else fresh.values())])
    vote, why_no_vote = None, ""
    try:
        vote = scored_vote(model, training)
    except (NotAVote, UnreadableVote) as reason:
        if not fresh and type(model) not in FORESTS:
            raise type(reason)(
                f"Cannot certify this model from its training rows alone: {reason}. "
                f"Pass {', or '.join(NEEDS.values())}."
            ) from None
        why_no_vote = str(reason)
    doubts = Doubts.about(model, training, list(fresh.values()), vouch)
    m = len(vote.y if vote else training.drawn)
    margin_evidence = cache(vote.final_evidence if vote else lambda: Evidence(None, None, rows=m))

    def route(bound: Bound) -> list[dict[str, Any]]:
        match bound.uses:
            case "test labels":
                return _test_rows(bound, model, training, fresh["held-out"], delta)
            case "twin":
                evidence = twin_evidence(model, doubts.refit, fresh["unlabelled"])
                return [_twin_row(bound, evidence, delta)]
            case "surrogate":
                evidence = surrogate_evidence(model, training, fresh["unlabelled"])
            case "bags":
                evidence = bags_evidence(model, training)
            case _:
                evidence = margin_evidence()
        return evaluate(evidence, delta, [bound])

    def rows_of(bound: Bound) -> list[dict[str, Any]]:
        counted = COUNTS.get(bound.uses, ["training"])
        if lacking := [name for name in counted if name in NEEDS and name not in fresh]:
            return without_values(f"needs {NEEDS[lacking[0]]}", [bound])
        if doubt := doubts.of_bound(*counted):
            return without_values(doubt, [bound])
        try:
            return route(bound)
        except Exception as error:  # the user's code, or a library's, may raise anything
            return without_values(reason_for(error), [bound])

    table = BoundsTable([row for bound in listed() for row in rows_of(bound)])
    wrong = vote.mistakes() if vote else mistakes(model, training, training.drawn)
    table["reason"] = table["reason"].replace(NO_MARGINS, why_no_vote)
    table.insert(3, "log_h", vote.voter_class.log_size if vote else np.nan)
    table.insert(4, "m", m)
    table.insert(5, "train_error", wrong.mean())
    shares = pd.Series(training.labels[training.drawn]).value_counts(normalize=True)
    table["constant_error"], table["vouched"] = 1 - shares.max(), bool(vouch)
    grouped = any(rows.names is not None for rows in (training, *fresh.values()))
    table.attrs = {"model": type(model).__name__, "delta": float(delta), "grouped": grouped}
    return table


def _fresh_rows(held_out: Any, its_groups: Any, unlabelled: Any, theirs: Any) -> dict[str, Rows]:
    if held_out is not None and not (isinstance(held_out, tuple | list) and len(held_out) == 2):
        raise TypeError("held_out must be a pair (X_test, y_test).")
    if isinstance(unlabelled, tuple) and len(unlabelled) == 2:
        raise TypeError("unlabelled takes rows alone. Pass rows with labels as held_out.")
    given = {"held-out": (*(held_out or (None, None)), its_groups)}
    given["unlabelled"] = unlabelled, None, theirs
    return {name: Rows.of(name, *parts) for name, parts in given.items() if parts[0] is not None}


def _check_labels(model: Any, sets: list[Rows]) -> None:
    classes = known_classes(model, sets[0])
    for rows in (rows for rows in sets if rows.y is not None):
        if unknown := sorted(set(rows.labels) - classes, key=str):
            advice = (
                "pass only labelled rows" if rows is sets[0] else "count it wrong by vouch=True"
            )
            raise ValueError(
                f"The {rows.name} rows have the label {unknown[0]!r}, but the model's classes are "
                f"{sorted(classes, key=str)[:20]}. Code the labels alike, or {advice}."
            )


def _twin_row(bound: Bound, evidence: Evidence, delta: float) -> dict[str, Any]:
    layout = "mistakes={mistakes}/{fold_rows} disagreements={disagreements}/{unlabelled_rows}"
    return evaluate(evidence, delta, [bound])[0] | {"choices": layout.format(**vars(evidence.twin))}


def _test_rows(
    bound: Bound, model: Any, training: Rows, test: Rows, delta: float
) -> list[dict[str, Any]]:
    """The table rows of the test-set bound: one for all held-out rows, and one for each class.

    Given their number, the rows of one class are an independent sample of that class.
    """

    def row(title: str, wrong: Array) -> dict[str, Any]:
        record = replace(bound, name=title)
        if not len(wrong):
            return without_values("no held-out row is of this class", [record])[0]
        evidence = Evidence(None, None, held_out=(int(wrong.sum()), len(wrong)))
        return evaluate(evidence, delta, [record])[0] | {
            "choices": f"mistakes={wrong.sum()}/{len(wrong)}"
        }

    wrong, labels = mistakes(model, test, test.drawn), test.labels[test.drawn]
    classes = sorted({*training.labels, *labels}, key=lambda label: (str(type(label)), label))
    return [
        row(bound.name, wrong),
        *(row(f"{bound.name}[{c}]", wrong[labels == c]) for c in classes),
    ]
