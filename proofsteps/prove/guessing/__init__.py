"""Guesses that are not trusted: whoever asks for one verifies it."""
