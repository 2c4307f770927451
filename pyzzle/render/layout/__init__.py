"""Pages as plain geometry, which no file format knows of."""
