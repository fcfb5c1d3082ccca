"""Shared helpers: arrays, errors, paths, random streams, settings, storage and compilation."""
