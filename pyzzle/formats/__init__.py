"""Puzzles as files and as text."""
