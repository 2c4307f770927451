"""The options, in groups by what they decide, and the groups that each call takes.

A line here is all that it takes to give an option to Python, the commands, books and the studio's server.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from pyzzle.core.defaults import DEFAULT_KIND, DEFAULT_TITLE, KINDS
from pyzzle.core.symmetry import SYMMETRIES
from pyzzle.files import FilePath
from pyzzle.options import values
from pyzzle.options.declaration import Option, with_defaults
from pyzzle.options.papers import PAPERS, check_length, check_paper
from pyzzle.options.values import at_least, one_of
from pyzzle.text.catalogue import LANGUAGES

if TYPE_CHECKING:
    from pyzzle.core.board import Board

# A Dictionary, a mapping and a DataFrame are all iterable.
WordSource = FilePath | Iterable[Any]
Callback = Callable[["Board"], object]

_words = partial(Option, "Words")
_grid = partial(Option, "Grid")
_puzzle = partial(Option, "Puzzle")
_search = partial(Option, "Search")
_sheet = partial(Option, "Sheet")
_part = partial(Option, "Parts")
_book = partial(Option, "Book")
_cover = partial(Option, "Cover")
_own_text = partial(
    _book, None, metavar="TEXT", parse=values.parse_text_or_file, check=values.check_text_or_file, prose=True
)

_BLOCKS = ("grey", "black", "outline", "white")
_LANGUAGES = ", ".join(LANGUAGES)
_PARTS = ("grid", "list", "solution")
_STOCKS = ("white", "cream", "colour", "standard-colour")
_CASES = ("upper", "lower")
_FORMATS = ("lines", "words", "word-clue", "table", "json", "anki", "hunspell")


class LanguageOptions(TypedDict, total=False):
    """What a word list and a sheet both have, so that one flag serves the two."""

    language: Annotated[
        str | None,
        _words(
            None,
            f"The language, such as tr or nl. It decides how a list is put in cells, and the headings: {_LANGUAGES}.",
            metavar="CODE",
            check=values.check_language,
            examples=LANGUAGES,
        ),
    ]


class ReadingOptions(LanguageOptions, total=False):
    """How a word list is read, and how its spellings become cells."""

    encoding: Annotated[str | None, _words(None, "The file's encoding, in place of a guess.", metavar="NAME")]
    format: Annotated[
        str | None,
        _words(None, f"How to read the list: {', '.join(_FORMATS)}.", metavar="NAME", check=one_of(_FORMATS)),
    ]
    column: Annotated[
        str | int | None, _words(None, "The column with the words: its heading, or its number from 1.", metavar="NAME")
    ]
    display: Annotated[
        str | int | None,
        _words(None, "A column to print with each word, such as its kanji: a heading or a number.", metavar="NAME"),
    ]
    sheet: Annotated[
        str | int | None, _words(None, "The workbook's sheet: its name, or its number from 1.", metavar="NAME")
    ]
    min_weight: Annotated[float | None, _words(None, "Leave out lighter words.", metavar="N", parse=float)]
    fold_kana: Annotated[bool, _words(False, "Fill cells with large katakana only, as Japanese magazines do.")]
    strip_accents: Annotated[bool, _words(False, "Fill cells with E for É.")]
    strip_articles: Annotated[
        bool, _words(False, "Print der Tisch in the list, but fill cells with TISCH. It needs the language.")
    ]


class NamedWordOptions(TypedDict, total=False):
    """The words that a grid must have, and those that it must not."""

    include: Annotated[
        FilePath | Iterable[FilePath],
        _words(
            (),
            "Words that must appear, listed or not, or files of them.",
            metavar="WORD",
            repeatable=True,
            check=values.check_words_or_files,
        ),
    ]
    exclude: Annotated[
        FilePath | Iterable[FilePath],
        _words(
            (),
            "Words that must not appear, or files of them.",
            metavar="WORD",
            repeatable=True,
            check=values.check_words_or_files,
        ),
    ]


class SelectionOptions(TypedDict, total=False):
    """Which words of a long list may go in the grid, and which must stand in a given place."""

    min_length: Annotated[int | None, _words(None, "Use no shorter words.", metavar="N", parse=int, check=at_least(1))]
    max_length: Annotated[int | None, _words(None, "Use no longer words.", metavar="N", parse=int, check=at_least(2))]
    pin: Annotated[
        Iterable[tuple[int, int, int, str]],
        _words(
            (),
            "Words that must stand in a given place: (ori, i, j, word) in Python, cat,across,0,3 in a command.",
            metavar="WORD,DIR,ROW,COL",
            repeatable=True,
            parse=values.parse_pin,
            check=values.check_items,
        ),
    ]


class FillerOptions(TypedDict, total=False):
    """The words that may join a theme where its own will not do."""

    filler: Annotated[
        WordSource | None,
        _words(None, "A second list, of which as few words are used as will do.", metavar="WORDS", local=True),
    ]
    max_filler: Annotated[
        int | None,
        _words(None, "Use at most this many filler words.", metavar="N", parse=int, check=at_least(0), local=True),
    ]


class ShapeOptions(TypedDict, total=False):
    """The outline of the grid."""

    shape: Annotated[
        Any,
        _grid(
            None,
            "heart, star, circle, ring, diamond, an image, a drawing or text:ABC. In Python, also a Mask or an array.",
            metavar="SHAPE",
            local=True,
        ),
    ]
    join: Annotated[bool, _grid(False, "Connect the pieces of the shape.")]


class BoxOptions(TypedDict, total=False):
    """What to do when every word must be placed."""

    max_size: Annotated[
        int | tuple[int, int] | None,
        _grid(None, "The width and height of the largest grid that will do.", metavar="WxH", parse=values.parse_size),
    ]
    smallest: Annotated[bool, _grid(False, "Find the least area, whatever its look.", check=values.check_switch)]
    allow_missing: Annotated[
        bool, _words(False, "Leave out words that do not fit, with a warning, instead of failing.")
    ]


class IdentityOptions(TypedDict, total=False):
    """What tells a puzzle from others that are made in the same way."""

    kind: Annotated[
        str,
        _puzzle(
            DEFAULT_KIND, f"The kind of puzzle: {', '.join(KINDS)}.", metavar="KIND", check=one_of(KINDS), common=True
        ),
    ]
    name: Annotated[str, _puzzle(DEFAULT_TITLE, "The title.", metavar="TEXT", check=values.check_text, common=True)]
    seed: Annotated[
        int | None,
        _search(
            None,
            "The seed of the random choices. With no time limit, the same seed gives the same result.",
            metavar="N",
            parse=int,
            check=at_least(0),
            common=True,
        ),
    ]


class PuzzleOptions(IdentityOptions, total=False):
    """What a puzzle is given when it is begun."""

    dense: Annotated[bool, _grid(False, "Allow 2×2 blocks of letters.")]
    symmetry: Annotated[
        str | None,
        _grid(
            None,
            f"The symmetry of the filled cells: {', '.join(SYMMETRIES)}.",
            metavar="KIND",
            check=one_of(SYMMETRIES),
            common=True,
        ),
    ]


class GivenOptions(TypedDict, total=False):
    """What a puzzle's sheet adds to the bare grid and its words, besides a keyword."""

    whole_words: Annotated[bool, _puzzle(False, "Give whole starter words, not single letters.")]
    first_letters: Annotated[bool, _puzzle(False, "Give only the first letters of words.")]
    min_givens: Annotated[
        int, _puzzle(0, "Give at least this many letters, or whole words.", metavar="N", parse=int, check=at_least(0))
    ]
    leftover: Annotated[
        str | bool | None,
        _puzzle(
            False, "List one extra word that fits nowhere: any word, or the one given.", value_flag="--leftover-word"
        ),
    ]


