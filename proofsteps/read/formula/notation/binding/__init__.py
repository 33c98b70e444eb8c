"""Binders and statements, and the sets and laws that their variables range over."""
