"""Colours in red, green and blue from 0 to 255, and the tones of one that keep print legible."""

Colour = tuple[int, int, int]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
_TEXT_CONTRAST = 4.5  # The Web Content Accessibility Guidelines ask this of text.


def colour_of(name: str) -> Colour:
    """The colour with a CSS name, or a code such as #c2185b."""
    from PIL import ImageColor

    red, green, blue = ImageColor.getrgb(name)[:3]
    return red, green, blue


def hex_of(colour: Colour) -> str:
    """The code by which SVG and CSS know `colour`."""
    return "#" + bytes(colour).hex()


def is_grey(colour: Colour) -> bool:
    """Whether black ink alone can print `colour`."""
    return min(colour) == max(colour)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour`, moved `share` of the way to `other`."""
    red, green, blue = (round(ours + (theirs - ours) * share) for ours, theirs in zip(colour, other, strict=True))
    return red, green, blue


def contrast(one: Colour, other: Colour) -> float:
    """The contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def toned(colour: Colour, ratio: float) -> Colour:
    """`colour`, lightened or darkened until it has about this contrast with white."""
    towards = WHITE if contrast(colour, WHITE) > ratio else BLACK
    tones = (mixed(colour, towards, step / 50) for step in range(51))
    return min(tones, key=lambda tone: abs(contrast(tone, WHITE) - ratio))


def legible(colour: Colour, ratio: float = _TEXT_CONTRAST) -> Colour:
    """`colour`, darkened if it is too pale for text on white."""
    tones = (mixed(colour, BLACK, step / 50) for step in range(51))
    return next(tone for tone in tones if contrast(tone, WHITE) >= ratio)


def _luminance(colour: Colour) -> float:
    red, green, blue = (part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
