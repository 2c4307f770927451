import json
import pickle
from pathlib import Path

import pytest

from pyzzle import Puzzle, PyzzleError, PyzzleWarning
from pyzzle.core.rules import unmatched
from pyzzle.errors import collected_notes

SAMPLES = Path(__file__).parents[1] / "samples"
RING = [(1, 2, 2, "cat"), (0, 2, 2, "cow"), (0, 2, 4, "tub"), (1, 4, 2, "web")]


def ring(symmetry="half-turn"):
    puzzle = Puzzle(7, 7, symmetry=symmetry, seed=1)
    puzzle.add(RING)
    return puzzle


def stored(puzzle, folder):
    puzzle.export_json(folder / "p.json")
    return Puzzle.from_json(folder / "p.json"), pickle.loads(pickle.dumps(puzzle))


def test_the_symmetry_is_kept_even_when_an_edit_has_broken_it(tmp_path):
    puzzle = ring()
    with pytest.warns(PyzzleWarning, match="lacks its half-turn symmetry: .* of 'cat'.$"):
        puzzle.drop("web")
    for copy in (puzzle, *stored(puzzle, tmp_path)):
        assert (copy.words, copy.symmetry, copy.jump(1).symmetry) == (["cat", "cow", "tub"], "half-turn", "half-turn")
        copy.reinit(all=True)
        assert copy.symmetry == "half-turn"


def test_a_file_has_the_new_keys_only_where_they_are_set(tmp_path):
    Puzzle.from_json(SAMPLES / "finished_v1.json").export_json(tmp_path / "p.json")
    assert (tmp_path / "p.json").read_bytes() == (SAMPLES / "finished_v1.json").read_bytes()


def test_the_samples_with_a_symmetry_and_own_givens():
    pickled = pickle.loads((SAMPLES / "symmetric_v1.pickle").read_bytes())
    for puzzle in (pickled, Puzzle.from_json(SAMPLES / "symmetric_v1.json")):
        assert (puzzle.symmetry, puzzle.cell.tolist()) == ("quarter-turn", ring().cell.tolist())
        assert puzzle.make_unique().givens == [(2, 2), (2, 3), (2, 4)]


@pytest.mark.parametrize(
    ("symmetry", "reason"),
    [("spiral", "`symmetry` must be one of half-turn"), (2, "must be text"), ("quarter-turn", "needs a square")],
)
def test_a_file_with_a_wrong_symmetry_is_refused(symmetry, reason, tmp_path):
    document = {"format_version": 1, "width": 3, "height": 1, "cell": [[""] * 3], "words": [], "symmetry": symmetry}
    (tmp_path / "p.json").write_text(json.dumps(document))
    with pytest.raises(PyzzleError, match=reason):
        Puzzle.from_json(tmp_path / "p.json")


def test_only_an_edit_that_breaks_the_symmetry_warns():
    with collected_notes() as notes:
        puzzle = ring()
        puzzle.drop("cat", "web")
        puzzle.add(1, 0, 0, "hen")
        puzzle.add(1, 6, 4, "fox")
    assert [note.rpartition(" ")[2] for note in notes] == ["'hen'."]


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "left-right", "top-bottom", "both-mirrors", "full"])
def test_shrinking_keeps_the_symmetry(symmetry):
    puzzle = ring(symmetry)
    puzzle.shrink()
    assert (puzzle.width, puzzle.height, puzzle.symmetry, unmatched(puzzle.board)) == (3, 3, symmetry, [])


@pytest.mark.parametrize(
    ("symmetry", "size"),
    [("half-turn", (5, 3)), ("quarter-turn", (5, 5)), ("left-right", (5, 1)), ("top-bottom", (3, 3))],
)
def test_shrinking_leaves_room_for_the_missing_images(symmetry, size, tmp_path):
    puzzle = Puzzle(7, 7, symmetry=symmetry)
    with collected_notes() as notes:
        puzzle.add(1, 2, 1, "cat")
        puzzle.shrink()
    assert ["'cat'" in note for note in notes] == [True, True]
    assert [(copy.width, copy.height) for copy in stored(puzzle, tmp_path)] == [size, size]


def test_shrinking_leaves_room_to_join_islands(tmp_path):
    puzzle = Puzzle(10, 8, symmetry="half-turn")
    puzzle.add([(1, 3, 1, "cat"), (1, 4, 6, "dog")])
    puzzle.shrink()
    assert [(copy.width, copy.height, unmatched(copy.board)) for copy in stored(puzzle, tmp_path)] == [(8, 4, [])] * 2


def test_an_optimizer_sees_the_symmetry_and_edits_in_silence():
    seen = []

    class Undoing:
        def run_epoch(self, draft, score, rng):
            seen.append(draft.symmetry)
            draft.drop("web")
            draft.add(*RING[-1])
            return draft

    puzzle = ring()
    puzzle.import_dict(puzzle.words)
    puzzle.give("web")
    with collected_notes() as notes:
        puzzle.solve(2, Undoing(), verbose=False)
    assert (seen, notes, len(puzzle.givens)) == (["half-turn"] * 2, [], 3)
    with pytest.warns(PyzzleWarning) as caught:
        puzzle.drop("cow")
    assert "symmetry" in str(caught[0].message)
