"""The compiled loops of the bounds."""
