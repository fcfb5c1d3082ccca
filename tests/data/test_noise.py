"""Which labels each noise model flips, and that what is derived from the noise follows it."""

import numpy as np
import pytest
from in_process import plan_of, run_batch

from boostbounds.data.dataset import Dataset
from boostbounds.data.samples import Sample
from boostbounds.data.splits import split_synthetic
from boostbounds.data.synthetic import draw
from boostbounds.information.divergence import binary_entropy

MODELS = ["uniform", "positives", "boundary", "confident"]


def sample_of(model, task="twonorm", m=100):
    dataset = Dataset(name="t", synthetic=task, m=m)
    return Sample(dataset, None, dict(split_synthetic("t", 0, m)), 0, noise_model=model)


def tables_of(tmp_path, task, model, noise, wanted=(), **dataset):
    config = {"learners": [{"name": "l"}], "seeds": 1, "rounds": [100], "bounds": ["test_set"]}
    datasets = [{"name": "t", "synthetic": task, "m": 100} | dataset]
    plan = plan_of(datasets=datasets, noise=noise, noise_model=model, **config)
    (batch,) = plan.batches.values()
    return run_batch(batch, tmp_path, wanted, plan)[0]


@pytest.mark.parametrize("task", ["twonorm", "majority"])
@pytest.mark.parametrize("model", MODELS)
def test_rates_are_nested_and_flip_their_share(model, task):
    test = sample_of(model, task).test
    none, some, more = (test.flipped(rate) for rate in (0, 0.1, 0.3))
    eligible = test.clean_labels > (0 if model == "positives" else -2)
    assert not none.any()
    assert (eligible >= more).all()
    assert (more >= some).all()
    assert (some[eligible].mean(), more[eligible].mean()) == pytest.approx((0.1, 0.3), abs=0.035)


def test_boundary_and_confident_flip_opposite_ends_of_the_true_posterior():
    sureness = np.abs(sample_of("uniform").test.X.sum(axis=1))
    low, usual, high = (
        sureness[sample_of(model).test.flipped(0.1)].mean()
        for model in ("boundary", "uniform", "confident")
    )
    assert 2 * low < usual < high / 1.2


@pytest.mark.parametrize("model", MODELS)
def test_a_rows_label_depends_on_no_other_training_row(model):
    small, large = (sample_of(model, m=m).train.labels(0.3) for m in (50, 500))
    assert small.tolist() == large[:50].tolist()


@pytest.mark.parametrize("model", MODELS)
def test_the_noisy_posterior_is_calibrated(model):
    test = sample_of(model).test
    p, positive = test.posterior(0.3), test.labels(0.3) > 0
    bins = np.digitize(p, [0.1, 0.5, 0.9])
    assert (
        np.abs(np.bincount(bins, positive - p)) <= 4 * np.bincount(bins, p * (1 - p)) ** 0.5
    ).all()


@pytest.mark.parametrize(
    ("task", "model", "is_half"),
    [
        ("twonorm", "uniform", True),
        ("twonorm", "positives", False),
        ("twonorm", "confident", False),
        ("coin", "positives", False),
        ("coin", "boundary", True),
    ],
)
def test_the_error_is_exactly_half_only_where_labels_are_coins(tmp_path, task, model, is_half):
    (row,) = tables_of(tmp_path, task, model, [0.5])["errors"].to_dict("records")
    assert (row["exact_error"] == 0.5) == is_half
    assert (abs(row["test_error"] - 0.5) < 0.012) == is_half


def test_the_noises_entropy_follows_the_model(tmp_path):
    row = tables_of(tmp_path, "hastie", "positives", [0.2], ["information"])["information"].iloc[0]
    assert row["entropy"] == pytest.approx(binary_entropy(0.2) / 2, abs=0.01)
    assert row["log_loss"] - row["divergence_upper"] == pytest.approx(row["entropy"])


def test_long_and_servedios_rows():
    drawn = draw("long_servedio", 4000, ("test",), None, None)
    agrees = drawn.X * drawn.labels[:, None] > 0
    counts = np.column_stack([agrees[:, :11].sum(axis=1), agrees[:, 11:].sum(axis=1)])
    kinds, sizes = np.unique(counts, axis=0, return_counts=True)
    assert kinds.tolist() == [[5, 6], [11, 0], [11, 10]]
    assert sizes / 4000 == pytest.approx([0.5, 0.25, 0.25], abs=0.03)


def test_a_little_noise_defeats_adaboost_on_long_and_servedios_task(tmp_path):
    errors = tables_of(tmp_path, "long_servedio", "uniform", [0, 0.1], m=4000)["errors"]
    assert errors["train_error"].tolist() == pytest.approx([0, 1 / 3], abs=0.03)
