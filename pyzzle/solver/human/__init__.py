"""Solving as a person does, for grades and explanations."""