class AidOptions(GivenOptions, total=False):
    """How hard the puzzle is, and what its sheet adds to the bare grid."""

    level: Annotated[
        str | int | None,
        _puzzle(
            None,
            "How hard it is: easy, medium, hard, or 1 to 5 stars.",
            metavar="LEVEL",
            check=values.check_level,
            common=True,
        ),
    ]
    keyword: Annotated[str | None, _puzzle(None, "A prize word that marked cells spell.", metavar="WORD")]


class ReportOptions(TypedDict, total=False):
    """Whether long work shows how it is going."""

    verbose: Annotated[bool, _search(False, "Show the progress.", flag=None, local=True)]


class TimeOptions(ReportOptions, total=False):
    """How long a search may take."""

    time_limit: Annotated[
        float | None,
        _search(
            None,
            "Search for this many seconds. Compiling, the proof of uniqueness and any further tries come on top.",
            flag="--time",
            local=True,
            metavar="S",
            parse=float,
            check=values.check_seconds,
        ),
    ]


class EffortOptions(TimeOptions, total=False):
    """How long, and how many times, a search is run."""

    starts: Annotated[
        int,
        _search(
            1, "Keep the best of this many searches.", metavar="N", parse=int, check=values.check_starts, local=True
        ),
    ]


class RunOptions(EffortOptions, total=False):
    """How one search is run."""

    jobs: Annotated[
        int, _search(1, "Run this many searches at once.", metavar="N", parse=int, check=at_least(1), local=True)
    ]
    callback: Annotated[
        Callback | None,
        _search(
            None,
            "A function that gets the best Board after each epoch, and ends the search by returning True.",
            flag=None,
            check=values.check_callback,
            local=True,
        ),
    ]


