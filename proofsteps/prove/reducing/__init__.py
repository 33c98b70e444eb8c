"""Tactics that are not trusted. Each says by which laws it gives its goal, and the checker confirms that."""
