"""What each seat plays with. The deal, the kernel and the rulebook all read it from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from engine.rules.countries import COUNTRIES, NO_COUNTRY
from engine.rules.powers import FOR_ANY_COUNTRY
from engine.rules.settings import Settings


@dataclass(frozen=True)
class Seat:
    number: int  # from 1
    pickup: str
    head_start: int
    best_cards: int
    country: str
    style: str
    powers: Mapping[str, int]  # those that its country has
    nukes: int
    safe_level: int

    def power(self, key: str) -> int:
        return self.powers.get(key, 0)

    @property
    def extra_cards(self) -> int:
        return self.head_start + self.power("extra_cards")


def powers_of(rules: Settings, country: str) -> dict[str, int]:
    own = COUNTRIES[country].powers if country != NO_COUNTRY else {}
    amounts = {key: getattr(rules, n) if isinstance(n, str) else n for key, n in own.items()}
    tables = {key: getattr(rules, key) for key in FOR_ANY_COUNTRY}
    return amounts | {key: table[country] for key, table in tables.items() if country in table}


@lru_cache(maxsize=64)
def seats(rules: Settings) -> tuple[Seat, ...]:
    return tuple(seat(rules, index) for index in range(rules.players))


def seat(rules: Settings, index: int) -> Seat:
    country = rules.countries[index] if rules.mad else NO_COUNTRY
    powers = powers_of(rules, country)
    return Seat(
        number=index + 1,
        pickup=rules.pickup,
        head_start=0 if index else rules.head_start,
        best_cards=0 if index else rules.head_start_best,
        country=country,
        style=rules.styles[index] if rules.mad else "dove",
        powers=powers,
        nukes=rules.nukes + powers.get("extra_nukes", 0) if rules.mad else 0,
        safe_level=powers.get("safe_level", rules.radiation_below),
    )
