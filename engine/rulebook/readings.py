"""Where the games' authors left a gap, and how Warlab fills it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.rules.comparing import has_wars
from engine.rules.rules import Rules
from engine.rules.seats import powers_of, seats


@dataclass(frozen=True)
class Reading:
    topic: str
    text: str
    applies: Callable[[Rules], object]
    powers: tuple[str, ...] = ()  # that must be at the table for it to matter


def picks_up(rules: Rules, order: str) -> bool:
    return any(seat.pickup == order for seat in seats(rules))


def with_nukes(rules: Rules) -> bool:
    return rules.mad


# fmt: off
READINGS = [
    Reading("Picking up",
            "Won cards are picked up in no fixed order. Classic's author calls the game "
            "deterministic but gives no order, and real players keep none.",
            lambda rules: picks_up(rules, "random") and rules.won_cards != "aside"),
    Reading("Picking up",
            "The winner's cards lead the packet. War 20XX's author says that people grab their "
            "own card first, which could also leave it last.",
            lambda rules: picks_up(rules, "winner_first")),
    Reading("Both short",
            "When more than one player is short of cards for a war, the first to run out loses.",
            lambda rules: rules.short_war == "lose" and has_wars(rules)),
    Reading("Second pile",
            "Second piles come back the moment a pile empties, before that battle is settled.",
            lambda rules: rules.won_cards == "reserve"),
    Reading("Who fights", "Only the players who tied fight a war. The texts don't say.",
            lambda rules: rules.players > 2 and rules.war_joins == "tied"),
    Reading("Decks", "“One to three decks” is taken as one deck fewer than there are players.",
            lambda rules: rules.mad and rules.decks == rules.players - 1),
    Reading("Alliances", "Everyone plays for themselves. Allies and Axis only group the countries.",
            with_nukes),
    Reading("When to launch",
            "“At any time” is three moments: on losing the opening cards, when a war is "
            "declared, and on losing a war. Players are asked once each.",
            with_nukes),
    Reading("Who is asked first",
            "Players are asked in seat order, so later seats can save their nukes.",
            lambda rules: rules.mad and rules.ask_order == "seat"),
    Reading("Who is asked first",
            "Asking goes round the table, so that no seat is always asked last.",
            lambda rules: rules.mad and rules.ask_order == "round"),
    Reading("After a launch",
            "A launcher gets back every card it laid that turn, since only enemy cards are "
            "destroyed.",
            lambda rules: rules.mad and rules.nuke_returns == "all"),
    Reading("After a launch",
            "A launcher gets back only its last card, since the text speaks of a single card.",
            lambda rules: rules.mad and rules.nuke_returns == "last"),
    Reading("Radiation",
            "The dose is the nukes missing below the safe level, as in the author's examples. So "
            "a theft poisons, and a new nuke cures.",
            lambda rules: rules.mad and rules.radiation == "deficit"),
    Reading("Radiation",
            "The dose is the nukes spent that left a player below the safe level, negated ones "
            "included. It never falls, and a free strike doesn't add to it.",
            lambda rules: rules.mad and rules.radiation == "launches"),
    Reading("Stealing",
            "A war's winner may rob any other player of that turn's first war. There is no cap "
            "on the nukes that a player holds.",
            with_nukes),
    Reading("Germany", "Its extra cards come out of the shared deck, so the others get fewer.",
            with_nukes, ("extra_cards",)),
    Reading("France",
            "Her wilds come from outside the deck. She names their rank after seeing the other "
            "cards; for anyone else they are the lowest rank.",
            with_nukes, ("wilds",)),
    Reading("Dresden", "The USSR can negate Britain's free strike too.",
            with_nukes, ("strikes", "negations")),
    Reading("Kamikaze Wars",
            "Japan may declare one whenever the opening cards are up. Its cards are always "
            "destroyed and its winner always steals, so nobody can launch once it is decided.",
            with_nukes, ("kamikazes",)),
]
# fmt: on


def readings(rules: Rules, countries: Sequence[str] = ()) -> list[Reading]:
    """`countries` are counted as playing, besides those who have a seat."""
    held = {key for country in (*rules.countries, *countries) for key in powers_of(rules, country)}
    return [each for each in READINGS if each.applies(rules) and held >= set(each.powers)]
