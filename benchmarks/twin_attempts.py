"""What each attempt to tighten `twin` gives, as a multiple of the test error.

It uses the study's own splits: 10 seeds, no noise, 100 rounds of stumps on 31 thresholds, and the
test rows' features as the unlabelled rows. Each attempt is a bound on its own; the least is not.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from collections.abc import Iterator

import numpy as np
import pandas as pd

from boostbounds._utils.arrays import Array
from boostbounds._utils.folds import reserved_fold
from boostbounds._utils.randomness import named_rng
from boostbounds.boosting.boost import boost
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.search import SearchSpace
from boostbounds.bounds.twin import disagreement_weight
from boostbounds.bounds.two_rates import Count, combined, halved
from boostbounds.data.dataset import Dataset
from boostbounds.data.prepare import prepare
from boostbounds.data.samples import Sample
from boostbounds.data.sources import locate
from boostbounds.data.splits import split_table

DATASETS = {"adult": 1590, "letter": 6, "magic": 1120}
SEEDS, ROUNDS, THRESHOLDS, DELTA, BAGS = 10, 100, 31, 0.05, 10


def weighted(mistakes: Count, disagreements: Count) -> float:
    weight = disagreement_weight(mistakes[1], disagreements[1])
    return combined(mistakes, disagreements, DELTA, weight)


def attempts(sample: Sample) -> Iterator[tuple[str, float]]:
    grid = Grid.from_rows(sample.design.X, THRESHOLDS)
    X, y, test = sample.train.X, sample.train.clean_labels, sample.test
    m, everything = len(y), np.vstack([X, test.X])
    rng = named_rng("twin attempts", sample.seed)

    def scores(rows: Array, checkpoints: range = range(ROUNDS, ROUNDS + 1)) -> Array:
        """The vote trained on these rows, averaged over checkpoints, on training then test rows."""
        vote = boost(SearchSpace.of(X[rows], grid, 1), y[rows], ROUNDS).ensemble
        return vote.scores(everything, checkpoints).mean(axis=0)

    def counts(G: Array, fold: Array) -> tuple[Count, Count]:
        mistakes, disagreements = y[fold] * G[fold] <= 0, F[m:] * G[m:] <= 0
        return (mistakes.sum(), len(mistakes)), (disagreements.sum(), len(disagreements))

    F = scores(np.arange(m))
    yield "test error", np.mean(test.clean_labels * F[m:] <= 0)

    fold = reserved_fold(m, sample.seed)
    rest = np.delete(np.arange(m), fold)
    own = counts(scores(rest), fold)
    yield "delta halved", halved(*own, DELTA)
    yield "Fisher, equal weights", combined(*own, DELTA, 1)
    yield "Fisher, weighted (twin)", weighted(*own)
    yield "the two observed rates (no bound)", sum(events / rows for events, rows in own)

    averaged = scores(rest, range(ROUNDS - 19, ROUNDS + 1))
    yield "G averaged over its last 20 rounds", weighted(*counts(averaged, fold))
    bagged = sum(scores(rng.choice(rest, len(rest))) for _ in range(BAGS))
    yield f"G bagged {BAGS} times", weighted(*counts(bagged, fold))
    subsampled = sum(scores(rng.permutation(rest)[: len(rest) * 9 // 10]) for _ in range(BAGS))
    yield f"G averaged over {BAGS} subsamples of 90%", weighted(*counts(subsampled, fold))
    tenth = rng.permutation(m)[: m // 10]
    yield "a fold of one tenth", weighted(*counts(scores(np.delete(np.arange(m), tenth)), tenth))


def means_over_seeds(dataset: Dataset) -> pd.Series:
    data, _ = prepare(locate(dataset, "", "", 0), dataset)
    samples = (
        Sample(dataset, data, dict(split_table(dataset.name, seed, len(data.labels))), seed)
        for seed in range(SEEDS)
    )
    return pd.DataFrame(dict(attempts(sample)) for sample in samples).mean()


if __name__ == "__main__":
    means = pd.DataFrame(
        {name: means_over_seeds(Dataset(name=name, openml=id_)) for name, id_ in DATASETS.items()}
    )
    multiples = means / means.loc["test error"]
    print((means.map("{:.4f}".format) + multiples.map(" ({:.3f})".format)).to_string())
