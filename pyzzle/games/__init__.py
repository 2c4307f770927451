"""Companions: a Wordle helper, a rack word finder and a matchstick quiz."""
