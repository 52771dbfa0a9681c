"""How kernel functions are compiled: each once, by its annotations, into a single module.

Numba would optimise and assemble each function by itself, and again inside each of its callers.
"""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints
from weakref import WeakKeyDictionary

import numba
from numba.core import caching, compiler, types
from numba.core.runtime import rtsys
from numba.extending import lower_builtin, type_callable

from engine.kernel.compiler.pointers import numba_type

Function = TypeVar("Function", bound=Callable[..., Any])

# For each module being built, the helpers that are in it so far.
COMPILED: WeakKeyDictionary[Any, dict[Any, Any]] = WeakKeyDictionary()


def helper(function: Function) -> Function:
    """A function that compiled code may call."""
    return register(function, None)


def inline(function: Function) -> Function:
    """A helper that runs on every turn. Inlining all of them would only slow the compiler."""
    return register(function, "alwaysinline")


def noinline(function: Function) -> Function:
    """A helper that is never inlined: a tight loop that needs the registers, or a rare case."""
    return register(function, "noinline")


def register(function: Function, attribute: str | None) -> Function:
    def typer(*given: Any) -> Any:
        *arguments, result = get_type_hints(function, include_extras=True).values()
        return numba_type(result)(*map(numba_type, arguments))

    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        library = context.active_code_library
        is_outermost = library not in COMPILED
        helpers = COMPILED.setdefault(library, {})
        if function not in helpers:
            helpers[function] = compile_into(context, function, signature, attribute)
        if is_outermost:
            # Private functions are dropped once they are inlined.
            for name in (each.llvm_func_name for key, each in helpers.items() if key != function):
                library.get_function(name).linkage = "internal"
        return context.call_internal(builder, helpers[function], signature, values)

    typer.pysig = inspect.signature(function)  # type: ignore[attr-defined]
    type_callable(function)(lambda context: typer)
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


def compile_into(context: Any, function: Function, signature: Any, attribute: str | None) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.error_model = "numpy"
    typing, library = context.typing_context, context.active_code_library
    compiled = compiler.compile_extra(
        typing, context, function, signature.args, signature.return_type, flags, {}, library
    ).fndesc
    if attribute:
        library.get_function(compiled.llvm_func_name).add_function_attribute(attribute)
    return compiled


class ForgivingCache(caching.FunctionCache):
    """Numba's own would fail on a damaged file for ever, and load the whole compiler first."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling damaged bytes can raise anything
            self.flush()
            return None


def entry_point(function: Function) -> Function:
    """Calls one helper. Cached on disk, and free of the GIL so that threads can play at once."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = ForgivingCache(function)
    return cast(Function, compiled)


def fingerprint(kernel: Path = Path(__file__).parents[1]) -> int:
    """Changes with any kernel source. Numba's cache itself watches only the entry point's file.

    Sources are read as text, so that it is the same whichever line endings a checkout has.
    """
    digest = hashlib.sha256(str(numba.config.BOUNDSCHECK).encode())
    for source in (kernel.with_name("limits.py"), *sorted(kernel.rglob("*.py"))):
        digest.update(source.read_text("utf-8").encode())
    return int.from_bytes(digest.digest()[:7])
