"""Means over seeds, with Student's 95% intervals."""

from collections.abc import Sequence

import pandas as pd
from scipy.special import stdtrit


def mean_with_interval(
    table: pd.DataFrame, by: Sequence[str], columns: Sequence[str], counted: str | None = None
) -> pd.DataFrame:
    """Each column's mean, with `_low` and `_high` beside it. One seed gives no interval.

    `seeds` counts the values of the column `counted`, by default the first.
    """
    groups = table.groupby(list(by), sort=True, dropna=False)[list(columns)]
    means, counts, errors = groups.mean(), groups.count(), groups.sem()
    result = {"seeds": counts[counted or columns[0]]}
    for name in columns:
        reach = stdtrit(counts[name].where(counts[name] > 1) - 1, 0.975) * errors[name]
        mean = means[name]
        result |= {name: mean, f"{name}_low": mean - reach, f"{name}_high": mean + reach}
    return pd.DataFrame(result).reset_index()


def paired_changes(
    table: pd.DataFrame, baseline: pd.DataFrame, pair: Sequence[str], columns: Sequence[str]
) -> pd.DataFrame:
    """The rows that have a partner in `baseline`, with `NAME_change` for each column."""
    partners = baseline.drop_duplicates(list(pair))[[*pair, *columns]]
    paired = table.merge(partners, on=list(pair), suffixes=("", "_baseline"))
    return paired.assign(**{f"{n}_change": paired[n] - paired[f"{n}_baseline"] for n in columns})
