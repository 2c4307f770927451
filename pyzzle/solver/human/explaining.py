"""The worked solution, in sentences."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pyzzle.core.board import Board
from pyzzle.core.levels import Level
from pyzzle.core.text import printable
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError, unknown_name
from pyzzle.solver.exact.problem import members
from pyzzle.solver.human.proofs import DEAD_ENDS, FORCED, Fact, Reason, crossing_letters
from pyzzle.solver.human.reasoning import Deduction, Reasoner
from pyzzle.solver.human.sentences import Sentence, clauses_of, is_about_one_letter

_PHRASES = {
    "en": {
        "slot": "the {direction} slot at {cell}",
        "cell": "row {row}, column {column}",
        "directions": "down across",
        "comma": ", ",
        "or": " or ",
        "only of its length": "{word} is the only {length}-letter word left, so it goes in {slot}.",
        "only match": "{word} is the only word left that matches {pattern} in {slot}.",
        "only matching slot": "The only open slot that {word} fits is {slot} ({pattern}).",
        "only word": "That leaves only {word} for {slot}.",
        "only slot": "That leaves {word} only one place: {slot}.",
        "searched": "{word} goes in {slot}. The cases that rule out the other words are too long to list.",
        "crossing": "{Slot} cannot be {word}: no word left for the slot crossing it at {cell} has {letters} there.",
        "slot loses": "{Slot} cannot be {clauses}.",
        "slot loses, first": "{word} (no crossing word left has {letters} at {cell})",
        "slot loses, next": ", nor {word} (none has {letters} at {cell})",
        "letter lacks": "{word} cannot go in {slots}: in each, no word left to cross square {square} has {letters}.",
        "word loses": "{word} cannot go in {clauses}.",
        "word loses, first": "{slot} (no crossing word left has {letters} at {cell})",
        "word loses, next": ", nor in {slot} (none has {letters} at {cell})",
        "recalled": "As shown before, {clauses}.",
        "recalled, first": "{slot} cannot be {word}",
        "recalled, next": "; {slot} cannot be {word}",
        "supposed": "Suppose {word} goes in {slot}.",
        "forced": "Then {clauses}.",
        "only word, first": "only {word} fits {slot}",
        "only word, next": "; then only {word} fits {slot}",
        "only slot, first": "{word} fits only {slot}",
        "only slot, next": "; then {word} fits only {slot}",
        "slot left empty": "Now no word fits {stuck}, so {slot} cannot be {word}.",
        "word left over": "Now {stuck} fits nowhere, so {slot} cannot be {word}.",
    },
    "ja": {
        "slot": "{cell}からの{direction}",
        "cell": "{row}行{column}列",
        "directions": "タテ ヨコ",
        "comma": "",
        "or": "",
        "only of its length": "残っている{length}文字の言葉は{word}だけなので、{slot}に入ります。",
        "only match": "{slot}（{pattern}）に合う言葉は、残りの中では{word}だけです。",
        "only matching slot": "{word}が入る場所は、{slot}（{pattern}）だけです。",
        "only word": "したがって、{slot}に入るのは{word}だけです。",
        "only slot": "したがって、{word}が入る場所は{slot}だけです。",
        "searched": "{slot}には{word}が入ります。ほかの言葉を除く場合分けは、長いため省きます。",
        "crossing": "{slot}は、{cell}で交わる側にそのマスが{letters}になる候補がないので、{word}ではありません。",
        "slot loses": "{slot}には、{clauses}も入りません。",
        "slot loses, first": "{word}（交わる側に{cell}が{letters}になる候補がない）",
        "slot loses, next": "も、{word}（{cell}が{letters}になる候補がない）",
        "letter lacks": "{slots}は、どれも{square}文字目で交わる側に{letters}の候補がないので、{word}ではありません。",
        "word loses": "{word}は、{clauses}にも入りません。",
        "word loses, first": "{slot}（交わる側に{cell}が{letters}になる候補がない）",
        "word loses, next": "にも、{slot}（{cell}が{letters}になる候補がない）",
        "recalled": "前に見たとおり、{clauses}は入りません。",
        "recalled, first": "{slot}に{word}",
        "recalled, next": "は入らず、{slot}に{word}",
        "supposed": "{slot}に{word}が入ると仮定します。",
        "forced": "すると、{clauses}に決まります。",
        "only word, first": "{slot}は{word}",
        "only word, next": "に、続いて{slot}は{word}",
        "only slot, first": "{word}の場所は{slot}",
        "only slot, next": "に、続いて{word}の場所は{slot}",
        "slot left empty": "これでは{stuck}に入る言葉がないので、{slot}に{word}は入りません。",
        "word left over": "これでは{stuck}の入る場所がないので、{slot}に{word}は入りません。",
    },
}


@dataclass(frozen=True)
class Step:
    """Why `word` starts in row `i` and column `j` and runs down (`ori` 0) or across (`ori` 1).

    `i` and `j` count from 0, as everywhere in the library; `text` counts from 1, as people do.
    """

    text: str
    level: Level
    ori: int
    i: int
    j: int
    word: str

    def __str__(self) -> str:
        return self.text


def explain(
    board: Board,
    givens: Collection[Position] = (),
    spare: Sequence[Word] = (),
    *,
    solved: Collection[Cells] = (),
    language: str = "en",
) -> list[Step]:
    """One step for each word that is not yet `solved`, in English ("en") or Japanese ("ja").

    Raises `PyzzleError` unless there is exactly one way to finish the puzzle.
    """
    if not isinstance(language, str) or language not in _PHRASES:
        raise PyzzleError(unknown_name("language", language, _PHRASES))
    reasoner = Reasoner(board, givens, spare)
    reasoner.write_in(solved)
    narrator = _Narrator(reasoner, language)
    written = {
        *givens,
        *(at for s, slot in enumerate(reasoner.problem.slots) if not reasoner.grid.is_open(s) for at in slot),
    }
    steps = []
    for deduction in reasoner.deductions():
        ori, i, j, word = placement = reasoner.placements[deduction.move.slot]
        letters = [board.letters[at] if at in written else None for at in placement.positions]
        steps.append(Step(narrator.tell(deduction, letters), deduction.level, ori, i, j, word.spelling))
        written.update(placement.positions)
    return steps


class _Narrator:
    def __init__(self, reasoner: Reasoner, language: str) -> None:
        self.reasoner, self.problem = reasoner, reasoner.problem
        self.phrases, self.japanese = _PHRASES[language], language == "ja"

    def tell(self, deduction: Deduction, letters: Sequence[str | None]) -> str:
        """A step's sentences, one to a line and with cases indented, given the letters already in its slot."""
        move, level, argument = deduction
        phrase: str = move.rule
        if level == "easy":
            only_word = "only match" if any(letters) else "only of its length"
            phrase = only_word if move.rule == "only word" else "only matching slot"
        blank = "○" if self.japanese else "_"
        pattern = printable("".join(letter or blank for letter in letters))
        last = self._say(phrase, move, move.words, pattern=pattern, length=str(len(letters)))
        lines, depth = [], 0
        for clauses in map(clauses_of, argument):
            lines.append("  " * depth + self._sentence(clauses))
            depth += (clauses[0].fact.rule == "supposed") - (clauses[0].fact.rule in DEAD_ENDS)
        return "\n".join([*lines, last])

    def _sentence(self, clauses: Sentence) -> str:
        fact, words, *_ = clauses[0]
        phrase: str = fact.rule
        if len(clauses) > 1 and is_about_one_letter(clauses):
            slots = [self._slot(clause.fact.slot) for clause in clauses]
            listed = "、".join(slots) if self.japanese else self._either(slots)
            return self._clause("letter lacks", clauses[0], slots=listed, square=str(fact.link[0] + 1))
        if fact.rule == "crossing" and len(clauses) > 1:
            phrase = "slot loses" if fact.slot == clauses[1].fact.slot else "word loses"
        elif fact.rule not in ("recalled", *FORCED):
            return self._clause(phrase, clauses[0])
        parts = [
            self._clause(f"{clause.fact.rule if phrase in FORCED else phrase}, {'next' if place else 'first'}", clause)
            for place, clause in enumerate(clauses)
        ]
        return self._say("forced" if phrase in FORCED else phrase, fact, words, clauses="".join(parts))

    def _clause(self, phrase: str, reason: Reason, **more: str) -> str:
        fact, words, *_ = reason
        if fact.rule == "crossing":
            cell = self._cell(self.problem.slots[fact.slot][fact.link[0]])
            letters = self._any_of(crossing_letters(fact, words, self.problem))
            return self._say(phrase, fact, words, cell=cell, letters=letters, **more)
        if fact.rule == "slot left empty":
            return self._say(phrase, fact, words, stuck=self._slot(fact.stuck_slot))
        if fact.rule == "word left over":
            return self._say(phrase, fact, words, stuck=self._words(fact.stuck_slot, fact.stuck))
        return self._say(phrase, fact, words)

    def _say(self, phrase: str, fact: Fact, words: int, **more: str) -> str:
        slot = self._slot(fact.slot)
        capitalized = slot[0].upper() + slot[1:]
        return self.phrases[phrase].format(slot=slot, Slot=capitalized, word=self._words(fact.slot, words), **more)

    def _slot(self, slot: int) -> str:
        ori, i, j, _ = self.reasoner.placements[slot]
        return self.phrases["slot"].format(direction=self.phrases["directions"].split()[ori], cell=self._cell((i, j)))

    def _cell(self, position: Position) -> str:
        return self.phrases["cell"].format(row=position[0] + 1, column=position[1] + 1)

    def _words(self, slot: int, words: int) -> str:
        listed = self.problem.group_of[slot].words
        return self._any_of([self.reasoner.words[listed[n]].spelling for n in sorted(members(words))])

    def _any_of(self, texts: Sequence[str]) -> str:
        return self._either([f"「{text}」" if self.japanese else text for text in map(printable, texts)])

    def _either(self, phrases: Sequence[str]) -> str:
        *most, last = phrases
        return self.phrases["comma"].join(most) + self.phrases["or"] + last if most else last
