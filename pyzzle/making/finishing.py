"""From a grid to a puzzle of its kind, with a warning of whatever gives its prize away."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import RequirementError, Requirements
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError, warn
from pyzzle.kinds import kind_named
from pyzzle.render.text.wording import not_in_title
from pyzzle.reviewing.edit_notes import report_prize
from pyzzle.text.messages import Message, quoted, some_of, term
from pyzzle.words.vocabulary import Vocabulary


def finish(state: PuzzleState, requirements: Requirements, vocabulary: Vocabulary, seed: int) -> PuzzleState:
    """The same grid with one solution and the required aids. It remembers what was asked for."""
    placed = [placement.word for placement in state.record.board.placements]
    if not placed:
        raise PyzzleError(Message("empty_grid", "The grid is empty. Call solve() first."))
    check_requirements(state.record.kind, requirements, placed)
    record = kind_named(state.record.kind).knowing(state.record, vocabulary)
    record = finished_record(record, requirements, vocabulary.words.values(), seed)
    report_prize(record)
    showing = [quoted(word.spelling) for word in record.listed if requirements.shows_keyword(word.cells)]
    if record.keyword and showing and not record.gives_prize_away:
        text = "The keyword {word} is part of {words}, which may give the prize away."
        warn(Message("keyword_in_word", text, word=quoted(record.keyword.spelling), words=some_of(showing)))
    return state.finished(replace(record, asked=requirements.without("keyword", "leftover")))


def converted(state: PuzzleState, name: str, vocabulary: Vocabulary) -> PuzzleState:
    """The same grid as a puzzle of the named kind, with those of its requirements that this kind can have."""
    kind, record = kind_named(name), state.record
    if name == record.kind:
        return state
    if obstacle := kind.obstacle(record):
        raise PyzzleError(obstacle)
    requirements = record.requirements.without(*kind.meaningless)
    state = replace(state, record=replace(record, kind=name))
    while True:
        try:
            return finish(state, requirements, vocabulary, seed=0)
        except RequirementError as error:
            # A level and a count of givens were asked of the other kind, so they are no reason to refuse this one.
            if error.unmet not in {"level", "min_givens"}.intersection(requirements.stated):
                raise
            text = "As a {kind}, the grid cannot meet the option {option}, so it is dropped."
            warn(Message("not_kept_as_kind", text, kind=term(name), option=term(error.unmet)))
            requirements = requirements.without(error.unmet)


def finished_record(
    record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
) -> PuzzleRecord:
    """What the puzzle's kind makes of the grid. No word that the title shows is drawn as a prize."""
    prizes = list(not_in_title(listed, record)) if requirements.leftover is True else ()
    return kind_named(record.kind).finish(record, requirements, prizes, seed)


def check_requirements(kind: str, requirements: Requirements, placed: Iterable[Word]) -> None:
    """Refuse what no puzzle of this kind with the `placed` words could have."""
    check_options_of_kind(kind, requirements.stated)
    if any(word.cells == spare.cells for word in placed for spare in requirements.spare):
        text = "The leftover word {word} is on the grid. Choose another."
        raise PyzzleError(Message("leftover_placed", text, word=quoted(requirements.spare[0].spelling)))


def check_options_of_kind(kind: str, options: Mapping[str, object]) -> None:
    """Refuse an option that means nothing for this kind."""
    if meaningless := [name for name in kind_named(kind).meaningless if options.get(name)]:
        text = "A {kind} has no `{option}`."
        raise PyzzleError(Message("not_of_this_kind", text, kind=term(kind), option=term(meaningless[0])))
