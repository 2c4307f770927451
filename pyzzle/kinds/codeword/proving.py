"""Whether a codeword has one solution, and the fewest starter letters that leave it only one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pyzzle.kinds.codeword.decoding import PosedCodeword
from pyzzle.markup.elements import paragraph, view
from pyzzle.solver.exact.checking import Check
from pyzzle.solver.exact.steps import DEFAULT_BUDGET, OutOfBudgetError, StepBudget
from pyzzle.text.messages import printable, some_of

Letters = frozenset[str]

_STEPS_WHILE_CHOOSING = 1_000_000  # Far less than a check has, so that what is proven here can be proven again.
_STEPS_FOR_THE_FEWEST = 20_000


@dataclass(frozen=True)
class CodewordCheck(Check):
    """The outcome of a search for a second decoding, among the words that `against` names.

    If it is "ambiguous", `swaps` pairs each word that would change with what it would become.
    """

    against: str = ""

    def __str__(self) -> str:
        if self.status == "unique":
            return f"The puzzle has exactly one solution, proven against {self.against}."
        if self.status == "undecided":
            return f"Undecided: the search of {self.against} ran out of budget. Give another starter letter."
        changes = some_of([printable(f"{word} is {other}") for word, other in self.swaps], 8)
        return f"The puzzle has more than one solution in {self.against}. In another one, {changes}."

    def _repr_html_(self) -> str:
        return view(paragraph(str(self)))


def checked(posed: PosedCodeword, starters: Letters) -> CodewordCheck:
    """Search for a second decoding that has the starter letters."""
    against = str(posed.lexicon)
    try:
        rival = posed.rival(starters, StepBudget(DEFAULT_BUDGET))
    except OutOfBudgetError:
        return CodewordCheck("undecided", against=against)
    if rival is None:
        return CodewordCheck("unique", against=against)
    pairs = zip(posed.placements, posed.words(rival), strict=True)
    swaps = tuple((p.word.text, "".join(other)) for p, other in pairs if other != p.word.cells)
    return CodewordCheck("ambiguous", swaps, against=against)


def fewest_starters(posed: PosedCodeword, kept: Letters, allowed: Sequence[str]) -> Letters | None:
    """`kept`, and as few `allowed` letters as leave one solution, the earlier ones for choice. None if none do.

    Each rival decoding is ruled out by any letter in which it differs. So this finds a rival, chooses the fewest
    letters that rule out all the rivals so far, and repeats.
    """
    rivals, chosen = list[list[str]](), Letters()
    while True:
        try:
            if (rival := posed.rival(kept | chosen, StepBudget(_STEPS_WHILE_CHOOSING))) is None:
                return kept | chosen
            differing = [letter for letter in allowed if rival[posed.codes[letter]] != letter]
        except OutOfBudgetError:  # The letter that is in most slots shortens the proof most.
            reach = Counter(posed.answer[code] for slot in posed.slots for code in set(slot))
            differing = sorted((each for each in allowed if each not in kept | chosen), key=lambda each: -reach[each])[
                :1
            ]
        if not differing:
            return None
        rivals = sorted([*rivals, differing], key=len)
        try:
            chosen = _one_of_each(rivals, len(chosen), StepBudget(_STEPS_FOR_THE_FEWEST)) or chosen | {differing[0]}
        except OutOfBudgetError:
            chosen |= {differing[0]}
            for letter in sorted(chosen):
                if all(not (chosen - {letter}).isdisjoint(each) for each in rivals):
                    chosen -= {letter}


def _one_of_each(choices: Sequence[Sequence[str]], most: int, work: StepBudget) -> Letters | None:
    """At most so many letters that include one of each of the choices, of which there is at least one."""
    work.spend(len(choices))
    for letter in choices[0] if most else ():
        if not (rest := [each for each in choices if letter not in each]):
            return frozenset([letter])
        if found := _one_of_each(rest, most - 1, work):
            return found | {letter}
    return None
