"""Batches of runs, the settings that they vary, and each run's sample and stored fit."""
