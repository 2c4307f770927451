"""The choices that shape a sheet."""

from dataclasses import dataclass

from pyzzle.errors import PyzzleError, quoted, unknown_name
from pyzzle.files import FilePath, as_path
from pyzzle.render.layout.page import A4, Paper
from pyzzle.render.text.language import check_language

PAPERS = {
    "a4": A4,
    "letter": Paper(612, 792, margin=45),
    "b5": Paper(515.91, 728.5, margin=40),  # JIS, 182 × 257 mm.
    "6x9": Paper(432, 648, margin=36),
}
BLOCKS = ("grey", "black", "outline")


@dataclass(frozen=True)
class SheetStyle:
    """How a sheet looks, such as `SheetStyle(paper="6x9", blocks="outline")`. Bad values raise `PyzzleError`."""

    paper: str = "a4"
    landscape: bool = False
    blocks: str = "grey"
    large_print: bool = False
    name_line: bool = False
    clues: bool = False
    font: FilePath | None = None  # A file, or the name of an installed family.
    language: str | None = None  # None: the puzzle's own.

    def __post_init__(self) -> None:
        for option, choices in (("paper", PAPERS), ("blocks", BLOCKS)):
            value = getattr(self, option)
            name = str(value).lower().replace("×", "x").replace("gray", "grey")
            if name not in choices:
                raise PyzzleError(unknown_name(option, value, choices))
            object.__setattr__(self, option, name)
        for option in ("landscape", "large_print", "name_line", "clues"):
            if getattr(self, option) not in (True, False):
                raise PyzzleError(f"{option} must be True or False, not {quoted(getattr(self, option))}.")
        if self.font is not None:
            as_path(self.font)
        check_language(self.language)

    @property
    def sheet(self) -> Paper:
        """The paper, turned if `landscape`. For a book, take `style.sheet._replace(gutter=18)`."""
        paper = PAPERS[self.paper]
        return paper._replace(width=paper.height, height=paper.width) if self.landscape else paper
