"""One function for each algorithm of the study. Their records are in algorithms.py."""
