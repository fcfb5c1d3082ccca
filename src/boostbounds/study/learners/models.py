"""The kinds of classifier that training can store."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.hyperplane import Hyperplane
from boostbounds.data.samples import Sample


@dataclass(frozen=True)
class Predictions:
    """A classifier known only by its labels, +1 or -1, on the parts of one sample."""

    train: Array
    test: Array
    audit: Array = field(default_factory=lambda: np.empty(0, np.int8))


Model: TypeAlias = Ensemble | Hyperplane | Predictions
MODELS: dict[str, type] = {kind.__name__: kind for kind in (Ensemble, Hyperplane, Predictions)}


def scores_on(model: Model, sample: Sample, part: str, checkpoints: Sequence[int]) -> Array:
    """The scores on one part, checkpoints by rows. The sign is the label, and 0 is always wrong."""
    if isinstance(model, Predictions):
        return np.tile(getattr(model, part).astype(float), (len(checkpoints), 1))
    return model.scores(getattr(sample, part).X, checkpoints)
