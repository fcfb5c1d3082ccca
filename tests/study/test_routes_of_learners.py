"""The twin and the compression size, as the study's own learners produce them."""

import numpy as np
import pytest
from in_process import plan_of, run_batch
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier

from boostbounds import AdaBoost
from boostbounds._utils.errors import StudyError
from boostbounds._utils.folds import reserved_fold
from boostbounds.boosting import svm
from boostbounds.study.learners import pick_to_learn
from boostbounds.study.runs.run import Samples
from boostbounds.study.stages.fitting.inject_noise import draw_splits
from boostbounds.study.stages.fitting.train import training_set

NEIGHBOUR = {"estimator": "sklearn.neighbors.KNeighborsClassifier", "options": {"n_neighbors": 1}}


def batch_of(learner, dataset=None, **config):
    dataset = {"name": "d"} | (dataset or {"synthetic": "twonorm", "m": 120})
    small = {"noise": [0.1], "seeds": 1, "rounds": [20]} | config
    (batch,) = plan_of(
        datasets=[dataset], learners=[{"name": "l"} | learner], **small
    ).batches.values()
    return batch


def first_run(batch):
    return next(Samples(None, dict(draw_splits([batch.sampling], None))).groups([batch]))[0]


@pytest.mark.parametrize(
    ("learner", "model"),
    [({"thresholds": None}, AdaBoost(20)), (NEIGHBOUR, KNeighborsClassifier(1))],
    ids=["AdaBoost", "an outside estimator"],
)
def test_the_twins_counts_are_those_of_a_plain_refit(tmp_path, learner, model):
    batch = batch_of(learner)
    tables, sample = run_batch(batch, tmp_path)[0], first_run(batch).sample
    X, y, test, fold = sample.train.X, sample.train.labels(0.1), sample.test, reserved_fold(120, 0)
    own = model.fit(X, y).predict(test.X)
    model.fit(np.delete(X, fold, axis=0), np.delete(y, fold))
    (row,), (route,) = (tables[name].to_dict("records") for name in ("errors", "hold_out"))
    assert row["fold_mistakes"] == (model.predict(X[fold]) != y[fold]).sum() > 0
    assert row["disagreements"] == (model.predict(test.X) != own).sum() > 0
    assert route["test_error"] == pytest.approx(1 - model.score(test.X, test.labels(0.1)))
    assert route["test_error"] != row["test_error"]


def test_a_nearest_neighbour_on_coin_flips_gets_no_guarantee(tmp_path):
    tables = run_batch(batch_of(NEIGHBOUR, {"synthetic": "coin", "m": 200}, seeds=3), tmp_path)[0]
    bounds = tables["bounds"].dropna(subset="value")
    assert set(bounds["bound"]) == {"surrogate", "twin", "test_set"}
    assert set(bounds["train_error"]) == {0}
    assert bounds.query("bound != 'test_set'")["value"].min() > 0.5
    assert tables["planted"].query("bound == 'twin_saw_fold'")["violated"].all()
    assert not any(
        name.endswith(("halved", "deleted", "fold")) for name in tables["bounds"]["bound"]
    )


@pytest.mark.parametrize("dataset", [{"openml": 15}, {"synthetic": "words", "m": 100}], ids=str)
@pytest.mark.parametrize(
    "estimator", ["sklearn.ensemble.ExtraTreesClassifier", "sklearn.naive_bayes.GaussianNB"]
)
def test_outside_learners_are_seeded_and_take_missing_and_sparse_data(tmp_path, dataset, estimator):
    options = {"n_estimators": 3} if "Trees" in estimator else {}
    batch = batch_of({"estimator": estimator, "options": options}, dataset, noise=[0])
    first, second = (run_batch(batch, tmp_path)[0]["errors"] for _ in range(2))
    assert first.equals(second)
    assert (first["test_error"] < first["constant_error"] - 0.05).all()


def test_an_estimator_that_works_in_place_spoils_no_rows(tmp_path):
    def errors(copies):
        ridge = {"estimator": "sklearn.linear_model.RidgeClassifier", "options": {"copy_X": copies}}
        batch = batch_of(ridge, {"synthetic": "ringnorm", "m": 60}, noise=[0, 0.1])
        return run_batch(batch, tmp_path)[0]["errors"]

    assert errors(False).equals(errors(True))


def test_options_reach_a_job_as_they_were_written():
    options = {"C": np.inf, "class_weight": {0: 1, 1: 5}}
    batch = batch_of({"estimator": "sklearn.linear_model.LogisticRegression", "options": options})
    assert batch.model_validate_json(batch.model_dump_json()).learner.options == options


