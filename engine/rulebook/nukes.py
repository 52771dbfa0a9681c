"""What M.A.D. Wars adds, in words for the table."""

from collections.abc import Iterator

from engine.rules.rules import Rules
from engine.words import count, ordinal


def nukes(rules: Rules) -> Iterator[str]:
    if rules.mad:
        for part in (arsenal, launching, after_the_opening, as_a_war_starts, after_a_war, spoils):
            yield from part(rules)


def arsenal(rules: Rules) -> Iterator[str]:
    yield f"Everyone starts with {count(rules.nukes, 'nuke')}: use coins or counters."


def launching(rules: Rules) -> Iterator[str]:
    yield "To launch, spend a nuke: that ends the turn's fighting, and nobody wins the turn."
    yield from asking(rules)


def asking(rules: Rules) -> Iterator[str]:
    order = "clockwise from the winner" if rules.ask_order == "round" else "in seat order"
    yield f"At each chance to launch, ask once each, {order}, until a launch goes through."
    if rules.ask_order == "round":
        yield "With no winner yet, start from seat 1 on turn 1, seat 2 on turn 2, and so on round."


def after_the_opening(rules: Rules) -> Iterator[str]:
    yield (
        "If the opening cards have a winner, anyone else who laid one may launch: the launcher "
        "picks up their own card, and the rest of the table leaves the game."
    )


def as_a_war_starts(rules: Rules) -> Iterator[str]:
    yield (
        "Each time a war starts, before its cards are laid or counted, anyone in it may launch: "
        "the whole table leaves the game."
    )


def after_a_war(rules: Rules) -> Iterator[str]:
    saved = "all the cards" if rules.nuke_returns == "all" else "only the last card"
    yield (
        "Once the wars have a winner, even by others running out, anyone else who laid an opening "
        f"card may launch: the launcher picks up {saved} that they laid this turn, and the rest of "
        "the table leaves the game."
    )


def spoils(rules: Rules) -> Iterator[str]:
    yield (
        "If nobody does, the winner of the wars either takes the table, or steals one nuke from an "
        "enemy who was in the turn's first war. That enemy then picks up the table instead."
    )
    if rules.wars_to_win:
        yield "The winner scores the point either way."


def radiation(rules: Rules) -> Iterator[str]:
    if not rules.mad or rules.radiation == "off":
        return
    every = rules.radiation_every
    when = "Before each turn" if every == 1 else f"Before every {ordinal(every)} turn"
    yield f"The safe level is {count(rules.radiation_below, 'nuke')}."
    if rules.radiation == "deficit":
        yield f"{when}, your top card leaves the game once for each nuke you are short of it."
        yield "So being robbed can poison you, and a new nuke can cure you."
    else:
        yield (
            f"{when}, your top card leaves the game once for each nuke you have spent that left "
            "you below it."
        )
        yield "Keep a tally: it never falls, and being robbed doesn't add to it."
