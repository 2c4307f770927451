import pickle

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from pyzzle import FancyPuzzle, Mask, Puzzle, PyzzleError, PyzzleWarning
from pyzzle.shapes import mask_for

ELL = Mask.from_drawing("##..\n##..\n##..\n##..\n####\n####")
INK = np.pad(np.kron(np.asarray(ELL), np.ones((20, 20), dtype=bool)), 30)


def pieces(mask):
    return ndimage.label(np.asarray(mask))[1]


def grey(shape, background, dtype=np.uint8):
    return Image.fromarray(np.where(INK, shape, background).astype(dtype))


def test_a_mask_is_an_immutable_value_that_puzzles_take():
    assert pickle.loads(pickle.dumps(ELL)) == ELL == Mask.from_drawing(str(ELL))
    assert b"numpy" not in pickle.dumps(ELL)
    assert len({ELL, Mask(ELL), ELL.resized(8)}) == 2
    with pytest.raises(ValueError, match="WRITEABLE"):
        np.asarray(ELL).flags.writeable = True
    assert Mask(FancyPuzzle(ELL).mask) == Mask(Puzzle(4, 6, mask=ELL).mask) == ELL
    assert ELL.resized(height=12).resized(4) == ELL


@pytest.mark.parametrize("name", ["heart", "star", "circle", "ring", "diamond"])
def test_named_shapes_are_symmetric_whole_and_fill_the_grid(name):
    for width, height in [(side, side) for side in [*range(9, 41), 299, 300]] + [(30, 15), (12, 25)]:
        cells = np.asarray(Mask.named(name, width, height))
        assert cells.shape == (height, width)
        assert (cells == cells[:, ::-1]).all()
        assert pieces(cells) == 1
        assert ndimage.binary_fill_holes(cells).sum() > cells.sum() if name == "ring" else cells.mean() > 0.3
        assert cells.any(axis=0).sum() >= width - 2
        assert cells.any(axis=1).sum() >= height - 2


@pytest.mark.parametrize("text", ["ABC", "i", "川", "A B", "ねこ"])
def test_text_is_one_piece_with_bold_strokes(text):
    cells = np.asarray(mask_for(text))
    assert pieces(cells) == 1
    assert ndimage.binary_opening(cells, np.ones((3, 3))).sum() > 0.85 * cells.sum()


def test_cramped_text_warns():
    with pytest.warns(PyzzleWarning, match="too thin"):
        Mask.from_text("HELLO", 20, 20)


def test_joining_only_adds_cells_and_leaves_one_piece():
    for seed in range(30):
        cells = np.random.default_rng(seed).random((25, 40)) < 0.01 + seed / 100
        whole = np.asarray(Mask(cells).joined())
        assert pieces(whole) == 1
        assert whole[cells].all()
    assert str(Mask.from_drawing("#.##").largest_piece()) == "..##"


def test_images_of_every_kind_give_the_same_shape(tmp_path):
    upright = Image.Exif()
    upright[0x0112] = 6
    speckled = grey(0, 255)
    speckled.putpixel((1, 1), 0)
    speckled.save(tmp_path / "speck.png")
    grey(225, 255).convert("RGBA").save(tmp_path / "pale.png")
    grey(9000, 60000, np.uint16).save(tmp_path / "deep.png")
    grey(255, 0).convert("P").save(tmp_path / "palette.png", transparency=0)
    Image.merge("LA", [grey(255, 0), grey(255, 0)]).save(tmp_path / "alpha.png")
    grey(0, 255).rotate(90, expand=True).save(tmp_path / "turned.jpg", exif=upright)
    for path in tmp_path.iterdir():
        assert mask_for(str(path), 4) == ELL, path.name
    assert Mask.from_image(grey(255, 0), 4, invert=True) == ELL
    assert Mask.from_image(grey(0, 255), 8, 6) == Mask(np.pad(ELL, ((0, 0), (2, 2))))


def test_bad_images_are_refused(tmp_path):
    grey(0, 255).save(tmp_path / "cat.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cat.png").read_bytes()[:90])
    Image.new("1", (8000, 8000)).save(tmp_path / "huge.png")
    grey(255, 255).save(tmp_path / "blank.png")
    for name, message in {"cut": "damaged", "huge": "million", "blank": "no shape", "catt": "mean.*cat.png"}.items():
        with pytest.raises(PyzzleError, match=message):
            mask_for(tmp_path / f"{name}.png")


def test_mask_for_tells_the_kinds_apart(tmp_path):
    (tmp_path / "ell.txt").write_text(str(ELL).replace("#", "■").replace(".", "□"), encoding="utf-16")
    for shape in (ELL, np.asarray(ELL), str(ELL).replace(".", " "), tmp_path / "ell.txt"):
        assert mask_for(shape) == ELL
    assert mask_for("Heart", 15) == Mask.named("heart", 15, 15)
    assert mask_for("text:star") == Mask.from_text("star")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["haert"], "Did you mean 'heart'"),
        (["triangle"], "text:triangle"),
        (["absent.png"], "no file"),
        ([""], "1 to 12"),
        (["A" * 5000], "1 to 12"),
        (["text: "], "no visible"),
        (["한"], "No available font"),
        (["..\n.."], "no usable cell"),
        (["#\n" * 301], "at most 300"),
        (["star", 3], "at least 5"),
        (["star", 301], "from 1 to 300"),
    ],
)
def test_mistakes_are_explained(arguments, message):
    with pytest.raises(PyzzleError, match=message):
        mask_for(*arguments)


def test_a_drawing_in_cp932_is_read_with_a_note(tmp_path):
    (tmp_path / "ell.txt").write_text(str(ELL).replace("#", "■").replace(".", "□"), encoding="cp932")
    with pytest.warns(PyzzleWarning, match="cp932"):
        assert mask_for(tmp_path / "ell.txt") == ELL
