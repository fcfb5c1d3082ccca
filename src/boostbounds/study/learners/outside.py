"""Any scikit-learn-style classifier as a learner."""

import pkgutil
from contextlib import nullcontext, suppress
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import InputTags, get_tags

from boostbounds._utils.arrays import Array, Matrix
from boostbounds._utils.errors import StudyError
from boostbounds._utils.randomness import global_seed, named_rng
from boostbounds.boosting.boost import COMPLETED
from boostbounds.boosting.forests import NoBags, tandem_loss
from boostbounds.data.limits import check_size
from boostbounds.plugins.faults import cause
from boostbounds.plugins.watching import watched
from boostbounds.study.learners.interface import Trained, TrainingSet
from boostbounds.study.learners.models import Predictions


def outside_estimator(training: TrainingSet, y: Array) -> Trained:
    """Fit the estimator, and return its predictions in its place, since results hold no pickles."""
    sample = training.sample
    seed = int(named_rng(sample.dataset.name, sample.seed, training.learner.name).integers(2**31))
    try:
        with global_seed(seed), watched() if training.learner.is_own else nullcontext():
            return _fit_and_predict(training, y, seed)
    except StudyError:
        raise
    except Exception as error:
        raise StudyError(
            f"learner {training.learner.name}: {training.learner.estimator} raised "
            f"{cause(error)}. Check `estimator` and `options`, and that its package is installed."
        ) from error


def _fit_and_predict(training: TrainingSet, y: Array, seed: int) -> Trained:
    model, sample = _seeded_model(training, seed), training.sample
    parts = {name: part for name in ("train", "test", "audit") if (part := getattr(sample, name))}
    if len(np.unique(y)) == 1:  # many classifiers refuse a single class
        constant = {name: np.full(len(part.draws), y[0]) for name, part in parts.items()}
        return Trained(Predictions(**constant), COMPLETED)
    accepts = get_tags(model).input_tags if hasattr(model, "__sklearn_tags__") else InputTags()

    def rows(X: Matrix) -> Matrix:
        return _in_accepted_form(X, accepts, sample.design.X).copy()  # a model may work in place

    model.fit(rows(training.X), (y > 0).astype(int))
    labels = {name: _signs(model.predict(rows(part.X)), part.X) for name, part in parts.items()}
    counts: dict[str, float] = {}
    if not training.is_twin:
        with suppress(NoBags):
            counts["tandem_loss"], counts["pair_rows"] = tandem_loss(model, rows(training.X), y > 0)
    return Trained(Predictions(**labels), COMPLETED, counts=counts)


def _seeded_model(training: TrainingSet, seed: int) -> Any:
    learner = training.learner
    assert learner.estimator is not None
    model = pkgutil.resolve_name(learner.estimator)(**learner.options)
    settings = model.get_params() if hasattr(model, "get_params") else {}
    for name, value in settings.items():
        if name.rpartition("__")[2] == "random_state" and value is None:
            model.set_params(**{name: seed})
    return model


def _in_accepted_form(X: Matrix, accepts: InputTags, design: Matrix) -> Matrix:
    """X, made dense if the model needs that, with the design medians for NaN if it takes none."""
    must_fill = not accepts.allow_nan and np.isnan(X.data if sparse.issparse(X) else X).any()
    if sparse.issparse(X) and accepts.sparse and not must_fill:
        narrow = (
            X.indices.astype(np.int32),
            X.indptr.astype(np.int32),
        )  # scikit-learn's trees need 32-bit indices
        return sparse.csr_matrix((X.data, *narrow), X.shape)
    if sparse.issparse(X):
        check_size(*X.shape)
        X, design = X.toarray(), design.toarray()
    if must_fill:
        return np.where(np.isnan(X), np.ma.median(np.ma.masked_invalid(design), 0).filled(0), X)
    return X


def _signs(predicted: Any, X: Matrix) -> Array:
    predicted = np.ravel(predicted)
    if len(predicted) != X.shape[0] or not np.isin(predicted, [0, 1]).all():
        raise ValueError("predict must give one label, 0 or 1, for each row, as a classifier does")
    return np.where(predicted == 1, 1, -1).astype(np.int8)
