"""`load_run`: one run of a finished study, with its rows, its margins and its classifier."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from boostbounds._utils.arrays import Array, Matrix
from boostbounds._utils.errors import StudyError
from boostbounds._utils.storage import FORMAT_VERSION, load_json, load_parquet
from boostbounds.boosting.ensemble import Ensemble, normalise
from boostbounds.boosting.hyperplane import Hyperplane
from boostbounds.data.synthetic import TASKS
from boostbounds.study.config.keys import Study
from boostbounds.study.config.plan import Plan
from boostbounds.study.runs.batches import Batch
from boostbounds.study.runs.fits import trained_runs
from boostbounds.study.tables.keys import where

AGAIN = "Run the whole study again."


@dataclass(frozen=True)
class Classifier:
    """A stored classifier at one checkpoint. It takes rows with the features of `X_train`."""

    stored: Ensemble | Hyperplane = field(repr=False)
    rounds: int
    n_features: int

    def decision_function(self, X: Any) -> Array:
        """The raw vote F."""
        rows = check_array(X, "csr", dtype=np.float64, ensure_all_finite="allow-nan")
        if rows.shape[1] != self.n_features:
            raise ValueError(f"X has {rows.shape[1]} features, and the model {self.n_features}.")
        rows = sparse.csr_array(rows) if sparse.issparse(rows) else rows
        return self.stored.scores(rows, [self.rounds])[0]

    def predict(self, X: Any) -> Array:
        """+1 or -1, and 0 for a tie, which the study counts as a mistake."""
        return np.sign(self.decision_function(X)).astype(int)


@dataclass(frozen=True)
class LoadedRun:
    model: Classifier
    X_train: Matrix = field(repr=False)
    y_train: Array = field(repr=False)
    X_test: Matrix = field(repr=False)
    y_test: Array = field(repr=False)
    margins: Array = field(repr=False)
    log_h: float


def load_run(
    results: str | Path,
    dataset: str,
    learner: str,
    *,
    noise: float | None = None,
    seed: int = 0,
    rounds: int | None = None,
) -> LoadedRun:
    """Load one run of a finished study's main grid.

    Parameters
    ----------
    results : str or pathlib.Path
        The study's results folder.
    dataset, learner : str
        Their names in the config. A classifier from another library is not stored, and is refused.
    noise : float, optional
        One of the study's noise rates. The default is the least.
    seed : int, default=0
        The number of the split, from 0.
    rounds : int, optional
        One of the study's checkpoints. The default is the last.

    Returns
    -------
    LoadedRun
        It has the encoded rows ``X_train`` and ``X_test``, and their labels ``y_train`` and
        ``y_test`` as +1 and -1, with the noise. With groups, these are one row from each.
        ``margins`` are the normalised margins of the training rows, in their order, and ``log_h``
        is ln|H|, or NaN if the classifier is no vote. ``model`` has ``decision_function`` and
        ``predict``, which gives 0 for a tie.

    Raises
    ------
    StudyError
        If the study has no such run, or if its files do not agree with each other.

    Examples
    --------
    After a study that has sonar:

    >>> from boostbounds import load_run
    >>> run = load_run("results", "sonar", "stumps", noise=0.1, seed=0, rounds=100)
    >>> run.X_train.shape, run.margins.shape
    ((145, 60), (145,))
    >>> test_error = (run.model.predict(run.X_test) != run.y_test).mean()
    """
    results = Path(results).expanduser()
    plan = _plan_of(results, dataset, learner)
    (batch,) = plan.batches.values()
    noise = _one_of("noise rate", batch.noise[0] if noise is None else noise, batch.noise)
    rounds = _one_of(
        "checkpoint", batch.rounds[-1] if rounds is None else rounds, batch.checkpoints
    )
    sampling = batch.sampling.model_copy(
        update={"seeds": (_one_of("seed", seed, batch.sampling.seeds),)}
    )
    lot = results / "runs" / plan.lot_of(batch) / dataset
    run, fit = _stored(
        results, lot, batch.model_copy(update={"sampling": sampling, "noise": (noise,)})
    )
    if not isinstance(stored := fit.trained.model, Ensemble | Hyperplane):
        raise StudyError(f"That run of {learner} has no classifier: {fit.trained.stop_reason}.")

    train, test = run.sample.train, run.sample.test
    model, y_train, y_test = (
        Classifier(stored, rounds, train.X.shape[1]),
        train.labels(noise),
        test.labels(noise),
    )
    raw = y_train * model.decision_function(train.X)
    found = [len(raw), np.mean(raw <= 0), np.mean(model.predict(test.X) != y_test)]
    recorded = where(load_parquet(lot / "errors.parquet"), **run.identity, rounds=rounds)
    if recorded[["m", "train_error", "test_error"]].to_numpy().tolist() != [found]:
        raise StudyError(f"The files in {results} are of different settings. {AGAIN}")
    margins = normalise(raw, stored.total(rounds)) if isinstance(stored, Ensemble) else raw
    log_h = fit.voter_class.log_size if fit.voter_class else math.nan
    return LoadedRun(
        model, train.X, y_train.astype(int), test.X, y_test.astype(int), margins, log_h
    )


def _plan_of(results: Path, dataset: str, learner: str) -> Plan:
    """The plan of the study's one batch of this learner on this dataset."""
    if not (file := results / "manifest.json").is_file():
        raise StudyError(f"{results} holds no finished study: it has no manifest.json.")
    if (manifest := load_json(file))["format_version"] != FORMAT_VERSION:
        raise StudyError(f"{results} is of another release, whose runs cannot be loaded. {AGAIN}")
    study = Study.model_validate(manifest["config"])
    datasets = {entry.name: entry for entry in study.datasets if entry.main_grid}
    learners = {entry.name: entry for entry in study.learners}
    entry, own = (
        datasets[_one_of("dataset", dataset, datasets)],
        learners[_one_of("learner", learner, learners)],
    )
    if own.estimator:
        raise StudyError(
            f"The learner {learner} is {own.estimator}, of which only the predictions are stored."
        )
    if entry.synthetic and entry.synthetic not in TASKS:
        raise StudyError(
            f"{dataset} is drawn by the task {entry.synthetic}. Import its plug-in first."
        )
    return Plan(
        study.model_copy(update={"datasets": (entry,), "learners": (own,), "experiments": ()})
    )


def _one_of(what: str, value: Any, known: Iterable[Any]) -> Any:
    """The config's own value that equals this one."""
    for own in known:
        if own == value:
            return own
    raise StudyError(f"The main grid has no {what} {value!r}. It has {', '.join(map(str, known))}.")


def _stored(results: Path, lot: Path, batch: Batch) -> Any:
    files = {"splits": lot / "splits.npz", "models": lot / "models.npz"}
    if not batch.sampling.dataset.synthetic:
        files["prepared"] = results / "datasets" / lot.name / "prepared.npz"
    for file in [*files.values(), lot / "errors.parquet"]:
        if not file.is_file():
            raise StudyError(f"{file} is missing. {AGAIN}")
    return next(trained_runs([batch], files))
