"""Compiling the searches while the user is still choosing words.

It is done in a thread of the studio's own process. Numba compiles one thing at a time and each thing once, so a
search that begins meanwhile waits for the kernel in hand and then uses it.
"""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from pyzzle.core.levels import Aim
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.search.engine.announcing import is_awaited
from pyzzle.search.fill import assignment
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.fit.shrinking import fitting_problem
from pyzzle.studio.searches import Searches

_SECONDS_BETWEEN_LOOKS = 0.5


def compile_ahead(searches: Searches) -> None:
    """Compile or load the kernels, the most used first. After each group of them, running `searches` go first."""
    is_awaited.set(False)
    words = [Word(("A", "B"), "AB")]
    plain = fitting_problem(words, np.random.default_rng(0))
    steered = replace(plain, aim=Aim(1, 1))
    for warm_up in (
        plain.warm_up,
        steered.warm_up,
        partial(plain.warm_up, "half-turn"),
        partial(assignment.warm_up, FillIndex(words, [2])),
        partial(steered.warm_up, "half-turn"),
    ):
        while searches.running:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        with suppress(PyzzleError):  # A search that needs a damaged cache will report it on the page.
            warm_up()
