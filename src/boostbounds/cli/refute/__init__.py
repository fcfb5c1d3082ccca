"""`boostbounds refute`: search for a task on which a bound fails, and then confirm it."""
