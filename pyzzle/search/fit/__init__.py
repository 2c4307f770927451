"""Placing every word of a list in the smallest box."""
