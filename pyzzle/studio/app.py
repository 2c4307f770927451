"""The studio's web application.

Routers are included as they are, so their paths start with `/api/`. A route reports bad input by raising
`PyzzleError`, which the page receives as status 400 with `{"error": text}`, in the language that it asked for.
"""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from pyzzle.errors import PyzzleError
from pyzzle.studio import crossword, games, revisions, sheets
from pyzzle.studio.guards import Guards, refusal
from pyzzle.studio.searches import Searches
from pyzzle.studio.validation import objection_to

# Python takes these from the Windows registry, where any program may change them. A browser refuses a wrong one.
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(searches: Searches | None = None) -> FastAPI:
    """The page and its routes, behind the guards."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guards)
    app.state.searches = searches or Searches()

    @app.exception_handler(PyzzleError)
    def refuse_input(request: Request, error: PyzzleError) -> Response:
        return refusal(400, error.message, request.headers)

    @app.exception_handler(RequestValidationError)
    def refuse_request(request: Request, error: RequestValidationError) -> Response:
        return refusal(400, objection_to(error.errors()[0]), request.headers)

    app.include_router(crossword.router)
    app.include_router(revisions.router)
    app.include_router(sheets.router)
    app.include_router(games.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app
