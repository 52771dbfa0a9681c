"""Reading a small text file, whichever editor saved it."""

from contextlib import suppress
from os import PathLike
from pathlib import Path

from engine.errors import InputError

LARGEST_FILE = 100_000  # bytes; a rules file with every setting is about 700


def read_text(path: str | PathLike[str]) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None
    except (ValueError, RuntimeError) as error:
        raise InputError(f"Can't read {path}. {error}") from None


def decode(data: bytes) -> str:
    import chardet  # which takes too long to load for every command

    if len(data) > LARGEST_FILE:
        raise InputError(f"The file is over the limit of {LARGEST_FILE // 1000} kB.")
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB)
    with suppress(UnicodeError):
        if found["encoding"]:
            return "\n".join(data.decode(found["encoding"]).splitlines())
    raise InputError("The file isn't plain text. Save it from a text editor as UTF-8.")
