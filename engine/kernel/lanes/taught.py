"""The settings that the lanes have been taught. Any other sends a game to the general code."""

from enum import Flag, auto

from engine.rules.countries import POWER_SETTINGS
from engine.rules.effects import departures
from engine.rules.rules import Rules
from engine.rules.seats import seats


class Lanes(Flag):
    NEITHER = 0
    DUEL = auto()  # whole turns between two seats
    MELEE = auto()  # the plain battles of any table
    BOTH = DUEL | MELEE


def each_of(keys: str, lanes: Lanes) -> dict[str, Lanes]:
    return dict.fromkeys(keys.split(), lanes)


# For each setting, the lanes that play it rightly at every value. All do at its default.
TAUGHT = {
    **each_of("lowest highest ace suits decks jokers deal head_start head_start_best", Lanes.BOTH),
    **each_of("war_down small_wars underdog war_joins short_war pickup won_cards", Lanes.BOTH),
    **each_of("war_size courts turn_limit wars_to_win give_up_after", Lanes.BOTH),
    **each_of("missing names upsets war_cards stop_at_first_out", Lanes.BOTH),
    "maths": Lanes.NEITHER,
    "rescue": Lanes.MELEE,
    **each_of("players mad countries styles nukes nuke_returns ask_order", Lanes.MELEE),
    **each_of("radiation radiation_below radiation_every", Lanes.MELEE),
    # A country's setting is classed by its power.
    **each_of("nuke_every negations strikes wilds kamikazes safe_level", Lanes.MELEE),
    **each_of("nuke_wars extra_cards extra_nukes new_countries", Lanes.MELEE),
}


def lanes_for(rules: Rules) -> Lanes:
    settings = [key for key in departures(rules) if key not in POWER_SETTINGS]
    # The duel tosses a coin for every battle, or for none.
    lanes = Lanes.BOTH if len({s.pickup == "random" for s in seats(rules)}) == 1 else Lanes.MELEE
    for key in (*settings, *(power for seat in seats(rules) for power in seat.powers)):
        lanes &= TAUGHT.get(key, Lanes.NEITHER)
    return lanes
