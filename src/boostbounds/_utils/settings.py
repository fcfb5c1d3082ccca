"""The base of every group of config keys, and the types of value that several of them share."""

import re
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
)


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
    """A number as text, since a config that is written in Python may give a class as a number."""
    return str(value) if isinstance(value, int | float) else value


def as_texts(value: Any) -> Any:
    return [_as_text(item) for item in (value if isinstance(value, list | tuple) else [value])]


def _sorted_set(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(values)))


NUMBER = BeforeValidator(_not_boolean)
SORTED = AfterValidator(_sorted_set)
SOME = Field(min_length=1)
Name = Annotated[str, AfterValidator(_safe_name)]
Text = Annotated[str, BeforeValidator(_as_text)]
Texts = Annotated[tuple[str, ...], BeforeValidator(as_texts), SORTED]
Count = Annotated[int, Field(ge=1), NUMBER]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )

    def given(self, *keys: str) -> list[str]:
        """Those of `keys` that differ from their defaults."""
        return [key for key in keys if getattr(self, key) != type(self).model_fields[key].default]
