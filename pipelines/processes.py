"""Whether the process that left something unfinished is still at work."""

import hashlib
import os
import platform
from functools import cache

import psutil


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
