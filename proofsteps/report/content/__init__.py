"""What is said of a step or a theorem, in whichever format."""
