"""How kernel functions are compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates, so it can do without Numba's reference counting (`_nrt`).
OPTIONS = {"_nrt": False, "error_model": "numpy"}
CALLED_ONLY_FROM_THE_KERNEL = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """A function that compiled code may call."""
    return cast(Function, register_jitable(**OPTIONS, **CALLED_ONLY_FROM_THE_KERNEL)(function))


def inlined(function: Function) -> Function:
    """A helper that runs on every turn. Inlining all of them would only slow the compiler."""
    options = OPTIONS | CALLED_ONLY_FROM_THE_KERNEL | {"forceinline": True}
    return cast(Function, register_jitable(**options)(function))


def entry_point(function: Function) -> Function:
    """Cached on disk, and free of the GIL so that threads can play side by side."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def fingerprint() -> int:
    """Changes with any kernel source. Numba's cache itself watches only the entry point's file."""
    digest = hashlib.sha256(str(numba.config.BOUNDSCHECK).encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return int.from_bytes(digest.digest()[:7])
