"""What M.A.D. Wars adds, in words for the table."""

from collections.abc import Iterator

from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.seats import powers_of, seats
from engine.rules.settings import Settings
from engine.words import count, ordinal, series


def nukes(rules: Rules) -> Iterator[str]:
    if not rules.mad:
        return
    yield f"Everyone starts with {count(rules.nukes, 'nuke')}: use coins or counters."
    saved = "your own cards" if rules.nuke_returns == "all" else "the last card you laid"
    yield (
        f"When you lose the opening cards or a war, you may spend a nuke: you take back {saved}, "
        "and the rest of the table leaves the game."
    )
    yield "When a war starts, anyone in it may spend a nuke, and the whole table leaves the game."
    yield (
        "When you win a war, either take the cards, or give them to an enemy from that war and "
        "steal one of their nukes."
    )
    if rules.ask_order == "round":
        yield (
            "The chance to spend a nuke goes round the table from the player after the winner, and "
            "the chance to cancel one from the player after its launcher. With no winner yet, "
            "start with the first player on turn 1, the second on turn 2, and so on round."
        )


def radiation(rules: Rules) -> Iterator[str]:
    if not rules.mad or rules.radiation == "off":
        return
    every = rules.radiation_every
    when = "Before each turn" if every == 1 else f"Before every {ordinal(every)} turn"
    dose = (
        f"each nuke you hold fewer than {rules.radiation_below}"
        if rules.radiation == "deficit"
        else f"each nuke you have spent that left you with fewer than {rules.radiation_below}"
    )
    yield f"{when}, lose your top card from the game for {dose}."


def countries(rules: Rules) -> Iterator[str]:
    for country in dict.fromkeys(rules.countries if rules.mad else ()):
        if country != NO_COUNTRY:
            players = series(seat.name for seat in seats(rules) if seat.country == country)
            yield f"{COUNTRY.say(country)} ({players}) {power(rules, country)}."


def power(rules: Settings, country: str) -> str:
    """What the country gets, to follow its name."""
    held = powers_of(rules, country)
    working = (key for key in POWERS if key in held and has_effect(rules, key, held[key]))
    return (
        series(POWERS[key].rule(held[key]) for key in working) or "has no power under these rules"
    )


def has_effect(rules: Settings, power: str, amount: int) -> bool:
    return rules.radiation != "off" if power == "safe_level" else amount > 0
