"""The facts behind the paper's sentences. The sentences themselves are in workflow/paper.

Each function reads result tables and returns numbers as text, and the truth values that guard
qualitative claims. It returns None where the study has no runs for it.
"""
