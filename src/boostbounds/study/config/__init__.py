"""From a config to a plan: the batches to run, and the tables and figures to make."""
