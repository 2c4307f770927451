"""The command that opens the studio."""

import contextlib
import os
import threading
from importlib.util import find_spec
from typing import Annotated

from typer import Option

from pyzzle.cli.console import note
from pyzzle.errors import PyzzleError


def studio(
    port: Annotated[
        int, Option(min=0, max=65535, help="The port. The browser keeps your work separately for each.")
    ] = 8642,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Make and play puzzles in the browser."""
    if absent := ", ".join(name for name in ("fastapi", "pypdfium2", "uvicorn") if not find_spec(name)):
        raise PyzzleError(f'The studio needs {absent}. In the pyzzle folder, run: python -m pip install ".[studio]"')
    import webbrowser

    from pyzzle.studio.app import address_of, create_app, listen, server_for
    from pyzzle.studio.searches import Searches
    from pyzzle.studio.warming import compile_ahead

    with listen(port) as listener:
        searches = Searches()
        server, address = server_for(create_app(searches)), address_of(listener)
        compiler = threading.Thread(target=compile_ahead, args=(searches,), daemon=True)
        compiler.start()
        note(f"The studio is at {address} (press Ctrl-C to end it).")
        if not no_browser:
            # A browser that runs in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])
    if compiler.is_alive():
        os._exit(0)  # An ordinary exit would wait for the compiler, or take its memory away while it works.
