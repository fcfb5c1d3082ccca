"""A claim is a truth value, which fails the build if it is false. No claim holds of no rows."""

import pandas as pd

from boostbounds._utils.errors import StudyError
from boostbounds.study.paper.text import Facts


def check_claims(facts: Facts) -> None:
    if failed := [
        f"{name}.{key}" for name, own in facts.items() for key in own if own[key] is False
    ]:
        raise StudyError(
            f"the results no longer support the paper's claims {', '.join(failed)}. "
            "study/paper checks them, and workflow/paper has their words."
        )


def every(truths: pd.Series) -> bool:
    return bool(len(truths) and truths.all())


def most(truths: pd.Series, share: float = 0.5) -> bool:
    return bool(truths.mean() > share)
