"""The one way from a request to a puzzle: a method finds grids, and the kind finishes each until one will do."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import Any, NamedTuple

from pyzzle.core.requirements import RequirementError
from pyzzle.core.state import PuzzleState
from pyzzle.core.theme import fillers_on
from pyzzle.errors import PyzzleError, check_whole, collected_notes, warn
from pyzzle.kinds import kind_of
from pyzzle.making.finishing import finish
from pyzzle.making.outcome import Outcome
from pyzzle.making.progress import INTERRUPTED, Progress
from pyzzle.making.recording import Recorder, recorded
from pyzzle.making.request import Method, Request
from pyzzle.making.screening import Screen
from pyzzle.making.searching import MOST_WORDS_WITH_STARS, aim_for, stars_column
from pyzzle.search.budget import Budget, Stop
from pyzzle.text.messages import Message, quoted, sentences, some_of, term

_LEAST_SPARE_SECONDS = 3


class _Candidate(NamedTuple):
    """A try that gave no puzzle: its grid if it found one, its warnings, and its refusal unless Ctrl-C ended it."""

    grid: PuzzleState | None
    notes: list[str]
    refusal: PyzzleError | None
    recorder: Recorder

    @property
    def is_final(self) -> bool:
        """Whether no other try could succeed."""
        return bool(self.refusal and self.refusal.impossible)


def make(request: Request, *, screen: Screen | None = None, stop: Stop | None = None, patience: float = 1) -> Outcome:
    """The first puzzle that meets the request, or else the nearest one, with the refusal.

    The first search has the budget that the options state. Further tries share the method's spare budget, of which
    they get the share `patience`. Setting `stop` ends all searching. It raises only if there is no grid to keep.
    """
    request = request.screened(screen)
    method, stop = request.method(request), stop or Stop()
    budget = budget_for(request.options, method.epochs, stop)
    # Under a time limit, further tries may take as long again. Only a level may take longer.
    seconds = math.inf if request.requirements.level else max(budget.seconds, _LEAST_SPARE_SECONDS)
    spare, candidates = Budget(patience * method.spare_epochs, seconds, stop), list[_Candidate]()
    aim, tries = aim_for(method.requirements), list[Recorder]()
    columns = [*method.columns, *([stars_column(aim)] if aim else [])]
    for is_retry in chain([False], repeat(True)):
        grid = None
        tries.append(recorder := Recorder(budget, method.optimizer, columns))
        try:
            with collected_notes() as notes:
                with stop.on_ctrl_c(), Progress(request.options, budget, recorder, is_retry=is_retry) as progress:
                    grid = request.vocabulary.credited_in(method.search(budget, spare, progress))
                if stop.by_ctrl_c:
                    raise KeyboardInterrupt
                _check_words(method, grid, is_enough=request.options.get("allow_missing", False))
                placed = {placement.word.cells for placement in grid.record.board.placements}
                if lacking := [word for word in request.included if word.cells not in placed]:
                    raise method.refusal_for(lacking)
                _check_crossing(method, grid)
                _check_fillers(method, grid)
                seed = int(request.rng.integers(2**31))
                grid = method.refine(grid, seed)
                puzzle = finish(grid, method.finishing_requirements, request.vocabulary, seed)
            recorder.end(puzzle, "done")
            outcome = Outcome(puzzle, request.vocabulary, request.rng, notes=tuple(notes))
            return _with_record(outcome, method, tries, recorder)
        except PyzzleError as refusal:
            candidates.append(_Candidate(grid, notes, refusal, recorder))
            recorder.end(grid, str(refusal))
        except KeyboardInterrupt:
            candidates.append(_Candidate(grid, notes, None, recorder))
            recorder.end(grid, "interrupted")
            stop.interrupt()
        if not is_retry:
            spare.started = time.perf_counter()
        if spare.is_spent or candidates[-1].is_final:
            break
        budget = spare.part(method.retry_epochs)
        spare.used += method.retry_epochs
    candidates.sort(key=lambda candidate: _distance(method, candidate))
    outcome = _interrupted(method, candidates[0]) if stop.by_ctrl_c else _nearest(method, candidates)
    return _with_record(outcome, method, tries, candidates[0].recorder)


def _with_record(outcome: Outcome, method: Method, tries: Sequence[Recorder], chosen: Recorder) -> Outcome:
    """The outcome of the `chosen` try, with the record of them all."""
    request, record, stars = method.request, outcome.state.record, None
    is_graded = request.requirements.level and not outcome.interrupted and "stars" not in chosen.objectives
    if is_graded and record.board.nwords <= MOST_WORDS_WITH_STARS:
        stars = kind_of(record).stars(record)
    name = "solve" if request.resumes else method.name
    return replace(outcome, state=recorded(outcome.state, request.start, name, request.options, tries, chosen, stars))


def budget_for(options: Mapping[str, Any], default_epochs: float, stop: Stop) -> Budget:
    """The budget that a call's options state. With neither epochs nor seconds, it has the `default_epochs`."""
    epochs, seconds = options["epoch"], options["time_limit"]
    epochs = check_whole("epoch", epochs, 0) if epochs is not None else math.inf if seconds else default_epochs
    return Budget(epochs, seconds or math.inf, stop, options.get("starts", 1), options.get("jobs", 1))


