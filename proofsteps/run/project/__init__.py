"""A user's project: its files, its settings and its baseline."""
