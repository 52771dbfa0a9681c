"""How well the expert plays: `python -m pipelines.training.strength`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.console import Console
from rich.table import Table

from engine import Rules
from engine.rules.countries import COUNTRY, NO_COUNTRY, POWER_SETTINGS
from pipelines.features.data.result import simulate

Settings = Mapping[str, Any]

GAMES, LONG_GAMES = 20_000, 5_000  # in each seat
OPPONENTS = ("raider", "hawk", "doomsday", "dove", "thrifty")
EXTREMES: dict[str, tuple[int, ...]] = dict.fromkeys(("negations", "strikes", "kamikazes"), (6,))
EXTREMES |= {"nuke_every": (5, 200), "nuke_wars": (2,), "wilds": (8,), "safe_level": (0,)}
CONDITIONS: Mapping[str, Settings] = {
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
LONG_RULES: Mapping[str, Settings] = {
    "A": {"decks": 3, "nukes": 8, "radiation_below": 1},
    "B": {"decks": 4, "nukes": 6, "radiation_below": 1, "radiation_every": 2},
    "C": {"decks": 2, "nukes": 4, "radiation_below": 1, "radiation_every": 3}
    | {"radiation": "launches"},
    "D": {"decks": 2, "nukes": 2, "radiation_below": 2, "radiation_every": 5},
}
# The least of each power that a design would give, and some mixtures.
BUNDLES: Mapping[str, Mapping[str, int]] = {
    "a nuke every 80 turns": {"nuke_every": 80},
    "a nuke for 6 wars": {"nuke_wars": 6},
    "a negation": {"negations": 1},
    "a strike": {"strikes": 1},
    "a wild": {"wilds": 1},
    "a Kamikaze War": {"kamikazes": 1},
    "safe level 0": {"safe_level": 0},
    "a strike and a negation": {"strikes": 1, "negations": 1},
    "a wild and 2 Kamikaze Wars": {"wilds": 1, "kamikazes": 2},
    "a strike, a Kamikaze War and a nuke for 3 wars": {"strikes": 1, "kamikazes": 1}
    | {"nuke_wars": 3},
}


def long_rules(name: str, players: int = 2) -> Rules:
    return Rules.preset("mad", players=players, **LONG_RULES[name])


def experts_share(rules: Rules, opponent: str, games: int = GAMES, seed: int = 1) -> float:
    """Of won games, for one expert who takes each seat in turn among that style."""
    tables = (rules.change(styles=each) for each in in_each_seat(rules, "expert", opponent))
    return share_of_each_seat(tables, games, seed)


def powers_share(rules: Rules, powers: Mapping[str, int], games: int = LONG_GAMES) -> float:
    """Of won games between experts, for the only one that has powers."""
    seatings = in_each_seat(rules, "own", NO_COUNTRY)
    tables = (rules.change(new_countries={"own": powers}, countries=each) for each in seatings)
    return share_of_each_seat(tables, games, seed=1)


def in_each_seat(rules: Rules, one: str, others: str) -> Iterator[list[str]]:
    for seat in range(rules.players):
        yield [one if each == seat else others for each in range(rules.players)]


def share_of_each_seat(tables: Iterable[Rules], games: int, seed: int) -> float:
    """Of won games, for the first seat of the first table, the second of the second, and so on."""
    wins = won_games = 0
    for seat, rules in enumerate(tables, 1):
        winners = simulate(rules, games, seed)["winner"].drop_nulls()
        wins, won_games = wins + int((winners == seat).sum()), won_games + len(winners)
    return wins / won_games


def against_the_styles(title: str, conditions: Mapping[str, Rules], games: int) -> Table:
    table = Table(title, *OPPONENTS)
    for name, rules in conditions.items():
        table.add_row(name, *(f"{experts_share(rules, each, games):.1%}" for each in OPPONENTS))
    return table


def worth_of_powers() -> Table:
    table = Table("against no country, in long games", *LONG_RULES)
    for name, powers in BUNDLES.items():
        shares = (powers_share(long_rules(each), powers) for each in LONG_RULES)
        table.add_row(name, *(f"{share:.1%}" for share in shares))
    return table


def main() -> None:
    console = Console()
    short = {name: Rules.preset("mad", **settings) for name, settings in CONDITIONS.items()}
    console.print(against_the_styles("the expert's share of won games", short, GAMES))
    long = {f"{name}, {n} players": long_rules(name, n) for name in LONG_RULES for n in (2, 3, 4)}
    console.print(against_the_styles("in long games", long, LONG_GAMES))
    mixed = {
        f"both {name}": long_rules("A").change(new_countries={"own": own}, countries="own,own")
        for name, own in BUNDLES.items()
        if len(own) > 1
    }
    console.print(against_the_styles("with mixed powers, under A", mixed, LONG_GAMES))
    console.print(worth_of_powers())


if __name__ == "__main__":
    main()
