"""Plainer comparisons that are enough for a step, and whose failure says nothing."""
