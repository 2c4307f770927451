"""The HTML and SVG that results show themselves with. It takes plain values, so that every layer can use it."""
