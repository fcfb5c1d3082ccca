"""The config keys of a learner. docs/configuration.md describes each."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    field_validator,
    model_validator,
)

from boostbounds._utils.settings import (
    NUMBER,
    Count,
    Name,
    Settings,
)
from boostbounds.study.learners.records import LEARNERS, Algorithm


def _options_from_json(options: dict[str, Any]) -> dict[str, Any]:
    return {key: _from_json(value) for key, value in sorted(options.items())}


def _from_json(value: Any) -> Any:
    """Restore what JSON holds only as text: .inf, .nan and integer keys, as in {0: 1, 1: 5}."""
    if isinstance(value, dict):
        return {int(k) if str(k).isdecimal() else k: _from_json(v) for k, v in value.items()}
    return float(value.replace(".", "")) if value in (".inf", "-.inf", ".nan") else value


def _for_json(value: Any) -> Any:
    """The value with .inf and .nan as text, since JSON would turn them into null."""
    if isinstance(value, dict):
        return {key: _for_json(item) for key, item in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", ".inf").replace("nan", ".nan")
    return value


Depth = Annotated[int, Field(ge=1, le=12), NUMBER]
Options = Annotated[
    dict[str, Any], AfterValidator(_options_from_json), PlainSerializer(_for_json, when_used="json")
]


class Learner(Settings):
    name: Name
    algorithm: str = "adaboost"
    max_depth: Depth = 1
    thresholds: Count | None = 31
    fit_on: Literal["train", "design"] = "train"

    bags: Annotated[Count, Field(le=1000)] = 1
    bag_share: Annotated[float, Field(gt=0, le=1), NUMBER] = 1.0
    floor: Annotated[int, Field(ge=-1, le=0), NUMBER] = 0
    cost: Annotated[float, Field(gt=0, allow_inf_nan=False), NUMBER] | None = None
    offset: bool = False
    inputs: Literal["voters", "features"] = "voters"
    estimator: Annotated[str, Field(pattern=r"^\w+([.:]\w+)+$")] | None = None
    options: Options = Field(default={})

    @property
    def record(self) -> Algorithm:
        return LEARNERS[self.algorithm]

    @property
    def is_bagged(self) -> bool:
        return self.bag_share < 1

    @property
    def is_own(self) -> bool:
        """Whether it runs code that is neither ours nor scikit-learn's."""
        return bool(self.estimator) and not str(self.estimator).startswith("sklearn.")

    @model_validator(mode="before")
    @classmethod
    def _an_estimator_is_its_own_algorithm(cls, keys: Any) -> Any:
        is_outside = isinstance(keys, dict) and keys.get("estimator")
        return {"algorithm": "estimator"} | keys if is_outside else keys

    @field_validator("algorithm")
    @classmethod
    def _is_known(cls, algorithm: str) -> str:
        if algorithm not in LEARNERS:
            raise ValueError(f"the algorithms are {', '.join(LEARNERS)}")
        return algorithm

    @model_validator(mode="after")
    def _keys_suit_the_algorithm(self) -> Self:
        others = {key for record in LEARNERS.values() for key in record.keys}
        for key in self.given(*sorted(others - set(self.record.keys))):
            owners = [name for name, record in LEARNERS.items() if key in record.keys]
            raise ValueError(f"{key} goes with algorithm: {' or '.join(owners)}")
        if self.max_depth > self.record.deepest:
            raise ValueError(
                f"{self.algorithm} allows a max_depth of at most {self.record.deepest}"
            )
        if self.bags > 1 and not self.is_bagged:
            raise ValueError("bags needs a bag_share under 1, or every bag is the whole sample")
        if self.record.needs_grid and self.thresholds is None:
            raise ValueError(f"{self.algorithm} needs a count of thresholds")
        if "estimator" in self.record.keys and not self.estimator:
            raise ValueError("name a class under estimator, such as sklearn.svm.SVC")
        return self