class EpochOptions(TypedDict, total=False):
    """How much work a search does, counted so that it repeats on any computer."""

    epoch: Annotated[
        int | None,
        _search(None, "Search for this many epochs.", flag="--epochs", metavar="N", parse=int, check=at_least(0)),
    ]


class ObjectiveOptions(TypedDict, total=False):
    """What makes one grid better than another."""

    objective_function: Annotated[
        Any,
        _search(
            None,
            "The objectives, the most important first, such as weight,nwords or crozzle, or a Score's JSON file. "
            "In Python, also a Score or a function of a Board.",
            flag="--objective",
            metavar="A,B",
            local=True,
        ),
    ]


class FontOptions(TypedDict, total=False):
    """What a search and a sheet both have: a search keeps out the words that the fonts cannot print."""

    font: Annotated[
        FilePath | None,
        _sheet(
            None,
            "The font to try first: a file or an installed family.",
            metavar="FONT",
            check=values.check_path,
            local=True,
        ),
    ]


class SheetOptions(LanguageOptions, FontOptions, total=False):
    """How a printed sheet looks."""

    paper: Annotated[
        str,
        _sheet(
            "a4",
            f"The size of the paper: {', '.join(PAPERS)}, or any such as 148x210mm or 5x8in.",
            metavar="SIZE",
            check=check_paper,
            examples=PAPERS,
            common=True,
        ),
    ]
    landscape: Annotated[bool, _sheet(False, "Turn the paper.", check=values.check_switch)]
    blocks: Annotated[
        str, _sheet("grey", f"How unused cells look: {', '.join(_BLOCKS)}.", metavar="STYLE", check=one_of(_BLOCKS))
    ]
    colour: Annotated[
        str | None,
        _sheet(
            None,
            "A colour for the blocks and headings: a name such as teal, or a code such as c2185b.",
            metavar="COLOUR",
            check=values.check_colour,
        ),
    ]
    picture: Annotated[
        FilePath | None,
        _sheet(None, "A picture or logo for the heading.", metavar="FILE", check=values.check_path, local=True),
    ]
    footer: Annotated[
        str | None, _sheet(None, "A line for the foot, such as a copyright.", metavar="TEXT", check=values.check_footer)
    ]
    tick_boxes: Annotated[bool, _sheet(False, "Put a box to tick beside each word.", check=values.check_switch)]
    large_print: Annotated[bool, _sheet(False, "Set all type in 16 points or more.", check=values.check_switch)]
    name_line: Annotated[bool, _sheet(False, "Add a line for name and date.", check=values.check_switch)]
    clues: Annotated[
        bool, _sheet(False, "Show it as a crossword, with clues instead of words.", check=values.check_switch)
    ]
    word_bank: Annotated[bool, _sheet(False, "With the clues, print the words too.", check=values.check_switch)]
    mark_theme: Annotated[
        bool,
        _sheet(False, "Mark the words that are no fillers, and shade them on the answer.", check=values.check_switch),
    ]
    mark_keyword: Annotated[bool, _sheet(False, "Shade the keyword's cells on the answer.", check=values.check_switch)]
    instructions: Annotated[
        str | None,
        _sheet(
            None, "Your own text in place of the rules.", metavar="TEXT", check=values.check_instructions, prose=True
        ),
    ]
    hide_rules: Annotated[bool, _sheet(False, "Leave out the rules.", check=values.check_switch)]
    hide_grade: Annotated[bool, _sheet(False, "Leave out the level and stars.", check=values.check_switch)]
    case: Annotated[
        str | None,
        _sheet(None, "Print the grid and the list in upper or lower case.", metavar="CASE", check=one_of(_CASES)),
    ]
    heavy_border: Annotated[bool, _sheet(False, "Draw a heavier line around the grid.", check=values.check_switch)]
    labels: Annotated[
        bool, _sheet(False, "Label the rows and columns as the worked solution does.", check=values.check_switch)
    ]
    two_up: Annotated[bool, _sheet(False, "Put two puzzles on a page, to be cut apart.", check=values.check_switch)]


