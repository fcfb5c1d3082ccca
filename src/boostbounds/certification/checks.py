"""Tests for distribution shift and leakage, which compare any model with its twin.

To withhold a value never breaks a bound, so a test may look at anything. Each public function
returns a description of what it has found, or None.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, stats
from sklearn.neighbors import NearestNeighbors

from boostbounds._utils.arrays import Array, Matrix
from boostbounds._utils.randomness import named_rng
from boostbounds.certification.answers import answers, chances, mistakes
from boostbounds.certification.refitting import Refit
from boostbounds.certification.rows import Rows

LEVEL = 1e-4
MOST_QUERIES = 1_000
Loss = Callable[[Any, Rows, Array], Array]


def unlike_the_fold(twin: Refit, fresh: Rows, known: Matrix, numbers: Matrix) -> str | None:
    """Describe how the twin behaves differently on its fold and on the fresh rows, if it does.

    If all rows are one independent sample, the two sets have the same distribution. `known` and
    `numbers` are the training rows and the fresh ones, as numbers.
    """
    sets = (twin.training, twin.fold), (fresh, fresh.drawn)

    def tests() -> Iterator[tuple[str, float]]:
        if fresh.y is not None:
            yield "errs at another rate", _fisher_p_value(*(mistakes(twin.model, *s) for s in sets))
        yield "answers otherwise", _fisher_p_value(*(answers(twin.model, *s).labels for s in sets))
        first, second = (chances(twin.model, *s) for s in sets)
        if first is not None and second is not None:
            yield "is otherwise sure", _ks_p_value(first.max(axis=1), second.max(axis=1))
        distances = _distances(known, numbers, twin.rest, twin.fold, fresh.drawn)
        yield "has its nearest row at another distance", _ks_p_value(*distances)

    for finding in (finding for finding, chance in tests() if chance < LEVEL):
        return f"a refit {finding} on the {fresh.name} rows than on rows of X that it has not seen"
    return None


def saw_held_out(model: Any, twin: Refit, held_out: Rows) -> str | None:
    """Describe a leak if the model fits the held-out rows as a refit fits its training rows.

    The twin has fewer rows, so a suspicion is confirmed against a refit on all of them.
    """
    losses: list[Loss] = [lambda *given: 1.0 * mistakes(*given), _squared_error]
    if losses := [loss for loss in losses if _suggests_a_leak(model, twin, held_out, loss)]:
        whole = Refit.of(model, twin.training, np.empty(0, int))
        if any(_suggests_a_leak(model, whole, held_out, loss) for loss in losses):
            return (
                "the model does as well on the held-out rows as a refit does on its training "
                "rows. Fit it on X alone, from nothing"
            )
    return None


def _suggests_a_leak(model: Any, refit: Refit, held_out: Rows, loss: Loss) -> bool:
    """Whether the model beats the refit on the held-out rows by much of the refit's overfitting."""
    both = model, refit.model
    own, refitted = (loss(each, held_out, held_out.drawn) for each in both)
    own_trained, trained = (loss(each, refit.training, refit.scored) for each in both)
    wins, draws = np.sum(own < refitted), np.sum(own == refitted)
    if stats.binom.sf(wins - 1, len(own) - draws, 0.5) >= LEVEL:
        return False
    overfits = stats.mannwhitneyu(trained, refitted, alternative="less").pvalue < 10 * LEVEL
    gap, lead = refitted.mean() - trained.mean(), refitted.mean() - own.mean()
    # If both fit their training rows alike, a smaller lead is already suspicious.
    is_alike = abs(own_trained.mean() - trained.mean()) < gap / 5
    return bool(overfits and gap > 0 and lead > gap / (5 if is_alike else 2))


def _squared_error(model: Any, rows: Rows, places: Array) -> Array:
    """(1 - the probability of the true class)^2, which shows a leak sooner than mistakes do."""
    if (given := chances(model, rows, places)) is None:
        return np.zeros(len(places))
    is_true = rows.labels[places, None] == given.columns.to_numpy(object)
    return (1 - (given.to_numpy() * is_true).sum(axis=1)) ** 2


def _fisher_p_value(first: Array, second: Array) -> float:
    """The p-value of Fisher's exact test of each value's share, with Bonferroni's correction."""
    values = pd.unique(np.append(first, second))
    tables = (
        [[np.sum(s == value), np.sum(s != value)] for s in (first, second)] for value in values
    )
    return min(stats.fisher_exact(table).pvalue for table in tables) * max(len(values) - 1, 1)


def _ks_p_value(first: Any, second: Any) -> float:
    """The p-value of the two-sample Kolmogorov-Smirnov test.

    Rounding keeps ties whole, in whatever precision each set of rows came.
    """
    return stats.ks_2samp(np.round(first, 4), np.round(second, 4), method="asymp").pvalue


def _distances(known: Matrix, fresh: Matrix, rest: Array, *places: Array) -> list[Array]:
    """The distances from fold rows, and from fresh rows, to the twin's nearest training row."""
    if not sparse.issparse(known):
        # An id or a date of collection differs in honest rows too, and a model seldom reads it.
        serial = [_is_like_a_serial(*columns) for columns in zip(known.T, fresh.T, strict=True)]
        pooled = np.ma.masked_invalid(np.vstack([known, fresh]))
        scaled = ((pooled - pooled.mean(axis=0)) / pooled.std(axis=0)).filled(0) * ~np.array(serial)
        known, fresh = scaled[: len(known)], scaled[len(known) :]
    nearest, rng = NearestNeighbors(n_neighbors=1).fit(known[rest]), named_rng("nearest rows")
    return [
        nearest.kneighbors(rows[rng.permutation(chosen)[:MOST_QUERIES]])[0].ravel()
        for rows, chosen in zip((known, fresh), places, strict=True)
    ]


def _is_like_a_serial(known: Array, fresh: Array) -> bool:
    is_id = (known == known.round()).all() and len(np.unique(known)) == len(known)
    return bool(is_id or (np.diff(known) >= 0).all() or (fresh >= known.max()).mean() > 0.99)
