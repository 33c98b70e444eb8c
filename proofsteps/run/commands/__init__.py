"""What the commands do around a check: narrow it, take a hypothesis away, or draft changes to the notes."""
