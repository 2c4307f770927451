from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pyzzle.core.board import Board
from pyzzle.core.history import Add, Drop, Resize, Shift
from pyzzle.core.mask import full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.timeline import Timeline
from pyzzle.core.word import ACROSS, DOWN, Placement, Word
from pyzzle.errors import PyzzleError
from pyzzle.render.writers.gif import MAX_FRAMES, MAX_PIXELS, write_animation


def add(text, ori=ACROSS):
    return Add((Placement(ori, 0, 0, Word(tuple(text), text)),), "test")


def history(*events, side=5):
    return Timeline(Board(full_mask(side, side))).then(events)


@pytest.fixture
def frames(tmp_path):
    def written(timeline, name="a.gif"):
        write_animation(PuzzleRecord(timeline.at(timeline.step)[1]), timeline, tmp_path / name)
        with Image.open(tmp_path / name) as gif:
            return [np.array(frame.convert("L")) for frame in ImageSequence.Iterator(gif)]

    return written


def test_each_step_is_a_frame_up_to_the_present(frames):
    timeline = history(add("CAT"), add("COW", DOWN))
    ink = [(frame < 100).sum() for frame in frames(timeline)]
    assert len(ink) == 4
    assert 0 == ink[0] < ink[1] < ink[2]
    np.testing.assert_array_equal(frames(replace(timeline, step=1))[-1], frames(history(add("CAT")))[-1])


def test_a_long_history_is_sampled_and_ends_on_the_last_step(frames):
    churn = [add("CAT"), Drop(add("CAT").placements, "test")] * 5000
    sampled = frames(history(*churn, add("ネコ")))
    assert 10 < len(sampled) <= MAX_FRAMES
    np.testing.assert_array_equal(sampled[-1], frames(history(add("ネコ")))[-1])


def test_a_long_search_shows_only_the_ends_of_its_epochs(frames):
    words = [add(text) for text in ("CAT", "DOG") * 50]
    events = [event for word in words for event in (word, Drop(word.placements, "test"))][:-1]
    timeline = replace(history(*events), milestones=tuple((2 * epoch + 1, epoch) for epoch in range(100)))
    assert [(frame < 100).any() for frame in frames(timeline)] == [False] + [True] * 101


def test_the_picture_holds_every_size_of_the_grid(frames):
    resized = frames(history(add("CAT"), Resize(full_mask(300, 200), "test"), Shift(150, 290, "test")))
    assert max(resized[-1].shape) <= MAX_PIXELS
    assert np.argwhere(resized[-1] < 100)[:, 1].min() > 0.9 * resized[-1].shape[1]


def test_right_to_left_starts_on_the_right(frames):
    last = frames(history(add("אב")))[-1]
    assert np.argwhere(last < 100)[:, 1].min() > last.shape[1] / 2


def test_no_history_and_other_suffixes_are_refused(frames):
    with pytest.raises(PyzzleError, match="no history"):
        frames(history())
    with pytest.raises(PyzzleError, match=r"\.gif"):
        frames(history(add("CAT")), "a.png")
