"""Seating the countries that show a change to their powers. With none seated, it shows nothing."""

import math
from itertools import permutations

from engine import Variant
from engine.rules.choices import PRESET
from engine.rules.countries import NO_COUNTRY
from engine.rules.idle import effective_settings
from pipelines.lineups import Lineup, seated, title_of
from pipelines.stats.standings import Standings


def most_moved(before: Standings, after: Standings, players: int) -> Lineup:
    """The pairing that moves most, its gainer first. Other seats go to those who move most."""

    def gain(pair: tuple[str, str]) -> float:
        change = after.matchup(*pair).value - before.matchup(*pair).value
        return 0 if math.isnan(change) else change

    def movement(country: str) -> float:
        return abs(sum(gain((country, enemy)) for enemy in before.countries if enemy != country))

    pair = max(permutations(before.countries, 2), key=gain)
    others = sorted((c for c in before.countries if c not in pair), key=movement, reverse=True)
    return (*pair, *others)[:players]


def showcase(old: Variant, new: Variant, before: Standings, after: Standings) -> list[Variant]:
    """Both, at one table: the variant's own, if the change shows there."""
    lineup = old.rules.countries
    if NO_COUNTRY in lineup or effective_settings(old.rules) == effective_settings(new.rules):
        lineup = most_moved(before, after, old.rules.players)
    stem = old.name if old.is_named else PRESET.say(old.base)
    return [
        each.called(stem).with_rules(seated(each.rules, lineup), f"{title_of(lineup)}, {when}")
        for each, when in ((old, "before"), (new, "after"))
    ]
