"""The keys of config.yaml and their allowed values. docs/configuration.md describes each."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    field_validator,
    model_validator,
)

from boostbounds._utils.errors import LEAST_DELTA
from boostbounds.study.learners.records import LEARNERS, Algorithm

MAIN = "main"
"""The name of the main grid among the experiments."""
RIGGED = "(rigged)"
"""The experiment, dataset and learner of the rigged tasks, which no name of a user's can equal."""
MOST_TRAINING_ROWS = 10_000_000
MOST_SEEDS = 10_000
MOST_ROUNDS = 1_000_000


def _safe_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,59}", name):
        raise ValueError(
            "a name has up to 60 ASCII letters, digits, '-', '_' or '.', "
            "and starts with a letter or a digit"
        )
    return name


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    return value


def _as_text(value: Any) -> Any:
    """A config that is written in Python may give a class as a number."""
    return str(value) if isinstance(value, int | float) else value


def _as_texts(value: Any) -> Any:
    return [_as_text(item) for item in (value if isinstance(value, list | tuple) else [value])]


def _with_numbers(options: dict[str, Any]) -> dict[str, Any]:
    return {key: _as_number(value) for key, value in sorted(options.items())}


def _as_number(value: Any) -> Any:
    """JSON has only text for .inf, .nan and the keys of {0: 1, 1: 5}."""
    if isinstance(value, dict):
        return {int(k) if str(k).isdecimal() else k: _as_number(v) for k, v in value.items()}
    return float(value.replace(".", "")) if value in (".inf", "-.inf", ".nan") else value


def _for_json(value: Any) -> Any:
    """Settings reach a job as JSON, which would turn .inf and .nan into null."""
    if isinstance(value, dict):
        return {key: _for_json(item) for key, item in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", ".inf").replace("nan", ".nan")
    return value


def _sorted_set(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(values)))


def _by_growing_vocabulary(levels: tuple[Any, ...]) -> tuple[Any, ...]:
    named = [level for level in ("words", "phrases") if level in levels]
    return (*sorted(set(levels) - set(named)), *named)


def _sorted_by_name(entries: Iterable[Any]) -> tuple[Any, ...]:
    entries = sorted(entries, key=lambda entry: entry.name)
    names = [entry.name.lower() for entry in entries]  # some file systems ignore case
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"the name {repeated[0]!r} is used twice")
    return tuple(entries)


NUMBER = BeforeValidator(_not_boolean)
SORTED = AfterValidator(_sorted_set)
BY_NAME = AfterValidator(_sorted_by_name)
SOME = Field(min_length=1)

Name = Annotated[str, AfterValidator(_safe_name)]
Text = Annotated[str, BeforeValidator(_as_text)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_as_texts), SORTED]
Count = Annotated[int, Field(ge=1), NUMBER]
Rows = Annotated[int, Field(ge=10, le=MOST_TRAINING_ROWS), NUMBER]
Depth = Annotated[int, Field(ge=1, le=12), NUMBER]
Rate = Annotated[float, Field(ge=0, le=0.5), NUMBER]
NoiseRates = Annotated[tuple[Rate, ...], SOME, SORTED]
Seeds = Annotated[Count, Field(le=MOST_SEEDS)]
Checkpoints = Annotated[tuple[Annotated[Count, Field(le=MOST_ROUNDS)], ...], SOME, SORTED]
BoundNames = Annotated[tuple[str, ...], SOME, SORTED]
NoiseModel = Literal["uniform", "positives", "boundary", "confident"]
Vocabulary = Count | Literal["words", "phrases"]
Options = Annotated[
    dict[str, Any], AfterValidator(_with_numbers), PlainSerializer(_for_json, when_used="json")
]
Character = Annotated[str, Field(min_length=1, max_length=1)]
Question = Literal[
    "failure_map",
    "confirmation",
    "counterexample",
    "control",
    "class_size",
    "sample_size",
    "loss",
    "text",
    "margin",
    "svm",
    "comparison",
    "power",
    "noise_model",
]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )

    def given(self, *keys: str) -> list[str]:
        """Those of `keys` that differ from their defaults."""
        return [key for key in keys if getattr(self, key) != type(self).model_fields[key].default]


