"""Searching further on a finished puzzle, which goes on with what it was made to be."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pyzzle.core.objectives import Objective
from pyzzle.core.state import PuzzleState
from pyzzle.core.theme import fillers_on
from pyzzle.errors import warn
from pyzzle.making.methods.frame import FrameAnnealing
from pyzzle.making.methods.pattern import PatternFill
from pyzzle.making.request import Request, without_giveaways
from pyzzle.search.optimizers.annealing import Annealing
from pyzzle.search.run import Strategy
from pyzzle.words.vocabulary import Vocabulary


def request_to_resume(
    state: PuzzleState,
    vocabulary: Vocabulary,
    rng: np.random.Generator,
    strategy: Strategy,
    objectives: Sequence[Objective],
    options: dict[str, Any],
) -> Request:
    """The request for a better puzzle with the same level, aids and kind of grid."""
    record, requirements = state.record, state.record.requirements
    placements = record.board.placements
    vocabulary = without_giveaways(vocabulary, requirements)
    if vocabulary.fillers:
        vocabulary = replace(vocabulary, fillers=without_giveaways(vocabulary.fillers, requirements))
    if requirements.fixed_pattern and strategy is Annealing and options["objective_function"] is None:
        if options["starts"] > 1:
            warn("One search looks for a fill's heavier words, so `starts` is not used.")
        held = record.own_givens.union(*(p.positions for p in placements if p.word.cells in record.pins))
        letters = {at: record.board.letters[at] for at in held}
        fill = partial(PatternFill, spans=[placement.span for placement in placements], letters=letters)
        vocabulary = vocabulary.including(p.word for p in placements if not p.word.is_filler)
        return Request(fill, state, vocabulary, [], requirements, options, rng, resumes=True)
    if requirements.fixed_pattern:
        warn("With an optimizer or objectives of your choice, the search may change the pattern of blocks.")
    if vocabulary.fillers and not state.logged:
        # No objective has chosen these fillers, as after `fit`, so they are there from need and get no company.
        vocabulary = replace(vocabulary, max_filler=len(fillers_on(record.board)))
    annealing = partial(FrameAnnealing, strategy=strategy, objectives=objectives)
    requirements = replace(requirements, fixed_pattern=False)
    return Request(annealing, state, vocabulary, [], requirements, options, rng, resumes=True)
