"""Reading word lists from files and Python objects."""
