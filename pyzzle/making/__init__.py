"""The pipelines, from options to an outcome. They take and return plain values, and know nothing of `Puzzle`."""
