"""The countries' powers, in words for the table."""

from collections.abc import Iterator, Sequence
from itertools import chain

from engine.reading.cards import card_name
from engine.rulebook.playing import laying
from engine.rules.cards import top_card
from engine.rules.catalogue import Group
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.effects import Effect, in_force
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.seats import countries_of, powers_of, seats
from engine.rules.settings import SETTINGS, Settings
from engine.rules.variant import Variant
from engine.words import series

# How each is played, to its holder. A power that its own words settle has nothing here.
FINE_PRINT = {
    "nuke_every": [
        "Count the turns from the start of the game, however each one ends.",
        "You gain the nuke only if you laid a card in that turn.",
    ],
    "nuke_wars": [
        "Keep a tally of the turns whose wars you win, whether you take the table or steal.",
        "A Kamikaze War counts, and a war answered by a launch doesn't.",
        "You gain the nuke at the end of that turn.",
    ],
    "negations": [
        "While you are in the game, you may cancel any enemy's launch as it is made, a free one "
        "too.",
        "It is still spent, and play goes on as if they had passed.",
        "If several players could cancel it, they are asked {cancelling}, until one does.",
    ],
    "strikes": [
        "Your launches spend free strikes until they are gone, even if you have no nuke.",
        "Free strikes aren't nukes: they can't be stolen, and make no difference to radiation.",
    ],
    "wilds": [
        "Wilds come from outside the deck: use marked spare cards.",
        "Whenever one that you laid is compared, see the other cards, then name any rank from "
        "{lowest} to {top}.",
        "If several players name wilds, they do so in seat order.",
    ],
    "kamikazes": [
        "If you win the opening cards, or are in the war that they start, declare a Kamikaze "
        "War before anyone may launch, against the best other card (the earliest seat, of equals).",
        "If another player wins them outright, declare it against them when you are asked, instead "
        "of launching.",
        "If several could declare one, they are asked as for a launch.",
        "Only you two fight: each {lays}, and further wars follow as usual.",
        "Either may launch as each war starts, but nobody may once it is won.",
        "The winner steals from the other, if they have a nuke{scores}.",
    ],
    "safe_level": ["You go by your own safe level, in place of the usual one."],
    "extra_cards": ["Extra cards come out of the shared deck, before the rest is divided."],
}


def has_every_country(variant: Variant) -> bool:
    """They come with M.A.D. Wars. To another game, nukes alone don't bring them: a power does."""
    changed = chain(variant.changes(), *variant.with_players.values())
    owners = (effect.only for effect in in_force(variant.rules.effects).values())
    has_own_rule = any(isinstance(owner, str) for owner in owners)
    has_power = any(SETTINGS[key].group == Group.POWERS for key in changed)
    return variant.base == "mad" or has_power or has_own_rule


def countries_in_play(variant: Variant, rules: Rules | None = None) -> list[str]:
    """Those that its rules, reports and sheets tell of. `rules` are of another of its tables."""
    rules, seated = rules or variant.rules, variant.rules.countries
    every = countries_of(rules) if rules.mad else ()
    return list(every) if has_every_country(variant) else [c for c in every if c in seated]


def countries(rules: Rules, others: Sequence[str] = ()) -> Iterator[str]:
    """Those who have a seat, then the `others`."""
    for country in dict.fromkeys((*rules.countries, *others) if rules.mad else ()):
        if country != NO_COUNTRY:
            players = played_by(rules, country)
            name = COUNTRY.say(country) + (f" ({players})" if players else "")
            yield f"{name} {power(rules, country)}."


def played_by(rules: Rules, country: str) -> str:
    return series(seat.name for seat in seats(rules) if seat.country == country)


def power(rules: Settings, country: str) -> str:
    """What the country gets, to follow its name."""
    return series(each_power(rules, country))


def each_power(rules: Settings, country: str) -> list[str]:
    said = [POWERS[key].rule(amount) for key, amount in working_powers(rules, country).items()]
    said += [f"has a rule of its own ({effect.brief})" for effect in own_effects(rules, country)]
    return said or ["has no power under these rules"]


def own_effects(rules: Settings, country: str) -> list[Effect]:
    return [effect for effect in in_force(rules.effects).values() if effect.only == country]


def working_powers(rules: Settings, country: str) -> dict[str, int]:
    held = powers_of(rules, country)
    return {key: held[key] for key in POWERS if key in held and has_effect(rules, key, held[key])}


def has_effect(rules: Settings, power: str, amount: int) -> bool:
    return rules.radiation != "off" if power == "safe_level" else amount > 0


def fine_print(rules: Rules, power: str) -> Iterator[str]:
    blanks = {
        "lowest": card_name(rules.lowest),
        "top": card_name(top_card(rules)),
        "cancelling": "clockwise from the launcher"
        if rules.ask_order == "round"
        else "in seat order",
        "lays": laying(rules, by_a_tie=False),
        "scores": (", and scores a point" if rules.wars_to_win else ""),
    }
    return (sentence.format(**blanks) for sentence in FINE_PRINT.get(power, ()))
