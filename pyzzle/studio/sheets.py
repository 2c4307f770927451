"""The routes that turn a finished puzzle into files."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel

from pyzzle.options.groups import SheetOptions
from pyzzle.studio.models import model_of
from pyzzle.studio.transfer import Format, Upload, exported, puzzle_in

router = APIRouter(prefix="/api/crossword")


@router.post("/download/{suffix}")
def download(
    content: Upload,
    suffix: Format,
    style: Annotated[BaseModel, Depends(model_of("SheetOptions", SheetOptions))],
    answer: bool = False,
    name: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    """A puzzle's JSON in another format, perhaps with a new title."""
    puzzle = puzzle_in(content)
    puzzle.name = name or puzzle.name
    file, saved_as = exported(puzzle, suffix, answer=answer, **style.model_dump())
    return Response(file, media_type="application/octet-stream", headers={"X-Suffix": saved_as})
