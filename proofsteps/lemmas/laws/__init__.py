"""Routine facts, by subject: what a tactic relies on, and a lecturer would not name."""
