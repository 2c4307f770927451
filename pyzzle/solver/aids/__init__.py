"""What a problem sheet adds to the bare grid: givens, a keyword and a leftover word."""
