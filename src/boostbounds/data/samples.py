"""The rows that one seed hands to a learner: encoded, widened if asked, and with noisy labels."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from boostbounds.arrays import Array, Matrix
from boostbounds.data import synthetic
from boostbounds.data.prepared import Encoder, Prepared
from boostbounds.errors import StudyError
from boostbounds.randomness import named_rng
from boostbounds.settings import Dataset

JITTER = 0.05
"""The noise on a jittered copy, in standard deviations of its feature."""


@dataclass(frozen=True)
class Part:
    X: Matrix
    clean_labels: Array
    draws: Array
    clean_posterior: Array | None

    def flipped(self, noise: float) -> Array:
        return self.draws < noise

    def labels(self, noise: float) -> Array:
        return np.where(self.flipped(noise), -self.clean_labels, self.clean_labels)

    def posterior(self, noise: float) -> Array | None:
        return (
            None if self.clean_posterior is None else noise + (1 - 2 * noise) * self.clean_posterior
        )


@dataclass(frozen=True)
class Widening:
    """Factors by which columns of each kind multiply the number of features."""

    irrelevant: int = 1
    jittered: int = 1
    copies: int = 1


@dataclass(frozen=True)
class Sample:
    """Parts are built when first read, since most stages need only some of them."""

    dataset: Dataset
    data: Prepared | None
    splits: Mapping[str, Array]
    seed: int
    widening: Widening = Widening()

    @cached_property
    def design(self) -> Part:
        return self._part("design")

    @cached_property
    def train(self) -> Part:
        return self._part("train")

    @cached_property
    def test(self) -> Part:
        return self._part("test")

    @cached_property
    def audit(self) -> Part | None:
        return self._part("audit") if self.dataset.synthetic else None

    @cached_property
    def encoder(self) -> Encoder:
        assert self.data is not None
        return Encoder(self.data, self.splits[f"{self.seed}/design/rows"], self.dataset.vocabulary)

    def _part(self, part: str) -> Part:
        narrow = self._narrow_part(part)
        if self.widening == Widening():
            return narrow
        return replace(narrow, X=self._widened(narrow.X, part))

    def _narrow_part(self, part: str) -> Part:
        dataset = self.dataset
        wanted = dataset.m if part == "train" else None
        draws = self.splits[f"{self.seed}/{part}/draws"][:wanted]
        if wanted and wanted > len(draws):
            raise StudyError(f"m is {wanted:,}, but its split has {len(draws):,} training rows.")
        if dataset.synthetic:
            names = dataset.name, self.seed, part
            drawn = synthetic.draw(
                dataset.synthetic, len(draws), names, dataset.features, dataset.relevant
            )
            return Part(drawn.X, drawn.labels, draws, drawn.posterior)
        assert self.data is not None
        rows = self.splits[f"{self.seed}/{part}/rows"][:wanted]
        return Part(self.encoder(rows), self.data.labels[rows], draws, None)

    def _widened(self, X: Matrix, part: str) -> Array:
        if sparse.issparse(X):
            raise StudyError("its features are sparse, so they cannot be copied or padded.")
        spread = np.ma.masked_invalid(self._narrow_part("design").X).std(axis=0).filled(0)

        def normals(*purpose: str | int) -> Array:
            rng = named_rng(self.dataset.name, self.seed, part, *purpose)
            return rng.standard_normal(X.shape, np.float32)

        extra = [
            (kind, k) for kind, factor in vars(self.widening).items() for k in range(1, factor)
        ]
        columns = np.empty((1 + len(extra), *X.shape[::-1]))
        columns[:] = X.T
        for block, (kind, k) in zip(columns[1:], extra, strict=True):
            if kind == "irrelevant":
                block[:] = normals(kind, k).T
            elif kind == "jittered":
                block += (JITTER * spread * normals(kind, k)).T
        return columns.reshape(-1, len(X)).T
