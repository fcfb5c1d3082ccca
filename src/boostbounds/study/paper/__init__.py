"""The numbers, claims and tables that workflow/paper sets as the paper, or as a plain report."""
