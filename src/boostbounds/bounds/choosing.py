"""The routes that choose their checkpoint, each made from the record of its bound."""

from dataclasses import replace
from typing import Any

from boostbounds.bounds.built_in import BOUNDS, HOLD_OUT
from boostbounds.bounds.evidence import Evidence, Result
from boostbounds.bounds.record import Bound


def _choosing(bound: Bound, is_uniform: bool = False) -> Bound:
    """Unless the bound holds at all rounds at once, each checkpoint gets a share of delta."""

    def compute(evidence: Evidence, delta: float) -> Result:
        return bound.compute(evidence, delta if is_uniform else delta / evidence.checkpoints)

    names: dict[str, Any] = {"name": f"best_{bound.name}", "label": f"Best {bound.label.lower()}"}
    names["statement"] = f"the least {bound.name} so far" + (
        "" if is_uniform else ", at δ / checkpoints"
    )
    return replace(bound, **names, compute=compute, chooses_by=bound.name, leads=False)


_named = {bound.name: bound for bound in BOUNDS}
CHOOSING = (
    _choosing(_named["certificate"], is_uniform=True),
    _choosing(HOLD_OUT),
    _choosing(_named["twin"]),
)
"""Each bounds the classifier of the checkpoint, up to the present one, at which it is least."""
