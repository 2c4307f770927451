"""Pages and grids as PDF, SVG, PNG and GIF."""
