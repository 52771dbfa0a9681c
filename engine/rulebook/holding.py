"""Held cards, in words for the table. A hand is always these, and never the face-down pile."""

from collections.abc import Iterator

from engine.rules.comparing import has_wars
from engine.rules.effects import actions_of
from engine.rules.rules import Rules
from engine.rules.seats import seats
from engine.words import capital


def drawing_up(rules: Rules) -> Iterator[str]:
    if rules.choose_from == 1:
        return
    who = "everyone" if rules.refill == "each_turn" else "anyone whose hand is empty"
    order = ", in seat order," if rules.won_cards == "reserve" else ""
    yield (
        f"Before each turn, {who}{order} draws from the top of their pile until they hold "
        f"{rules.choose_from} cards, or have no more to draw."
    )
    yield "Those cards are your hand: only you see them, and they count as yours."


def choosing(rules: Rules) -> str:
    if rules.showing == "together":
        return "Everyone chooses a card from their hand, and all show them at once."
    return "One after another, everyone chooses a card from their hand and plays it face up."


def who_shows_first(rules: Rules) -> Iterator[str]:
    if rules.choose_from == 1 or rules.showing == "together":
        return
    won = "a turn or a Kamikaze War" if rules.mad else "a turn"
    yield f"{capital(seats(rules)[0].name)} plays first, until someone has won {won}."
    yield "From then on start at the last winner's place, and go clockwise."
    if rules.mad:
        yield "A turn that ends in a launch has no winner."


def in_a_war(rules: Rules) -> Iterator[str]:
    if rules.choose_from == 1 or not has_wars(rules):
        return
    shown = "all at once" if rules.showing == "together" else "in the same order as before"
    yield f"Only a war's last cards come from the hands, and they are shown {shown}."
    yield "Draw up for a war only if your hand is empty when you must choose."


def giving_up(rules: Rules) -> Iterator[str]:
    if rules.choose_from == 1:
        return
    weakest = "highest" if rules.lowest_wins else "lowest"
    yield (
        "Any card that leaves you without being chosen comes from your pile. If you have none to "
        f"draw, take the {weakest} in your hand instead."
    )
    if "reverse" in actions_of(rules.effects):
        yield "While the order is reversed, take it from the other end."
    if rules.mad:
        yield "For that, a wild is your best card if you may name it, and otherwise your worst."
    if rules.won_cards == "reserve":
        yield "An empty playing pile brings the second piles back, even with cards still in hand."
