"""Colouring many words at once. Words are the columns of an array of letter numbers.

Colours are coded in base 3, the first cell highest, with grey 0, yellow 1 and green 2.
"""

import numpy as np

_BLOCK = 200_000  # Colouring only this many pairs at a time keeps the working arrays in the processor's cache.
_FEW_ANSWERS = 48  # Up to here, comparing every two answers is quicker than sorting.


def colour_table(answers: np.ndarray, guesses: np.ndarray) -> np.ndarray:
    """The colour codes, with a row for each answer and a column for each guess."""
    length = len(guesses)
    table = np.zeros((answers.shape[1], guesses.shape[1]), np.min_scalar_type(3**length - 1))
    guesses = np.ascontiguousarray(guesses)
    same = guesses[:, None] == guesses[None]
    earlier = [same[at, :at].sum(axis=0, dtype=np.uint8) for at in range(length)]
    step = max(1, _BLOCK // guesses.shape[1])
    for start in range(0, len(table), step):
        hidden, codes = answers[:, start : start + step, None], table[start : start + step]
        green = hidden == guesses[:, None]
        for at in range(length):
            copies = (hidden == guesses[at]).view(np.uint8).sum(axis=0, dtype=np.uint8)
            # Copies go first to the same letter further left, and to greens further right.
            claimed = (green[at + 1 :] & same[at, at + 1 :, None]).view(np.uint8).sum(axis=0, dtype=np.uint8)
            codes *= 3
            codes += (green[at] | (copies > claimed + earlier[at])).view(np.uint8)
            codes += green[at].view(np.uint8)
    return table


def group_counts(table: np.ndarray) -> np.ndarray:
    """For each guess, the number of different colourings that the answers give it."""
    if len(table) > _FEW_ANSWERS:
        ordered = np.ascontiguousarray(table.T)
        ordered.sort(axis=1, kind="stable")
        counts: np.ndarray = 1 + np.count_nonzero(ordered[:, 1:] != ordered[:, :-1], axis=1)
        return counts
    counts = np.ones(table.shape[1], np.uint8)
    for row in range(1, len(table)):
        counts += (table[:row] != table[row]).all(axis=0).view(np.uint8)
    return counts.astype(np.int16)


def squared_sizes(table: np.ndarray) -> np.ndarray:
    """For each guess, the sum of the squares of its groups' sizes."""
    ordered = np.sort(table, axis=0)
    place = np.arange(len(table))[:, None]
    starts = np.zeros(table.shape, np.intp)
    starts[1:] = (ordered[1:] != ordered[:-1]) * place[1:]
    # The first n odd numbers add up to n squared.
    squares: np.ndarray = (2 * (place - np.maximum.accumulate(starts, axis=0)) + 1).sum(axis=0)
    return squares


def legal_after(guess: np.ndarray, code: int, words: np.ndarray) -> np.ndarray:
    """Which of `words` hard mode allows once `guess` has had the colours `code`."""
    legal = np.ones(words.shape[1], bool)
    revealed = []
    for at in reversed(range(len(guess))):
        code, colour = divmod(code, 3)
        if colour == 2:
            legal &= words[at] == guess[at]
        if colour:
            revealed.append(guess[at])
    for letter in set(revealed):
        legal &= (words == letter).sum(axis=0, dtype=np.uint8) >= revealed.count(letter)
    return legal
