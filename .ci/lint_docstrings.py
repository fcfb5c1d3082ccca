"""Run numpydoc's validation on the public names, and on the public methods that we define."""

import inspect
import sys
from collections.abc import Iterator

from numpydoc.validate import validate

import boostbounds

SKIPPED = {
    "ES01",  # an extended summary, which would often only repeat the first line
    "SA01",  # See Also, since not every name has a relative
}


def public_names() -> Iterator[str]:
    for name in boostbounds.__all__:
        yield f"boostbounds.{name}"
        if inspect.isclass(thing := getattr(boostbounds, name)):
            for key, member in inspect.getmembers(thing):
                if not key.startswith("_") and is_ours(member):
                    yield f"boostbounds.{name}.{key}"


def is_ours(member: object) -> bool:
    """Whether we define this method or property. scikit-learn adds some to its subclasses."""
    module = inspect.getmodule(member.fget if isinstance(member, property) else member)
    return module is not None and module.__name__.startswith("boostbounds.")


errors = [
    f"{name}: {code} {message}"
    for name in public_names()
    for code, message in validate(name)["errors"]
    if code not in SKIPPED
]
sys.exit("\n".join(errors) or None)
