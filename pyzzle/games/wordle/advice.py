"""What the helper answers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas as pd


class Suggestion(NamedTuple):
    """A guess, the mean number of words left after it (none after a win), and whether it may be the answer.

    While any likely word fits, `expected_left` counts only the likely words.
    """

    word: str
    expected_left: float
    is_candidate: bool


@dataclass(frozen=True)
class Advice:
    """The words that fit, of which the first `likely` are in the answer list, and the next guesses, best first."""

    candidates: list[str]
    likely: int
    suggestions: list[Suggestion]
    solved: bool

    def to_dict(self) -> dict[str, Any]:
        """The same, in the types of JSON."""
        return {**vars(self), "suggestions": [suggestion._asdict() for suggestion in self.suggestions]}

    def to_frame(self) -> "pd.DataFrame":
        """The candidates, with the columns `word` and `likely`."""
        import pandas as pd

        likely = [place < self.likely for place in range(len(self.candidates))]
        return pd.DataFrame({"word": self.candidates, "likely": likely})
