"""The decorator `bound`, and what a user's bound sees."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any, Literal

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds.bounds import registry
from boostbounds.bounds.evidence import Evidence, Inapplicable, Result
from boostbounds.plugins.faults import BadReturn, calling


class VoteEvidence:
    """The `evidence` that a user's bound is called with. Every array is a fresh copy."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    @property
    def m(self) -> int:
        return self._evidence.m

    @property
    def raw_margins(self) -> Array:
        return self._evidence.row_margins.copy()

    @property
    def margins(self) -> Array:
        return np.clip(self.raw_margins / self._evidence.vote.total, -1, 1)

    @property
    def weights(self) -> Array:
        return self._evidence.weights.copy()

    @property
    def log_h(self) -> float:
        return self._evidence.log_h

    @property
    def voter_margins(self) -> Array:
        vote = self._evidence.vote
        right = np.unpackbits(vote.right.view(np.uint8), axis=1, count=self.m, bitorder="little")
        return 2.0 * np.vstack([right[vote.plain > 0], 1 - right[vote.negated > 0]]) - 1

    @property
    def vc_dimension(self) -> int:
        return self._evidence.vote.size.vc_dimension

    def log_growth(self, points: int | None = None) -> float:
        size = self._evidence.vote.size
        return size.log_growth(points or self.m) if size.log_growth else size.log_h

    @property
    def rademacher(self) -> float:
        if (measured := self._evidence.vote.size.rademacher) is None:
            raise Inapplicable("needs an exact supremum over H, which only stumps have")
        return measured

    @property
    def rounds(self) -> int:
        if self._evidence.rounds is None:
            raise Inapplicable("the learner has no rounds")
        return self._evidence.rounds


@dataclass(frozen=True)
class _TotalOnly(Result):
    """A bound's value that is not split into the four terms."""

    total: float = math.nan

    @property
    def value(self) -> float:
        return self.total


def bound(
    function: Callable[..., Any] | None = None,
    *,
    h_dependent: bool = True,
    status: Literal["claimed", "proved"] = "claimed",
    label: str | None = None,
) -> Any:
    """Register a function as a bound on the true error, under the function's name.

    Use it as ``@bound`` or as ``@bound(...)``. The bound then joins the result of `certify`. If
    its file is listed under `plugins` in a study's config, or given to ``boostbounds refute``,
    it is also tested for validity.

    Parameters
    ----------
    function : callable, default=None
        A function of ``(evidence, delta)``, where delta is the probability with which it may
        fail. It returns a finite number, or None where its conditions fail. Its docstring is
        shown as the bound's statement.
    h_dependent : bool, default=True
        Whether the value depends on the size or complexity of the class H of voters.
    status : {"claimed", "proved"}, default="claimed"
        Whether you have a proof. The validity test treats both alike.
    label : str, default=None
        The name in figures and tables. None gives the function's name and the status.

    Returns
    -------
    callable
        The function itself, or a decorator if no function is given.

    Raises
    ------
    ValueError
        If a bound of that name exists already, or if `status` is neither of its two values.

    See Also
    --------
    kl_inverse : Invert the binary relative entropy.
    clopper_pearson : Give an upper limit on a binomial rate.
    task : Register a distribution on which to test a bound.

    Notes
    -----
    ``evidence`` describes one classifier on its training sample. If the function reads something
    that the classifier lacks, the bound gets no value, and that is given as the reason.

    ======================  ===================================================================
    ``m``                   The number of training rows.
    ``raw_margins``         y F(x) for each row, where F is the vote. At most 0 is a mistake.
    ``margins``             The same divided by the vote's total weight, in [-1, 1].
    ``weights``             The positive weights of the distinct voters, which sum to 1.
    ``voter_margins``       y h(x) as +1 or -1, for each of those voters and each row.
    ``rounds``              The number of rounds.
    ``log_h``               ln|H|.
    ``vc_dimension``        An upper limit on the VC dimension of H.
    ``log_growth(points)``  ln of an upper limit on the growth function, by default at m.
    ``rademacher``          The Rademacher complexity of H on the sample, for stumps only.
    ======================  ===================================================================

    Examples
    --------
    Hoeffding's bound is right only for a classifier that was chosen before the sample was seen.

    >>> import math
    >>> from sklearn.datasets import make_hastie_10_2
    >>> from boostbounds import AdaBoost, bound, certify
    >>> @bound(h_dependent=False)
    ... def hoeffding(evidence, delta):
    ...     training_error = (evidence.margins <= 0).mean()
    ...     return training_error + math.sqrt(math.log(1 / delta) / (2 * evidence.m))
    >>> X, y = make_hastie_10_2(500, random_state=0)
    >>> row = certify(AdaBoost().fit(X, y), X, y).set_index("bound").loc["hoeffding"]
    >>> print(row["status"], round(row["value"], 2))
    claimed 0.14
    """
    if function is None:
        return partial(bound, h_dependent=h_dependent, status=status, label=label)
    if status not in ("claimed", "proved"):
        raise ValueError(f"status is 'claimed' or 'proved', not {status!r}")

    def compute(evidence: Evidence, delta: float) -> Result:
        with calling(function, unless=Inapplicable):
            value = function(VoteEvidence(evidence), delta)
            if value is None:
                raise Inapplicable("its conditions fail")
            value = value[()] if isinstance(value, np.ndarray) else value
            if not isinstance(value, Real) or isinstance(value, bool) or not math.isfinite(value):
                shown = "NaN" if isinstance(value, float) and math.isnan(value) else repr(value)
                raise BadReturn(f"{shown[:60]}; return a finite number, or None")
        return _TotalOnly(math.nan, math.nan, math.nan, math.nan, total=float(value))

    name = function.__name__
    record = registry.Bound(
        name,
        compute,
        label or f"{name} ({status})",
        statement=inspect.getdoc(function) or "as its plug-in computes it",
        source=Path(function.__code__.co_filename).name,
        conditions="as its author states them",
        status=status,
        h_dependent=bool(h_dependent),
    )
    registry.register(record)
    return function
