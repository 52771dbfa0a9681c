"""NumPy records declared as annotated classes, so that mypy checks the kernel's use of them."""

from functools import cache
from typing import Annotated, Any, cast, get_args, get_origin, get_type_hints

import numpy as np

Byte = Annotated[int, np.uint8]
Float32 = Annotated[float, np.float32]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
UInt64 = Annotated[int, np.uint64]
DTYPES: dict[Any, np.dtype[Any]] = {int: np.dtype("i8"), bool: np.dtype("?"), float: np.dtype("f8")}


class Struct:
    """A field is `int`, `bool`, `float`, another record, or `Annotated[list[...], length]`."""

    @classmethod
    def dtype(cls) -> np.dtype[Any]:
        return dtype_of(cls)


class Constant(Struct):
    """One whose numbers only Python writes, so that what a test shows of one outlasts any call."""


@cache
def fields_of(record: type) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def dtype_of(hint: Any) -> np.dtype[Any]:
    return DTYPES[hint] if hint in DTYPES else DTYPES.setdefault(hint, new_dtype(hint))


def new_dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is not Annotated:
        fields = [(name, dtype_of(each)) for name, each in fields_of(hint).items()]
        return np.dtype(fields, align=True)
    inner, note = get_args(hint)
    if get_origin(inner) is list:
        return np.dtype((dtype_of(get_args(inner)[0]), (note,)))
    return cast(np.dtype[Any], np.dtype(note))
