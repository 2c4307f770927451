"""Fitting a whole list in a small box or shape: the method of `fit`."""

import contextlib
import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from pyzzle.core import editing
from pyzzle.core.board import Board, with_placements
from pyzzle.core.levels import Aim
from pyzzle.core.mask import MAX_SIDE, as_size, full_mask
from pyzzle.core.objectives import DEFAULT_OBJECTIVES, ObjectiveValues
from pyzzle.core.rules import drop_words, islands
from pyzzle.core.state import PuzzleState
from pyzzle.core.symmetry import needs_square
from pyzzle.core.theme import fillers_on
from pyzzle.core.word import ACROSS, MAX_WORD_CELLS, Cells, Placement, Word
from pyzzle.errors import FitError, PlacementError, warn
from pyzzle.kinds import kind_of
from pyzzle.making.methods.box_frames import page_room, shape_sizes
from pyzzle.making.methods.box_refusals import describe_groups, impossibility, names_of, suggest_filler
from pyzzle.making.methods.refining import need_of_help, refined
from pyzzle.making.outcome import state_showing
from pyzzle.making.progress import Progress
from pyzzle.making.recording import AREA
from pyzzle.making.request import Method, Request, lack_of_lengths
from pyzzle.making.searching import aim_for, level_objective
from pyzzle.options.groups import SheetOptions
from pyzzle.search.budget import Budget
from pyzzle.search.fit import boxes, enumeration, linking
from pyzzle.search.fit.boxes import Size
from pyzzle.search.fit.frames import Boxes, Frames
from pyzzle.search.fit.levelling import in_larger_frames, with_margins, with_stars
from pyzzle.search.fit.packing import Packer, good_looking
from pyzzle.search.fit.rounding import rounded_out
from pyzzle.search.fit.shrinking import EPOCH_MOVES, Report, Shrinker, fitting_problem, merit
from pyzzle.search.fit.symmetric import (
    linked,
    needed_images,
    parities_for,
    smallest_symmetric,
    symmetric_problem,
    unpaired_lengths,
)
from pyzzle.search.limits import longest_slot, over_the_limit
from pyzzle.search.problem import SearchProblem
from pyzzle.search.run import best_of_starts
from pyzzle.search.shortlist import carriers, fillers_for_looks
from pyzzle.text.messages import Message, quoted, sentences, some_of, term

_MOST_LETTERS = MAX_SIDE**2 // 2
_MOST_WORDS_FOR_A_PROOF = 16
_SHARE_FOR_PLACING = 0.7  # When a partial puzzle will do, the rest of the budget shrinks it.
_MOVES_PER_WORD, _MOST_MOVES = 12_000, 2_500_000
_MANY_WORDS_MOVES, _MANY_WORDS_MOVES_PER_WORD = 700_000, 250  # Beyond so many moves, a further word adds only a few.
_SYMMETRIC_EFFORT = 4  # Without fillers, symmetric layouts are so rare that the default budget is this much larger.
_FILLER_WORK = 14_000_000
_RETRIES, _MOST_SPARE_EPOCHS = 20, 120
_EPOCHS_FOR_THE_NEAREST = 5
_CELLS_TO_LINK = 4  # For each letter of the list.
_MOST_LAYOUTS_CHECKED = 50
_MOST_ROOM = 2.5  # A few words have so few tight layouts that a larger box may be this many times as large.
_LOOSENESS = (1.1, 1.4)  # The range of the same factor for a longer list or a shape.
_LOOK_AGAINST_STARS = 0.3
_SHAPE_EFFORT = 3  # One size smaller is a large step, and takes long to reach.


