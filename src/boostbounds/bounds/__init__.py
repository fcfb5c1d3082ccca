"""Bounds on a classifier's true error, their registry, and the floor under margin bounds.

A bound sees only evidence, such as margins and counts, and no learner or file. Its module gives the
theorem as a pure function of its parameters, then the search over those parameters. A search may
skip candidates, which only loosens the bound. Proofs: docs/bounds.md.
"""
