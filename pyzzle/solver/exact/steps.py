"""A limit on work. It is a count rather than a clock, so that results repeat on any computer."""

from pyzzle.errors import check_whole

DEFAULT_BUDGET = 5_000_000


class OutOfBudgetError(Exception):
    """The search stopped before it had an answer."""


class StepBudget:
    """Steps of work left. A step is about one look at one slot; several searches may share a budget."""

    def __init__(self, steps: int = DEFAULT_BUDGET) -> None:
        self.left = check_whole("budget", steps, 0)

    def spend(self, steps: int) -> None:
        """Pay for some work; raises `OutOfBudgetError` if too little is left."""
        self.left -= steps
        if self.left < 0:
            raise OutOfBudgetError
