"""Advice for a game, and the record of that advice over every answer."""

from collections.abc import Iterable, Sequence

import numpy as np

from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError, check_whole
from pyzzle.games.wordle.advice import Advice, Suggestion
from pyzzle.games.wordle.arrays import colour_table, squared_sizes
from pyzzle.games.wordle.facts import Facts, combined, conflict, facts_of_filters, facts_of_row
from pyzzle.games.wordle.lists import WordleLists
from pyzzle.games.wordle.rows import Row, colours_of_cells, read_guess, read_row
from pyzzle.games.wordle.search import rank
from pyzzle.options.groups import WordSource
from pyzzle.text.messages import quoted

Rows = Iterable[str | Sequence[str]]
MAX_ROWS = 100


class Wordle:
    """A helper for one pair of word lists. It keeps no game state, so one helper can serve many games.

    `answers` and `guesses` are anything that `Dictionary` reads; answers may always be guessed. The default is
    the bundled five-letter English lists. `length` picks the words of one length from a general list.
    """

    def __init__(
        self,
        answers: WordSource | None = None,
        guesses: WordSource | None = None,
        *,
        hard: bool = False,
        length: int | None = None,
    ) -> None:
        self._lexicon = WordleLists(answers, guesses, length)
        self._hard = bool(hard)

    @property
    def length(self) -> int:
        """The number of letters in a word."""
        return self._lexicon.length

    def suggest(
        self, rows: Rows = (), *, absent: str = "", green: str = "", yellow: str | Iterable[str] = (), top: int = 10
    ) -> Advice:
        """The candidates and up to `top` guesses after `rows`, each "speed:BBYBY" or ("speed", "00101").

        `absent` is letters, `green` a pattern such as "?n???", and `yellow` one or more such patterns.
        Raises `ConflictError` if no word fits.
        """
        lexicon, played, top = self._lexicon, self._read(rows), check_whole("top", top, 0)
        filters = facts_of_filters(absent, green, yellow, self.length, lexicon.alphabet)
        facts = combined([filters, *map(facts_of_row, played)])
        fits = lexicon.fitting(facts)
        if not fits.any():
            raise conflict(played, filters, self.length, lambda facts: bool(lexicon.fitting(facts).any()))
        likely = fits & lexicon.is_answer
        # An answer list of the user's own is taken to be complete until it runs out.
        shown = likely if likely.any() and not lexicon.bundled else fits
        solved = any(set(row.colours) == {"G"} for row in played)
        targets = np.flatnonzero(likely if likely.any() else fits & lexicon.is_offered)
        suggestions = []
        if top and len(targets) and not solved:
            best = self._best(targets, facts, len(played) + 1, top)
            squares = squared_sizes(colour_table(lexicon.letters[:, targets], lexicon.letters[:, best]))
            for word, square, may_win in zip(best, squares.tolist(), np.isin(best, targets).tolist(), strict=True):
                left = (square - may_win) / len(targets)
                suggestions.append(Suggestion(lexicon.spellings[word], left, bool(shown[word])))
        candidates = [lexicon.spellings[word] for word in np.flatnonzero(shown).tolist()]
        return Advice(candidates, int(likely.sum()), suggestions, solved)

    def check_guess(self, guess: str, rows: Rows = ()) -> None:
        """Raise a `PyzzleError` if `guess` has the wrong length or, in hard mode, ignores what `rows` reveal."""
        cells = read_guess(guess, self.length, self._lexicon.alphabet)
        facts = combined(map(facts_of_row, self._read(rows))) if self._hard else Facts()
        for position, letter in sorted(facts.fixed):
            if cells[position] != letter:
                raise PyzzleError(f"In hard mode, letter {position + 1} of {quoted(guess)} must be {letter}.")
        for letter, count in facts.least.items():
            if cells.count(letter) < count:
                times = f" {count} times" if count > 1 else ""
                raise PyzzleError(f"In hard mode, {quoted(guess)} must contain {letter}{times}.")

    def evaluate(self, opener: str | None = None) -> dict[str, list[str]]:
        """The guesses for every answer, when each after `opener` is the first that `suggest` gives."""
        lexicon = self._lexicon
        opener = self.suggest(top=1).suggestions[0].word if opener is None else opener
        first = read_guess(opener, self.length, lexicon.alphabet)
        spelling = lexicon.spellings[lexicon.cells.index(first)] if first in lexicon.cells else opener
        answers = np.flatnonzero(lexicon.is_answer).tolist()
        games: dict[str, list[str]] = {lexicon.spellings[answer]: [] for answer in answers}
        # Games that have gone alike so far get the same advice, so they are played together.
        pending: list[tuple[list[int], Facts, Cells, str, int]] = [(answers, Facts(), first, spelling, 1)]
        while pending:
            candidates, facts, guess, spelling, turn = pending.pop()
            groups: dict[str, list[int]] = {}
            for answer in candidates:
                games[lexicon.spellings[answer]].append(spelling)
                if lexicon.cells[answer] != guess:
                    groups.setdefault(colours_of_cells(guess, lexicon.cells[answer]), []).append(answer)
            for shown, group in groups.items():
                known = combined([facts, facts_of_row(Row(guess, shown))])
                [best] = self._best(np.array(group), known, turn + 1, 1)
                pending.append((group, known, lexicon.cells[best], lexicon.spellings[best], turn + 1))
        return games

    def _best(self, targets: np.ndarray, facts: Facts, turn: int, top: int) -> list[int]:
        lexicon, pool = self._lexicon, targets
        if len(targets) > 2:
            probes = lexicon.is_probe & (lexicon.fitting(facts.for_hard_mode()) if self._hard else True)
            probes[targets] = False
            pool = np.concatenate([targets, np.flatnonzero(probes)])
        ranked: list[int] = pool[rank(lexicon.letters.take(pool, axis=1), len(targets), turn, self._hard, top)].tolist()
        return ranked

    def _read(self, rows: Rows) -> list[Row]:
        listed = list(rows) if isinstance(rows, Iterable) and not isinstance(rows, str) else [rows]
        if len(listed) > MAX_ROWS:
            raise PyzzleError(f"{len(listed):,} rows are past the limit of {MAX_ROWS}.")
        return [read_row(row, self.length, self._lexicon.alphabet) for row in listed]
