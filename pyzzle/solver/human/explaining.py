"""The worked solution, in sentences."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from pyzzle.core.board import Board, is_numeric
from pyzzle.core.levels import Level
from pyzzle.core.word import Cells, Position, Word
from pyzzle.markup.elements import isolated, paragraph, view
from pyzzle.solver.exact.problem import members
from pyzzle.solver.human.proofs import DEAD_ENDS, FORCED, Fact, Reason, crossing_letters
from pyzzle.solver.human.reasoning import Deduction, Reasoner
from pyzzle.solver.human.sentences import Sentence, clauses_of, is_about_one_letter
from pyzzle.text.catalogue import catalogue_for
from pyzzle.text.direction import mostly_right_to_left
from pyzzle.text.messages import counting_note, printable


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

    def _repr_html_(self) -> str:
        return view(step_html(self), paragraph(counting_note(1)))


def step_html(step: Step, number: str = "") -> str:
    """A step's sentences, with its cases indented."""
    lines = "<br/>".join(isolated(line.replace("  ", "\N{EM SPACE}")) for line in step.text.split("\n"))
    direction = "rtl" if mostly_right_to_left(step.text.split()) else "ltr"
    return f'<p dir="{direction}" style="margin:0 0 8px"><b>{number}{isolated(step.word)}</b><br/>{lines}</p>'


def explain(
    board: Board,
    givens: Collection[Position] = (),
    spare: Sequence[Word] = (),
    *,
    solved: Collection[Cells] = (),
    language: str = "en",
    spell: Callable[[Word], str] = lambda word: word.spelling,
) -> list[Step]:
    """One step for each word that is not yet `solved`, in any `language` that has a catalogue.

    The sentences name each word as `spell` gives it.
    Raises `PyzzleError` unless there is exactly one way to finish the puzzle.
    """
    phrases = catalogue_for(language, numeric=is_numeric(board))["explanation"]
    reasoner = Reasoner(board, givens, spare)
    reasoner.write_in(solved)
    narrator = _Narrator(reasoner, phrases, spell)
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
    def __init__(self, reasoner: Reasoner, phrases: Mapping[str, str], spell: Callable[[Word], str]) -> None:
        self.reasoner, self.problem = reasoner, reasoner.problem
        self.phrases, self.spell = phrases, spell

    def tell(self, deduction: Deduction, letters: Sequence[str | None]) -> str:
        """A step's sentences, one to a line and with cases indented, given the letters already in its slot."""
        move, level, argument = deduction
        phrase: str = move.rule
        if level == "easy":
            only_word = "only match" if any(letters) else "only of its length"
            phrase = only_word if move.rule == "only word" else "only matching slot"
        pattern = printable("".join(letter or self.phrases["blank"] for letter in letters))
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
            listed = _joined(slots, self.phrases["slots comma"], self.phrases["slots or"])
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
        return self.phrases["slot"].format(direction=self.phrases["across" if ori else "down"], cell=self._cell((i, j)))

    def _cell(self, position: Position) -> str:
        return self.phrases["cell"].format(row=position[0] + 1, column=position[1] + 1)

    def _words(self, slot: int, words: int) -> str:
        listed = self.problem.group_of[slot].words
        return self._any_of([self.spell(self.reasoner.words[listed[n]]) for n in sorted(members(words))])

    def _any_of(self, texts: Sequence[str]) -> str:
        quoted = [self.phrases["quoted"].format(printable(text)) for text in texts]
        return _joined(quoted, self.phrases["comma"], self.phrases["or"])


def _joined(phrases: Sequence[str], comma: str, conjunction: str) -> str:
    *most, last = phrases
    return comma.join(most) + conjunction + last if most else last
