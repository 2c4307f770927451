"""What every request passes first, so that only the studio's own page can use the server."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from pyzzle.studio.translation import in_language, language_of
from pyzzle.text.messages import Message

MAX_BODY_BYTES = 16_000_000

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_ANSWER_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refusal(status: int, message: str, asked_with: Headers) -> JSONResponse:
    """The form in which the page expects every error, in the language that the request's headers ask for."""
    return JSONResponse({"error": in_language(message, language_of(asked_with))}, status)


def _objection(headers: Headers) -> tuple[int, Message] | None:
    host = headers.get("host", "")
    # A web site can point its own name at 127.0.0.1, but cannot change the name that the browser sends.
    if not _LOOPBACK.fullmatch(host):
        return 403, Message("foreign_host", "The studio answers only at 127.0.0.1 or localhost.")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or (
        headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-dest") != "document"
    ):
        return 403, Message("foreign_page", "The studio answers only its own page.")
    # The HTTP parser holds a body to its stated length, so the header is all that needs checking.
    if "transfer-encoding" in headers:
        return 411, Message("no_length", "A request must state its length.")
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        most = MAX_BODY_BYTES // 10**6
        return 413, Message(
            "large_upload", "The studio takes files of up to {most} MB. Choose a smaller one.", most=most
        )
    return None


class Guards:
    """Middleware that refuses foreign and oversized requests, and confines the page to its own files."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer with a refusal, or pass the request on."""
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_confined(event: Event) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(_ANSWER_HEADERS)
            await send(event)

        headers = Headers(scope=scope)
        objection = _objection(headers)
        await (refusal(*objection, headers) if objection else self._app)(scope, receive, send_confined)
