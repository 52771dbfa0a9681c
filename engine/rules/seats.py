"""What each seat plays with. The deal, the kernel and the rulebook all read it from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from engine.rules.countries import COUNTRIES, NO_COUNTRY
from engine.rules.effects import Effect, in_force
from engine.rules.powers import FOR_ANY_COUNTRY
from engine.rules.settings import SETTINGS, Settings

COLOURS = ("Black", "Red")


@dataclass(frozen=True)
class Seat:
    number: int  # from 1
    given_name: str
    pickup: str
    choosing: str
    head_start: int
    best_cards: int
    country: str
    style: str
    powers: Mapping[str, int]  # those that its country has
    nukes: int
    safe_level: int

    @property
    def name(self) -> str:
        return self.given_name or f"Player {self.number}"

    def power(self, key: str) -> int:
        return self.powers.get(key, 0)

    @property
    def extra_cards(self) -> int:
        return self.head_start + self.power("extra_cards")


def is_black_against_red(rules: Settings) -> bool:
    return (rules.deal, rules.players, rules.suits) == ("by_suit", 2, 4)


def countries_of(rules: Settings) -> tuple[str, ...]:
    """All that a seat could play: the game's, and then the variant's own."""
    return (*COUNTRIES, *rules.new_countries)


def own_powers(rules: Settings, country: str) -> Mapping[str, int | str]:
    """Before the tables of extras. An amount may be the key of the setting that holds it."""
    return (
        COUNTRIES[country].powers if country in COUNTRIES else rules.new_countries.get(country, {})
    )


def powers_of(rules: Settings, country: str) -> dict[str, int]:
    own = own_powers(rules, country)
    amounts = {key: getattr(rules, n) if isinstance(n, str) else n for key, n in own.items()}
    tables = {key: getattr(rules, key) for key in FOR_ANY_COUNTRY}
    return amounts | {key: table[country] for key, table in tables.items() if country in table}


@lru_cache(maxsize=64)
def seats(rules: Settings) -> tuple[Seat, ...]:
    return tuple(seat(rules, index) for index in range(rules.players))


def seat(rules: Settings, index: int) -> Seat:
    country = rules.countries[index] if rules.mad else NO_COUNTRY
    powers = powers_of(rules, country)

    def own(key: str) -> Any:
        return SETTINGS.per_seat[key].by_seat(getattr(rules, key), rules.players)[index]

    return Seat(
        number=index + 1,
        given_name=own("names") or (COLOURS[index] if is_black_against_red(rules) else ""),
        pickup=own("pickup"),
        choosing=own("choosing"),
        head_start=own("head_start"),
        best_cards=own("head_start_best"),
        country=country,
        style=rules.styles[index] if rules.mad else "dove",
        powers=powers,
        nukes=rules.nukes + powers.get("extra_nukes", 0) if rules.mad else 0,
        safe_level=powers.get("safe_level", rules.radiation_below),
    )


def owners(rules: Settings, effect: Effect) -> list[Seat]:
    """The seats that may ever use it."""
    return [seat for seat in seats(rules) if effect.only in (None, seat.number, seat.country)]


def choosers(rules: Settings) -> list[Seat]:
    """The seats that have held cards to pick from, or an optional effect to answer."""
    optional = (effect for effect in in_force(rules.effects).values() if effect.optional)
    offered = [seat for effect in optional for seat in owners(rules, effect)]
    return [seat for seat in seats(rules) if rules.choose_from > 1 or seat in offered]