TEXT_FILE_KEYS = (
    "separator",
    "decimal",
    "thousands",
    "skip_rows",
    "header",
    "quoting",
    "short_rows",
)
NAMING_KEYS = ("target", "positive", "drop", "keep", "categorical", "missing", "text", "group")
"""Their values are words of the user's table."""
TABLE_KEYS = (*NAMING_KEYS, "unlabelled", "independent")


class Dataset(Settings):
    name: Name
    openml: Count | None = None
    path: str | None = None
    synthetic: str | None = None
    bundled: Literal["spamassassin"] | None = None
    main_grid: bool = True
    m: Rows | None = None

    download: bool = False
    checksum: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")] | None = None

    target: Text | None = None
    positive: Texts = ()
    drop: Texts = ()
    keep: Texts = ()
    categorical: Texts = ()
    missing: Texts = ()
    unlabelled: Literal["refuse", "drop"] = "refuse"
    group: Text | None = None
    independent: bool = False
    text: Text | None = None
    vocabulary: Vocabulary = "words"

    part: Text | None = None
    separator: Character | None = None
    decimal: Character = "."
    thousands: Character | None = None
    encoding: str = "utf-8"
    skip_rows: Annotated[int, Field(ge=0), NUMBER] = 0
    header: bool = True
    quoting: Literal["double", "backslash", "none"] = "double"
    short_rows: Literal["refuse", "pad"] = "refuse"

    features: Annotated[Count, Field(le=10_000)] | None = None
    relevant: Count | None = None

    @model_validator(mode="after")
    def _keys_suit_the_source(self) -> Self:
        if len(self.given("openml", "path", "synthetic", "bundled")) != 1:
            raise ValueError("give exactly one of openml, path, synthetic and bundled")
        is_text_file = self.path and not self.path.lower().endswith((".parquet", ".pq"))
        for applies, keys, owner in [
            (self.openml, ["download"], "openml"),
            (self.path, ["part"], "path"),
            (is_text_file, TEXT_FILE_KEYS, "the path of a text file"),
            (is_text_file or self.openml, ["encoding"], "openml or the path of a text file"),
            (self.openml or self.path, TABLE_KEYS, "openml or path"),
            (not self.synthetic, ["checksum"], "data from a file"),
            (self.text or self.bundled, ["vocabulary"], "a text column"),
            (self.synthetic, ["features"], "synthetic"),
            (self.synthetic == "majority", ["relevant"], "synthetic: majority"),
        ]:
            if not applies and (stray := self.given(*keys)):
                raise ValueError(f"{stray[0]} goes with {owner}")
        if self.relevant and self.relevant > (self.features or 20):
            raise ValueError("relevant exceeds features")
        if self.separator and self.separator in '"\r\n':
            raise ValueError("separator cannot be a quote or the end of a line")
        if self.thousands == self.decimal:
            raise ValueError("thousands and decimal must differ")
        return self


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
    options: Options = {}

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


Learners = Annotated[tuple[Learner, ...], SOME, BY_NAME]
Factors = Annotated[tuple[Annotated[Count, Field(le=256)], ...], SORTED]


class Knobs(Settings):
    """The levels of each setting that an experiment varies. It runs every combination."""

    m: Annotated[tuple[Rows, ...], SORTED] = ()
    max_depth: Annotated[tuple[Depth, ...], SORTED] = ()
    thresholds: Annotated[tuple[Count, ...], SORTED] = ()
    irrelevant: Factors = ()
    jittered: Factors = ()
    copies: Factors = ()
    vocabulary: Annotated[tuple[Vocabulary, ...], AfterValidator(_by_growing_vocabulary)] = ()
    noise_model: Annotated[tuple[NoiseModel, ...], SORTED] = ()

    def turned(self) -> dict[str, tuple[Any, ...]]:
        return {knob: levels for knob, levels in self if levels}


