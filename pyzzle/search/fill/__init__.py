"""Filling a pattern of blocks with words, and drawing patterns that can be filled."""