@pytest.mark.parametrize(
    ("learner", "cause"),
    [
        ({"estimator": "nowhere.Model"}, "ModuleNotFoundError.*installed"),
        (NEIGHBOUR | {"options": {"k": 1}}, "unexpected keyword argument 'k'"),
        ({"estimator": "sklearn.linear_model.Ridge"}, "as a classifier does"),
    ],
)
def test_a_faulty_outside_learner_gets_one_line(tmp_path, learner, cause):
    with pytest.raises(StudyError, match=cause):
        run_batch(batch_of(learner), tmp_path)


@pytest.mark.parametrize(
    ("learner", "compresses"),
    [
        ({"algorithm": "pick_to_learn"}, True),
        ({"algorithm": "svm"}, True),
        ({"algorithm": "svm", "cost": 1}, False),
        ({"algorithm": "lp"}, False),
        ({"algorithm": "svm", "fit_on": "design", "inputs": "features"}, False),
    ],
    ids=str,
)
def test_only_compression_schemes_get_the_compression_bound(tmp_path, learner, compresses):
    batch = batch_of(learner, {"synthetic": "majority", "features": 5, "m": 60}, noise=[0])
    row = run_batch(batch, tmp_path)[0]["bounds"].set_index("bound").loc["compression"]
    assert (row["value"] > row["test_error"], row["reason"] == "") == (compresses, compresses)


@pytest.mark.parametrize(
    ("task", "thresholds"), [("majority", 31), ("twonorm", None), ("words", 31)]
)
def test_pick_to_learn_meets_the_theorems_conditions(task, thresholds):
    """The majority of seven signs has repeated rows and tied margins; noise makes some conflict."""
    learner = {"algorithm": "pick_to_learn", "max_depth": 2, "thresholds": thresholds}
    dataset = {"synthetic": task, "features": 60 if task == "words" else 7, "m": 90}
    run, rng = first_run(batch_of(learner, dataset)), np.random.default_rng(0)
    whole, y = training_set(run, run.sample.train), run.sample.train.labels(0.03)
    dense = whole.X.toarray() if sparse.issparse(whole.X) else whole.X

    def learn(rows):
        vote, picked = pick_to_learn.pick(whole.of_rows(rows), y[rows])
        examples = sorted((*dense[i], y[i]) for i in rows[picked])
        return rows[picked], examples, vote.scores(whole.X, [20])[0].tolist()

    given = np.arange(70)
    picked, *result = learn(given)
    unpicked = np.setdiff1d(given, picked)
    assert 0 < len(picked) < 65
    for rows in (picked, np.append(unpicked[::2], picked), rng.permutation(given)):
        assert list(learn(rows)[1:]) == result
    wrong = [i for i in range(70, 90) if y[i] * result[1][i] <= 0]
    assert wrong
    assert all(learn(np.append(given, i))[1] != result[0] for i in wrong)


def test_pick_to_learn_gives_up_with_a_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(pick_to_learn, "MOST_PICKS", 5)
    bounds = run_batch(batch_of({"algorithm": "pick_to_learn"}), tmp_path)[0]["bounds"]
    assert set(bounds["reason"]) == {"Pick-to-Learn needs over 5 rows here; lower m"}


@pytest.mark.parametrize("offset", [False, True])
@pytest.mark.parametrize("task", ["majority", "twonorm"])
def test_the_hard_margin_meets_the_theorems_conditions(task, offset):
    """On the majority task many rows lie on the margin with a multiplier of 0."""
    train = first_run(batch_of({}, {"synthetic": task, "features": 21, "m": 260})).sample.train
    X = train.X[:, :7] if task == "majority" else train.X
    y = np.sign(X.sum(axis=1)).astype(int)
    X = X / np.linalg.norm(X, axis=1, keepdims=True)
    given = np.arange(60 if task == "twonorm" else 200)

    def learn(rows):
        solution = svm.solve(X[rows], y[rows], None, offset)
        return set(rows[solution.on_margin]), X @ solution.weights + solution.offset, solution

    picked, scores, solution = learn(given)
    assert len(picked) < len(given)
    if task == "majority":
        assert len(picked) > np.count_nonzero(solution.multipliers)
    for rows in (np.array(sorted(picked)), np.random.default_rng(0).permutation(given)):
        assert learn(rows)[0] == picked
        np.testing.assert_allclose(learn(rows)[1], scores, atol=0.01)
    for wrong in np.flatnonzero(y * scores <= 0)[:3]:
        assert wrong in learn(np.append(given, wrong))[0]
