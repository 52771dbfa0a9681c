"""Rules and a deal, written into the record that the kernel plays from."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.kernel.codes import CODES, Action, Pickup, Radiation, Standing, Style, Target, War, When
from engine.kernel.compiler.structs import fields_of
from engine.kernel.expert.judging import fitted_network
from engine.kernel.fast_paths.supported import FastPaths, fast_paths_for
from engine.kernel.policy.habits import HABITS, as_policies
from engine.kernel.state import (
    ANY_CARD,
    FACES,
    NOT_ASKED,
    SCRATCH,
    WHOLE,
    EncodedRules,
    GameState,
)
from engine.limits import MOST_MAD_SEATS
from engine.reading.cards import SUITS, suit_of
from engine.rules.cards import JOKER, WILD, faces, ranks, top_card
from engine.rules.comparing import (
    cards_compared,
    cards_in_war,
    every_upset,
    has_odd_ties,
    stops_at_first_out,
    upsets,
    value,
    worth,
    worth_in_answer,
)
from engine.rules.deals import Deal, Hand, deal_for
from engine.rules.effects import Effect, in_force
from engine.rules.idle import has_chance
from engine.rules.position import counts_in
from engine.rules.rules import Rules
from engine.rules.seats import Seat, owners, seats
from engine.rules.settings import SETTINGS
from engine.rules.suits import refuse_without_suits, suits_matter
from engine.rules.vocabulary import RANKS, SAME_SUIT, TABLE, matches

Records = NDArray[Any]
GAME = GameState.dtype()
# A field of the kernel's that has a plain setting's name is filled from it.
COPIED = [key for key in fields_of(EncodedRules) if key in SETTINGS.keys() - {"effects"}]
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
    code = card_codes(rules)
    fill(game["rules"], settings(rules, code))
    write_effects(game["rules"], rules, code)
    refuse_without_suits(rules, chain(deal.stock, *deal.promised), "The deal has")
    for index, seat in enumerate(seats(rules)):
        fill(game["players"][index], player(seat) | {"from_stock": deal.from_stock[index]})
        if seat.choosing in HABITS:
            game["players"][index]["policy"] = as_policies(HABITS[seat.choosing])[0]
        write_cards(game["players"][index], "promised", deal.promised[index], code)
    write_cards(game, "stock", deal.stock, code)
    fill(game, kinds_of_seat(rules))
    paths = fast_paths_for(rules)
    game["duel_is_open"], game["melee_is_open"] = FastPaths.DUEL in paths, FastPaths.MELEE in paths
    if game["expert_seats"]:
        game["network"] = fitted_network()[0]
    game["deal_in_order"], game["resumes"] = deal.in_order, deal.resumes
    game["lowest_wins"] = rules.lowest_wins
    write_position(game, rules, deal)
    return room


def card_codes(rules: Rules) -> dict[str, int]:
    """Every card, with and without a suit."""
    code = {rank: place for place, rank in enumerate(faces(rules))}
    step = FACES if suits_matter(rules) else 0
    return code | {r + s: code[r] + step * n for r in ranks(rules) for n, s in enumerate(SUITS)}


def write_position(game: Any, rules: Rules, deal: Deal) -> None:
    counts = counts_in(rules, deal)
    game["blank_tally"]["turns"] = counts.get("turns", 0)
    game["give_up_after"] = rules.give_up_after + counts.get("turns", 0)
    for index, won in enumerate(deal.won):
        game["players"][index]["won_count"] = won
    for index in range(rules.players if counts else 0):
        game["blank_tally"]["seats"][index]["wars_won"] = counts.get(f"wars.{index + 1}", 0)
        fill(game["players"][index]["arsenal"], arsenal(counts, index + 1))
        game["at_the_start"]["tally"]["points"][index] = counts.get(f"points.{index + 1}", 0)
        for number in in_force(rules.effects):
            uses = counts.get(f"uses.{index + 1}.{number}", 0)
            game["at_the_start"]["uses_left"][number - 1][index] = uses
    game["at_the_start"]["reversed_turns"] = counts.get("reversed", 0)
    game["rules"]["earlier_big_wars"] = counts.get("big_wars", 0)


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
        return seat_set(filter(test, seats(rules)))

    return {
        "all_seats": those(lambda seat: True),
        "expert_seats": those(lambda seat: seat.style == "expert"),
        "launching_seats": those(lambda seat: seat.style in LAUNCHING_STYLES),
        "kamikaze_seats": those(lambda seat: seat.power("kamikazes")),
        "building_seats": those(lambda seat: seat.power("nuke_every")),
        "by_war_seats": those(lambda seat: seat.pickup == "newest_first"),
    }


def fill(record: Any, values: Mapping[str, Any]) -> None:
    for field in values:
        record[field] = values[field]


def write_cards(record: Any, field: str, cards: Hand, code: dict[str, int]) -> None:
    record[field][: len(cards)] = bytearray(map(code.__getitem__, cards))
    record[f"{field}_count"] = len(cards)


def settings(rules: Rules, rank: dict[str, int]) -> dict[str, Any]:
    values = {key: getattr(rules, key) for key in COPIED}
    values |= {key: CODES[key][values[key].upper()] for key in values.keys() & CODES.keys()}
    can_loop = not (has_chance(rules) or rules.won_cards == "aside" or rules.turn_limit)
    # Beyond the piles, which are all that a landmark has.
    has_memory = in_force(rules.effects) or rules.war_size == "growing" or rules.choose_from > 1
    return values | {
        "top_rank": rank[top_card(rules)],
        "highest_rank": rank[rules.highest],
        "wild": rank[WILD],
        "war_lengths": war_lengths(rules),
        **comparing(rules, rank),
        "everyone_joins": rules.war_joins == "everyone",
        "can_loop": can_loop,
        "can_repeat": can_loop and not (rules.mad or has_memory),
        "lowest_value": value(rules, rules.lowest),
        "refills_each_turn": rules.refill == "each_turn",
        "shows_in_turn": rules.showing == "in_turn",
        "cards_up": cards_compared(rules),
        "has_odd_ties": has_odd_ties(rules),
        "to_win": rules.points_to_win if rules.goal == "points" else rules.cards_to_win,
        "stop_at_first_out": stops_at_first_out(rules),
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
        "upsetting_ranks": bits(low for low, _ in every_upset(rules)),
        "has_special_cards": bool(rules.war_cards or every_upset(rules) or rules.effects),
    }


def war_lengths(rules: Rules) -> list[list[int]]:
    tied = [*faces(rules)[:-1], *[""] * FACES][:FACES]  # a wild ties as the rank that it is named
    wars = (war.name[0] for war in War if war != War.NONE)
    return [[cards_in_war(rules, war, card) for card in tied] for war in wars]


def player(seat: Seat) -> dict[str, Any]:
    return {
        "pickup": Pickup[seat.pickup.upper()],
        "style": Style[seat.style.upper()],
        "safe_level": seat.safe_level,
        "nuke_every": seat.power("nuke_every"),
        "nuke_wars": seat.power("nuke_wars"),
        "wilds": seat.power("wilds"),
        "names_wilds": "wilds" in seat.powers,  # even one that is dealt none
    }


def matching(code: dict[str, int], terms: Iterable[str]) -> list[int]:
    return list({code[card] for term in set(terms) for card in code if matches(term, card)})


def write_effects(record: Any, rules: Rules, code: dict[str, int]) -> None:
    record["effect_count"], is_maths = len(rules.effects), rules.maths != "off"
    for number, effect in in_force(rules.effects).items():
        fill(record["effects"][number - 1], conditions(rules, effect, code) | deed(effect))
        record["effects_at"][When[effect.when.upper()]] |= 1 << number - 1
        record["effects_by_card"][matching(code, effect.card or RANKS)] |= 1 << number - 1
    for card in code.keys() - {WILD} if rules.effects or is_maths else ():
        record["worths"][code[card]] = worth(rules, card)
        if is_maths and (suit_of(card) or card == JOKER):
            record["worths_in_answers"][code[card]] = worth_in_answer(rules, card)


def conditions(rules: Rules, effect: Effect, code: dict[str, int]) -> dict[str, int]:
    def cards(terms: tuple[str, ...] | None) -> int:
        found = matching(code, set(terms or ()) - {SAME_SUIT})
        return sum(1 << card for card in found) if terms else ANY_CARD

    unit = WHOLE if rules.maths == "fraction" else 1
    others = {
        "against": cards(effect.against),
        "staked": 0 if effect.staked and effect.when == "turn_ends" else cards(effect.staked),
        "in_war": NOT_ASKED if effect.in_war is None else effect.in_war,
        "standing": Standing[effect.standing.upper()] if effect.standing else NOT_ASKED,
        "margin": NOT_ASKED if effect.margin is None else effect.margin * unit,
        "every": effect.every or NOT_ASKED,
    }
    return others | {
        "seats": seat_set(owners(rules, effect)),
        "same_suit": SAME_SUIT in (effect.against or ()),
        "asks_more": any(getattr(effect, part) is not None for part in others),
    }


def deed(effect: Effect) -> dict[str, int]:
    return {
        "is_limited": effect.uses > 0,
        "is_optional": effect.optional,
        "action": Action[effect.then.upper()],
        "target": Target[(effect.on or "me").upper()],
        "amount": effect.amount if isinstance(effect.amount, int) else NOT_ASKED,
        "scores_the_table": effect.amount == TABLE,
    }


def seat_set(some: Iterable[Seat]) -> int:
    return sum(1 << seat.number - 1 for seat in some)
