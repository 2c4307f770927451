"""What a word list's licence asks to be printed."""

import re

from pyzzle.core.record import joined_credits

_CREATIVE_COMMONS = re.compile(r"\bCC[ -](BY(?:-NC)?(?:-SA|-ND)?)[ -](\d\.\d)\b", re.IGNORECASE)
_SHARE_ALIKE = re.compile(r"\bBY(-NC)?-SA\b|\bShare-?Alike\b", re.IGNORECASE)


def with_licence_address(credit: str) -> str:
    """`credit` with the address of each Creative Commons licence that it names, since those licences ask for it."""
    found = _CREATIVE_COMMONS.findall(credit)
    addresses = [f"creativecommons.org/licenses/{terms.lower()}/{version}" for terms, version in found]
    return joined_credits(credit, *(f"https://{address}/" for address in addresses if address not in credit))


def asks_to_share_alike(credit: str) -> bool:
    """Whether `credit` names a licence that adaptations must keep, so that not all rights can be reserved."""
    return bool(_SHARE_ALIKE.search(credit))
