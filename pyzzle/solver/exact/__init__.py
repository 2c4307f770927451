"""Finding the fillings of a grid, and proving that there is only one."""
