"""What a log leaves open, and its keeper's answers."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from engine import InputError
from engine.words import series

Answers = Mapping[str, str]  # by the key of the question


@dataclass(frozen=True)
class Ambiguity:
    key: str  # which is also its flag, and its name in a link
    text: str
    options: Mapping[str, str]  # each answer, with its label

    @property
    def with_flags(self) -> str:
        flags = (f"--{self.key} {shlex.quote(answer)}" for answer in self.options)
        return f"{self.text} Answer with {series(flags, 'or')}."


class AmbiguityError(InputError):
    """The log can't be read until the question is answered."""

    def __init__(self, question: Ambiguity) -> None:
        super().__init__(question.with_flags)
        self.question = question
