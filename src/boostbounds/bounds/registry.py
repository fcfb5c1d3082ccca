"""Every bound, with its standing. The tables, figures and validity test read this list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from boostbounds.bounds import (
    certificate,
    code_length,
    dirichlet,
    gaussian,
    growth,
    held_out,
    order_statistics,
    rademacher,
    sampled_voters,
    schapire,
    thesis,
)
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result


@dataclass(frozen=True)
class Bound:
    name: str
    compute: Callable[[Evidence, float], Result]
    source: str
    conditions: str = "finite H"
    status: Literal["proved", "claimed"] = "proved"


SCHAPIRE = "Schapire, Freund, Bartlett and Lee (1998)"
BOOK = "Schapire and Freund (2012)"
THESIS = "Lahaie (2002), eq. 13"
MOHRI = "Mohri, Rostamizadeh and Talwalkar (2018)"
GAO_ZHOU = "Gao and Zhou (2013)"
HERE = "proved here"

BOUNDS = (
    Bound("lahaie", thesis.lahaie, THESIS, "raw vote, best beta", "claimed"),
    Bound("lahaie_normalised", thesis.lahaie_normalised, THESIS, "normalised vote", "claimed"),
    Bound("lahaie_quarter", thesis.lahaie_quarter, THESIS, "raw vote, beta = 1/4", "claimed"),
    Bound("schapire", schapire.schapire, SCHAPIRE),
    Bound("four_step", schapire.four_step, BOOK),
    Bound("schapire_kl", schapire.schapire_kl, HERE),
    Bound("schapire_vc", schapire.schapire_vc, BOOK, "m at least the VC dimension"),
    Bound("growth", growth.growth, HERE, "m at least the number of terms"),
    Bound("breiman", order_statistics.breiman, "Breiman (1999)", "least margin > 4 sqrt(2/|H|)"),
    Bound("emargin", order_statistics.emargin, "Wang et al. (2011)", "a margin > sqrt(8/|H|)"),
    Bound("kth_margin", order_statistics.kth_margin, GAO_ZHOU, "a margin > sqrt(8/|H|)"),
    Bound("bernstein", order_statistics.bernstein, GAO_ZHOU, "m at least 5"),
    Bound("rademacher_massart", rademacher.rademacher_massart, MOHRI, "a growth function"),
    Bound("rademacher_uniform", rademacher.rademacher_uniform, MOHRI, "a growth function"),
    Bound("rademacher_measured", rademacher.rademacher_measured, MOHRI, "stumps"),
    Bound("svm_margin", rademacher.svm_margin, MOHRI, "examples of norm at most 1"),
    Bound("biggs_guedj", sampled_voters.biggs_guedj, "Biggs and Guedj (2022)"),
    Bound("entropy", sampled_voters.entropy, HERE),
    Bound("binomial", sampled_voters.binomial, HERE),
    Bound("first_order", sampled_voters.first_order, HERE),
    Bound("second_order", sampled_voters.second_order, HERE),
    Bound("dirichlet", dirichlet.dirichlet, "Biggs, Zantedeschi and Guedj (2022)", "ln|H| <= 23"),
    Bound("code_length", code_length.code_length, HERE),
    Bound("gaussian", gaussian.gaussian, HERE),
    Bound("whitened", gaussian.whitened, HERE, "at most 150 distinct voters"),
    Bound("short_trees", gaussian.short_trees, HERE, "trees deeper than stumps"),
    Bound("certificate", certificate.certificate, HERE),
    Bound("test_set", held_out.held_out, "Clopper and Pearson (1934)", "held-out rows"),
)

TERMS = ("empirical", "slack", "complexity", "confidence")
NUMBER_COLUMNS = ("value", *(f"{term}_term" for term in TERMS), "theta", "beta")


def evaluate(evidence: Evidence, delta: float) -> list[dict[str, Any]]:
    """One table row for each bound. An inapplicable one has no value, and a reason."""
    return [_row(bound, evidence, delta) for bound in BOUNDS]


def without_values(reason: str) -> list[dict[str, Any]]:
    """The rows of a run that produced no classifier."""
    return [_empty_row(bound, reason) for bound in BOUNDS]


def _empty_row(bound: Bound, reason: str = "") -> dict[str, Any]:
    numbers = dict.fromkeys(NUMBER_COLUMNS, float("nan"))
    return {"bound": bound.name, "status": bound.status, **numbers, "choices": "", "reason": reason}


def _row(bound: Bound, evidence: Evidence, delta: float) -> dict[str, Any]:
    try:
        result = bound.compute(evidence, delta)
    except Inapplicable as reason:
        return _empty_row(bound, str(reason))
    choices = dict(result.choices)
    row = _empty_row(bound) | {f"{term}_term": getattr(result, term) for term in TERMS}
    row |= {name: choices.pop(name) for name in ("theta", "beta") if name in choices}
    notes = [f"family={result.family}"] if result.family else []
    notes += [f"{name}={value:.8g}" for name, value in choices.items()]
    return row | {"value": result.value, "choices": " ".join(notes)}