class PartOptions(TypedDict, total=False):
    """What is saved in place of a whole sheet, and in what form, for a layout program."""

    part: Annotated[
        str | None,
        _part(None, "Save only the grid, the list or the worked solution.", metavar="PART", check=one_of(_PARTS)),
    ]
    cell_size: Annotated[
        str | None,
        _part(None, "The side of a cell in a grid alone, such as 8mm.", metavar="LENGTH", check=check_length),
    ]
    dpi: Annotated[int, _part(300, "The resolution of a PNG.", metavar="N", parse=int, check=at_least(36))]
    live_text: Annotated[
        bool, _part(False, "Keep the text of an SVG editable, in place of outlines.", check=values.check_switch)
    ]


class PlayOptions(TypedDict, total=False):
    """What only the playable page has."""

    hints: Annotated[bool, _sheet(False, "Let a crossword's playable page reveal answers.", check=values.check_switch)]


class SaveOptions(SheetOptions, PlayOptions, PartOptions, total=False):
    """The options of `Puzzle.save`."""


class MatterOptions(TypedDict, total=False):
    """What a book has besides its puzzles and answers."""

    subtitle: Annotated[str | None, _book(None, "The subtitle.", metavar="TEXT", check=values.check_text)]
    author: Annotated[str | None, _book(None, "The author.", metavar="TEXT", check=values.check_text)]
    copyright: Annotated[
        str | None, _book(None, "The text of the copyright page.", metavar="TEXT", check=values.check_text, prose=True)
    ]
    introduction: Annotated[
        FilePath | None,
        _own_text("Your own introduction: text, or a text file (a Path in Python)."),
    ]
    closing: Annotated[
        FilePath | None,
        _own_text("Your own last page: text, or a text file (a Path in Python)."),
    ]
    how_to_solve: Annotated[
        bool, _book(False, "Add a page on how to solve, with a worked example.", check=values.check_switch)
    ]
    contents: Annotated[bool, _book(False, "Add a table of contents.", check=values.check_switch)]
    no_dividers: Annotated[bool, _book(False, "Leave out the pages between levels.", check=values.check_switch)]
    compact_answers: Annotated[
        bool, _book(False, "In large print, set the answers in ordinary type to save pages.", check=values.check_switch)
    ]
    no_metadata: Annotated[
        bool,
        _book(False, "Leave out the PDF's bookmarks and metadata, as some printers ask.", check=values.check_switch),
    ]
    handout: Annotated[
        bool,
        _book(False, "Make loose sheets, lettered as versions, with no title page.", check=values.check_switch),
    ]


class CoverOptions(TypedDict, total=False):
    """The cover of a paperback, which is a file of its own."""

    cover: Annotated[
        FilePath | None,
        _cover(
            None, "Write a cover for print on demand to this PDF.", metavar="FILE", check=values.check_path, local=True
        ),
    ]
    stock: Annotated[
        str,
        _cover(
            "white",
            f"The pages' paper, which decides the spine's width: {', '.join(_STOCKS)}.",
            metavar="NAME",
            check=one_of(_STOCKS),
        ),
    ]
    blurb: Annotated[
        FilePath | None,
        _cover(
            None,
            "Your own text for the back, or a text file (a Path in Python).",
            metavar="TEXT",
            parse=values.parse_text_or_file,
            check=values.check_text_or_file,
            prose=True,
        ),
    ]
    cover_colour: Annotated[
        str | None,
        _cover(
            None, "The cover's colour, if it is not that of the pages.", metavar="COLOUR", check=values.check_colour
        ),
    ]
    cover_picture: Annotated[
        FilePath | None,
        _cover(
            None, "A picture for the front, in place of a grid.", metavar="FILE", check=values.check_path, local=True
        ),
    ]


