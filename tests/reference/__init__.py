"""The rules of docs/reference/rules.md in slow, plain Python, for the kernel to be compared with.

This package imports nothing from the engine. Keep it that way: the two are unlikely to share a
mistake only as long as they share no code.
"""

from tests.reference.game import play
from tests.reference.result import Result

__all__ = ["Result", "play"]
