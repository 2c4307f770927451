"""What a puzzle is like when nothing else is asked for."""

DEFAULT_TITLE = "Criss Cross"
DEFAULT_SIDE = 15
