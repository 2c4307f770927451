"""The `pyzzle` command. Commands import the library only when they run, so that help is quick."""

import _thread
import atexit
import copy
import gc
import io
import os
import sys
import threading
from typing import Annotated

import typer

from pyzzle import __version__
from pyzzle.cli import books, making, matchstick, rack, reviewing, studio, word_lists, wordle
from pyzzle.cli.console import note
from pyzzle.cli.flags import SectionedCommand
from pyzzle.errors import PyzzleError, notes_to

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for _command in (
    making.generate,
    making.fit,
    making.fill,
    reviewing.render,
    reviewing.solve,
    books.book,
    word_lists.words,
    word_lists.dicts,
    rack.rack,
    studio.studio,
):
    app.command(cls=SectionedCommand)(_command)
app.add_typer(wordle.app, name="wordle")
app.add_typer(matchstick.app, name="matchstick")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pyzzle {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Turn a word list into a skeleton crossword."""


def _pass_on_ctrl_c(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception in a finaliser, so a Ctrl-C that lands in one is sent again."""
    if unraisable.exc_type is KeyboardInterrupt:
        threading.Timer(0.01, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(unraisable)


def _app_for(names: list[str]) -> typer.Typer:
    """The app with only the command that is named, if one is, since Typer builds every flag of every command."""
    named = [each for each in app.registered_commands if each.callback and each.callback.__name__ in names]
    if not named:
        return app
    narrowed = copy.copy(app)
    narrowed.registered_commands, narrowed.registered_groups = named, []
    return narrowed


def main() -> None:
    """Run the command line. A user's mistake is one message and exit status 1."""
    # Importing Numba makes many objects and no garbage; scanning them again and again slows start and exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # No matrix here is large, and the threads that NumPy and SciPy would start spin while they wait for one.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.unraisablehook = _pass_on_ctrl_c
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows defaults to a code page that cannot hold most scripts.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    with notes_to(lambda message: note(f"Note: {message}")):
        try:
            # On Windows, Typer would expand wildcards and variables in every argument, even in a quoted title.
            _app_for(sys.argv[1:2])(prog_name="pyzzle", windows_expand_args=False)
        except PyzzleError as error:
            note(f"Error: {error}")
            sys.exit(1)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
