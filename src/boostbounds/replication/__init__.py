"""Published tables, rerun under their own protocols. Nothing is tuned to match them."""
