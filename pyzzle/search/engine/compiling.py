"""Compiling kernels with Numba: cached where possible, and announced when it takes a while.

Only this module uses private parts of Numba: the option `_nrt`, a dispatcher's `get_call_template`, the class that
holds compiled code, and the loading of its cache. That is why pyproject.toml caps its version.
`tests/search/test_compiling.py` fails if any of them stops working.
"""

import gc
import hashlib
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
from numba.core import event
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.runtime import rtsys
from numba.extending import overload

from pyzzle.search.engine.announcing import ANNOUNCER
from pyzzle.search.engine.cache import cache_setting, discard_damaged, record_checksums

Function = TypeVar("Function", bound=Callable[..., Any])
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _Code(JITCodeLibrary):
    """LLVM code whose functions are not optimized one by one as they are added."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _HelperCode(_Code):
    """The code of a function that only kernels call. It is kept as it is until a kernel takes it in.

    Numba would optimize it and make machine code of it, and then do both again in each caller, at every level.
    """

    @property
    def codegen(self) -> Any:
        """Numba tells this where the machine code's Python objects are, and a helper has neither."""
        return SimpleNamespace(set_env=lambda name, environment: None)

    def get_pointer_to_function(self, name: str) -> int:
        """No address, since Python never calls a helper."""
        return 0

    def finalize(self) -> None:
        """Leave the linking to the kernel."""
        self._finalized = True


class _KernelCode(_Code):
    """The code of a kernel and of all its helpers, which are optimized together."""

    def add_linking_library(self, library: Any) -> None:
        """Take in a function that the kernel calls, and those that it calls in turn."""
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            if isinstance(library, _HelperCode):
                for called in library._linking_libraries:
                    self.add_linking_library(called)

    def _optimize_final_module(self) -> None:
        # A helper that nothing outside can call is dropped once it has been inlined.
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        # The loops are short and full of branches, so longer code for them would be no faster.
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def _compiler_into(code: type[_Code]) -> type[Compiler]:
    class CompilerIntoCode(Compiler):
        def define_pipelines(self) -> Any:
            self.state.library = code(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
            self.state.library.enable_object_caching()
            return super().define_pipelines()

        def compile_extra(self, function: Any) -> Any:
            # Compiling makes millions of small objects, and by default the collector would scan them over and over.
            thresholds = gc.get_threshold()
            gc.set_threshold(thresholds[0] and _OBJECTS_BETWEEN_COLLECTIONS)
            try:
                return super().compile_extra(function)
            finally:
                gc.set_threshold(*thresholds)

    return CompilerIntoCode


# Kernels never allocate. Without Numba's runtime they skip the atomic reference count that
# every array in a tuple would otherwise cost on every call.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_OPTIONS["pipeline_class"] = _compiler_into(_KernelCode)
_INTERNAL: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "pipeline_class": _compiler_into(_HelperCode)}
_INLINED: Any = {**_INTERNAL, "forceinline": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    # Numba notices edits only to the function's own file. It names its cache after the function, so a
    # hash of the whole folder and of this file in that name makes any edit take effect.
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
    """Compile a small or hot function into each of its callers. Every copy lengthens the wait for compiling."""
    return cast(Function, _compiled_once(numba.njit(**_INLINED)(function)))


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
            if state.types[state.fields.index(field)] == numba.types.none:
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


def _load_alone(store: Any, signature: Any, context: Any) -> Any:
    """Load a cached kernel, or give None. Numba would first import all that only compiling needs."""
    rtsys.initialize(context)
    with store._guard_against_spurious_io_errors():
        return store._load_overload(signature, context)


def _with_checked_cache(compiled: Any) -> Callable[..., Any]:
    compiled._cache.load_overload = partial(_load_alone, compiled._cache)
    folder, name = Path(compiled.stats.cache_path), compiled.py_func.__qualname__
    lock = threading.Lock()
    recorded: int | None = None  # This many versions of the kernel, for different types, have their checksums.

    def call(*arguments: Any) -> Any:
        nonlocal recorded
        if recorded is None:
            # Only once, or a second thread would discard what the first has just compiled and not yet recorded.
            with lock:
                if recorded is None:
                    discard_damaged(folder, name)
                    recorded = 0
        result = compiled(*arguments)
        if recorded != len(compiled.overloads):
            recorded = len(compiled.overloads)
            record_checksums(folder, name)
        return result

    vars(call)["dispatcher"] = compiled
    return call


@cache
def _fingerprint(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in (Path(__file__), *sorted(folder.glob("*.py"))))
    return hashlib.sha256(sources).hexdigest()[:12]


event.register("numba:compile", ANNOUNCER)
