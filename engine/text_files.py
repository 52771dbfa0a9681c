"""Reading a small text file, whichever editor saved it."""

import codecs
from os import PathLike
from pathlib import Path

from engine.errors import InputError

LARGEST_FILE = 100_000  # bytes; a rules file with every setting is about 700
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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
    for encoding in likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return (
                text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
            )
    raise InputError("The file isn't plain text. Save it from a text editor as UTF-8.")


def likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return [encoding]
    # In UTF-16 without a mark, every other byte of Latin text is zero.
    if data[1::2].count(0) > len(data) / 4:
        return ["utf-16-le"]
    if data[0::2].count(0) > len(data) / 4:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]
