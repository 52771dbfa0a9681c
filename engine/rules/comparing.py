"""What beats what, beyond the order of ranks."""

from collections.abc import Callable
from fractions import Fraction

from engine.rules.settings import Settings
from engine.rules.wars import worth

# Of the smaller and the larger worth.
ANSWERS: dict[str, Callable[[int, int], Fraction | int]] = {
    "sum": lambda small, large: small + large,
    "product": lambda small, large: small * large,
    "difference": lambda small, large: large - small,
    "fraction": Fraction,
}


def answer(rules: Settings, one: str, other: str) -> Fraction | int:
    """In Maths War."""
    return ANSWERS[rules.maths](*sorted((worth(rules, one), worth(rules, other))))


def upsets(rules: Settings) -> list[tuple[str, str]]:
    """Each low card, and the high one that it beats."""
    return [(low, high) for low, _, high in (each.partition(">") for each in rules.upsets)]
