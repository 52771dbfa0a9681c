"""What M.A.D. Wars adds, in words for the table."""

from collections.abc import Iterator

from engine.choices import COUNTRY
from engine.rules import Rules
from engine.words import count, series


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


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"


def countries(rules: Rules) -> Iterator[str]:
    for country in dict.fromkeys(rules.countries if rules.mad else ()):
        seats = [seat for seat, each in enumerate(rules.countries, start=1) if each == country]
        if country != "none":
            players = f"Player{'s' * (len(seats) > 1)} {series(seats)}"
            yield f"{COUNTRY.say(country)} ({players}) {power(rules, country)}."


def power(rules: Rules, country: str) -> str:
    """What the country gets, to follow its name."""
    cards, spare = rules.extra_cards.get(country, 0), rules.extra_nukes.get(country, 0)
    parts = [
        own_power(rules, country),
        f"is dealt {count(cards, 'extra card')}" if cards else "",
        f"starts with {count(spare, 'extra nuke')}" if spare else "",
    ]
    return series(filter(None, parts)) or "has no power under these rules"


def own_power(rules: Rules, country: str) -> str:
    if country == "usa" and rules.usa_every:
        turns = "turn" if rules.usa_every == 1 else f"{ordinal(rules.usa_every)} turn"
        return f"gains a nuke after every {turns}"
    if country == "ussr" and rules.ussr_negations:
        return f"may cancel {count(rules.ussr_negations, 'launch', 'launches')} by each enemy"
    if country == "britain" and rules.britain_strikes:
        return f"may launch {times(rules.britain_strikes)} without spending a nuke"
    if country == "france" and rules.france_wilds:
        return (
            f"shuffles {count(rules.france_wilds, 'wild card')} into her pile, each of any rank "
            "she names (for anyone else, the lowest)"
        )
    if country == "japan" and rules.japan_kamikazes:
        return (
            f"may turn the opening cards into a Kamikaze War "
            f"{times(rules.japan_kamikazes)} (fought like any war, but its cards leave "
            "the game, and its winner steals a nuke)"
        )
    if country == "italy" and rules.radiation != "off":
        return f"suffers radiation only below {count(rules.italy_below, 'nuke')}"
    return ""
