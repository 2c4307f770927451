"""The studio's web application.

Routers are included as they are, so their paths start with `/api/`. A route reports bad input by raising
`PyzzleError`, which the page receives as status 400 with `{"error": message}`.
"""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from pyzzle.errors import PyzzleError
from pyzzle.studio import crossword, games, sheets
from pyzzle.studio.guards import Guards, refusal
from pyzzle.studio.searches import Searches


def create_app(searches: Searches | None = None) -> FastAPI:
    """The page and its routes, behind the guards."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guards)
    app.state.searches = searches or Searches()

    @app.exception_handler(PyzzleError)
    def refuse_input(_: Request, error: PyzzleError) -> Response:
        return refusal(400, str(error))

    @app.exception_handler(RequestValidationError)
    def refuse_request(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refusal(400, f"{'.'.join(map(str, first['loc'][1:])) or 'Request'}: {first['msg']}.")

    app.include_router(crossword.router)
    app.include_router(sheets.router)
    app.include_router(games.router)
    # The Windows registry may call scripts plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app
