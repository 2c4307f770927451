"""Filling a grid from its word list: exactly, as a person does, and with the help of givens."""
