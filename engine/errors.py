"""Errors whose messages are written for the person who gave the input."""

from collections.abc import Iterable, Mapping


class InputError(ValueError):
    """Something a user typed or supplied is wrong. The message says how to mend it."""


class RulesError(InputError):
    """A setting has a bad value, or several settings conflict.

    `problem` is in plain words, for a page to show beside the control. The full message adds the
    settings' keys, for people who type them. `remedy` is a change of settings that would mend it.
    """

    def __init__(
        self, problem: str, settings: Iterable[str] = (), remedy: Mapping[str, object] | None = None
    ) -> None:
        self.problem = problem
        self.settings = tuple(settings)
        self.remedy = dict(remedy or {})
        super().__init__(problem)

    def __str__(self) -> str:
        named = f"{', '.join(self.settings)}: " if self.settings else ""
        changes = " and ".join(f"{key}={typed(value)}" for key, value in self.remedy.items())
        return named + self.problem + (f" Try {changes}." if changes else "")


def typed(value: object) -> str:
    """As after `--set`."""
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)
