"""Which reasons of a proof are stated together."""

from collections.abc import Callable, Sequence
from itertools import groupby

from pyzzle.solver.human.proofs import DEAD_ENDS, FORCED, Reason

# Like reasons: what one slot loses, where one word cannot go, moves that follow one another, or what is recalled.
Sentence = list[Reason]

# A reader loses the thread of a longer sentence. Slots that share one reason are only listed, so more of them fit.
_MOST_CLAUSES = 4
_MOST_SLOTS_LISTED = 8


def sentences_of(reasons: Sequence[Reason]) -> list[Sentence]:
    """The same argument in few sentences, each of which still comes after all that it needs."""
    sentences: list[Sentence] = []
    # Nothing may move into or out of a case.
    for is_boundary, run in groupby(reasons, key=lambda reason: reason.fact.rule in ("supposed", *DEAD_ENDS)):
        parts = [[reason] for reason in run]
        if not is_boundary:
            for are_alike in _at_one_crossing, _of_one_slot, _for_one_letter, _of_one_word, _of_one_kind:
                parts = _gathered(parts, are_alike)
        sentences += parts
    return sentences


def clauses_of(sentence: Sentence) -> list[Reason]:
    """The reasons of a sentence, with those at the same crossing as one."""
    clauses: dict[object, Reason] = {}
    for reason in sentence:
        key = reason.fact.slot, reason.fact.link
        clauses[key] = reason._replace(words=reason.words | clauses.get(key, reason).words)
    return list(clauses.values())


def is_about_one_letter(sentence: Sentence) -> bool:
    """Whether it rules one word out of its slots, each time because nothing can cross the same letter of it."""
    return _of_one_word(sentence, []) and len({reason.fact.link[0] for reason in sentence}) == 1


def length_of(argument: Sequence[Sentence]) -> int:
    """A measure of the reading: a sentence counts most, then each of its clauses, then each word that they name."""
    return sum(12 + sum(6 + clause.words.bit_count() for clause in clauses_of(sentence)) for sentence in argument)


def _is_too_long(sentence: Sentence) -> bool:
    return len(clauses_of(sentence)) > (_MOST_SLOTS_LISTED if is_about_one_letter(sentence) else _MOST_CLAUSES)


def _gathered(sentences: Sequence[Sentence], are_alike: Callable[[Sentence, Sentence], bool]) -> list[Sentence]:
    done: list[Sentence] = []
    for sentence in sentences:
        for place in reversed(range(len(done))):
            earlier = done[place]
            if not are_alike(earlier, sentence) or _is_too_long(earlier + sentence):
                continue
            # Of the sentences in between, those that rest on the earlier one must come after the joined one.
            before, after, facts = [], [], {reason.fact for reason in earlier}
            for between in done[place + 1 :]:
                if any(reason.needs & facts for reason in between):
                    after.append(between)
                    facts.update(reason.fact for reason in between)
                else:
                    before.append(between)
            if not any(reason.fact in own.needs for between in after for reason in between for own in sentence):
                done[place:] = [*before, earlier + sentence, *after]
                break
        else:
            done.append(sentence)
    return done


def _at_one_crossing(first: Sentence, second: Sentence) -> bool:
    return first[0].fact.link == second[0].fact.link and _of_one_slot(first, second)


def _of_one_slot(first: Sentence, second: Sentence) -> bool:
    one, other = first[0].fact, second[0].fact
    return one.slot == other.slot and one.rule == other.rule == "crossing"


def _for_one_letter(first: Sentence, second: Sentence) -> bool:
    return first[0].words == second[0].words and is_about_one_letter(first + second)


def _of_one_word(first: Sentence, second: Sentence) -> bool:
    named = {(reason.fact.rule, reason.length, reason.words) for reason in first + second}
    return len(named) == 1 and first[0].fact.rule == "crossing" and first[0].words.bit_count() == 1


def _of_one_kind(first: Sentence, second: Sentence) -> bool:
    rules = {first[0].fact.rule, second[0].fact.rule}
    return rules <= set(FORCED) or rules == {"recalled"}
