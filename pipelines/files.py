"""Writing files so that they appear whole or not at all."""

import errno
import hashlib
import os
import platform
import re
import shutil
import stat
import time
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import psutil

from engine import InputError
from engine.words import quoted, series


@cache
def this_machine() -> str:
    return hashlib.sha256(platform.node().encode()).hexdigest()[:8]


def process_tag(pid: int | None = None) -> str:
    """Of this process, or of another on this machine. It can be part of a file's name."""
    return f"{this_machine()}-{pid or os.getpid()}"


def has_ended(tag: str) -> bool:
    """Only if that is certain: a folder may be shared with another machine."""
    machine, _, pid = tag.partition("-")
    if machine != this_machine() or not pid.isdecimal():
        return False
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


Result = TypeVar("Result")

UNFINISHED = ".part"
# Earlier releases' drafts don't name their writer.
DRAFT = re.compile(r"\.((?P<writer>[0-9a-f]{8}-[0-9]{1,9})-[0-9a-f]{12}|[0-9a-f]{32})\.part")
LONGEST_WRITE = 24 * 3600  # seconds, after which a draft is abandoned whoever began it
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
    """A path to write to, which becomes `path` if nothing goes wrong.

    It has a folder of its own, which hides it and takes whatever its writer puts beside it.
    """
    clear_abandoned_drafts(path.parent)
    folder = path.with_name(f".{process_tag()}-{uuid.uuid4().hex[:12]}{UNFINISHED}")
    try:
        # On Windows a new file would take a private folder's rights with it.
        folder.mkdir(0o700 if path.exists() else 0o777)
        yield (draft := folder / "draft")
        with suppress(FileNotFoundError):
            give_same_rights(draft, path.stat())
        patiently(lambda: draft.replace(path))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def give_same_rights(draft: Path, old: os.stat_result) -> None:
    new = draft.stat()
    if new.st_uid != old.st_uid:
        with suppress(OSError):  # only root may
            os.chown(draft, old.st_uid, -1)
    mode = stat.S_IMODE(old.st_mode)
    if new.st_gid != old.st_gid:
        try:
            os.chown(draft, -1, old.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # those rights were another group's
    if mode != stat.S_IMODE(new.st_mode):
        draft.chmod(mode)


def clear_abandoned_drafts(folder: Path) -> None:
    """Those that a killed Warlab left. The `.part` files of other programs stay."""
    for draft in folder.glob(f".*{UNFINISHED}"):
        with suppress(OSError):  # another process may be clearing too
            if (named := DRAFT.fullmatch(draft.name)) and is_abandoned(draft, named["writer"]):
                remove_draft(draft)


def remove_draft(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft)
    else:
        draft.unlink()


def is_abandoned(draft: Path, writer: str | None) -> bool:
    return has_ended(writer or "") or time.time() - draft.stat().st_mtime > LONGEST_WRITE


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
        raise InputError(f"Can't write {typed}: {reason(error)}.") from None


def reason(error: Exception) -> str:
    """In the system's own words, which DuckDB puts among its own and the draft's name."""
    known = (os.strerror(code) for code in (errno.ENOSPC, errno.EFBIG, errno.EROFS, errno.EACCES))
    found = next((words for words in known if words in str(error)), str(error))
    return getattr(error, "strerror", None) or found


def extension_of(path: Path, known: Collection[str]) -> str:
    extension = {".htm": ".html"}.get(path.suffix.lower(), path.suffix.lower())
    if extension not in known:
        formats = series(known, "or")
        raise InputError(f"{quoted(path.name)} doesn't end in a known format. Use {formats}.")
    return extension


def export(typed: Path, data: bytes) -> None:
    with exporting(typed) as draft:
        draft.write_bytes(data)