class SeriesOptions(TypedDict, total=False):
    """How the puzzles of a book are made, where that is not as for a single puzzle."""

    fit: Annotated[
        bool,
        _grid(False, "Place every word of each list, in a small grid.", check=values.check_switch, common=True),
    ]
    level: Annotated[
        str | int | range | None,
        _puzzle(
            None,
            "How hard the puzzles are: easy, medium, hard, 1 to 5 stars, or a rising range such as 1-5 or easy-hard.",
            metavar="LEVEL",
            check=values.check_level_range,
            common=True,
        ),
    ]
    keyword: Annotated[
        str | Iterable[str] | None,
        _puzzle(
            None,
            "The prize word of every puzzle, or one for each puzzle in turn.",
            metavar="WORD",
            repeatable=True,
            check=values.check_items,
        ),
    ]
    draw_keyword: Annotated[
        bool, _puzzle(False, "Give each puzzle a prize word drawn from its list.", check=values.check_switch)
    ]


class BatchOptions(TypedDict, total=False):
    """Where the puzzles of a book are made and kept."""

    jobs: Annotated[
        int | None,
        _book(
            None,
            "Make this many puzzles at once. The default is one a core.",
            metavar="N",
            parse=int,
            check=at_least(1),
        ),
    ]
    scheduler: Annotated[
        str | None, _book(None, "Make the puzzles on the Dask cluster at this address.", metavar="ADDRESS")
    ]
    folder: Annotated[
        FilePath | None,
        _book(
            None,
            "Store the puzzles here. For book.pdf, the default is book-puzzles.",
            metavar="DIR",
            check=values.check_path,
        ),
    ]


@with_defaults(verbose=True)
class SolveOptions(RunOptions, total=False):
    """The options of `Puzzle.solve`."""


@with_defaults(leftover=None)
class MakeUniqueOptions(AidOptions, total=False):
    """The options of `Puzzle.make_unique`."""


class LongListOptions(ShapeOptions, ObjectiveOptions, SelectionOptions, total=False):
    """What applies only when a grid is filled from a long list."""

    fill_in: Annotated[
        bool,
        _grid(
            False, "Put every letter in two words, or in kana most. It takes a long list.", check=values.check_switch
        ),
    ]
    lattice: Annotated[
        bool,
        _grid(False, "Keep the words to alternate lines, as a British crossword does.", check=values.check_switch),
    ]


class GenerateOptions(
    LongListOptions,
    NamedWordOptions,
    FillerOptions,
    PuzzleOptions,
    AidOptions,
    EpochOptions,
    RunOptions,
    FontOptions,
    total=False,
):
    """The options of `generate`."""


class FitOptions(
    BoxOptions,
    ShapeOptions,
    NamedWordOptions,
    FillerOptions,
    PuzzleOptions,
    AidOptions,
    EpochOptions,
    RunOptions,
    FontOptions,
    total=False,
):
    """The options of `fit`."""


class FillOptions(
    NamedWordOptions, FillerOptions, IdentityOptions, AidOptions, EpochOptions, TimeOptions, FontOptions, total=False
):
    """The options of `fill`."""


class RecipeOptions(
    LongListOptions,
    NamedWordOptions,
    FillerOptions,
    BoxOptions,
    PuzzleOptions,
    GivenOptions,
    SeriesOptions,
    EpochOptions,
    EffortOptions,
    total=False,
):
    """All that decides the puzzles of a book, besides the lists and the size of the grid."""


@with_defaults(paper="6x9", verbose=True)
class BookOptions(RecipeOptions, ReadingOptions, SheetOptions, MatterOptions, CoverOptions, BatchOptions, total=False):
    """The options of `make_book`."""
