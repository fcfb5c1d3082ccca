"""The thesis's information measures, and checks of the steps of two proofs.

Quantities are in bits unless they are named nats.
"""
