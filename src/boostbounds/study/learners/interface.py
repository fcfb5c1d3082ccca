"""The input and the output of every learner."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from boostbounds._utils.arrays import Array, Matrix
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.search import SearchSpace
from boostbounds.data.samples import Sample
from boostbounds.study.learners.keys import Learner
from boostbounds.study.learners.models import Model

COUNTS = ("support_vectors", "picked_rows", "tandem_loss", "pair_rows")


@dataclass(frozen=True)
class TrainingSet:
    """Rows to learn from, without their labels, so that every noise rate can share them."""

    learner: Learner
    checkpoints: tuple[int, ...]
    sample: Sample  # for its design rows, and for the rows that a stored prediction must cover
    X: Matrix
    places: Array  # each row's index in the whole sample, or that of its group
    grid: Grid | None = None
    space: SearchSpace | None = None
    is_twin: bool = False  # no bound reads a twin's counts, so they may be skipped

    @property
    def rounds(self) -> int:
        return self.checkpoints[-1]

    @property
    def voters(self) -> SearchSpace:
        assert self.space is not None, "the learner's record asks for no search"
        return self.space

    def of_rows(self, rows: Array) -> Self:
        space = self.space and self.space.of_rows(rows)
        return replace(self, X=self.X[rows], places=self.places[rows], space=space)


@dataclass(frozen=True)
class Trained:
    model: Model | None  # None if there is no solution
    stop_reason: str
    log_normalisers: Array = field(default_factory=lambda: np.empty(0))  # ln Z_t, where it has one
    counts: Mapping[str, float] = field(default_factory=dict)  # under the keys in COUNTS
