"""The predictions, probabilities and mistakes of any classifier. A tied vote is a mistake."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import is_regressor
from sklearn.ensemble import AdaBoostClassifier

from boostbounds._utils.arrays import Array
from boostbounds.boosting.ensemble import TIE
from boostbounds.certification.adaboost import AdaBoost
from boostbounds.certification.rows import Rows, as_labels, take


class Answers(NamedTuple):
    labels: Array
    tied: Array

    def differ_from(self, labels: Array) -> Array:
        return self.tied | (self.labels != labels)


def answers(model: Any, rows: Rows, places: Array) -> Answers:
    labels = as_labels(model.predict(take(rows.X, places)))
    if isinstance(model, AdaBoost | AdaBoostClassifier) and len(model.classes_) == 2:
        # scikit-learn's score is twice the normalised vote.
        return Answers(labels, np.abs(model.decision_function(take(rows.X, places))) <= 2 * TIE)
    return Answers(labels, np.zeros(len(labels), bool))


def mistakes(model: Any, rows: Rows, places: Array) -> Array:
    return answers(model, rows, places).differ_from(rows.labels[places])


def chances(model: Any, rows: Rows, places: Array) -> pd.DataFrame | None:
    """The probability that the model gives to each class, if it gives any."""
    with suppress(Exception):  # the user's code may raise anything
        given = np.asarray(model.predict_proba(take(rows.X, places)), float)
        return pd.DataFrame(given, columns=as_labels(model.classes_))
    return None


def known_classes(model: Any, training: Rows) -> set[Any]:
    refusal = TypeError(f"Cannot certify a {type(model).__name__}: it is not a classifier.")
    with suppress(AttributeError):  # of a model without scikit-learn's tags
        if is_regressor(model):
            raise refusal
    if not hasattr(model, "predict"):
        raise refusal
    given = set(answers(model, training, training.drawn[:100]).labels)
    classes = set(np.asarray(getattr(model, "classes_", []), object)) or set(training.labels)
    if not given <= classes:
        raise TypeError(
            f"{refusal} It answers {(given - classes).pop()!r}, which is no label of y."
        )
    return classes
