"""The kernel's speed beside that of baseline.c: `python -m tests.benchmarks.kernel`."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

from rich.console import Console
from rich.table import Table

from engine import Rules, play
from engine.batch import play_batch
from engine.rules.building import GALLERY
from engine.rules.countries import COUNTRY
from pipelines import simulate
from tests.benchmarks.timing import best_of, build_baseline, seconds, time_baseline

GAMES = 100_000
ROUNDS = 5


def with_ready_made(*keys: str) -> Rules:
    return Rules(
        effects=[effect for key in keys for effect in GALLERY[key].effects], turn_limit=300
    )


WORKLOADS = {
    "Classic": Rules.preset("classic"),
    "War 20XX": Rules.preset("20xx"),
    "M.A.D., four raiders": Rules.preset("mad", players=4, styles=["raider"] * 4),
    "M.A.D., two raiders": Rules.preset("mad", styles=["raider"] * 2),
    "M.A.D., two experts": Rules.preset("mad"),
    "M.A.D., four experts": Rules.preset("mad", players=4),
    "Classic, reshuffled won piles": Rules.preset("classic", won_cards="reshuffle"),
    "Classic, three players": Rules.preset("classic", players=3),
    "three effects that seldom fire": with_ready_made("tolls", "casualties"),
    "three effects, of suits and wars": with_ready_made("trumps", "secret_agent", "casualties"),
    "three effects that fire most turns": with_ready_made("red_negatives", "trumps", "suit_wars"),
}
HOUSE_RULES = {
    "eight players, two decks": Rules(players=8, decks=2),
    "missing cards and two head starts": Rules(missing="A,7,7", head_start=(2, 6)),
    "a pick-up order each": Rules.preset("20xx", pickup=("high_first", "winner_first")),
    "an upset": Rules(upsets="2>A"),
    "jokers mean war": Rules(jokers=2, war_cards="JK"),
    "wars as long as the tied card": Rules(war_size="rank_down"),
    "Maths War, sums": Rules(maths="sum"),
    "Maths War, fractions, four players": Rules(maths="fraction", players=4),
    "the lowest wins": Rules(lowest_wins=True),
    "wars by a die": Rules(war_size="die"),
    "ties cancel, four players": Rules(ties="cancel", players=4),
    "rescue, four players, 200 turns": Rules(players=4, rescue=5, turn_limit=200),
    "stop at first out, four players": Rules(players=4, stop_at_first_out=True),
}
RECORDED_GAMES = 200
FIRST_GAME = """
import time, engine
start = time.process_time()
engine.play(engine.Rules())
print(time.process_time() - start)
"""


def speeds(baseline: Path) -> Table:
    table = Table("one thread", "ns a flip", "baseline.c", "ratio", "games a second")
    for name, rules in WORKLOADS.items():
        table.add_row(name, *speed(rules, baseline))
    return table


def speeds_of_house_rules(baseline: Path) -> Table:
    table = Table("one thread", "ns a pair of cards", "baseline.c", "ratio", "games a second")
    for name, rules in HOUSE_RULES.items():
        table.add_row(name, *speed(rules, baseline, pairs_a_flip(rules)))
    return table


def pairs_a_flip(rules: Rules) -> float:
    games = [play(rules, game=number, record=True) for number in range(RECORDED_GAMES)]
    laid = sum(event.kind == "lay" for game in games for event in game.events)
    return laid / 2 / sum(game.flips for game in games)


def speed(rules: Rules, baseline: Path, units_a_flip: float = 1) -> list[str]:
    units = simulate(rules, GAMES)["flips"].sum() * units_a_flip
    taken, to_beat = best_of(
        ROUNDS,
        lambda: seconds(lambda: simulate(rules, GAMES, workers=1)),
        lambda: time_baseline(baseline, GAMES),
    )
    each = taken * 1e9 / units
    return [f"{each:.1f}", f"{to_beat:.1f}", f"{each / to_beat:.2f}×", f"{GAMES / taken:,.0f}"]


def other_costs(baseline: Path) -> Iterator[tuple[str, str]]:
    yield "two threads against one, Classic", gain_from_two_threads(play_classic)
    yield "the same for baseline.c", gain_from_two_threads(partial(run_baseline_twice, baseline))
    yield "7 × 7 countries, 10,000 games each, two threads", f"{time_of_a_table():.1f} s"
    yield "a batch of no games, under new rules", f"{overhead_of_a_batch() * 1e6:.0f} µs"
    yield "one-time compile", f"{compile_time():.1f} s"


def gain_from_two_threads(work: Callable[[int], object]) -> str:
    """Of total times, since the best single round would be one thread's luckiest."""
    rounds = [[seconds(partial(work, n), time.perf_counter) for n in (1, 2)] for _ in range(12)]
    one, two = map(sum, zip(*rounds, strict=True))
    return f"{one / two:.2f}× faster"


def play_classic(workers: int) -> None:
    simulate(Rules(), 6 * GAMES, workers=workers)


def run_baseline_twice(baseline: Path, workers: int) -> None:
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(partial(time_baseline, baseline), [3 * GAMES] * 2))


def time_of_a_table() -> float:
    pairings = [Rules.preset("mad", countries=pair) for pair in product(COUNTRY.labels, repeat=2)]
    return seconds(
        lambda: [simulate(each, 10_000, workers=2) for each in pairings], time.perf_counter
    )


def overhead_of_a_batch() -> float:
    variants = [Rules(turn_limit=limit) for limit in range(1, 501)]
    return seconds(lambda: [play_batch(each, 1, range(0)) for each in variants]) / len(variants)


def compile_time() -> float:
    with tempfile.TemporaryDirectory() as empty_cache:
        settings = os.environ | {"NUMBA_CACHE_DIR": empty_cache}
        return float(subprocess.check_output([sys.executable, "-c", FIRST_GAME], env=settings))


def main() -> None:
    console = Console()
    costs = Table("other costs", "measured")
    with tempfile.TemporaryDirectory() as folder:
        console.print(speeds(baseline := build_baseline(Path(folder))))
        console.print(speeds_of_house_rules(baseline))
        for row in other_costs(baseline):
            costs.add_row(*row)
    console.print(costs)


if __name__ == "__main__":
    main()
