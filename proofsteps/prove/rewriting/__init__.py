"""Where to use the laws that rewrite an atom or give its sign. The checker makes each statement, from the entry."""
