"""Running jobs on this computer's cores, or on a Dask cluster."""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any

import joblib

from pyzzle import __version__
from pyzzle.books.jobs import BookPuzzle, Failure, Job, run
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import quoted

Runner = Callable[[Iterable[Job]], Iterator[tuple[str, BookPuzzle | Failure]]]
"""Gives each job's key and outcome, in the order in which they finish."""

_CONNECT_SECONDS = 5
_WORKER_WAIT_SECONDS = 30
_RESUME = "The finished puzzles are stored: run it again to go on."


@contextmanager
def runner(processes: int | None, scheduler: str | None) -> Iterator[Runner]:
    """A runner with `processes` local workers (None for every core), or with those of `scheduler`."""
    lost: tuple[type[BaseException], ...] = (BrokenExecutor,)
    with ExitStack() as stack:
        if scheduler is None:
            stack.enter_context(joblib.parallel_config("loky", initializer=_end_with, initargs=(os.getpid(),)))
        else:
            stack.enter_context(_client(scheduler))
            stack.enter_context(joblib.parallel_config("dask"))
            from distributed import KilledWorker

            lost = (KilledWorker, CancelledError, OSError)

        def outcomes(jobs: Iterable[Job]) -> Iterator[tuple[str, BookPuzzle | Failure]]:
            parallel = joblib.Parallel(processes or -1, return_as="generator_unordered", batch_size=1)
            try:
                yield from parallel(joblib.delayed(run)(job) for job in jobs)
            except lost as error:
                raise PyzzleError(f"A worker was lost ({type(error).__name__}). {_RESUME}") from error

        yield outcomes


def _end_with(parent: int) -> None:
    """End this worker when `parent` is gone: after a kill, it would wait for its next job for ever."""

    def watch() -> None:
        # On Windows a process keeps its parent's id, but is given a handle on which to wait for it.
        if sys.platform == "win32" and (process := multiprocessing.parent_process()):
            process.join()
        else:
            while os.getppid() == parent:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _client(address: str) -> Iterator[Any]:
    if not isinstance(address, str) or not address.strip():
        raise PyzzleError(f"A scheduler's address looks like tcp://HOST:8786, not {quoted(address)}.")
    try:
        from distributed import Client
    except ImportError:
        raise PyzzleError(
            "A scheduler needs Dask, which is not installed. In pyzzle's folder, run: pip install '.[dask]'"
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise PyzzleError(
            f"Cannot reach a Dask scheduler at {quoted(address)}: {error}. Check the address, and that it is running."
        ) from None
    with client:
        _check_workers(client, address)
        yield client


def _check_workers(client: Any, address: str) -> None:
    def installed() -> str | None:  # Nested, so that it travels by value to a worker that lacks pyzzle.
        try:
            import pyzzle
        except ImportError:
            return None
        return getattr(pyzzle, "__version__", None)

    try:
        client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
    except TimeoutError:
        raise PyzzleError(
            f"The scheduler at {quoted(address)} has no workers. Start some with `dask worker`."
        ) from None
    # Bytecode from another Python can crash a worker, so Dask's own report, which sends no code, comes first.
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    for worker, report in client.get_versions()["workers"].items():
        theirs = ".".join(report["host"]["python"].split(".")[:2])
        if theirs != ours:
            raise PyzzleError(
                f"The worker {worker} runs Python {theirs}, and this program Python {ours}. "
                f"Start every worker with Python {ours}."
            )
    for worker, version in client.run(installed).items():
        if version != __version__:
            found = f"has pyzzle-skeleton {version}" if version else "lacks pyzzle-skeleton"
            raise PyzzleError(f"The worker {worker} {found}. Install version {__version__} on every worker.")
