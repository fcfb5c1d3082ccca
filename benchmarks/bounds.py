"""The time for all bounds at one checkpoint, with 10,000 training rows, on one thread."""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import time

from boostbounds.boosting.boost import boost
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.search import SearchSpace
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.registry import evaluate
from boostbounds.bounds.vote_evidence import vote_evidence
from boostbounds.data.synthetic import draw

CHECKPOINTS = [10, 100, 300, 1000]

design, train = (draw("twonorm", 10_000, (part,), None, None) for part in ("design", "train"))
grid = Grid.from_rows(design.X, 31)
for depth in (1, 3):
    vote = boost(SearchSpace.of(train.X, grid, depth), train.labels, CHECKPOINTS[-1]).ensemble
    voter_class = VoterClass.on_grid(grid, depth)
    for rounds in CHECKPOINTS:
        times = []
        for _ in range(5):
            started = time.process_time()
            (evidence,) = vote_evidence(vote, voter_class, train.X, train.labels, [rounds], 0.03)
            evaluate(evidence, 0.05)
            times.append(time.process_time() - started)
        print(f"depth {depth}, {rounds:>4} rounds: {min(times) * 1e3:.1f} ms")
