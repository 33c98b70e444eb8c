"""The algebra of a formula, taken from its writing and tried on numbers, with no regard to what its parts mean."""
