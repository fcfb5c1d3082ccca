"""Classes of voters, the compiled search for the best voter, and the boosters."""
