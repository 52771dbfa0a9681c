"""The settings that the fast paths support. Any other sends a game to the general code."""

from enum import Flag, auto

from engine.rules.comparing import has_odd_ties
from engine.rules.countries import POWER_SETTINGS
from engine.rules.effects import EFFECTS, in_force
from engine.rules.idle import departures
from engine.rules.rules import Rules
from engine.rules.seats import seats


class FastPaths(Flag):
    NEITHER = 0
    DUEL = auto()  # whole turns between two seats
    MELEE = auto()  # the plain battles of any table
    BOTH = DUEL | MELEE


def each_of(keys: str, fast_paths: FastPaths) -> dict[str, FastPaths]:
    return dict.fromkeys(keys.split(), fast_paths)


# For each setting, the fast paths that play it rightly at every value. All do at its default.
SUPPORTED = {
    **each_of(
        "lowest highest ace suits decks jokers deal head_start head_start_best", FastPaths.BOTH
    ),
    **each_of("war_down small_wars underdog war_joins short_war pickup won_cards", FastPaths.BOTH),
    **each_of("war_size courts turn_limit wars_to_win give_up_after", FastPaths.BOTH),
    **each_of("missing names upsets war_cards stop_at_first_out", FastPaths.BOTH),
    **each_of("maths cards_up goal points_to_win cards_to_win effects choosing", FastPaths.NEITHER),
    **each_of("choose_from refill showing", FastPaths.NEITHER),
    "lowest_wins": FastPaths.DUEL,
    **each_of("rescue ties", FastPaths.MELEE),
    **each_of("players mad countries styles nukes nuke_returns ask_order", FastPaths.MELEE),
    **each_of("radiation radiation_below radiation_every", FastPaths.MELEE),
    # A country's setting is classed by its power.
    **each_of("nuke_every negations strikes wilds kamikazes safe_level", FastPaths.MELEE),
    **each_of("nuke_wars extra_cards extra_nukes new_countries", FastPaths.MELEE),
}


def fast_paths_for(rules: Rules) -> FastPaths:
    unused = () if in_force(rules.effects) else (EFFECTS,)
    settings = [key for key in departures(rules) if key not in (*POWER_SETTINGS, *unused)]
    # The duel tosses a coin for every battle, or for none.
    tosses_alike = len({seat.pickup == "random" for seat in seats(rules)}) == 1
    # It also knows each war's length beforehand.
    fast_paths = FastPaths.BOTH if tosses_alike and not has_odd_ties(rules) else FastPaths.MELEE
    for key in (*settings, *(power for seat in seats(rules) for power in seat.powers)):
        fast_paths &= SUPPORTED.get(key, FastPaths.NEITHER)
    return fast_paths
