"""The sizes of paper that have names."""

# The width, the height and the margin, in points.
PAPERS = {
    "a4": (595.28, 841.89, 45),
    "letter": (612, 792, 45),
    "b5": (515.91, 728.5, 40),  # This is the Japanese B5, 182 × 257 mm.
    "6x9": (432, 648, 36),
}
