"""Word lists: reading them, and turning spellings into cells."""
