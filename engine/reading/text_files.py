"""Reading a small text file, whichever editor saved it."""

import math
from os import PathLike
from pathlib import Path

import charset_normalizer

from engine.errors import InputError

LARGEST_FILE = 100_000  # bytes; a rules file with every setting is about 700
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: str | PathLike[str]) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None
    except (ValueError, RuntimeError) as error:
        raise InputError(f"Can't read {path}. {error}") from None


def decode(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise InputError(f"The file is over the limit of {LARGEST_FILE // 1000} kB.")
    # Left to itself, it finds pictures of cards too odd to be UTF-8.
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda r: ("\0" in str(r), r.encoding != "utf_8"), default=None)
    if text is None or "\0" in str(text):
        raise InputError("The file isn't plain text. Save it from a text editor as UTF-8.")
    return "\n".join(str(text).splitlines())
