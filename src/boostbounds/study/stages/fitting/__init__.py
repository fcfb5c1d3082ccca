"""The rules that draw samples and fit models."""
