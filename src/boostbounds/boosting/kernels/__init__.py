"""The compiled loops of boosting."""
