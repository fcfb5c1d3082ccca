"""Errors, storage, randomness and compilation, which every other package uses."""
