"""The out-of-bag tandem loss of a scikit-learn forest."""

from typing import Any

import numpy as np
from scipy.stats import chisquare
from sklearn.ensemble import BaggingClassifier, ExtraTreesClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier
from sklearn.utils.validation import validate_data

from boostbounds._utils.arrays import Array

FORESTS = (RandomForestClassifier, ExtraTreesClassifier, BaggingClassifier)
BLIND_MEMBERS = (DecisionTreeClassifier, ExtraTreeClassifier)
"""The kinds of member that rows of weight 0 do not change, as a test shows. An SVC is not one."""
UNEVEN = 1e-4


class NoBags(Exception):
    """The model has no usable out-of-bag rows. The message says why."""


def tandem_loss(model: Any, X: Any, y: Array) -> tuple[float, int]:
    """The out-of-bag tandem loss, and the fewest out-of-bag rows that two members share.

    The tandem loss is the mean, over pairs of members, of the product of their losses. A member's
    loss is 1 less the probability that it gives to the true class.
    """
    if type(model) not in FORESTS or any(type(m) not in BLIND_MEMBERS for m in model.estimators_):
        raise NoBags("needs scikit-learn's random forest, extra trees, or bagged decision trees")
    if model.warm_start or any(getattr(m, "class_weight", None) for m in (model, model[0])):
        raise NoBags("with warm_start or class_weight, a member may depend on any row")
    if any(np.any(getattr(m, "is_categorical_", None)) for m in (model, model[0])):
        raise NoBags("the codes of categorical_features are learnt from all the rows")
    ready = {"accept_sparse": "csr", "dtype": np.float32, "ensure_all_finite": False}
    rows = validate_data(model, X, reset=False, **ready)
    classes = np.searchsorted(model.classes_, y)
    drawn = np.array(
        [np.bincount(bag, minlength=len(y))[: len(y)] for bag in model.estimators_samples_]
    )
    columns = getattr(model, "estimators_features_", [slice(None)] * len(drawn))
    members = zip(model.estimators_, columns, drawn, strict=True)
    n_classes = len(model.classes_)
    losses = np.array(
        [_losses(tree, rows[:, own], classes, n_classes, bag) for tree, own, bag in members]
    )
    _check_uniform_bags(drawn.sum(axis=0), classes)
    outside = (drawn == 0).astype(float)
    if (shared := outside @ outside.T).min() == 0:
        raise NoBags("two members leave no row outside both their bags; try bootstrap=True")
    losses *= outside
    return float(np.mean(losses @ losses.T / shared)), int(shared.min())


def _losses(tree: Any, rows: Any, classes: Array, n_classes: int, drawn: Array) -> Array:
    """A tree's loss on each row. Raises NoBags unless its leaves hold just the rows of its bag."""
    leaves, shares = tree.apply(rows), np.zeros((tree.tree_.node_count, n_classes))
    shares[:, tree.classes_.astype(int)] = tree.tree_.value[:, 0]  # its bag may lack a class
    found, is_leaf = np.zeros_like(shares), tree.tree_.children_left < 0
    np.add.at(found, (leaves, classes), drawn)
    if not np.allclose(
        found[is_leaf], (shares * tree.tree_.weighted_n_node_samples[:, None])[is_leaf]
    ):
        if tree.monotonic_cst is not None:
            raise NoBags("monotonic_cst clips the leaves, so they cannot show what each bag held")
        raise NoBags("the trees were not fitted on just X and y, in this order and without weights")
    return 1 - shares[leaves, classes]


def _check_uniform_bags(draws: Array, classes: Array) -> None:
    """Raise NoBags if the bags favour some rows or classes, as `sample_weight` makes them do."""
    by_class = chisquare(np.bincount(classes, draws), np.bincount(classes) * draws.mean())
    if min(chisquare(draws).pvalue, by_class.pvalue) < UNEVEN:
        raise NoBags("the bags favour some rows, as they do after a fit with sample_weight")
