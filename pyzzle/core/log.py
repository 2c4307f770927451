"""The objectives' values at each epoch, stored only where they change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

Row = tuple[int, Mapping[str, float]]


@dataclass(frozen=True)
class Log:
    """Each of `rows` holds from its epoch until the next row, or through `last_epoch`."""

    rows: tuple[Row, ...] = ()
    last_epoch: int = 0

    def extended(self, rows: Sequence[Row], epochs: int) -> "Log":
        """This log followed by a run whose `rows` count from its own epoch 0."""
        start = self.last_epoch
        if not self.rows:
            return Log(tuple((start + epoch, values) for epoch, values in rows), start + epochs)
        # The epoch at which the run starts is already logged, so what the run found there shows from the next.
        later = {start + max(epoch, min(epochs, 1)): values for epoch, values in rows}
        return Log((*self.rows, *later.items()), start + epochs)

    def until(self, epoch: int) -> "Log":
        """The part up to and including `epoch`."""
        return Log(tuple(row for row in self.rows if row[0] <= epoch), min(epoch, self.last_epoch))

    def frame(self) -> "pd.DataFrame":
        """One row for each epoch and one column for each objective."""
        import numpy as np
        import pandas as pd

        epochs = [epoch for epoch, _ in self.rows]
        first = epochs[0] if epochs else self.last_epoch + 1
        index = pd.RangeIndex(first, self.last_epoch + 1, name="epoch")
        changes = pd.DataFrame([dict(values) for _, values in self.rows])
        return changes.iloc[np.searchsorted(epochs, index, side="right") - 1].set_axis(index)
