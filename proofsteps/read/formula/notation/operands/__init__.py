"""Names, numbers, brackets and calls, with their scripts."""
