"""The rules that measure the stored models."""
