"""The compiled parts of the search for fill-ins."""
