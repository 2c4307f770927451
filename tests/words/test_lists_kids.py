import re
from collections import Counter

import pytest

from pyzzle.words import bundled

LINES = bundled.path_of("english_kids").read_text(encoding="utf-8").splitlines()
WORDS = [line for line in LINES if not line.startswith("#")]
UNFIT = {
    "sex": "sex sexy naked nude breast kiss lover pregnant virgin",
    "drugs and drink": "drug pill weed pot beer wine ale rum bar pub drunk smoke cigar bet casino poker",
    "violence": "war fight hit punch attack battle army murder kill shoot stab blood",
    "weapons": "gun rifle bomb sword knife arrow spear bullet cannon",
    "death": "die dead death grave coffin funeral bury suicide",
    "insults": "stupid idiot dumb fat ugly loser fool jerk nerd pig cow rat",
    "second meanings": "ass cock tit butt balls nuts screw beaver hoe gay poop pee",
}


def test_the_list_is_sorted_plain_words_with_many_short_ones():
    assert len(WORDS) >= 4000
    assert sorted(set(WORDS)) == WORDS
    assert all(re.fullmatch("[a-z]{3,}", word) for word in WORDS)
    lengths = Counter(map(len, WORDS))
    assert all(lengths[length] >= 250 for length in range(3, 10))


@pytest.mark.parametrize("subject", UNFIT)
def test_unfit_words_are_absent(subject):
    assert set(UNFIT[subject].split()).isdisjoint(WORDS)
