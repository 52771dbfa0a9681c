"""Ctrl-C or `kill`, whenever it comes. It is loaded before any library, so must import none."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

INTERRUPTED, TERMINATED = 130, 143
PATIENCE = 3  # seconds for cleaning up, after which the process ends regardless
STOPPED = "Stopped. Games already stored are kept, and won't be played again."

pressed, terminated, leaving = threading.Event(), threading.Event(), threading.Lock()


@contextmanager
def stopping_calmly() -> Iterator[None]:
    """Goes by the signal, since libraries turn KeyboardInterrupt into errors of their own."""
    usual: dict[int, Any] = {
        signal.SIGINT: signal.default_int_handler,
        signal.SIGTERM: signal.SIG_DFL,
    }
    ours = [number for number in usual if signal.getsignal(number) is usual[number]]  # not ignored
    for number in ours:
        signal.signal(number, interrupt)
    try:
        yield
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            pressed.set()
        raise
    finally:
        if pressed.is_set():
            stop_at_once()
        for number in ours:
            signal.signal(number, usual[number])


def interrupt(number: int, _: object) -> None:
    if number == signal.SIGTERM:
        terminated.set()
    begin_stopping()
    raise KeyboardInterrupt


def begin_stopping() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second press would cut the cleaning short
    pressed.set()
    # In a destructor or a callback from C, Python would print the exception and then carry on.
    sys.unraisablehook = lambda _: None
    threading.Timer(PATIENCE, stop_at_once).start()


def stop_at_once() -> None:
    """Python would wait for a thread that is compiling the kernel."""
    with leaving:
        try:
            print(STOPPED, file=sys.stderr, flush=True)
        finally:  # Ctrl-C also ends whatever stderr is piped to
            os._exit(TERMINATED if terminated.is_set() else INTERRUPTED)
