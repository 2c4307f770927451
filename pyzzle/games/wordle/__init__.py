"""A Wordle helper for any alphabet and word length."""

from pyzzle.games.wordle.advice import Advice, Suggestion
from pyzzle.games.wordle.helper import Wordle
from pyzzle.games.wordle.rows import ConflictError, colours

__all__ = ["Advice", "ConflictError", "Suggestion", "Wordle", "colours"]
