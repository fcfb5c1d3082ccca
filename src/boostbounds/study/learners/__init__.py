"""The study's learners, their config keys and records, and the reference model."""
