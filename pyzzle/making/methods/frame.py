"""Annealing in a frame: the method of `generate`, which fills a given size or shape from a list."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from statistics import median

import numpy as np

from pyzzle.core import editing
from pyzzle.core.board import Board, with_placements
from pyzzle.core.levels import MOST_STARS
from pyzzle.core.objectives import Objective
from pyzzle.core.rules import add_words, islands
from pyzzle.core.state import PuzzleState
from pyzzle.core.theme import fillers_on
from pyzzle.core.word import Cells, Placement, Word
from pyzzle.errors import PlacementError, warn
from pyzzle.making import searching
from pyzzle.making.methods.refining import refined, with_fewer_rivals
from pyzzle.making.progress import Progress
from pyzzle.making.request import Method, Request
from pyzzle.search.budget import Budget
from pyzzle.search.engine.steering import can_steer, overtime_for
from pyzzle.search.limits import is_long, longest_slot, room
from pyzzle.search.optimizers.annealing import Annealing, epoch_moves
from pyzzle.search.optimizers.pair import PairedAnnealing
from pyzzle.search.problem import SearchProblem, WordPool
from pyzzle.search.run import Strategy
from pyzzle.search.shortlist import carriers, fillers_for_looks, reserve_words, shortlist
from pyzzle.text.messages import Message, some_of
from pyzzle.words.vocabulary import Vocabulary

_INTERLOCKED = ("interlock", "weight", "cross_count")
_MOST_WORDS = ("nwords", "weight", "interlock")
_THEME_FIRST = ("theme", "economy")
_MOST_LETTERS_PER_CELL = 2.5  # If a short list has no more, much of it can be placed.
_FEW_WAYS_TO_CROSS = 0.25  # Two English words can cross in about 2 ways, two kana words in 0.5, two Chinese in 0.02.
_SAMPLE = 2000
_SPARSE_SHARE = 0.25
# A long list makes each move slow, and fills any hole well at once, so its search is shorter.
_LONG_LIST_MOVES, _LONG_LIST_MOVES_PER_CELL = 112_500, 25
_HARDEST_MOVES = 450_000  # Where harder is better, more moves go on paying.
_MOST_CELLS_FOR_A_PAIR = 225  # Up to this size, a second chance is known to be worth as much as a longer search.
_RETRY_MOVES, _SPARE_MOVES = 100_000, 2_000_000
_MOST_RETRY_EPOCHS, _MOST_RETRIES = 4, 24  # A tiny grid has shown all that it can hold long before those moves.
# Among the lengths with plenty of words, those near four or five letters leave a solver the most to choose from.
_PLENTY_OF_A_LENGTH, _BEST_LENGTH = 400, 4.6
_FEW_LENGTHS, _AMPLE_LETTERS_PER_CELL = 3, 1.5
_CELLS_FOR_ANOTHER_LENGTH = 280  # With more words of one length, hardly any grid can be solved without givens.
_MOST_CELLS_FOR_HARDEST = 300  # A larger grid would stall at nearly every word, and be slow to solve after each move.


class FrameAnnealing(Method):
    """Anneals from the request's grid. A retry is short, and sees to what the last grid lacked.

    A puzzle that is searched further brings its own `objectives`, and may name another `strategy`.
    """

    name = "generate"

    def __init__(self, request: Request, strategy: Strategy = Annealing, objectives: Sequence[Objective] = ()) -> None:
        super().__init__(request)
        start, held = request.start.record, [*request.named_words, *self.requirements.spare]
        self._board, self._words = start.board, request.vocabulary.one_form_each(held, start.seed or 0).words
        named = request.options["objective_function"]
        goal = _default_objectives(request.vocabulary, self._board) if named is None else named
        self._objectives = objectives or searching.objectives_for(request.start, goal)
        self._fillers = request.fillers.one_form_each([*held, *fillers_on(start.board)], start.seed or 0).words
        if self._fillers and not any(objective.measure == "theme" for objective in self._objectives):
            self._objectives = (*searching.objectives_for(request.start, "theme"), *self._objectives)
        self._strategy, self._is_default, self._pool = strategy, named is None, self._pool_of(self._words, ())
        self._tries, self._lacked_words = 0, False
        level, moves = self.requirements.level, epoch_moves(self._board)
        hardest = goal is _INTERLOCKED and self._board.mask.sum() <= _MOST_CELLS_FOR_HARDEST
        self._aim = searching.aim_for(self.requirements, hardest=bool(hardest)) if can_steer(self._board) else None
        self._overtime = overtime_for(self._aim, self._board, len(self._words)) if self._aim else 0
        is_usual = strategy is Annealing and goal is _INTERLOCKED and not objectives
        self._first_strategy: Strategy = PairedAnnealing if is_usual and self._pair_pays() else strategy
        self.epochs = self._first_strategy.default_epochs(self._board)
        if goal is _INTERLOCKED and strategy is Annealing and is_long(self._words) and not self._board.symmetry:
            enough = max(_LONG_LIST_MOVES, _LONG_LIST_MOVES_PER_CELL * self._board.mask.sum())
            self.epochs = min(self.epochs, (_HARDEST_MOVES if self._aim and self._aim.hardest else enough) / moves)
        self.retry_epochs = min(max(_RETRY_MOVES // moves, 1), _MOST_RETRY_EPOCHS)
        self.spare_epochs = min(_SPARE_MOVES / moves, _MOST_RETRIES * self.retry_epochs)
        if level:  # A large grid tries each number of lengths.
            self.spare_epochs = max(self.spare_epochs, 1.25 * self._overtime, _FEW_LENGTHS)

    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """The best grid of one search, with the included words pinned."""
        self._tries += 1
        carrying = self._carriers()
        required = [*(word.cells for word in self.required), *carrying]
        if self._aim and self._is_default and self.request.vocabulary.is_short:
            # A finished puzzle has its level already, and must not lose a word just to do without a given.
            placed = [p.word.cells for p in self._board.placements if p.word.cells in self._words]
            required += [cells for cells in placed if cells not in self.request.start.record.pins]
        overtime = min(self._overtime, max(spare.work - spare.used, 0))
        self._pool_in_use = pool = self._pool_for(required, self._lengths(is_rushed=spare.work < self._overtime))
        start = self._with_required_seated() if self._lacked_words and self._tries % 3 else self.request.start
        # A search that let go of the keyword's words would seldom find its way back to them.
        held = [p for p in self._board.placements if p.word.cells in carrying and p.word.cells not in start.record.pins]
        grid = searching.solve(
            editing.pin(start, held, pinned=True),
            pool,
            self.rng,
            self._strategy if progress.is_retry else self._first_strategy,
            self._objectives,
            budget,
            progress,
            required=required,
            aim=self._aim,
            overtime=overtime,
        )
        grid = editing.pin(grid, held, pinned=False)
        if overtime:
            spare.used += max(grid.record.epoch - start.record.epoch - min(budget.work, self.epochs), 0)
        if grid.record.board.nwords == 1:  # Some objectives are happiest with one word, which is no puzzle.
            grown = searching.rebuild(grid, pool, self.rng, fill=True).record.board
            grid = grid.changed_to(grown if grown.symmetry else with_placements(grown, islands(grown)[0][:2]), "anneal")
        if grid.record.board.nwords == 1 and not self._pool.lexicon(self._board).can_cross.any():
            spare.used = spare.work  # No two words share a letter.
        if self._board.symmetry == "full" and grid.record.board.filled.sum() < _SPARSE_SHARE * self._board.mask.sum():
            text = (
                "Only {count} {count:word|words} could be placed with full symmetry, under which most come in fours "
                "or eights of one length. Use a longer list, or another symmetry."
            )
            warn(Message("too_few_for_full", text, count=grid.record.board.nwords))
        self._lacked_words |= bool(self.missing_from(grid.record.board))
        return editing.pin(grid, [p for p in grid.record.board.placements if p.word in self.required], pinned=True)

    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """An equally good grid, or failing that one with a few words exchanged."""
        problem = SearchProblem.of(grid.record.board, self._pool_in_use, self._objectives, grid.record.pins, self.rng)

        def mend(board: Board) -> Board:
            reserve = reserve_words(self._words) if self._is_default else []
            return with_fewer_rivals(board, self, problem, strict=not self._is_default, reserve=reserve)

        return refined(grid, self, problem, seed, mend)

    def _pair_pays(self) -> bool:
        """Whether the budget is ours to choose, and two short searches do as well as a long one."""
        options, board = self.request.options, self._board
        if options["epoch"] is not None or options["time_limit"] or self.requirements.level:
            return False
        return not (board.dense or is_long(self._words)) and board.mask.sum() <= _MOST_CELLS_FOR_A_PAIR

    def _carriers(self) -> list[Cells]:
        """Words that bring the keyword's letters. On a finished puzzle, they are those that have its marks."""
        marks, keyword = self.request.start.record.keyword, self.requirements.keyword
        if marks:
            return [p.word.cells for p in self._board.placements if not set(marks.positions).isdisjoint(p.positions)]
        if not keyword:
            return []
        listed, cells = self._pool.lexicon(self._board).words, int(self._board.mask.sum()) // 2
        if self._fillers:  # They carry only the letters that the theme lacks.
            listed = [word for word in listed if not word.is_filler]
            lacking = Counter(keyword.cells) - Counter(cell for word in listed for cell in word.cells)
            fitting = [word for word in self._fillers.values() if len(word.cells) <= longest_slot(self._board.mask)]
            more = carriers(keyword._replace(cells=tuple(lacking.elements())), fitting, 0, self.rng, every_letter=True)
            listed += [self._fillers[cells] for cells in more]
        return carriers(keyword, listed, cells, self.rng, every_letter=self._tries % 2 == 0)

    def _pool_for(self, required: Collection[Cells], lengths: Collection[int]) -> WordPool:
        # A light word may be the only one that can cross an included word.
        needs_all = not self._is_default or (self._lacked_words and self._tries % 2 == 0)
        words: Mapping[Cells, Word] = self._words if needs_all else shortlist(self._words, required)
        if lengths:
            words = {cells: word for cells, word in words.items() if len(cells) in lengths or cells in required}
        return self._pool if words is self._words and not self._fillers else self._pool_of(words, required, lengths)

    def _pool_of(
        self, theme: Mapping[Cells, Word], required: Collection[Cells], lengths: Collection[int] = ()
    ) -> WordPool:
        """The theme, with the `required` fillers and the familiar ones that do not outshine its words."""
        if not self._fillers:
            return WordPool(theme)
        room = longest_slot(self._board.mask)
        theme_lengths = [len(cells) for cells in theme if len(cells) <= room] or [room]
        fillers = fillers_for_looks(self._fillers.values(), theme_lengths, self._board.symmetry)
        words = {word.cells: word for word in fillers if not lengths or len(word.cells) in lengths}
        words |= {cells: self._fillers[cells] for cells in required if cells in self._fillers}
        return WordPool({**words, **theme}, max_filler=self.request.vocabulary.max_filler)

    def _lengths(self, *, is_rushed: bool) -> list[int]:
        """The few lengths that make a puzzle harder, or none.

        They are used where there is no time or way to steer, and for the hardest puzzle from a long list, whose
        rarer lengths would all be free starts.
        """
        is_unsteered = bool(self.requirements.level and not self._aim and self._tries > 1)
        is_hard = self._aim and self._aim.least == MOST_STARS
        is_ample = is_hard and self._is_default and is_long(self._words) and not self._lacked_words
        if not (is_unsteered or is_ample or (is_rushed and is_hard)):
            return []
        counts = Counter(len(word.cells) for word in self._pool.lexicon(self._board).words if len(word.cells) > 2)
        cells = int(self._board.mask.sum())
        more = 0 if is_unsteered else cells // _CELLS_FOR_ANOTHER_LENGTH
        ideal = min(_BEST_LENGTH, median(counts.elements())) + more / 2 if counts else 0
        best = sorted(counts, key=lambda size: (-min(counts[size], _PLENTY_OF_A_LENGTH), abs(size - ideal)))
        if not is_unsteered:
            few = best[: _FEW_LENGTHS + more]
            return few if sum(length * counts[length] for length in few) >= _AMPLE_LETTERS_PER_CELL * cells else []
        lengths = sorted(best[: max(_FEW_LENGTHS + 2 - self._tries, 1)])
        text = (
            "This grid is too large to steer toward a level, so it has only words of {lengths} letters. "
            "A smaller grid would mix more lengths."
        )
        warn(Message("too_large_to_steer", text, lengths=some_of([*map(str, lengths)])))
        return lengths

    def _with_required_seated(self) -> PuzzleState:
        """The start, with the required words pinned in random places. They cross each other where they can."""
        start, board = self.request.start, self._board
        for word in sorted(self.missing_from(board), key=lambda word: -len(word.cells)):
            places = self.rng.permutation(np.argwhere(room(board.mask) >= len(word.cells))).tolist()
            seats = [Placement(ori, i, j, word) for ori, i, j in places]
            for seat in sorted(seats, key=lambda seat: board.letters.keys().isdisjoint(seat.positions)):
                with suppress(PlacementError):
                    board = add_words(board, [seat])
                    break
        return editing.pin(start.changed_to(board, "add"), board.placements, pinned=True)


def _default_objectives(vocabulary: Vocabulary, board: Board) -> tuple[str, ...]:
    """The best interlocked grid, unless every word counts: much of the user's list could fit, or words seldom cross."""
    if vocabulary.fillers:
        return _THEME_FIRST
    sample = list(vocabulary.words)[:: -(-len(vocabulary.words) // _SAMPLE)]
    letters = Counter(chain.from_iterable(sample))
    agreeing = sum(count**2 for count in letters.values()) / letters.total() ** 2
    is_mostly_placed = vocabulary.is_short and letters.total() <= _MOST_LETTERS_PER_CELL * board.mask.sum()
    seldom_cross = median(map(len, sample)) ** 2 * agreeing < _FEW_WAYS_TO_CROSS
    return _MOST_WORDS if is_mostly_placed or seldom_cross else _INTERLOCKED
