"""The error bounds of boosting. The public interface is `AdaBoost` and `certify`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boostbounds.boosting.estimator import AdaBoost
    from boostbounds.certification import certify

__all__ = ["AdaBoost", "certify"]

_HOMES = {"AdaBoost": "boostbounds.boosting.estimator", "certify": "boostbounds.certification"}


def __getattr__(name: str) -> Any:
    # Every workflow job imports this package, and few of them need scikit-learn.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
