"""How each language's setters put its letters in cells. What holds for a whole script is in `spelling`."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Conventions:
    """Where one language departs from a capital in each cell. Replacements are made in the order given."""

    capitals: Mapping[str, str] = field(default_factory=dict)  # Small letters whose capitals are not Unicode's.
    digraphs: Mapping[str, str] = field(default_factory=dict)  # Capitals that share a cell, and what it holds.
    written_out: Mapping[str, str] = field(default_factory=dict)  # Capitals that always give way to others.
    own_letters: str = ""  # These are letters of the alphabet, so stripping accents leaves them whole.
    stripped: Mapping[str, str] = field(default_factory=dict)  # What stripping gives, if not the bare letter.


LIGATURES = {"Æ": "AE", "Œ": "OE"}

_TURKIC = Conventions(capitals={"i\u0307": "İ", "i": "İ"}, own_letters="ÇĞİÖŞÜ", stripped={"Î": "İ"})
_DANO_NORWEGIAN = Conventions(own_letters="ÆØÅ")
_SERBO_CROATIAN = Conventions(digraphs={"DŽ": "DŽ", "LJ": "LJ", "NJ": "NJ"}, own_letters="ČĆĐŠŽ")

CONVENTIONS: Mapping[str, Conventions] = {
    "ar": Conventions(stripped=dict.fromkeys("أإآٱ", "ا")),
    "az": _TURKIC,
    "be": Conventions(own_letters="Ё"),
    "bs": _SERBO_CROATIAN,
    "ca": Conventions(own_letters="Ç"),
    "cs": Conventions(digraphs={"CH": "CH"}, own_letters="ČĎĚŇŘŠŤŽ"),
    "da": _DANO_NORWEGIAN,
    "de": Conventions(written_out={"ẞ": "SS"}, stripped={"Ä": "AE", "Ö": "OE", "Ü": "UE"}),
    "en": Conventions(written_out=LIGATURES),
    "eo": Conventions(own_letters="ĈĜĤĴŜŬ"),
    "es": Conventions(own_letters="Ñ"),
    "et": Conventions(own_letters="ŠŽÕÄÖÜ"),
    "eu": Conventions(own_letters="Ñ"),
    "fi": Conventions(own_letters="ÅÄÖ"),
    "fo": Conventions(own_letters="ÁÍÓÚÝÆØ"),
    "fr": Conventions(written_out=LIGATURES),
    "gl": Conventions(own_letters="Ñ"),
    "hr": _SERBO_CROATIAN,
    "hu": Conventions(own_letters="ÁÉÖÜ", stripped={"Ő": "Ö", "Ű": "Ü"}),
    "is": Conventions(own_letters="ÁÉÍÓÚÝÆÖ"),
    "la": Conventions(written_out=LIGATURES),
    "lt": Conventions(own_letters="ĄČĘĖĮŠŲŪŽ"),
    "lv": Conventions(own_letters="ĀČĒĢĪĶĻŅŠŪŽ"),
    "mk": Conventions(own_letters="ЃЌ"),
    "nb": _DANO_NORWEGIAN,
    "nl": Conventions(digraphs=dict.fromkeys(("ÍJ\u0301", "ÍJ", "IJ"), "Ĳ")),
    "nn": _DANO_NORWEGIAN,
    "no": _DANO_NORWEGIAN,
    "pl": Conventions(own_letters="ĄĆĘŁŃÓŚŹŻ"),
    "sk": Conventions(digraphs={"CH": "CH"}, own_letters="ÄČĎĽŇÔŠŤŽ"),
    "sl": Conventions(own_letters="ČŠŽ"),
    "sr": _SERBO_CROATIAN,
    "sv": Conventions(own_letters="ÅÄÖ"),
    "tr": _TURKIC,
}
DIGRAPHS = frozenset(typed for conventions in CONVENTIONS.values() for typed in conventions.digraphs)


def with_conventions(language: str | None) -> str | None:
    """The code of `language` without its region, or None if the table has nothing on it."""
    code = (language or "").partition("-")[0]
    return code if code in CONVENTIONS else None


def conventions_of(language: str | None) -> Conventions:
    """The table's row for `language`, or one that changes nothing."""
    return CONVENTIONS.get(with_conventions(language) or "") or Conventions()
