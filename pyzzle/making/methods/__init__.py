"""The ways to find grids: annealing in a frame, fitting a list in a box, filling a pattern and composing a fill-in."""
