"""How well the expert plays: `python -m pipelines.expert.strength`."""

from collections.abc import Mapping
from typing import Any

from rich.console import Console
from rich.table import Table

from engine import Rules
from engine.rules.countries import COUNTRY, POWER_SETTINGS
from pipelines.runs.simulate import simulate

GAMES = 20_000  # in each seat
OPPONENTS = ("raider", "hawk", "doomsday", "dove")
EXTREMES: dict[str, tuple[int, ...]] = dict.fromkeys(("negations", "strikes", "kamikazes"), (6,))
EXTREMES |= {"nuke_every": (5, 200), "nuke_wars": (2,), "wilds": (8,), "safe_level": (0,)}
CONDITIONS: Mapping[str, Mapping[str, Any]] = {
    "no countries": {},
    **{f"both {label}": {"countries": [name] * 2} for name, label in COUNTRY.labels.items()},
    "3 players": {"players": 3},
    "4 players": {"players": 4},
    "radiation=launches": {"radiation": "launches"},
    "radiation=off": {"radiation": "off"},
    "nuke_returns=last": {"nuke_returns": "last"},
    "pickup=winner_first": {"pickup": "winner_first"},
    "war_down=1": {"war_down": 1},
    **{
        f"{setting}={amount}": {"countries": [country] * 2, setting: amount}
        for setting, (country, power) in POWER_SETTINGS.items()
        for amount in EXTREMES[power]
    },
    "nukes=5": {"nukes": 5},
}


def experts_share(rules: Rules, opponent: str, games: int = GAMES, seed: int = 1) -> float:
    """Of won games, for one expert who takes each seat in turn among that style."""
    wins = won_games = 0
    for seat in range(rules.players):
        styles = ["expert" if each == seat else opponent for each in range(rules.players)]
        winners = simulate(rules.change(styles=styles), games, seed)["winner"].drop_nulls()
        wins, won_games = wins + int((winners == seat + 1).sum()), won_games + len(winners)
    return wins / won_games


def main() -> None:
    table = Table("the expert's share of won games", *OPPONENTS)
    for name, settings in CONDITIONS.items():
        rules = Rules.preset("mad", **settings)
        table.add_row(name, *(f"{experts_share(rules, style):.1%}" for style in OPPONENTS))
    Console().print(table)


if __name__ == "__main__":
    main()
