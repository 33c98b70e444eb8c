"""Expectations, probabilities, variances and divergences."""
