"""What the page may ask for, and the library calls that it stands for.

The library takes a string for a path, so no string from a request reaches it as a word list or a shape.
"""

import io
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from pyzzle import Dictionary, Mask, PyzzleError
from pyzzle.errors import warn
from pyzzle.making.methods.box_request import request_to_fit
from pyzzle.making.methods.frame_request import request_to_generate
from pyzzle.making.request import Request
from pyzzle.options.declaration import part_of, resolved
from pyzzle.options.groups import Callback, FitOptions, GenerateOptions, ReadingOptions
from pyzzle.shapes import outlines
from pyzzle.studio.models import model_of
from pyzzle.text.messages import Message
from pyzzle.text.spelling import Folding
from pyzzle.words.named import Named
from pyzzle.words.reading.column_names import CLUE, DISPLAY, WEIGHT, WORD

MIN_SIDE = 2
MAX_SIDE = 60  # The proof of uniqueness cannot be stopped, and at 100 it can take a minute.
MAX_SECONDS = 120
MAX_WORDS = 200_000
MAX_TEXT = 200
MAX_CLUE = 1000
FILLERS = ("english", "english_kids", "japanese", "russian")

Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]


def as_stream(content: bytes, name: str) -> Any:
    """A file's content for the library to read. `name` is only a label."""
    stream: Any = io.BytesIO(content)
    stream.name = name
    return stream


def check_size(count: int) -> None:
    """Refuse a list that is too long for the studio."""
    if count > MAX_WORDS:
        raise PyzzleError(
            Message(
                "long_studio_list",
                "The studio takes up to {most:,} words. Use the command line for a longer list.",
                most=MAX_WORDS,
            )
        )


if TYPE_CHECKING:
    Reading = BaseModel
    _Options = BaseModel
    _FillerName = str
    _ShapeName = str
else:
    Reading = model_of("Reading", ReadingOptions)
    _Options = model_of("SearchOptions", GenerateOptions, FitOptions)
    _FillerName = Literal[FILLERS]
    _ShapeName = Literal[tuple(outlines.NAMES)]


class Source(Reading):
    """A bundled list, the entries of a file that was read earlier, or pasted text.

    An entry is a word, its weight and its clue, and then any display text. `clues` has those that were typed on the
    page, each after the one that the list had at the time. If the list has changed its own since, that one counts.
    """

    model_config = ConfigDict(str_max_length=None)

    bundled: Text | None = None
    entries: (
        Annotated[list[tuple[str, float, str] | tuple[str, float, str, str]], Field(max_length=MAX_WORDS)] | None
    ) = None
    text: str = ""
    folding: Folding = Folding()  # That of the saved puzzle which the entries come from.
    credit: str = ""  # That of the file which the entries come from.
    clues: dict[str, tuple[str, str]] = Field(default_factory=dict)

    def dictionary(self) -> Dictionary:
        """The words, with the clues that were typed for them."""
        listed = self.as_listed()
        typed = {
            listed.vocabulary.look_up(spelling): clues for spelling, clues in self.clues.items() if spelling in listed
        }
        revised = [word._replace(clue=clue) for word, (earlier, clue) in typed.items() if word.clue == earlier]
        return listed.revised(revised) if revised else listed

    def as_listed(self) -> Dictionary:
        """The words as the list has them."""
        options = part_of(ReadingOptions, dict(self))
        if self.bundled is not None:
            return Dictionary(Dictionary.dataset[self.bundled], **options)
        if self.entries is not None:
            options["language"] = options["language"] or self.folding.language
            entries: list[Any] = self.entries
            if any(len(entry) > 3 for entry in entries):
                entries = [dict(zip((WORD, WEIGHT, CLUE, DISPLAY), entry, strict=False)) for entry in entries]
            return Dictionary.folded_like(entries, self.folding, **options).crediting(self.credit)
        dictionary = Dictionary(
            as_stream(self.text.encode(errors="replace"), Message("the_pasted_words", "the pasted words")), **options
        )
        check_size(len(dictionary))
        return dictionary


class MarkedWords(BaseModel):
    """The words that are pinned, kept or banned, and the list that they may have outlived."""

    source: Source
    spellings: list[str]


class Settings(_Options):
    """How a search is made. For `fit`, the size is the largest allowed, and `shape` stands for any size of it."""

    mode: Literal["fit", "generate"]
    width: Side = MAX_SIDE
    height: Side = MAX_SIDE
    shape: _ShapeName | None = None
    filler: _FillerName | None = None
    max_filler: Annotated[int, Field(ge=0)] | None = None
    seconds: Annotated[float, Field(gt=0, le=MAX_SECONDS)] | None = None
    banned: tuple[Text, ...] = ()


class MadeWith(Settings):
    """What a saved puzzle remembers of its search. Of the words, it names only a bundled list and its reading."""

    bundled: Text | None = None
    reading: Reading = Reading()


class SearchRequest(Settings):
    """One search. A `mask` is a shape that has no name."""

    source: Source
    mask: list[list[bool]] | None = None

    @property
    def chosen(self) -> dict[str, Any]:
        """The options that the page set. A control that is left empty sets none."""
        return {name: value for name in _Options.model_fields if (value := getattr(self, name))}

    @property
    def recipe(self) -> MadeWith:
        """The settings, without those that the puzzle itself holds. The keyword is an answer, and is said only once."""
        settings = self.model_dump(exclude={"source", "mask", "name", "keyword", "pin"})
        reading = self.source.model_dump(
            include={"language", "min_weight", "strip_accents"} if self.source.bundled else set()
        )
        return MadeWith(**settings, bundled=self.source.bundled, reading=Reading(**reading))

    def request(self, dictionary: Dictionary, callback: Callback) -> Request:
        """What the driver is to make from the words of `dictionary` that are not banned."""
        options: dict[str, Any] = self.chosen | {"time_limit": self.seconds, "callback": callback}
        options |= {"shape": self.shape or self._shape(), "join": bool(self.shape)}  # A small star may be in pieces.
        options |= {"filler": self.filler and Dictionary.dataset[self.filler], "max_filler": self.max_filler}
        # A request must not make the server read a file.
        options |= {name: list(map(Named, self.chosen.get(name, ()))) for name in ("include", "exclude")}
        options["exclude"] += map(Named, self.banned)
        if self.mode == "fit":
            options |= {"include": (), "max_size": (self.width, self.height), "allow_missing": True}
            return request_to_fit(dictionary, resolved(FitOptions, part_of(FitOptions, options)))
        framed = resolved(GenerateOptions, part_of(GenerateOptions, options))
        return request_to_generate(dictionary, self.width, self.height, framed)

    def _shape(self) -> Mask | None:
        if self.mask is None:
            return None
        if not any(map(any, self.mask)):
            raise PyzzleError(Message("unpainted_shape", "The shape has no cell. Paint some, or choose another shape."))
        painted = Mask(self.mask) if self.mode == "fit" else Mask(self.mask).resized(self.width, self.height)
        joined = painted.joined()
        if joined != painted:
            warn(Message("shape_joined", "The shape was in several pieces, so cells were added to join them."))
        return joined
