from reference import assert_legal

from pyzzle import Dictionary, Mask, Puzzle


def searched(mask=None, pin=False):
    puzzle = Puzzle(44, 44, mask=mask, seed=1)
    puzzle.import_dict(Dictionary.dataset.russian)
    if pin:
        puzzle.add(1, 20, 20, "дом")
        puzzle.pin("дом")
    return puzzle.solve(1, objective_function="nwords", verbose=False)


def test_a_pattern_holds_more_words_than_annealing_alone():
    patterned, annealed = searched(), searched(pin=True)  # A pinned word rules a pattern out.
    assert_legal(patterned)
    assert "".join(annealed.cell[20, 20:23]) == "ДОМ"
    assert patterned.nwords > 1.03 * annealed.nwords


def test_a_pattern_in_a_shape_is_legal_repeats_and_carries_on():
    circle = Mask.named("circle", 44, 44)
    puzzle = searched(circle)
    assert_legal(puzzle)
    assert (puzzle.cell == searched(circle).cell).all()
    assert (puzzle.jump(len(puzzle.history)).cell == puzzle.cell).all()
    before = puzzle.nwords
    assert puzzle.solve(1, verbose=False).nwords >= before
