"""The studio's web application, and its server on the loopback address.

Routers are included as they are, so their paths start with `/api/`. A route reports bad input by raising
`PyzzleError`, which the page receives as status 400 with `{"error": text}`, in the language that it asked for.
"""

import errno
import mimetypes
import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from pyzzle.errors import PyzzleError
from pyzzle.studio import books, crossword, games, opening, revisions, sheets
from pyzzle.studio.guards import Guards, refusal
from pyzzle.studio.searches import Searches
from pyzzle.text.messages import Message, term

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

    for routes in (crossword, opening, revisions, sheets, books, games):
        app.include_router(routes.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def objection_to(fault: Mapping[str, Any]) -> str:
    """The message for one of pydantic's errors. It names the innermost field, which stands for a control."""
    context = fault.get("ctx", {})
    names = [part for part in fault["loc"][1:] if isinstance(part, str) and part.isidentifier()]
    # Pydantic ends the path with the member of a union that it tried.
    name = term(next((name for name in reversed(names) if name not in ("int", "float", "str", "bool")), "request"))
    match fault["type"]:
        case "less_than_equal":
            return Message("field_too_large", "“{name}” can be at most {most:,g}.", name=name, most=context["le"])
        case "greater_than_equal":
            return Message("field_too_small", "“{name}” must be at least {least:,g}.", name=name, least=context["ge"])
        case "greater_than":
            return Message("field_not_above", "“{name}” must be more than {least:,g}.", name=name, least=context["gt"])
        case "string_too_long":
            most = context["max_length"]
            return Message("field_too_long", "“{name}” can have at most {most:,} characters.", name=name, most=most)
        case "too_long":
            most = context["max_length"]
            return Message("field_too_many", "“{name}” can have at most {most:,} items.", name=name, most=most)
        case "int_type" | "int_parsing" | "int_from_float":
            return Message("field_not_whole", "“{name}” must be a whole number.", name=name)
        case "float_type" | "float_parsing" | "finite_number":
            return Message("field_not_number", "“{name}” must be a number.", name=name)
    return Message("field_refused", "The studio cannot use the value of “{name}”. Set it again.", name=name)


def listen(port: int) -> socket.socket:
    """A socket that only this computer can reach. Port 0 takes any free one."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PyzzleError(
                f"Port {port} is in use. If the studio is already running, open http://127.0.0.1:{port}/. "
                "Otherwise choose another with --port."
            ) from None
        # `os.strerror` knows none of Windows's socket errors, such as that for a reserved port.
        reason = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise PyzzleError(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from None


def address_of(listener: socket.socket) -> str:
    """What to type into a browser."""
    return f"http://127.0.0.1:{listener.getsockname()[1]}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    """A quiet server, to be started with `run([listener])`."""
    config = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
    return uvicorn.Server(config)
