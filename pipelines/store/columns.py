"""Which columns of `games` are stored, and which go without saying.

A new column needs nothing here. It is stored, and older runs are played again to find it.
"""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from engine import Rules
from engine.columns import Columns
from engine.rules.effects import keeps_score
from engine.rules.seats import choosers

# Format 1's, which users' programs rely on, so they never change.
# Neither DuckDB nor Polars reads a glob of files whose columns differ, so `games/` has just these.
FIRST_COLUMNS = (
    *("game", "outcome", "ending", "winner", "turns", "flips", "staked", "reshuffles"),
    *("small_wars", "big_wars", "kamikaze_wars", "longest_chain", "last_chain", "biggest_pot"),
    *("lead_changes", "lowest_share", "race_lead_changes", "race_deficit", "graveyard"),
    *(
        f"{field}_{seat}"
        for field in (
            *("cards", "wars_won", "top_cards", "nukes"),
            *("launches", "steals", "irradiated", "power_uses"),
        )
        for seat in (1, 2, 3, 4)
    ),
)
FIRST_SETTINGS = (
    *("lowest", "highest", "ace", "suits", "decks", "jokers", "players", "deal", "head_start"),
    *("head_start_best", "war_down", "small_wars", "underdog", "war_joins", "short_war", "pickup"),
    *("won_cards", "turn_limit", "wars_to_win", "give_up_after", "mad", "countries", "styles"),
    *("nukes", "radiation", "radiation_below", "radiation_every", "nuke_returns", "usa_every"),
    *("ussr_negations", "britain_strikes", "france_wilds", "japan_kamikazes", "italy_below"),
    *("extra_cards", "extra_nukes"),
)


NULL = "NULL"
# For a field of `Game`: SQL over format 1's columns that gives it in every game of some rules, or
# None for rules under which only playing tells. `{seat}` stands for the seat's number.
FORMULAS: dict[str, Callable[[Rules], str | None]] = {
    "sat_out": lambda rules: "0" if rules.players == 2 or rules.stop_at_first_out else None,
    "points": lambda rules: None if keeps_score(rules.effects) else "0",
    "choices": lambda rules: None if choosers(rules) else "0",
}


def field_and_seat(column: str) -> tuple[str, str]:
    field, _, seat = column.rpartition("_")
    return (field, seat) if seat.isdigit() else (column, "")


@lru_cache(maxsize=256)
def formulas(rules: Rules) -> dict[str, str | None]:
    """Of each later column that isn't always null under these rules."""
    played = (name for name in Columns(rules, np.empty(0), []) if name not in FIRST_COLUMNS)
    return {name: sql for name in played if (sql := formula(name, rules)) != NULL}


def formula(column: str, rules: Rules) -> str | None:
    field, seat = field_and_seat(column)
    sql = FORMULAS[field](rules) if field in FORMULAS else None
    return sql and sql.replace("{seat}", seat)


def to_store(rules: Rules) -> tuple[str, ...]:
    return tuple(name for name, sql in formulas(rules).items() if sql is None)


def may_read(query: str, column: str) -> bool:
    """Errs towards yes: a star, `COLUMNS` or a `FROM` without `SELECT` takes in every column."""
    words = re.findall(r"\w+", query := query.lower())
    lacks_select = words.count("select") < max(words.count("from"), 1)
    has_star = re.search(r"(select|distinct|all|[,.])\s*\*|columns\s*\(", query) is not None
    has_games = "games" in words or "games_at" in words
    return column in words or (has_games and (has_star or lacks_select))
