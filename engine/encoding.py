"""Rules and a deal, written into the record that the kernel plays from."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards import WILD, faces, top_card
from engine.deals import Deal, Hand, country_at, deal_for
from engine.expert import fitted_network
from engine.kernel.codes import Country, Pickup, Radiation, ShortWar, Style, WonCards
from engine.kernel.records import fields_of
from engine.kernel.state import SCRATCH, Game
from engine.limits import MOST_SEATS
from engine.position import counts_in
from engine.rules import Rules

Records = NDArray[Any]
GAME = Game.dtype()
BLANK = np.dtype([(name, GAME[name]) for name in fields_of(Game) if name not in SCRATCH], True)
CACHE_LINE = 64


def encode(rules: Rules, deal: Deal | None) -> Records:
    """An array of one `Game`, the caller's own to play in."""
    # As bytes, since NumPy copies a record field by field, and doesn't align it for vector loads.
    room = np.empty(GAME.itemsize + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    room[start : start + BLANK.itemsize] = blank_game(rules, deal)
    return np.frombuffer(room, GAME, 1, start)


@lru_cache(maxsize=64)
def blank_game(rules: Rules, deal: Deal | None) -> Records:
    deal = deal or deal_for(rules)
    room = np.zeros(BLANK.itemsize, np.uint8)
    game = np.frombuffer(room, BLANK)[0]
    rank = {card: index for index, card in enumerate(faces(rules))}
    fill(game["rules"], settings(rules, rank))
    for seat in range(rules.players):
        fill(game["players"][seat], player(rules, seat) | {"from_stock": deal.from_stock[seat]})
        write_cards(game["players"][seat], "promised", deal.promised[seat], rank)
    write_cards(game, "stock", deal.stock, rank)
    fill(game, kinds_of_seat(rules))
    if game["expert_seats"]:
        game["network"] = fitted_network()[0]
    game["deal_in_order"], game["resumes"] = deal.in_order, deal.resumes
    write_position(game, rules, deal)
    return room


def write_position(game: Any, rules: Rules, deal: Deal) -> None:
    counts = counts_in(rules, deal)
    game["blank_tally"]["turns"] = counts.get("turns", 0)
    game["rules"]["give_up_after"] += counts.get("turns", 0)
    for index, won in enumerate(deal.won):
        game["players"][index]["won_count"] = won
    for index in range(rules.players if counts else 0):
        game["blank_tally"]["seats"][index]["wars_won"] = counts.get(f"wars.{index + 1}", 0)
        fill(game["players"][index]["arsenal"], arsenal(counts, index + 1))


def arsenal(counts: Mapping[str, int], seat: int) -> dict[str, Any]:
    enemies = range(1, MOST_SEATS + 1)
    return {
        "nukes": counts.get(f"nukes.{seat}", 0),
        "launches_below_safe": counts.get(f"dose.{seat}", 0),
        "launches_below_usual": counts.get(f"dose.{seat}", 0),
        "free_strikes": counts.get(f"strikes.{seat}", 0),
        "kamikazes": counts.get(f"kamikazes.{seat}", 0),
        "negations": [counts.get(f"negations.{seat}.{enemy}", 0) for enemy in enemies],
    }


def kinds_of_seat(rules: Rules) -> dict[str, int]:
    def seats_with(values: tuple[str, ...], *wanted: str) -> int:
        return sum(1 << seat for seat, value in enumerate(values) if rules.mad and value in wanted)

    return {
        "all_seats": (1 << rules.players) - 1,
        "expert_seats": seats_with(rules.styles, "expert"),
        "launching_seats": seats_with(rules.styles, "expert", "hawk", "doomsday"),
        "japan_seats": seats_with(rules.countries, "japan"),
        "usa_seats": seats_with(rules.countries, "usa") if rules.usa_every else 0,
    }


def fill(record: Any, values: Mapping[str, float]) -> None:
    for field, value in values.items():
        record[field] = value


def write_cards(record: Any, field: str, cards: Hand, rank: dict[str, int]) -> None:
    record[field][: len(cards)] = bytearray(map(rank.__getitem__, cards))
    record[f"{field}_count"] = len(cards)


def has_chance(rules: Rules) -> bool:
    """Whether anything is shuffled after the deal, and played again."""
    return rules.won_cards != "aside" and (
        rules.pickup == "random" or rules.won_cards == "reshuffle"
    )


def settings(rules: Rules, rank: dict[str, int]) -> dict[str, float]:
    can_loop = not (has_chance(rules) or rules.won_cards == "aside" or rules.turn_limit)
    return {
        "players": rules.players,
        "top_rank": rank[top_card(rules)],
        "highest_rank": rank[rules.highest],
        "wild": rank[WILD],
        "war_down": rules.war_down,
        "small_wars": rules.small_wars,
        "underdog": rules.underdog,
        "everyone_joins": rules.war_joins == "everyone",
        "short_war": ShortWar[rules.short_war.upper()],
        "pickup": Pickup[rules.pickup.upper()],
        "won_cards": WonCards[rules.won_cards.upper()],
        "turn_limit": rules.turn_limit,
        "wars_to_win": rules.wars_to_win,
        "give_up_after": rules.give_up_after,
        "can_loop": can_loop,
        "can_repeat": can_loop and not rules.mad,
        "mad": rules.mad,
        "radiation": Radiation[rules.radiation.upper()] if rules.mad else Radiation.OFF,
        "radiation_below": rules.radiation_below,
        "radiation_every": rules.radiation_every,
        "dose_rate": 1 / rules.radiation_every,
        "france_wilds": rules.france_wilds,
        "returns_last_only": rules.nuke_returns == "last",
        "usa_every": rules.usa_every,
    }


def player(rules: Rules, seat: int) -> dict[str, int]:
    country = country_at(rules, seat)
    return {
        "country": Country[country.upper()],
        "style": Style[rules.styles[seat].upper()] if rules.mad else Style.DOVE,
        "safe_level": rules.italy_below if country == "italy" else rules.radiation_below,
    }
