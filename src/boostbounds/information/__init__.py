"""The information-theoretic half of the thesis. Quantities are in bits unless named nats."""