def _check_words(method: Method, grid: PuzzleState, *, is_enough: bool) -> None:
    """Refuse a grid that lacks required words, or if it `is_enough` all the same, name them in a warning."""
    if missing := method.missing_from(grid.record.board):
        if not is_enough:
            raise method.refusal_for(missing)
        names = some_of([quoted(word.spelling) for word in missing], 8)
        warn(sentences(Message("left_out", "Left out {words}.", words=names), method.excuse_for(missing)))


def _check_crossing(method: Method, grid: PuzzleState) -> None:
    if grid.record.board.nwords < 2:
        if symmetry := grid.record.board.symmetry:
            text = (
                "No two words were found to cross with {symmetry} symmetry, which takes several words of one length. "
                "Add words, or choose another symmetry."
            )
            verdict = Message("one_symmetric_word", text, symmetry=term(symmetry))
            raise RequirementError(sentences(verdict, method.cap_advice))
        text = (
            "No two words were found to cross in this grid, and one word is no puzzle. "
            "Add words that share letters, or use a larger grid."
        )
        raise RequirementError(sentences(Message("one_word", text), method.cap_advice))


def _check_fillers(method: Method, grid: PuzzleState) -> None:
    most, fillers = method.request.vocabulary.max_filler, fillers_on(grid.record.board)
    if most is None or len(fillers) <= most:
        return
    text = "`max_filler` is {most}, but the nearest puzzle has {count} filler {count:word|words} among its {total}."
    verdict = Message("too_many_fillers", text, most=most, count=len(fillers), total=grid.record.board.nwords)
    least, reason = method.least_fillers()
    if least <= most:
        text = "Allow more, search for longer, or add words of length {lengths} to the list."
        lengths = sorted({len(word.cells) for word in fillers})
        reason = Message("fillers_advice", text, lengths=some_of([*map(str, lengths)], 12))
    refusal = RequirementError(sentences(verdict, reason), "max_filler", len(fillers) - most)
    refusal.impossible = least > most
    raise refusal


def _distance(method: Method, candidate: _Candidate) -> tuple[float, bool, int]:
    """How far a try is from the request. Missing words count most, and a level least."""
    grid, _, refusal, _ = candidate
    if grid is None or grid.record.board.nwords < 2:
        return math.inf, grid is None, 0
    missing = len(method.missing_from(grid.record.board))
    if isinstance(refusal, RequirementError):
        return missing, refusal.unmet != "level", refusal.distance
    return missing, True, 0


def _nearest(method: Method, candidates: Sequence[_Candidate]) -> Outcome:
    """The first candidate, finished without the requirements that it cannot meet. Without a grid, it raises."""
    (grid, notes, refusal, _), request, requirements = candidates[0], method.request, method.finishing_requirements
    refusal = next((candidate.refusal for candidate in candidates if candidate.is_final), refusal)
    assert refusal
    while grid and grid.record.board.nwords > 1:
        try:
            with collected_notes() as more:
                puzzle = finish(grid, requirements, request.vocabulary, seed=0)
            return Outcome(puzzle, request.vocabulary, request.rng, refusal=refusal, notes=(*notes, *more))
        except RequirementError as error:
            if error.unmet not in requirements.stated:  # Nothing is left to give up.
                break
            requirements = requirements.without(error.unmet)
    raise refusal


def _interrupted(method: Method, candidate: _Candidate) -> Outcome:
    """The bare grid that there is after Ctrl-C, with warnings of what it lacks. It remembers what was asked for."""
    if (grid := candidate.grid) is None:
        raise KeyboardInterrupt
    with collected_notes() as notes:
        _check_words(method, grid, is_enough=True)
    doubts = [] if kind_of(grid.record).needs_clues else ["may have several solutions"]
    if method.finishing_requirements.without("fixed_pattern").stated and not grid.record.has_aids:
        doubts.append("has no givens, keyword or leftover")
    if doubts:
        notes.append(f"After the interruption, the puzzle {', and it '.join(doubts)}. Check it, or call make_unique().")
    grid = replace(
        grid, record=replace(grid.record, asked=method.finishing_requirements.without("keyword", "leftover"))
    )
    told = tuple(dict.fromkeys([*candidate.notes, INTERRUPTED, *notes]))
    return Outcome(grid, method.request.vocabulary, method.rng, interrupted=True, notes=told)
