import pytest

from pyzzle.render.text.shaping import directional_runs


@pytest.mark.parametrize(
    ("line", "runs"),
    [
        ("abc שלום def", [("abc ", False), ("שלום", True), (" def", False)]),
        ("שלום 12 עולם", [(" עולם", True), ("12", False), ("שלום ", True)]),
        ("שלום (abc)", [(")", True), ("abc", False), ("שלום (", True)]),
        ("می\u200cخواهم", [("می\u200cخواهم", True)]),
        ("猫 ه\u200d", [("猫 ", False), ("ه\u200d", True)]),
    ],
    ids=["mixed", "digits", "brackets", "non-joiner", "final joiner"],
)
def test_runs_stand_from_left_to_right_each_in_typing_order(line, runs):
    assert directional_runs(line) == runs
