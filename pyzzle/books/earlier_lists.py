"""The fingerprints that bundled lists had in version 0.1.0, by which a book begun then finds its puzzles.

Whoever changes the words or weights of another bundled list must add its fingerprints here.
"""

from pyzzle.errors import collected_notes
from pyzzle.words import bundled
from pyzzle.words.dictionary import Dictionary

_AS_LISTED = {
    "cats": "52b68bbf649129b3eeb12867e71429ed1b47268cce392cc879cf3d9bcdac8764",
    "color": "37ad1dc359df71ba558b20bfe36bd8165f78db4c9053b0597e5971b45ff2fc1d",
    "dinosaurs": "5e713466b6425cff7610cabc31013620fa8d9fe1713fdfa50b5f9e000d2ca515",
    "english": "3830366058e89dce8b4b050efd6fb325e559ddabb157326577b94b5333dcc8d7",
    "japanese": "6f70aa68e6a75e0ba2f6a8a93aaeb6114eaf3e3d16dae068fb068eb40edf95a9",
    "russian": "ad1ed2d46b1f9b16ce351a9ff5da5c90f4b052a137c6e7bb20ab187f1db914a0",
    "typhoon": "dbbd795143bb3bb222dd81ec1ba24d31ade2ce9690432057b9544b37e3dc0fa3",
}
_WITH_KANA_FOLDED = {
    "cats": "0e3bf0c95e23a1f4f6898589583936c492199534724bdaa3e0e56bce4e6cbfe4",
    "dinosaurs": "12066b0858a192330515b81926e365af853a99a510c90046b60fbf616101a461",
    "japanese": "4205fe76998f97b65eb4fecc45f433472c9b1236ae7915e54f655ba97d3ad6a2",
}
_WITH_ACCENTS_STRIPPED = {
    "russian": "4e0ba350f9fe52e99219d5c9da3d9b4b4e8c2af6864986465211a768f4d26997",
}


def earlier_fingerprint(listed: Dictionary) -> str | None:
    """The fingerprint that `listed` had, if it is the whole of a bundled list that has changed since."""
    name, folding = listed.name, listed.vocabulary.folding
    if name not in _AS_LISTED or not listed.vocabulary.is_bundled:
        return None
    with collected_notes():
        whole = Dictionary.folded_like(bundled.path_of(name), folding)
    if whole.word != listed.word or whole.weight != listed.weight:
        return None
    folded = (_WITH_KANA_FOLDED if folding.kana else {}) | (_WITH_ACCENTS_STRIPPED if folding.accents else {})
    return (_AS_LISTED | folded)[name]
