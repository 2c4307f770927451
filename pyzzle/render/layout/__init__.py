"""Pages as plain geometry, which no file format or font library knows of."""
