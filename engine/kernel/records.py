"""NumPy records declared as annotated classes, so that mypy checks the kernel's use of them."""

from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

Int32 = Annotated[int, np.int32]
UInt64 = Annotated[int, np.uint64]
SCALARS = {int: np.int64, bool: np.bool_, float: np.float64}


class Record:
    """A field is `int`, `bool`, `float`, another record, or `Annotated[list[...], length]`."""

    @classmethod
    def dtype(cls) -> np.dtype[Any]:
        hints = get_type_hints(cls, include_extras=True)
        return np.dtype([(name, dtype_of(hint)) for name, hint in hints.items()], align=True)


def dtype_of(hint: Any) -> np.dtype[Any]:
    if hint in SCALARS:
        return np.dtype(SCALARS[hint])
    if get_origin(hint) is not Annotated:
        return np.dtype(hint.dtype())
    inner, note = get_args(hint)
    if get_origin(inner) is list:
        return np.dtype((dtype_of(get_args(inner)[0]), (note,)))
    return np.dtype(note)
