"""Who sits where. Every country takes every seat equally often."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engine import InputError, Rules, RulesError, Variant, progress
from engine.batch import LARGEST_SEED, play_batch
from engine.columns import OUTCOMES
from engine.rules.countries import COUNTRY_OR_NONE, NO_COUNTRY
from engine.rules.seats import countries_of
from pipelines.experts import Expert
from pipelines.store.shards import BATCH, cut

Lineup = tuple[str, ...]
RING = (0, 1, 3, 6)  # places apart, so that each country meets many others


@dataclass(frozen=True)
class Score:
    """Of one lineup's games."""

    games: int
    draws: int
    wins: tuple[int, ...]  # by seat


def require_countries(variant: Variant) -> None:
    if not variant.rules.mad:
        raise InputError(
            f"{variant.name} has no countries to balance. Start from M.A.D. Wars (the preset mad), "
            "or switch on “Nukes and countries” (mad=true)."
        )


def lineups(players: int, countries: Sequence[str]) -> list[Lineup]:
    """Both ways round too, since a thief robs whoever sits after it."""
    tables = (way for table in combinations(countries, players) for way in (table, table[::-1]))
    return list(dict.fromkeys(t[turn:] + t[:turn] for t in tables for turn in range(players)))


def every_lineup(rules: Rules) -> list[Rules]:
    """Without countries, the one table."""
    if not rules.mad:
        return [rules]
    return [seated(rules, lineup) for lineup in lineups(rules.players, countries_of(rules))]


def over_lineups(label: str) -> str:
    """A measure's plain label is kept for the table as its rules seat it."""
    return f"{label}, all lineups"


def ring_of(rules: Rules) -> list[Rules]:
    """A few tables, at which every country has every seat once. Without countries, the one."""
    if not rules.mad:
        return [rules]
    twice = countries_of(rules) * 2
    starts = range(len(countries_of(rules)))
    return [seated(rules, tuple(twice[at + n] for n in RING[: rules.players])) for at in starts]


def games_a_lineup(games_a_pairing: int, players: int, countries: Sequence[str]) -> int:
    meetings = sum(set(countries[:2]) <= set(lineup) for lineup in lineups(players, countries))
    return math.ceil(games_a_pairing / meetings)


def at_a_table_of(variant: Variant, players: int) -> Variant:
    """With the seats empty, and everyone deciding as seat 1 does."""
    table = variant.change(players=players, countries=[NO_COUNTRY] * players)
    return table.change(styles=table.rules.styles[:1]).called(variant.name)


def seated(rules: Rules, lineup: Lineup) -> Rules:
    try:
        return rules.change(countries=lineup)
    except RulesError as error:
        raise RulesError(
            f"{title_of(lineup)} can't be played. {error.problem}", error.settings, error.remedy
        ) from None


def title_of(lineup: Lineup) -> str:
    return " v ".join(map(COUNTRY_OR_NONE.say, lineup))


def seed_of(lineup: Lineup, seed: int) -> int:
    """Each lineup has deals of its own, so that their results can be pooled as independent."""
    places = list(COUNTRY_OR_NONE.labels)
    if set(lineup) <= set(places):
        number = int("".join(str(places.index(country)) for country in lineup))
    else:  # by name, so that adding a country changes no other's games
        number = int(hashlib.sha256("\n".join(lineup).encode()).hexdigest()[:12], 16)
    return (seed * 10_000 + number) & LARGEST_SEED


def play_lineup(rules: Rules, seed: int, games: int, expert: Expert = None) -> Score:
    """Without storing anything. `rules` are already seated."""
    draws, wins = 0, np.zeros(rules.players + 1, np.int64)
    for batch in cut(range(games), BATCH):
        columns = play_batch(rules, seed_of(rules.countries, seed), batch, expert=expert).columns
        draws += int(np.count_nonzero(columns["outcome"] == OUTCOMES.index("draw")))
        wins += np.bincount(columns["winner"], minlength=len(wins))
        progress.report(batch.stop, games)
    return Score(games, draws, tuple(wins[1:].tolist()))
