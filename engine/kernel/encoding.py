"""Rules and a deal, written into the record that the kernel plays from."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.kernel.codes import CODES, Pickup, Radiation, Style, War
from engine.kernel.compiler.structs import fields_of
from engine.kernel.expert.judging import fitted_network
from engine.kernel.fast_paths.supported import FastPaths, fast_paths_for
from engine.kernel.state import FACES, SCRATCH, EncodedRules, GameState
from engine.limits import MOST_MAD_SEATS
from engine.rules.cards import WILD, faces, top_card
from engine.rules.comparing import answer, cards_in_war, every_upset, upsets
from engine.rules.deals import Deal, Hand, deal_for
from engine.rules.idle import has_chance
from engine.rules.position import counts_in
from engine.rules.rules import Rules
from engine.rules.seats import Seat, seats
from engine.rules.settings import SETTINGS

Records = NDArray[Any]
GAME = GameState.dtype()
# A field of the kernel's that has a setting's name is filled from it.
COPIED = [key for key in fields_of(EncodedRules) if key in SETTINGS]
LAUNCHING_STYLES = ("expert", "hawk", "doomsday", "thrifty")
BLANK = np.dtype([(name, GAME[name]) for name in fields_of(GameState) if name not in SCRATCH], True)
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
    for index, seat in enumerate(seats(rules)):
        fill(game["players"][index], player(seat) | {"from_stock": deal.from_stock[index]})
        write_cards(game["players"][index], "promised", deal.promised[index], rank)
    write_cards(game, "stock", deal.stock, rank)
    fill(game, kinds_of_seat(rules))
    paths = fast_paths_for(rules)
    game["duel_is_open"], game["melee_is_open"] = FastPaths.DUEL in paths, FastPaths.MELEE in paths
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
    enemies = range(1, MOST_MAD_SEATS + 1)
    return {
        "nukes": counts.get(f"nukes.{seat}", 0),
        "launches_below_safe": counts.get(f"dose.{seat}", 0),
        "launches_below_usual": counts.get(f"dose.{seat}", 0),
        "free_strikes": counts.get(f"strikes.{seat}", 0),
        "kamikazes": counts.get(f"kamikazes.{seat}", 0),
        "negations": [counts.get(f"negations.{seat}.{enemy}", 0) for enemy in enemies],
    }


def kinds_of_seat(rules: Rules) -> dict[str, int]:
    def those(test: Callable[[Seat], object]) -> int:
        return sum(1 << index for index, seat in enumerate(seats(rules)) if test(seat))

    return {
        "all_seats": those(lambda seat: True),
        "expert_seats": those(lambda seat: seat.style == "expert"),
        "launching_seats": those(lambda seat: seat.style in LAUNCHING_STYLES),
        "kamikaze_seats": those(lambda seat: seat.power("kamikazes")),
        "building_seats": those(lambda seat: seat.power("nuke_every")),
        "by_war_seats": those(lambda seat: seat.pickup == "newest_first"),
    }


def fill(record: Any, values: Mapping[str, Any]) -> None:
    for field, value in values.items():
        record[field] = value


def write_cards(record: Any, field: str, cards: Hand, rank: dict[str, int]) -> None:
    record[field][: len(cards)] = bytearray(map(rank.__getitem__, cards))
    record[f"{field}_count"] = len(cards)


def settings(rules: Rules, rank: dict[str, int]) -> dict[str, Any]:
    values = {key: getattr(rules, key) for key in COPIED}
    values |= {key: CODES[key][values[key].upper()] for key in values.keys() & CODES.keys()}
    can_loop = not (has_chance(rules) or rules.won_cards == "aside" or rules.turn_limit)
    return values | {
        "top_rank": rank[top_card(rules)],
        "highest_rank": rank[rules.highest],
        "wild": rank[WILD],
        "war_lengths": war_lengths(rules),
        **comparing(rules, rank),
        "everyone_joins": rules.war_joins == "everyone",
        "can_loop": can_loop,
        "can_repeat": can_loop and not rules.mad,
        "radiation": values["radiation"] if rules.mad else Radiation.OFF,
        "dose_rate": 1 / rules.radiation_every,
        "returns_last_only": rules.nuke_returns == "last",
        "asks_round": rules.ask_order == "round",
    }


def comparing(rules: Rules, rank: dict[str, int]) -> dict[str, Any]:
    def bits(cards: Iterable[str]) -> int:
        return sum({1 << rank[card] for card in cards})

    upset_by = [0] * FACES
    for low, high in upsets(rules):
        upset_by[rank[high]] |= bits([low])
    odd = [WILD, *rules.war_cards, *(high for _, high in every_upset(rules))]
    return {
        "upset_by": upset_by,
        "war_ranks": bits(rules.war_cards),
        "odd_ranks": bits(odd),
    } | ({"has_sums": True, "answers": answers(rules)} if rules.maths != "off" else {})


def answers(rules: Rules) -> NDArray[Any]:
    """For every two cards, their answer's place among all answers."""
    cards, table = faces(rules)[:-1], np.zeros((FACES, FACES), np.uint8)
    found = [[answer(rules, one, other) for other in cards] for one in cards]
    places = {value: place for place, value in enumerate(sorted({0}.union(*found)))}
    table[: len(cards), : len(cards)] = [[places[value] for value in row] for row in found]
    return table


def war_lengths(rules: Rules) -> list[list[int]]:
    tied = [*faces(rules)[:-1], *[""] * FACES][:FACES]  # a wild ties as the rank that it is named
    wars = (war.name[0] for war in War if war != War.NONE)
    return [[cards_in_war(rules, war, card) for card in tied] for war in wars]


def player(seat: Seat) -> dict[str, int]:
    return {
        "pickup": Pickup[seat.pickup.upper()],
        "style": Style[seat.style.upper()],
        "safe_level": seat.safe_level,
        "nuke_every": seat.power("nuke_every"),
        "nuke_wars": seat.power("nuke_wars"),
        "wilds": seat.power("wilds"),
        "names_wilds": "wilds" in seat.powers,  # even one that is dealt none
    }
