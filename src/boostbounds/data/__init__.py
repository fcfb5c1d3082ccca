"""Data: sources, readers, preparation, checks of independence, synthetic tasks, splits, noise."""
