"""Bounds on a classifier's true error. They see evidence alone: no learner, and no file.

Each module gives the theorem as a pure function of its parameters, then the search over those
parameters. A search may skip candidates, which only loosens the bound. Proofs: docs/bounds.md.
"""
