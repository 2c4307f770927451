"""The time to match 25 letters against 100,000 words, once they are loaded."""

import random
import statistics
import time

from harness import report

from pyzzle import Dictionary
from pyzzle.games.rack import Rack

if __name__ == "__main__":
    words = Dictionary("r100000")
    rack, letters = Rack(words), "".join(words.word)

    def milliseconds(seed: int) -> float:
        """The median over 100 racks, drawn with the list's letter frequencies."""
        rng, times = random.Random(seed), []
        for _ in range(100):
            held, began = "".join(rng.choices(letters, k=25)), time.perf_counter()
            rack.find(held)
            times.append(1000 * (time.perf_counter() - began))
        return statistics.median(times)

    report("25 letters against 100,000 words, ms", milliseconds)
