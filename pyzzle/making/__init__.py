"""From options to a puzzle: a request, the method that finds its grids, and the driver that runs them."""
