"""How quickly the expert learns to choose, and how well."""

import time

from rich.console import Console
from rich.table import Table

from engine import Rules, play
from engine.learning import HABITS
from engine.learnt import expert_for
from pipelines import simulate
from pipelines.stats.strategies import Arena, Habit, Strategy, offers_at
from tests.benchmarks.timing import seconds

GAMES = 20_000
BOOST = {"when": "shown", "then": "add", "amount": 3, "uses": 3, "optional": True}
WORKLOADS = {
    "a hand of five": Rules(choose_from=5),
    "shown in turn": Rules(choose_from=5, showing="in_turn"),
    "a hand of three, once through": Rules(choose_from=3, won_cards="aside"),
    "M.A.D., a hand of three": Rules.preset("mad", choose_from=3),
    "add 3, three times a game": Rules(effects=[BOOST]),
}


def row(rules: Rules) -> list[str]:
    times = (lambda: expert_for(rules), lambda: simulate(rules, GAMES, workers=2))
    taken = [f"{seconds(each, time.perf_counter):.1f} s" for each in times]
    rivals = (Strategy(habit=Habit(habit, accepted=offers_at([rules]))) for habit in HABITS)
    shares = (Arena([rules], 1, GAMES).match(Strategy(), rival).share for rival in rivals)
    return [*taken, *(f"{share.value:.1%}" for share in shares)]


def main() -> None:
    play(Rules())  # compiles
    table = Table("rules", "learning", f"{GAMES:,} games", *HABITS)
    for name, rules in WORKLOADS.items():
        table.add_row(name, *row(rules))
    Console(width=120).print(table)
