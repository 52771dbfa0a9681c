"""The settings, what they make of a table, and the presets and countries as data."""

from engine.rules.rules import Rules

__all__ = ["Rules"]  # pickles find it here