class BoxFitting(Method):
    """Places the words in ever smaller frames. A retry steers the last layout toward the level, or finds a looser one.

    Words that their letters rule out are left out: with a warning under `allow_missing`, or else of the refusal's
    nearest puzzle, which gets only a short search.
    """

    name, columns = "fit", (*DEFAULT_OBJECTIVES, AREA)

    def __init__(self, request: Request, *, style: SheetOptions | None, loose: bool) -> None:
        super().__init__(request)
        options, self._frame = request.options, request.start.record.board
        self.limit = (MAX_SIDE, MAX_SIDE) if options["max_size"] is None else as_size(options["max_size"])
        fillers = request.fillers.one_form_each().words.values()
        self.fillers = [word for word in fillers if len(word.cells) <= _longest_word(self.limit)]
        self._modest_fillers = fillers_for_looks(self.fillers, [len(word.cells) for word in self.required])
        self._max_filler = request.vocabulary.max_filler
        self.words, self.dense, self.allow_missing = self.required, self._frame.dense, options["allow_missing"]
        self.within = Message("within", "within {width}×{height}", width=self.limit[0], height=self.limit[1])
        self._is_loose, self._layouts, self._has_shape = loose, 0, options["shape"] is not None
        self._unsteered: Board | None = None
        self._fullest: Board | None = None
        self._has_tried_all = self._is_impossible = False
        self._ruled_out: FitError | None = None
        self._check_letters()
        self._frames = self._frames_for(style)
        moves, symmetry = min(_MOVES_PER_WORD * max(len(self.required), 10), _MOST_MOVES), self._frame.symmetry
        if symmetry:
            self._check_lengths(symmetry)
            if self.fillers:  # Each move is slower, and slower still with long words, which have more to cross.
                mean_length = sum(len(word.cells) for word in self.words) / len(self.words)
                moves = min(2 * moves, int(_FILLER_WORK / max(mean_length, 4) ** 2))
            symmetric_problem(self.required[:1], [], symmetry, self.rng).warm_up(symmetry)
        else:
            moves = min(moves, _MANY_WORDS_MOVES + _MANY_WORDS_MOVES_PER_WORD * len(self.required))
            fitting_problem(self.words[:1], self.rng).warm_up()
        self.epochs = moves // EPOCH_MOVES * (_SYMMETRIC_EFFORT if symmetry and not self.fillers else 1)
        self.epochs *= _SHAPE_EFFORT if self._has_shape and moves < _MANY_WORDS_MOVES / 2 else 1
        self.retry_epochs = self.epochs // 4
        self.spare_epochs = min(_RETRIES * self.retry_epochs, _MOST_SPARE_EPOCHS)
        if self._ruled_out:
            self.epochs = min(self.epochs, _EPOCHS_FOR_THE_NEAREST)

    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """The layout with the most words and the best look, or after a refusal another one."""
        if self._unsteered and (aim := aim_for(self.requirements)):
            progress.recorder.go_on_from(self._unsteered)
            board, self._unsteered = self._steered(self._unsteered, aim, progress), None
            spare.used += board.nwords
        else:
            board = self._squared(self._layout(budget, progress), spare, progress)
            kept = [placement.word for placement in board.placements if placement.word in self.required]
            if self._has_shape and self.fillers and kept:
                board = rounded_out(board, kept, self.fillers, self._max_filler, self.rng, budget.stop)
            if self.allow_missing and not self.requirements.keyword:  # Only a keyword is worth losing a word for.
                board = self._fullest = min(board, self._fullest or board, key=lambda one: len(self.missing_from(one)))
            self._unsteered = board if board.nwords and (self.allow_missing or not self.missing_from(board)) else None
        if not board.nwords:
            raise KeyboardInterrupt if budget.stop.by_ctrl_c else self.refusal_for(self.required)
        blank = self.request.start.record
        if added := fillers_on(board):
            warn(self._note_on_fillers(added, board))
        return self._cropped(state_showing(blank, board, "fit"))

    def _note_on_fillers(self, added: list[Word], board: Board) -> Message:
        if self._has_shape:
            purpose = Message("to_round_out", "round out the shape")
        elif board.symmetry:
            purpose = Message("to_complete_symmetry", "complete the symmetry")
        else:
            purpose = Message("to_connect", "connect the words")
        if any(word in self.required for word in added):
            purpose = Message("or_for_keyword", "{purpose} or spell the keyword", purpose=purpose)
        text = "Added from the filler list, to {purpose}: {words}."
        return Message("fillers_added", text, purpose=purpose, words=names_of(added))

    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """An equally good layout of the same words."""
        return self._cropped(refined(grid, self, self._problem_of(grid.record.board), seed))

    def refusal_for(self, missing: list[Word]) -> FitError:
        """The error for a layout that lacks words. It is `impossible` if every layout was tried."""
        if self._ruled_out:
            return self._ruled_out
        if self._is_impossible:
            nearest = Message("nearest_lacks", "The nearest puzzle lacks {words}.", words=names_of(missing))
            return impossibility(self.words, sentences(self._no_grid(), nearest, self._filler_advice))
        text = "Found no place for {words} in the time given, though there may be one."
        verdict = Message("no_place_for_words_in_time", text, words=names_of(missing))
        return FitError(sentences(verdict, self._advice(), self._filler_advice), [word.spelling for word in missing])

    def least_fillers(self) -> tuple[int, str]:
        """The images that the words lack, or else one to link their groups or to bring the keyword's letters."""
        theme, symmetry = [word for word in self.required if not word.is_filler], self._frame.symmetry
        keyword = Counter(self.requirements.keyword.cells if self.requirements.keyword else ())
        if lacking := keyword - linking.letter_counts(theme):
            text = "The list has too few of {letters} for the keyword."
            return 1, Message("fillers_for_keyword", text, letters=some_of(sorted(lacking)))
        if self.allow_missing:
            return super().least_fillers()
        if symmetry and (lengths := needed_images(theme, symmetry)):
            return lack_of_lengths(lengths)
        main, *others = linking.letter_groups(theme)
        return (1, describe_groups(main, others)) if others else super().least_fillers()

    def excuse_for(self, missing: list[Word]) -> str:
        """Why words are left out."""
        return (
            self._no_grid()
            if self._is_impossible
            else sentences(super().excuse_for(missing), self._advice(), self._filler_advice)
        )

    @property
    def _filler_advice(self) -> str:
        if self.fillers or kind_of(self.request.start.record).needs_clues:  # A bundled list has no clues.
            return self.cap_advice
        return suggest_filler(self.required, self.request.vocabulary.language)

    def _frames_for(self, style: SheetOptions | None) -> Frames | None:
        """The frames to choose from, or None if only the area of the box counts."""
        options, symmetry = self.request.options, self._frame.symmetry
        longest = max(len(word.cells) for word in self.words)
        if not self._has_shape:
            page = page_room(self.request.start.record, self.words, style) if style else None
            return None if options["smallest"] else Boxes(longest, self.limit, page)
        parities = (parities_for(self.required, symmetry) or [(1, 1)]) if symmetry else []
        if sizes := shape_sizes(options, longest, self.limit, parities):
            sizes.rooms = sizes.rooms[:1] if options["smallest"] else sizes.rooms
            return sizes
        if not (sizes := shape_sizes(options, 2, self.limit, parities)):
            text = "The shape cannot be drawn {within}. Allow a larger grid."
            raise impossibility(self.words, Message("shape_needs_room", text, within=self.within))
        line = min(longest_slot(sizes.around(MAX_SIDE**2)), longest - 1)
        too_long = [word for word in self.words if len(word.cells) > line]
        text = "The shape has no line {within} that is long enough for {words}."
        self._shed(too_long, Message("no_line_in_shape", text, within=self.within, words=names_of(too_long)))
        return self._frames_for(style)

    def _cropped(self, grid: PuzzleState) -> PuzzleState:
        return grid if self._has_shape else editing.shrink(grid)

    def _problem_of(self, board: Board) -> SearchProblem:
        """The goal of laying out the words of `board` at least as well."""
        problem = fitting_problem([placement.word for placement in board.placements], self.rng)
        return good_looking(problem, self._frames, _LOOK_AGAINST_STARS) if self._frames else problem

    def _check_letters(self) -> None:
        """Find at once what no search could overcome."""
        if reason := over_the_limit(self.words):
            self._shed([word for word in self.words if len(word.cells) > MAX_WORD_CELLS], reason)
        if too_long := [word for word in self.words if len(word.cells) > _longest_word(self.limit)]:
            text = "{word} ({count} cells)"
            names = [Message("word_and_length", text, word=quoted(w.spelling), count=len(w.cells)) for w in too_long]
            text = "No line {within} is long enough for {words}."
            self._shed(too_long, Message("no_line_long_enough", text, within=self.within, words=some_of(names)))
        letters = sum(len(word.cells) for word in self.words)
        if letters > _MOST_LETTERS:
            text = (
                "The list has {letters:,} letters, and `fit` takes at most {most:,}. "
                "Use `generate` to fill a grid from a large list."
            )
            raise FitError(Message("too_long_to_fit", text, letters=letters, most=_MOST_LETTERS), [], impossible=False)
        keyword = self.requirements.keyword
        if keyword and (lacking := tuple((Counter(keyword.cells) - linking.letter_counts(self.words)).elements())):
            needed = carriers(keyword._replace(cells=lacking), self.fillers, 0, self.rng, every_letter=True)
            self.words = self.required = [*self.words, *(word for word in self.fillers if word.cells in needed)]
        bridges = linking.bridging_words(self.words, self._modest_fillers)
        bridges += linking.bridging_words([*self.words, *bridges], self.fillers)
        self.words = self.words + bridges[: self._spare_fillers(self.words)]
        main, *others = linking.letter_groups(self.words)
        if keyword:  # If only one group can stay, it had better carry the keyword.
            main, *others = sorted(
                [main, *others], key=lambda group: (Counter(keyword.cells) - linking.letter_counts(group)).total()
            )
        if others:
            apart = [word for group in others for word in group]
            self._rule_out(apart, sentences(describe_groups(main, others), self._filler_advice))
        if self.allow_missing or self.fillers or self._ruled_out:
            return
        crossings = linking.most_crossings(self.words)
        if crossings < len(self.words) - 1:
            reason = Message(
                "too_few_crossings",
                "{count} words need {needed} crossings, but the letters of {words} allow only {crossings}.",
                count=len(self.words),
                needed=len(self.words) - 1,
                words=names_of(self.words),
                crossings=crossings,
            )
            self._ruled_out = impossibility(self.words, sentences(reason, self._filler_advice))
        elif letters - crossings > _most_letters(self.limit, self.dense):
            reason = Message(
                "too_many_cells",
                "The words {words} need at least {cells} cells, too many {within}.",
                words=names_of(self.words),
                cells=letters - crossings,
                within=self.within,
            )
            self._shed(self.words, reason)

    def _spare_fillers(self, words: Collection[Word]) -> int | None:
        """How many more fillers may join `words`, if words are to be left out sooner than the cap be broken."""
        if self._max_filler is None or not self.allow_missing:
            return None
        return max(self._max_filler - sum(word.is_filler for word in words), 0)

    def _check_lengths(self, symmetry: str) -> None:
        if parities_for(self.required, symmetry) or self.fillers or self.allow_missing:
            return
        reason = Message(
            "unpaired_lengths",
            "With {symmetry} symmetry, words of one length must come in {orbit}, except at the centre, but "
            "those of length {lengths} do not. Add words of such lengths, or give a `filler` list.",
            symmetry=term(symmetry),
            orbit=Message("fours", "fours") if needs_square(symmetry) else Message("pairs", "pairs"),
            lengths=some_of([str(length) for length in unpaired_lengths(self.required, symmetry)], 12),
        )
        raise impossibility(self.required, reason)

    def _layout(self, budget: Budget, progress: Progress) -> Board:
        self._layouts += 1
        # The best layouts are few, so after a refusal every other try does without them.
        # Steering finds the room that a level needs.
        is_steered = bool(self._frames and self.requirements.level and len(self.words) > _MOST_WORDS_FOR_A_PROOF)
        loose = self._is_loose or (self._layouts % 2 == 0 and not is_steered)
        if self._frame.symmetry:
            return self._symmetric(self._frame.symmetry, budget, progress)
        if self._has_shape:
            return self._annealed(budget, progress, loose=loose)
        if not loose and len(self.words) <= enumeration.MOST_WORDS and (board := self._enumerated(budget)):
            progress.recorder.optimizer = "enumeration"
            return board
        board = self._annealed(budget, progress, loose=loose)
        if self.missing_from(board) and len(self.words) <= _MOST_WORDS_FOR_A_PROOF and not budget.stop.is_set():
            # Words that are this hard to connect have few layouts, so trying them all may settle the matter.
            return self._enumerated(budget) or board
        return board

    def _squared(self, board: Board, spare: Budget, progress: Progress) -> Board:
        """Words that are hard to connect may use up the search, so a box that is left narrow gets one more."""
        frames, words = self._frames, [placement.word for placement in board.placements]
        if board.symmetry or self._is_loose or len(words) <= enumeration.MOST_WORDS or self.missing_from(board):
            return board
        if not (isinstance(frames, Boxes) and frames.is_misshapen(board)):
            return board
        budget = spare.part(min(self.epochs, max(spare.work - spare.used, 0)))
        problem, report = fitting_problem(words, self.rng), _reporter(progress, progress.recorder.best_start)
        packer = Packer(problem, [word.cells for word in words], frames, board, self.rng, budget, report)
        packer.offer(board)
        packer.pack()
        spare.used += self.retry_epochs
        return packer.best

    def _enumerated(self, budget: Budget) -> Board | None:
        """The very smallest layout, if all can be tried; after a stop, the smallest so far. It is tried only once."""
        if self._has_tried_all:
            return None
        frames = self._frames
        area_of = frames.holding if isinstance(frames, Boxes) else math.prod
        search = enumeration.Enumeration(self.words, self.limit, self.dense, budget.stop, area_of)
        self._has_tried_all = True
        search.run()
        self._is_impossible = search.complete and not (search.best or self.fillers)
        if not (search.best and (search.complete or budget.stop.is_set())):
            return None
        layouts = [boxes.framed(search.best[k], self.limit, self.dense) for k in self.rng.permutation(len(search.best))]
        best = max(merit(layout)[2:] for layout in layouts)
        equals = [layout for layout in layouts if merit(layout)[2:] == best][:_MOST_LAYOUTS_CHECKED]
        board = min(equals, key=lambda board: need_of_help(board, self))
        return frames.settled(board) if frames else board

    def _annealed(self, budget: Budget, progress: Progress, *, loose: bool) -> Board:
        """The best layout that annealing finds, or a `loose` one in a frame of random size."""
        first, frames = self._carriers(), self._frames
        is_any = loose and not self._has_shape and (not frames or len(self.words) <= _MOST_WORDS_FOR_A_PROOF)

        def find_help(missing: list[Word], placed: list[Word]) -> Word | None:
            if self._spare_fillers(used := {*missing, *placed}) == 0:
                return None
            unused = ([word for word in some if word not in used] for some in (self._modest_fillers, self.fillers))
            return next(filter(None, (linking.helpful_word(missing, placed, some) for some in unused)), None)

        def work(start: int, rng: np.random.Generator, share: Budget) -> tuple[ObjectiveValues, Board]:
            report = _reporter(progress, start)
            shrinker = Shrinker(self.words, self.limit, self.dense, rng, share, report, first)
            room = rng.uniform(1, _MOST_ROOM) if is_any else 1
            until = _SHARE_FOR_PLACING if self.allow_missing or self._has_shape or self.fillers else 1
            shrinker.place_all(until, find_help, room)
            figure = shrinker.best = self._without_idle_fillers(self._linked(shrinker.best, rng, share))
            if frames:
                words = [placement.word for placement in figure.placements]
                problem, cells = fitting_problem(words, rng, first), [word.cells for word in words]
                packer = Packer(problem, cells, frames, figure, rng, share, report, shrinker.moves)
                if not self._has_shape:
                    packer.offer(figure)
                if not is_any:
                    packer.pack(rng.uniform(*_LOOSENESS) if loose else 1)
                best = packer.best if self._has_shape else frames.settled(self._without_idle_fillers(packer.best))
                return (-len(self.missing_from(best)), -best.nwords, -frames.cost(best)), best
            if not loose:
                shrinker.shrink()
                shrinker.interlock()
            best = self._without_idle_fillers(shrinker.best)
            return (-len(self.missing_from(best)), -best.nwords, *merit(best)[1:]), best

        return best_of_starts(budget, self.rng, work, progress.recorder.choose)

    def _linked(self, figure: Board, rng: np.random.Generator, budget: Budget) -> Board:
        """Fillers that were chosen by their letters may not fit together. Then a search chooses among them all."""
        if not (self.fillers and self.missing_from(figure)) or self._ruled_out:
            return figure
        lengths = [len(word.cells) for word in self.required]
        size = boxes.box_of_area(max(_CELLS_TO_LINK * sum(lengths), max(lengths) ** 2), max(lengths), self.limit)
        first = Placement(ACROSS, 0, 0, max(self.required, key=lambda word: len(word.cells)))
        start = boxes.squeezed(with_placements(figure, [first]), full_mask(*size), rng)
        cap = self._max_filler if self.allow_missing else None
        problem = symmetric_problem(self.required, self._modest_fillers, None, rng, (), cap)
        found = linked(problem, start, rng, budget.stop)
        if len(self.missing_from(found)) >= len(self.missing_from(figure)):
            return figure
        return boxes.framed(found.placements, self.limit, self.dense)

    def _symmetric(self, symmetry: str, budget: Budget, progress: Progress) -> Board:
        """The smallest symmetric layout that annealing finds."""
        # Unless words may be left out or a shape can grow, the nearest puzzle has them all, and too many fillers.
        bound = self._max_filler if self.allow_missing or self._has_shape else None
        problem = symmetric_problem(self.required, self.fillers, symmetry, self.rng, self._carriers(), bound)
        frame, parities = Board(full_mask(*self.limit), (), self.dense, symmetry), parities_for(self.required, symmetry)

        def work(start: int, rng: np.random.Generator, share: Budget) -> tuple[ObjectiveValues, Board]:
            report = _reporter(progress, start)
            if self._frames and self._has_shape:
                packer = Packer(problem, problem.surrogate.required, self._frames, frame, rng, share, report)
                packer.pack()
                return packer.merit(packer.best), packer.best
            return smallest_symmetric(problem, frame, parities or [(1, 1)], rng, share, report, self._max_filler)

        board = best_of_starts(budget, self.rng, work, progress.recorder.choose)
        return self._frames.settled(board) if self._frames and board.placements else board

    def _steered(self, board: Board, aim: Aim, progress: Progress) -> Board:
        """Givens can only lower a level, so a layout that is too easy is searched again, steered toward the stars."""
        problem, nearness, frames = replace(self._problem_of(board), aim=aim), level_objective(aim), self._frames
        if frames and (self._has_shape or not board.symmetry):
            starts = in_larger_frames(board, frames, self.rng)
        else:
            starts = with_margins(board, self.limit)
        board = with_stars(board, starts, problem, self.rng, lambda board: -nearness(board), progress.stop.is_set)
        return frames.settled(board) if frames else board

    def _carriers(self) -> list[Cells]:
        """The words to keep first if some must be left out, since they have the keyword's letters."""
        keyword = self.requirements.keyword
        if not keyword or self._layouts < 2 or not Counter(keyword.cells) <= linking.letter_counts(self.words):
            return []
        return carriers(keyword, self.words, len(self.words), self.rng, every_letter=True)

    def _no_grid(self) -> str:
        words = names_of(self.words)
        if min(self.limit) == MAX_SIDE:
            verdict = Message("no_grid", "No grid holds all of {words}.", words=words)
        else:
            verdict = Message(
                "no_grid_within", "No grid {within} holds all of {words}.", within=self.within, words=words
            )
        return sentences(verdict, Message("more_to_cross", "More words would give them more to cross."))

    def _advice(self) -> str:
        advice = Message("fit_longer", "Search for longer or add filler words.")
        if min(self.limit) < MAX_SIDE:
            advice = Message("fit_longer_or_larger", "Search for longer, allow a larger grid or add filler words.")
        if not (symmetry := self._frame.symmetry):
            return advice
        text = "{named} symmetry leaves few layouts."
        return sentences(
            advice, Message("few_symmetric_layouts", text, named=symmetry.capitalize(), symmetry=term(symmetry))
        )

    def _without_idle_fillers(self, board: Board) -> Board:
        """A filler that was tried early may hold nothing together once another is in."""
        listed = set(self.required)
        for filler in [placement for placement in board.placements if placement.word not in listed]:
            with contextlib.suppress(PlacementError):
                rest = drop_words(board, [filler])
                if len(islands(rest)) == 1:
                    return self._without_idle_fillers(boxes.framed(rest.placements, self.limit, self.dense))
        return board

    def _rule_out(self, words: list[Word], reason: str) -> None:
        """Go on without some words. Unless they may be missing, the layout of the others is refused."""
        if self.allow_missing:
            self._shed(words, reason)
        else:
            self._ruled_out, lost = impossibility(words, reason), set(words)
            self.words = [word for word in self.words if word not in lost]

    def _shed(self, words: list[Word], reason: str) -> None:
        """Refuse because of some words, or with `allow_missing` leave them out."""
        if not self.allow_missing or len(words) == len(self.words):
            raise impossibility(words, reason)
        warn(sentences(Message("left_out", "Left out {words}.", words=names_of(words)), reason))
        lost = set(words)
        self.words, self.required = (
            [word for word in some if word not in lost] for some in (self.words, self.required)
        )


def _reporter(progress: Progress, start: int) -> Report:
    """The report for a search whose epochs follow any that the start has had."""
    earlier = progress.recorder.epochs_of(start)

    def report(board: Board, spent: float, epoch: int, current: Callable[[], Board] | None) -> None:
        summary = f"{board.nwords} words in {board.width}×{board.height}"
        progress.end_epoch(start, earlier + epoch, spent, board, merit(board), summary, current)

    return report


def _longest_word(limit: Size) -> int:
    """The most cells that a word can have within `limit`."""
    return min(max(limit), MAX_WORD_CELLS)


def _most_letters(limit: Size, dense: bool) -> int:
    """In a classic grid, each 2×2 square has an empty cell."""
    width, height = limit
    return width * height - (0 if dense else (width // 2) * (height // 2))
