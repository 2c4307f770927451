"""Draw docs/quality.png: the words placed against the time spent, for both optimizers."""

from pathlib import Path

import numpy as np
from harness import SEEDS, arguments, judged, listed
from matplotlib.figure import Figure
from search import solved

SECONDS = (0.01, 0.03, 0.1, 0.3, 1, 3)


def main() -> None:
    """Each point is a search of its own, since annealing plans for its time limit."""
    shared, _ = arguments(__doc__)
    words = listed("pokemon809")
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for optimizer in ("anneal", "local_search"):
        counts = [
            [judged(shared, solved(words, 15, s, "nwords", optimizer=optimizer, time_limit=t))["nwords"] for s in SEEDS]
            for t in SECONDS
        ]
        axes.plot(SECONDS, np.median(counts, axis=1), "o-", label=optimizer)
        axes.fill_between(SECONDS, np.min(counts, axis=1), np.max(counts, axis=1), alpha=0.2)
    axes.set(xscale="log", xlabel="Seconds", ylabel="Words", title="809 Pokémon names in 15×15: median and range")
    axes.set_xticks(SECONDS, [str(seconds) for seconds in SECONDS])
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(Path(__file__).parents[1] / "docs/quality.png", dpi=130)


if __name__ == "__main__":
    main()
