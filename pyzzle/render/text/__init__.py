"""Fonts, shaping, sorting and the fixed words of a sheet."""
