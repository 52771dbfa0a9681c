"""Writing files so that they appear whole or not at all."""

import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from engine import InputError

Result = TypeVar("Result")

UNFINISHED = ".part"
PAUSES = tuple(0.002 * n for n in range(1, 32))  # seconds between tries, about one in all


def patiently(action: Callable[[], Result]) -> Result:
    """Windows refuses to replace a file that is being read, and to read one being replaced."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def read_whole(path: Path) -> bytes:
    """For a file that another thread or process may be replacing."""
    return patiently(path.read_bytes)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if nothing goes wrong."""
    draft = path.with_name(f".{uuid.uuid4().hex}{UNFINISHED}")
    try:
        yield draft
        patiently(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def checked_destination(typed: Path) -> Path:
    """Where a user's file is to go, refused before any long work if it can't."""
    try:
        path = typed.expanduser().resolve()
        if path.exists() and not path.is_file():
            problem = "it is a folder or a device, not a file"
        elif not path.parent.is_dir():
            problem = f"there is no folder {path.parent}"
        elif not os.access(path.parent, os.W_OK) or (
            path.exists() and not os.access(path, os.W_OK)
        ):
            problem = "it is read-only"
        else:
            return path
    except (OSError, RuntimeError, ValueError) as error:
        problem = getattr(error, "strerror", str(error))
    raise InputError(f"Can't write {typed}: {problem}.")


@contextmanager
def exporting(typed: Path) -> Iterator[Path]:
    """`replacing`, for a path that a user gave. A failure leaves any file there as it was."""
    try:
        with replacing(checked_destination(typed)) as draft:
            yield draft
    except OSError as error:
        raise InputError(f"Can't write {typed}: {error.strerror or error}.") from None


def export(typed: Path, data: bytes) -> None:
    with exporting(typed) as draft:
        draft.write_bytes(data)
