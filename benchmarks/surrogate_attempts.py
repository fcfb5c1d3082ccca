"""What each attempt to tighten the surrogate bound gives, for 1,000 rounds of depth-3 trees."""

from collections import defaultdict

import numpy as np

from boostbounds.boosting.boost import SURROGATE_ROUNDS, boost
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.search import SearchSpace
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.certificate import certificate
from boostbounds.bounds.held_out import upper_limit
from boostbounds.bounds.vote_evidence import vote_evidence
from boostbounds.data.dataset import Dataset
from boostbounds.data.prepare import prepare
from boostbounds.data.samples import Sample
from boostbounds.data.sources import locate
from boostbounds.data.splits import split_table

DATASETS = {"adult": 1590, "magic": 1120, "spambase": 44, "kr-vs-kp": 3}
DELTA, SEEDS = 0.05, 5


def attempts(sample: Sample) -> dict[str, float]:
    X, y, grid = sample.train.X, sample.train.labels(0), Grid.from_rows(sample.design.X, 31)
    model = boost(SearchSpace.of(X, grid, 3), y, 1000).ensemble
    on_train, on_test = (model.scores(rows, [1000])[0] for rows in (X, sample.test.X))

    def bound(depth=1, labels=y, own=DELTA / 2, apart=DELTA / 2):
        vote = boost(SearchSpace.of(X, grid, depth), labels, SURROGATE_ROUNDS[-1]).ensemble
        evidence = vote_evidence(vote, VoterClass.on_grid(grid, depth), X, y, SURROGATE_ROUNDS)
        k = (vote.scores(sample.test.X, SURROGATE_ROUNDS) * on_test <= 0).sum(axis=1)
        limits = upper_limit(k, len(on_test), apart / len(k))
        return min(limits + [certificate(each, own).value for each in evidence])

    return {
        "As computed": bound(),
        "Fitted to the classifier's answers": bound(labels=np.where(on_train > 0, 1, -1)),
        "Nine tenths of δ for the disagreements": bound(own=DELTA / 10, apart=0.9 * DELTA),
        "All of δ for each term, which is no bound": bound(own=DELTA, apart=DELTA),
        "Trees of depth 2 in place of stumps": bound(depth=2),
    }


def main() -> None:
    means = defaultdict(list)
    for name, openml in DATASETS.items():
        dataset = Dataset(name=name, openml=openml)
        data, _ = prepare(locate(dataset, "", "", 1), dataset)
        splits = (dict(split_table(name, seed, len(data.labels))) for seed in range(SEEDS))
        runs = [attempts(Sample(dataset, data, own, seed)) for seed, own in enumerate(splits)]
        for attempt in runs[0]:
            means[attempt].append(f"{np.mean([run[attempt] for run in runs]):.3f}")
    print("| Attempt |", " | ".join(DATASETS), "|\n|---" + "|---" * len(DATASETS) + "|")
    for attempt, values in means.items():
        print(f"| {attempt} |", " | ".join(values), "|")


if __name__ == "__main__":
    main()
