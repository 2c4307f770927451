"""Exchanging words for others from the list, in the same slots, until deduction alone fills the grid.

Deduction sticks where words of one length could take each other's places. One word of each such knot is exchanged,
for one that fits as few other slots as may be. If a crossing letter must change, so does the word that crosses there,
and so on along a short chain. That may tie a new knot elsewhere, but seldom, so a few rounds undo nearly all of them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from pyzzle.core.board import Board, with_placements
from pyzzle.core.word import Cells, Word
from pyzzle.solver.exact.checking import in_reading_order, posed
from pyzzle.solver.exact.domains import Domains
from pyzzle.solver.exact.problem import FillingProblem, LengthGroup, members
from pyzzle.solver.exact.steps import StepBudget

_MOST_ROUNDS = 40
_MOST_IDLE_ROUNDS = 2
_LEAST_PROGRESS = 0.1  # A round is idle unless it closes this share of the open slots.
_LOOKS = 100_000  # These bound the words that are looked at, since a crowded grid has more knots than can be undone.
_LOOKS_PER_SLOT = 200
_SUSPECTS = 3  # The words of a knot that are tried.
_MOST_REACH = 4
_WORDS_TRIED = 4  # For each choice of crossing letters, this many of the heaviest words are compared.
# These are in units of one word that fits one slot besides its own.
_SWAP_COST = 6
_MEAN_WEIGHT_COST = 3
_NOISE = 1.0
_CLEAR_GAIN = -3  # An exchange that costs less ends the search for longer chains.
# Where deduction leaves more than this share of the slots open, it has not caught on, and shows no knots.
_MOST_OPEN_SHARE = 0.5
_HELD_SHARES = (0.1, 0.25, 0.5, 1)
_NO_LIMIT = 2**62

Exchange = list[tuple[int, Word]]  # These are slots with their new words.


def mended(
    board: Board,
    listed: Iterable[Word],
    *,
    fixed: Collection[Cells] = (),
    spare: Sequence[Word] = (),
    weight_sign: int = 1,
    most_loss: float = 0,
    seed: int = 0,
) -> Board:
    """The same slots with words that leave deduction as few open slots as were found; `board` if none do better.

    The `fixed` words stay, and the `spare` ones are printed with the list. The sum of the weights, multiplied by
    `weight_sign`, falls by at most `most_loss`.
    """
    rng = Random(seed)
    problem, held_share, knots = _knots(board, spare, 0, rng)
    if not knots:
        return board
    mender = _Mender(board, problem, listed, fixed, spare, weight_sign, most_loss, rng)
    best, least, idle_rounds = board, (held_share, len(knots)), 0
    for _ in range(_MOST_ROUNDS):
        if not knots or idle_rounds == _MOST_IDLE_ROUNDS or not mender.loosen(knots):
            break
        latest = mender.board()
        _, held_share, knots = _knots(latest, spare, held_share if len(knots) > board.nwords / 20 else 0, rng)
        idle_rounds = 0 if (held_share, len(knots) / (1 - _LEAST_PROGRESS)) < least else idle_rounds + 1
        if (held_share, len(knots)) < least:
            best, least = latest, (held_share, len(knots))
    return best


def _knots(
    board: Board, spare: Sequence[Word], least_share: float, rng: Random
) -> tuple[FillingProblem, float, dict[int, list[int]]]:
    """The problem, the share of its crossings that had to be shown, and each slot that deduction then leaves open.

    With each open slot come the slots whose words it might take.
    """
    problem, known = posed(board, spare)
    numbers = problem.numbered(known)
    for share in (share for share in (0, *_HELD_SHARES) if share >= least_share):
        held = [crossing for crossing in problem.crossings if rng.random() < share]
        domains = Domains(problem.holding(held, numbers), StepBudget(_NO_LIMIT), numbers)
        domains.start()
        open_slots = [slot for slot, words in enumerate(domains.candidates) if words & (words - 1)]
        if len(open_slots) <= max(_MOST_OPEN_SHARE * len(known), 100):
            break
    knots = {}
    for slot in open_slots:
        slots = problem.group_of[slot].slots  # The placed words are numbered as their slots are.
        knots[slot] = [slots[word] for word in members(domains.candidates[slot]) if word < len(slots)]
    return problem, share, knots


class _Stock:
    """The listed words of one length, the heaviest last, and which of them are unused."""

    def __init__(self, words: list[Word], used: Collection[Cells]) -> None:
        self.words = words
        self.index = LengthGroup(len(words[0].cells), [word.cells for word in words])
        self.unused = self.index.everything
        for cells in used:
            self.toggle(cells)

    def toggle(self, cells: Cells) -> None:
        """Take a word, or put it back."""
        if cells in self.index.numbers:
            self.unused ^= 1 << self.index.numbers[cells]


class _Peers:
    """The slots of one length as sets of bits: by the letter at each offset, and by having no crossing there."""

    def __init__(self, length: int) -> None:
        self.having: list[defaultdict[str, int]] = [defaultdict(int) for _ in range(length)]
        self.uncrossed = [0] * length

    def toggle(self, bit: int, cells: Cells) -> None:
        """Write a word in a slot, or rub it out."""
        for by_letter, letter in zip(self.having, cells, strict=True):
            by_letter[letter] ^= bit

    def confusion(self, bit: int, cells: Cells) -> int:
        """How much a word in a slot could be mixed up with the others, if all the crossing letters were known."""
        homes = rivals = ~bit
        for by_letter, uncrossed, letter in zip(self.having, self.uncrossed, cells, strict=True):
            homes &= by_letter[letter] | uncrossed
            if not uncrossed & bit:
                rivals &= by_letter[letter]
        return homes.bit_count() + rivals.bit_count() + _SWAP_COST * (homes & rivals).bit_count()


class _Mender:
    """A grid whose words change in place. Slots are numbered in reading order."""

    def __init__(
        self,
        board: Board,
        problem: FillingProblem,
        listed: Iterable[Word],
        fixed: Collection[Cells],
        spare: Sequence[Word],
        weight_sign: int,
        most_loss: float,
        rng: Random,
    ) -> None:
        self._board, self._rng, self._weight_sign, self._slack = board, rng, weight_sign, most_loss
        self._placements = in_reading_order(board)
        self._words = [placement.word for placement in self._placements]
        self._fixed = {slot for slot, word in enumerate(self._words) if word.cells in fixed}
        self._mean_weight = sum(abs(word.weight) for word in self._words) / len(self._words) or 1
        self._listed: defaultdict[int, list[Word]] = defaultdict(list)
        for word in listed:
            self._listed[len(word.cells)].append(word)
        self._looks_left = _LOOKS + _LOOKS_PER_SLOT * len(self._words)
        self._spare, self._stocks = spare, dict[int, _Stock]()

        self._links: list[dict[int, tuple[int, int]]] = [{} for _ in self._words]
        for first, first_offset, second, second_offset in problem.crossings:
            self._links[first][first_offset] = second, second_offset
            self._links[second][second_offset] = first, first_offset
        self._peers: dict[int, tuple[_Peers, int]] = {}
        for group in problem.groups:
            peers = _Peers(len(group.having))
            for number, slot in enumerate(group.slots):
                self._peers[slot] = peers, 1 << number
                peers.toggle(1 << number, self._words[slot].cells)
                for offset in range(len(group.having)):
                    peers.uncrossed[offset] |= (offset not in self._links[slot]) << number

    def board(self) -> Board:
        """The grid as it stands, with its words in their first order."""
        now = {old: old._replace(word=word) for old, word in zip(self._placements, self._words, strict=True)}
        return with_placements(self._board, (now[placement] for placement in self._board.placements))

    def loosen(self, knots: dict[int, list[int]]) -> bool:
        """Make the cheapest exchange among each open slot and its rivals. False if none can be made."""
        changed: set[int] = set()
        for slot in self._rng.sample(list(knots), len(knots)):
            if self._looks_left <= 0 or not changed.isdisjoint(knots[slot]):
                continue
            suspects = self._rng.sample(knots[slot], min(len(knots[slot]), _SUSPECTS))
            offers: list[tuple[float, Exchange]] = []
            for reach in range(_MOST_REACH + 1):
                offers += [offer for suspect in suspects for offer in self._offers(suspect, reach)]
                if any(cost < _CLEAR_GAIN for cost, _ in offers):
                    break
            for target, word in min(offers, key=lambda offer: offer[0])[1] if offers else ():
                self._put(target, word)
                changed.add(target)
        return bool(changed)

    def _offers(self, slot: int, reach: int) -> Iterator[tuple[float, Exchange]]:
        """The affordable exchanges of a slot's word that change `reach` crossing letters at most, with their costs."""
        for exchange in self._exchanges(slot, None, reach, {slot}):
            loss = self._weight_sign * sum(self._words[target].weight - word.weight for target, word in exchange)
            if loss <= self._slack and len({word for _, word in exchange}) == len(exchange):
                cost = sum(self._cost(at, word) - self._cost(at, self._words[at]) for at, word in exchange)
                yield cost + _NOISE * self._rng.random(), exchange

    def _exchanges(self, slot: int, loose: int | None, reach: int, chain: set[int]) -> Iterator[Exchange]:
        """Chains of new words from a slot on, in which each changes the letter where it crosses the next.

        The letter at the offset `loose` must change too. The slots in `chain` are spoken for.
        """
        if slot in self._fixed:
            return
        for word in self._choices(slot, loose, self._fitting(slot, (loose,))):
            yield [(slot, word)]
        for offset, (other, other_offset) in self._links[slot].items() if reach else ():
            if other in chain or not (words := self._fitting(slot, (loose, offset))):
                continue
            having, seen = self._stock(slot).index.having[offset], set()
            for rest in self._exchanges(other, other_offset, reach - 1, chain | {other}):
                if (letter := rest[0][1].cells[other_offset]) not in seen:
                    seen.add(letter)
                    for word in self._choices(slot, loose, words & having.get(letter, 0)):
                        yield [(slot, word), *rest]

    def _choices(self, slot: int, loose: int | None, words: int) -> Iterator[Word]:
        """The best of some words; with a `loose` offset, the best for each letter there."""
        stock = self._stock(slot)
        while words:
            alike = words
            if loose is not None:
                alike &= stock.index.having[loose][stock.words[words.bit_length() - 1].cells[loose]]
            words ^= alike
            yield self._best(slot, alike)

    def _fitting(self, slot: int, changing: Collection[int | None]) -> int:
        """The unused words that change the crossing letters of a slot at some offsets, and keep the others."""
        stock, cells = self._stock(slot), self._words[slot].cells
        self._looks_left -= 1
        words = stock.unused
        for offset in self._links[slot]:
            same = stock.index.having[offset].get(cells[offset], 0)
            words &= ~same if offset in changing else same
        return words

    def _best(self, slot: int, words: int) -> Word:
        listed = self._stock(slot).words
        heaviest = (listed[number] for number in islice(members(words), _WORDS_TRIED))
        return min(heaviest, key=lambda word: self._cost(slot, word))

    def _cost(self, slot: int, word: Word) -> float:
        self._looks_left -= 1
        peers, bit = self._peers[slot]
        worth = self._weight_sign * word.weight / self._mean_weight
        return peers.confusion(bit, word.cells) - _MEAN_WEIGHT_COST * worth

    def _stock(self, slot: int) -> _Stock:
        """It is indexed on first use, since most lengths never need it."""
        length = len(self._words[slot].cells)
        if length not in self._stocks:
            words = self._listed[length] or [self._words[slot]]
            self._rng.shuffle(words)  # Ties must not favour the end of the alphabet.
            words.sort(key=lambda word: self._weight_sign * word.weight)
            self._stocks[length] = _Stock(words, {word.cells for word in (*self._words, *self._spare)})
        return self._stocks[length]

    def _put(self, slot: int, word: Word) -> None:
        (peers, bit), stock, old = self._peers[slot], self._stock(slot), self._words[slot]
        for cells in (old.cells, word.cells):
            peers.toggle(bit, cells)
            stock.toggle(cells)
        self._slack -= self._weight_sign * (old.weight - word.weight)
        self._words[slot] = word
