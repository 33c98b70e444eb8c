"""Steps that put equals for equals, by an equation of the text or by a usual notation."""
