"""Run the studio on the loopback address."""

import errno
import socket

import uvicorn
from fastapi import FastAPI

from pyzzle.errors import PyzzleError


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
