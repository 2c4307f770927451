"""The searches that place words."""