class Experiment(Settings):
    name: Name
    question: Question
    datasets: Annotated[tuple[Name, ...], SOME, SORTED]
    learners: Learners
    noise: NoiseRates = (0.0,)
    seeds: Seeds
    first_seed: Annotated[int, Field(ge=0), NUMBER] = 0
    rounds: Checkpoints
    m: Rows | None = None
    vary: Knobs = Knobs()
    twin: bool = True
    # These two default to the study's.
    noise_model: NoiseModel | None = None
    bounds: BoundNames | None = None

    @model_validator(mode="after")
    def _suits_its_question(self) -> Self:
        knobs = list(self.vary.turned())
        if self.name.lower() == MAIN:
            raise ValueError(f"the name {MAIN!r} is taken by the main grid")
        if self.question == "class_size" and (len(knobs) != 1 or knobs[0] in ("m", "noise_model")):
            raise ValueError("question class_size varies exactly one setting of the class")
        if self.question == "noise_model" and knobs != ["noise_model"]:
            raise ValueError("question noise_model varies noise_model alone")
        if self.question == "sample_size" and knobs != ["m"]:
            raise ValueError("question sample_size varies m alone")
        if self.question in ("loss", "text", "margin", "svm", "comparison") and knobs:
            raise ValueError(f"question {self.question} compares learners and varies nothing")
        for learner in self.learners:
            for knob in ("max_depth", "thresholds"):
                for level in getattr(self.vary, knob):
                    Learner.model_validate(dict(learner) | {knob: level})
        return self


class Figures(Settings):
    """PDF and PNG are always written, since the paper and the report need them."""

    formats: Annotated[tuple[Literal["pdf", "png", "svg", "eps"], ...], SORTED] = ("pdf", "png")
    width: Annotated[float, Field(ge=3, le=20), NUMBER] = 6.5
    font_size: Annotated[float, Field(ge=4, le=24), NUMBER] = 8


class Study(Settings):
    datasets: Annotated[tuple[Dataset, ...], SOME, BY_NAME]
    learners: Learners
    noise: NoiseRates
    seeds: Seeds
    rounds: Checkpoints
    delta: Annotated[float, Field(ge=LEAST_DELTA, lt=1), NUMBER]
    noise_model: NoiseModel = "uniform"
    bounds: BoundNames | None = None
    unlabelled_rows: Count | None = None
    plugins: Annotated[tuple[str, ...], BeforeValidator(_as_texts)] = ()
    figures: Figures = Figures()
    experiments: Annotated[tuple[Experiment, ...], BY_NAME] = ()
    replication: Annotated[int, Field(ge=0, le=100), NUMBER] = 0
    reference: Annotated[str, SOME] | None = None
    results: Annotated[str, SOME]
    cache: Annotated[str, SOME]
    openml_server: Annotated[str, Field(pattern=r"^https?://[^/\s]+")]
    openml_timeout: Annotated[float, Field(gt=0, le=3600), NUMBER] = 12

    @property
    def own_estimators(self) -> list[str]:
        owners: list[Any] = [self, *self.experiments]
        return sorted({e.estimator for owner in owners for e in owner.learners if e.is_own})

    @field_validator("datasets")
    @classmethod
    def _some_in_the_main_grid(cls, datasets: tuple[Dataset, ...]) -> tuple[Dataset, ...]:
        if not any(dataset.main_grid for dataset in datasets):
            raise ValueError("at least one dataset must be in the main grid")
        return datasets

    @field_validator("results")
    @classmethod
    def _no_braces(cls, folder: str) -> str:
        if "{" in folder or "}" in folder:
            raise ValueError("Snakemake reads braces in a path as wildcards")
        return str(Path(folder).expanduser())
