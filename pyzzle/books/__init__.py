"""Many puzzles in one PDF: making them in batches, storing them, and setting the pages."""
