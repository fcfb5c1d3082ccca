"""A task must draw from one distribution in every call."""

import numpy as np
import pytest
from scipy import sparse
from scipy.special import rel_entr
from scipy.stats import binom
from sklearn.datasets import make_classification, make_moons

from boostbounds.data.synthetic import TASKS, Draw
from boostbounds.plugins.faults import BadReturn
from boostbounds.plugins.same_distribution import check_same_distribution, p_values


def plane(rng, n, d=5, w=None, mean=0, scale=1, threshold=0, noise=0):
    X = rng.normal(mean, scale, (n, d))
    return X, (X @ (np.ones(d) if w is None else w) > threshold) ^ (rng.random(n) < noise)


def blobs(rng, n, prior=0.5):
    y = rng.random(n) < prior
    return rng.normal(size=(n, 3)) + y[:, None], y


def xor(rng, n, noise=0):
    X = rng.normal(size=(n, 4))
    return X, (X[:, 0] * X[:, 1] > 0) ^ (rng.random(n) < noise)


def parity(rng, n, d, relevant):
    X = rng.choice([-1.0, 1.0], (n, d))
    return X, X[:, relevant].prod(axis=1) > 0


def stripes(rng, n, signs):
    X = rng.random((n, 1))
    return X, signs[(X[:, 0] * len(signs)).astype(int)]


def gaps(rng, n, rate=0.3):
    X, y = plane(rng, n)
    return np.where(rng.random(X.shape) < [rate, 0, 0, 0.9, 1], np.nan, X), y


def words(rng, n, telling=0):
    X = rng.random((n, 60)) < 0.03
    X[:, telling] |= (y := rng.random(n) < 0.5) & (rng.random(n) < 0.1)
    return sparse.csr_array(X, dtype=float), y


def built_in(name):
    def draw(rng, n):
        drawn = TASKS[name].draw(rng, rng.choice([-1, 1], (n, 2)), TASKS[name].features)
        return drawn.X, drawn.labels > 0

    return draw


SOUND = {
    "plane": plane,
    "xor": xor,
    "parity": lambda rng, n: parity(rng, n, 10, [1, 4, 7]),
    "stripes": lambda rng, n: stripes(rng, n, np.arange(5000) % 2),
    "gaps": gaps,
    "words": words,
    "a mean for each row": lambda rng, n: plane(rng, n, mean=rng.choice([-3, 0, 5], (n, 1))),
    "a scale for each row": lambda rng, n: plane(rng, n, scale=rng.lognormal(0, 3, (n, 1))),
    "a noise rate for each row": lambda rng, n: plane(rng, n, noise=rng.uniform(0, 0.4, n)),
    "a rare class": lambda rng, n: blobs(rng, n, 0.001),
    "one class and a constant": lambda rng, n: (np.ones((n, 1)), np.ones(n)),
    "moons, whose rows are evenly spaced and so only nearly independent": lambda rng, n: make_moons(
        n, shuffle=False, noise=0.2, random_state=rng.integers(2**32)
    ),
    "hastie": built_in("hastie"),
    "long_servedio": built_in("long_servedio"),
}
HIDDEN = {
    "direction": lambda rng, n: plane(rng, n, w=rng.normal(size=5)),
    "sign": lambda rng, n: plane(rng, n, w=np.ones(5) * rng.choice([-1, 1])),
    "relevant feature": lambda rng, n: plane(rng, n, 100, np.eye(100)[rng.integers(100)]),
    "mean": lambda rng, n: plane(rng, n, mean=rng.normal(0, 0.1)),
    "scale": lambda rng, n: plane(rng, n, scale=rng.uniform(0.8, 1.2)),
    "threshold": lambda rng, n: plane(rng, n, threshold=rng.normal(0, 0.2)),
    "prior": lambda rng, n: blobs(rng, n, rng.uniform(0.4, 0.6)),
    "noise rate": lambda rng, n: plane(rng, n, 20, noise=rng.uniform(0, 0.1)),
    "noise rate of xor": lambda rng, n: xor(rng, n, rng.uniform(0, 0.1)),
    "three bits of a parity": lambda rng, n: parity(rng, n, 12, rng.permutation(12)[:3]),
    "two late bits of a parity": lambda rng, n: parity(rng, n, 30, 12 + rng.permutation(18)[:2]),
    "table of labels": lambda rng, n: stripes(rng, n, rng.integers(2, size=5000)),
    "missing rate": lambda rng, n: gaps(rng, n, rng.uniform(0.2, 0.4)),
    "telling word": lambda rng, n: words(rng, n, rng.integers(60)),
    "make_classification": lambda rng, n: make_classification(n, random_state=rng.integers(2**32)),
}
BY_SIZE = {
    "noise": lambda rng, n: plane(rng, n, noise=1 / np.sqrt(n)),
    "scale": lambda rng, n: plane(rng, n, scale=np.log(n)),
    "prior": lambda rng, n: blobs(rng, n, 5 / n),
    "test rows alone": lambda rng, n: plane(rng, n, noise=0.05 * (n > 5000)),
}


def as_draw(task):
    def draw(rng, n):
        X, y = task(rng, n)
        return Draw(X, np.where(y, 1, -1).astype(np.int8), None)

    return draw


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_task_passes(name):
    check_same_distribution(as_draw(SOUND[name]))


@pytest.mark.parametrize("name", HIDDEN)
def test_a_parameter_that_is_drawn_in_each_call_is_found(name):
    with pytest.raises(BadReturn, match="different distribution in each call"):
        check_same_distribution(as_draw(HIDDEN[name]))


@pytest.mark.parametrize("name", BY_SIZE)
def test_a_distribution_that_depends_on_n_is_found(name):
    with pytest.raises(BadReturn, match="different distribution for each n"):
        check_same_distribution(as_draw(BY_SIZE[name]))


def test_a_number_of_features_that_depends_on_n_is_found():
    with pytest.raises(BadReturn, match="4 features in one call and 3 in another"):
        check_same_distribution(as_draw(lambda rng, n: plane(rng, n, len(str(n)))))


def test_the_same_task_gets_the_same_p_values():
    draw = as_draw(lambda rng, n: blobs(rng, n, rng.uniform(0.4, 0.6)))
    assert p_values(draw) == p_values(draw) != p_values(draw, seed=1)


@pytest.mark.parametrize("n", [100, 2_000, 5_000, 20_000, 50_000])
def test_the_moment_inequality_behind_the_level(n):
    counts = np.arange(n + 1)
    for p in (1e-6, 1e-3, 0.05, 0.3, 0.5):
        nats = rel_entr(counts, n * p) + rel_entr(n - counts, n - n * p)
        for t in (0.1, 0.5, 0.9, 0.99):
            assert np.exp(binom.logpmf(counts, n, p) + t * nats).sum() <= 1 / (1 - t)
