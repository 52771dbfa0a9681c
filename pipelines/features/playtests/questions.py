"""What a log leaves open, and its keeper's answers."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine import InputError
from engine.reading.spelling import fold
from engine.words import series

Answers = Mapping[str, str]  # by the key of the question


@dataclass(frozen=True)
class Ambiguity:
    key: str  # which is also its flag, and its name in a link
    text: str
    options: Mapping[str, str]  # each answer, with its label
    hint: str = ""
    for_a_command: Sequence[str] = ()  # its answers, if the options would be hard to type

    @property
    def with_flags(self) -> str:
        flags = (
            f"--{self.key} {shlex.quote(answer)}" for answer in self.for_a_command or self.options
        )
        return " ".join(filter(None, [self.text, self.hint, f"Answer with {series(flags, 'or')}."]))


class AmbiguityError(InputError):
    """The log can't be read until the question is answered."""

    def __init__(self, question: Ambiguity) -> None:
        super().__init__(question.with_flags)
        self.question = question


def answer_to(question: Ambiguity, answers: Answers) -> str:
    """One of its options, however that was typed. Without one, the question is asked."""
    typed = fold(answers.get(question.key, ""))
    if found := next((option for option in question.options if fold(option) == typed), ""):
        return found
    raise AmbiguityError(question)
