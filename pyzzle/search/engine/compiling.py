"""Compiling kernels with Numba: cached where possible, and announced when it takes a while.

Only this module uses private parts of Numba: the option `_nrt` and a dispatcher's `get_call_template`. That is why
pyproject.toml caps its version. `tests/search/test_compiling.py` fails if either stops working.
"""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import overload

from pyzzle.search.engine.cache import cache_setting, discard_damaged, record_checksums

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate. Without Numba's runtime they skip the atomic reference count that
# every array in a tuple would otherwise cost on every call.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INTERNAL: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
_INLINED: Any = {**_INTERNAL, "forceinline": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    # Numba notices edits only to the function's own file. It names its cache after the function, so a
    # hash of the whole folder in that name makes an edit to any kernel take effect.
    sources = Path(function.__code__.co_filename).parent
    function.__qualname__ += "_" + _fingerprint(sources)
    config: Any = numba.config
    chosen = config.CACHE_DIR
    if (setting := cache_setting(sources, chosen)) is not None:
        config.CACHE_DIR = setting  # Numba reads this as it decorates. The user's own functions keep their setting.
        try:
            compiled = numba.njit(cache=True, **_OPTIONS)(function)
            return function if compiled is function else cast(Function, _with_checked_cache(compiled))
        except RuntimeError:  # Numba's other settings can rule the folder out.
            pass
        finally:
            config.CACHE_DIR = chosen
    return cast(Function, numba.njit(**_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, _compiled_once(numba.njit(**_INTERNAL)(function)))


def inlined(function: Function) -> Function:
    """Compile a small or hot function into the kernels that call it."""
    return cast(Function, _compiled_once(numba.njit(**_INLINED)(function)))


def pasted(function: Function) -> Function:
    """Like `inlined`, for a large function with one caller: it is not compiled on its own first."""
    return cast(Function, numba.njit(inline="always", **_INTERNAL)(function))


def only_with(field: str, otherwise: float) -> Callable[[Function], Function]:
    """Compile a function only for states whose `field` is not None. For the others, it is the constant `otherwise`.

    A search that lacks the feature then neither waits for its code to compile nor runs it.
    """

    def decorate(function: Function) -> Function:
        compiled = inlined(function)

        def interpreted(state: Any, *arguments: Any) -> Any:
            return otherwise if getattr(state, field) is None else function(state, *arguments)

        # Numba compares the annotations of this function with those of the lambdas, so it has none.
        @overload(interpreted, jit_options=_INLINED)
        def choose(state, *arguments):  # type: ignore[no-untyped-def]
            if state[state.fields.index(field)] == numba.types.none:
                return lambda state, *arguments: otherwise
            return lambda state, *arguments: compiled(state, *arguments)

        return cast(Function, interpreted)

    return decorate


def callable_by_kernels(function: Function) -> Function:
    """A `kernel` in the form that another kernel can call, which spares compiling its code again."""
    return cast(Function, getattr(function, "dispatcher", function))


def _compiled_once(dispatcher: Any) -> Any:
    """Widen every integer argument to 64 bits. Numba would compile another copy for each width and each literal."""
    template_for = getattr(dispatcher, "get_call_template", None)  # With the JIT off there is none.

    def widened(kind: Any) -> Any:
        return numba.types.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)

    if template_for:
        dispatcher.get_call_template = lambda kinds, keywords: template_for(tuple(map(widened, kinds)), keywords)
    return dispatcher


def _with_checked_cache(compiled: Any) -> Callable[..., Any]:
    folder, name = Path(compiled.stats.cache_path), compiled.py_func.__qualname__
    recorded: int | None = None  # This many versions of the kernel, for different types, have their checksums.

    def call(*arguments: Any) -> Any:
        nonlocal recorded
        if recorded is None:
            discard_damaged(folder, name)
        result = compiled(*arguments)
        if recorded != len(compiled.overloads):
            recorded = len(compiled.overloads)
            record_checksums(folder, name)
        return result

    vars(call)["dispatcher"] = compiled
    return call


@cache
def _fingerprint(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


class _Announcer(event.Listener):
    """Numba signals a compile only on a cache miss, which is when the user has to wait."""

    announced = False

    def on_start(self, started: event.Event) -> None:
        if not self.announced and started.data["dispatcher"].py_func.__module__.startswith("pyzzle."):
            self.announced = True
            print("Compiling the search for this computer; later runs reuse it ...", file=sys.stderr)

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
