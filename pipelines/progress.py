"""Moved to the engine."""

from engine.progress import *  # noqa: F403
