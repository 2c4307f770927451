"""The compiled search. Its cache is keyed on every file in this folder."""
