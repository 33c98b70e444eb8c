"""Rows without directives, spelt anew before they are parsed, where the chain shows what they leave unwritten."""
