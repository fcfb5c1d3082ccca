"""One function for each figure. It takes tables, and returns the figure and its numbers."""
