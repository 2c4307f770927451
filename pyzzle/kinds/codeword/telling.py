"""The simulated solver's steps in sentences, for a worked solution. `page.hints.js` says them in the same way."""

from collections.abc import Callable, Iterable

from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.kinds.codeword.decoding import Key, PosedCodeword
from pyzzle.kinds.codeword.proving import checked
from pyzzle.kinds.codeword.solving import Discovery, discoveries
from pyzzle.solver.exact.problem import members
from pyzzle.solver.human.explaining import Step
from pyzzle.text.catalogue import catalogue_for
from pyzzle.text.messages import Message, printable

_MOST_WORDS_NAMED = 4


def require_one_solution(posed: PosedCodeword, starters: frozenset[str]) -> None:
    """Refuse to reason about a puzzle in which another word might do as well."""
    if checked(posed, starters).status != "unique":
        text = "The codeword is not proven to have one solution, so it has no grade and no worked solution."
        raise PyzzleError(Message("codeword_unproven", text))


def explained(posed: PosedCodeword, known: frozenset[str], language: str, spell: Callable[[Word], str]) -> list[Step]:
    """A step for each word that gives new letters, and then one for each word that those letters complete."""
    require_one_solution(posed, known)
    teller = _Teller(posed, language, spell)
    told = {step.slot: ("\n".join(teller.lines(step)), step.level) for step in discoveries(posed, known)}
    for slot in range(len(posed.slots)):
        told.setdefault(slot, (teller.say("code complete", slot, word=teller.answer(slot)), "easy"))
    return [Step(*said, *posed.placements[s][:3], posed.placements[s].word.spelling) for s, said in told.items()]


class _Teller:
    def __init__(self, posed: PosedCodeword, language: str, spell: Callable[[Word], str]) -> None:
        catalogue = catalogue_for(language, kind="codeword")
        self.posed, self.spell = posed, spell
        self.phrases: dict[str, str] = catalogue["explanation"]
        self.space: str = catalogue["page"]["space"]

    def nudge(self, step: Discovery) -> str:
        """Where to look, and how many words fit there."""
        return self.space.join(
            [self._heading(step), self._of_fitting("code count", step, count=str(step.candidates.bit_count()))]
        )

    def lines(self, step: Discovery) -> list[str]:
        """The slot and what fits it, why any other words fail, and the letters that it gives."""
        slot, word = step.slot, self.answer(step.slot)
        pairs = (f"{code} = {self._letter(self.posed.answer[code])}" for code in self.new_codes(step))
        heading, gives = self._heading(step), self.say("code gives", slot, codes=self._listed(pairs))
        if step.candidates.bit_count() == 1:
            return [self.space.join([heading, self._of_fitting("code only", step, word=word), gives])]
        words, own = self.posed.groups[slot].words, self.posed.placements[slot].word.cells
        fitting = sorted(words[number] for number in members(step.candidates))
        if len(fitting) > _MOST_WORDS_NAMED or any(map(self.posed.lexicon.is_unfit, fitting)):
            return [self.nudge(step), self.space.join([self.say("code others fail", slot, word=word), gives])]
        names = {cells: self._quoted(Word(cells, "".join(cells))) for cells in fitting} | {own: word}
        failures = [self._failure(step, cells, name) for cells, name in names.items() if cells != own]
        verdict = self.say("code so" if all(failures) else "code others fail", slot, word=word)
        return [
            self.space.join([heading, self._of_fitting("code fitting", step, words=self._listed(names.values()))]),
            *(failures if all(failures) else ()),
            self.space.join([verdict, gives]),
        ]

    def new_codes(self, step: Discovery) -> list[int]:
        """The codes whose letters the step finds."""
        return [code for code in dict.fromkeys(self.posed.slots[step.slot]) if code not in step.key]

    def answer(self, slot: int) -> str:
        """The slot's word, as a sentence names it."""
        return self._quoted(self.posed.placements[slot].word)

    def say(self, phrase: str, slot: int, **values: str) -> str:
        """One sentence about a slot."""
        ori, i, j, _ = self.posed.placements[slot]
        cell = self.phrases["cell"].format(row=i + 1, column=j + 1)
        name = self.phrases["slot"].format(direction=self.phrases["across" if ori else "down"], cell=cell)
        return self.phrases[phrase].format(slot=name, Slot=name[0].upper() + name[1:], **values)

    def _failure(self, step: Discovery, cells: tuple[str, ...], name: str) -> str:
        """The slot that a wrong word leaves without any word, or "" if it takes a longer look."""
        supposed = {
            c: letter for c, letter in zip(self.posed.slots[step.slot], cells, strict=True) if c not in step.key
        }
        stuck = [slot for slot, words in self.posed.narrowed(step.fits, supposed).items() if not words]
        if not stuck:
            return ""
        key = {**step.key, **supposed}
        plainest = min(stuck, key=lambda slot: sum(code not in key for code in self.posed.slots[slot]))
        return self.say("code fails", plainest, word=name, pattern=self._pattern(plainest, key))

    def _heading(self, step: Discovery) -> str:
        return self.say("code slot", step.slot, pattern=self._pattern(step.slot, step.key))

    def _of_fitting(self, phrase: str, step: Discovery, **values: str) -> str:
        """A sentence on the words that fit, which owns up to leaving out any obscure ones."""
        is_whole = step.candidates == step.fits[step.slot]
        return self.say(phrase if is_whole else f"{phrase} familiar", step.slot, **values)

    def _pattern(self, slot: int, key: Key) -> str:
        return " ".join(self._letter(key[code]) if code in key else str(code) for code in self.posed.slots[slot])

    def _letter(self, letter: str) -> str:
        return printable(self.spell(Word((letter,), letter)))

    def _quoted(self, word: Word) -> str:
        # The cells are what the codes spell, so a word is shown as they have it, like the rivals beside it.
        return self.phrases["quoted"].format(printable(self.spell(Word(word.cells, word.text))))

    def _listed(self, items: Iterable[str]) -> str:
        return (self.phrases["comma"] or self.phrases["slots comma"]).join(items)
