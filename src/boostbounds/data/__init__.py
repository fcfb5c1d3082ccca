"""Data: its sources, its preparation, and the splits and label noise of each seed."""
