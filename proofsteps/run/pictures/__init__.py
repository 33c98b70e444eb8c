"""What the page shows besides the verdicts."""
