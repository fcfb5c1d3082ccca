"""A user's bound, registered for as long as a test needs it."""

from contextlib import contextmanager

import pytest

from boostbounds.bounds import registry
from boostbounds.bounds.conjectures import bound


@contextmanager
def own_bound(label):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "_registered", [])

        @bound(label=label)
        def mine(evidence, delta):
            """The training error, and <i>a little</i> more."""
            return (evidence.margins <= 0).mean() + 0.01

        yield
