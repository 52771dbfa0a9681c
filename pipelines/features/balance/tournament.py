"""Every lineup played and stored, and read back for who wins and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine import Rules, Variant, progress, threads
from engine.batch import LARGEST_SEED, checked
from engine.rules.countries import NO_COUNTRY
from engine.rules.effects import in_force
from engine.rules.seats import countries_of
from pipelines.lineups import (
    Lineup,
    Score,
    at_a_table_of,
    games_a_lineup,
    lineups,
    require_countries,
    ring_of,
    seated,
    seed_of,
    title_of,
)
from pipelines.stats import intervals
from pipelines.stats.decisions import EDGE_GAMES, Edge, experts_edge
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import as_sql
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.quantities import MINUTES_TAKEN
from pipelines.stats.standings import FEWEST_GAMES, GAMES_A_PAIRING, Standings
from pipelines.store.run import Run
from pipelines.store.shards import MOST_GAMES
from pipelines.store.store import Store
from pipelines.store.views import Connection, views_of_several
from pipelines.store.workers import each_of

FINAL_BLOWS = {
    "radiation": "ending = 'radiation'",
    "nuke": "ending = 'nuke'",
    "war": "ending IN ('war', 'kamikaze')",
    "battle": "ending = 'battle'",
    "other": "ending NOT IN ('radiation', 'nuke', 'war', 'kamikaze', 'battle')",
}
OWN_COUNTS = ("power_uses", "launches", "steals", "irradiated")


@dataclass(frozen=True, eq=False)
class Tournament:
    variant: Variant
    games: int  # for each pairing
    seed: int
    standings: Standings
    figures: dict[str, dict[str, Estimate]]  # by country, the strongest first, and by measure
    edge: Edge


def play_tournament(
    variant: Variant,
    store: Store,
    games: int = GAMES_A_PAIRING,
    seed: int = 1,
    pace: Pace = CASUAL,
    *,
    kept: bool = False,
) -> Tournament:
    require_countries(variant)
    checked("games", games, FEWEST_GAMES, MOST_GAMES)
    checked("seed", seed, 0, LARGEST_SEED)
    players, countries = variant.rules.players, countries_of(variant.rules)
    tables = {size: at_a_table_of(variant, size).rules for size in (2, players)}
    # The set-up for two may lack a country of this table's.
    absent = {
        c: p for c, p in variant.rules.new_countries.items() if c not in countries_of(tables[2])
    }
    tables[2] = tables[2].change(new_countries=absent)
    sizes = {size: games_a_lineup(games, size, countries) for size in tables}
    together = lineups(players, countries)
    alone = [lineup for country in countries for lineup in lineups(2, (country, NO_COUNTRY))]
    plan = {at: seated(tables[len(at)], at) for at in [*together, *alone]}

    def play(lineup: Lineup) -> Run:
        named = variant.with_rules(plan[lineup], title_of(lineup))
        each, own_seed = sizes[len(lineup)], seed_of(lineup, seed)
        return store.run(named, each, own_seed, kept=kept, workers=1)

    with progress.step(0.9):
        runs = dict(zip(plan, each_of(list(plan), play, threads.allowed()), strict=True))
    edge = experts_edge(ring_of(tables[players]), seed, min(games, EDGE_GAMES))
    with views_of_several([runs[at] for at in alone]) as db:
        against_nobody = standings(db, runs, alone)
    with views_of_several([runs[at] for at in together]) as db:
        ranked = standings(db, runs, together)
        minutes = as_sql(MINUTES_TAKEN, plan[together[0]], pace)
        seatings = {runs[at].id: at for at in together}
        fired = [firings(tables[players], seat, seatings) for seat in range(1, players + 1)]
        sums = [seat_sums(db, seat, minutes, own) for seat, own in enumerate(fired, start=1)]

    def figures(country: str) -> dict[str, Estimate]:
        return {
            "win_rate": ranked.win_rates[country],
            "against_no_country": against_nobody.matchup(country, NO_COUNTRY),
            "draws": ranked.draws(country),
            **pooled([sums[at.index(country)][runs[at].id] for at in ranked.tables_with(country)]),
        }

    return Tournament(variant, games, seed, ranked, {c: figures(c) for c in ranked.win_rates}, edge)


def standings(db: Connection, runs: dict[Lineup, Run], tables: Sequence[Lineup]) -> Standings:
    wins = ", ".join(f"count(*) FILTER (winner = {seat + 1})" for seat in range(len(tables[0])))
    query = (
        f"SELECT run, count(*), count(*) FILTER (outcome = 'draw'), {wins} FROM games GROUP BY run"
    )
    rows = db.execute(query).fetchall()
    scores = {run: Score(games, draws, tuple(won)) for run, games, draws, *won in rows}
    return Standings({lineup: scores[runs[lineup].id] for lineup in tables})


def firings(rules: Rules, seat: int, seatings: Mapping[str, Lineup]) -> dict[str, str]:
    """SQL for each rule that is one country's, in the runs where that country has this seat."""
    found = {}
    for number, effect in in_force(rules.effects).items():
        if runs := [f"'{run}'" for run, at in seatings.items() if at[seat - 1] == effect.only]:
            found[f"fired_{number}"] = f"if(run IN ({', '.join(runs)}), fired_{number}::BIGINT, 0)"
    return found


def seat_sums(
    db: Connection, seat: int, minutes: str, fired: Mapping[str, str]
) -> dict[str, dict[str, float]]:
    """By run. A rule of the country's own is a power like any other."""
    uses = " + ".join([f"power_uses_{seat}", *fired.values()])
    values = {name: f"{name}_{seat}" for name in OWN_COUNTS} | {"minutes": minutes}
    values |= {"power_uses": uses, **fired}
    sums = {"games": "count(*)", "uses_power": f"count(*) FILTER ({uses} > 0)"}
    sums |= {blow: f"count(*) FILTER ({test})" for blow, test in FINAL_BLOWS.items()}
    for name, value in values.items():
        sums[f"{name} count"] = f"count({value})"
        sums[f"{name} sum"] = f"coalesce(sum({value}), 0)"
        sums[f"{name} squares"] = f"coalesce(sum(({value}) * ({value})), 0)"
    rows = db.execute(f"SELECT run, {', '.join(sums.values())} FROM games GROUP BY run").fetchall()
    return {run: dict(zip(sums, row, strict=True)) for run, *row in rows}


def pooled(rows: Sequence[dict[str, float]]) -> dict[str, Estimate]:
    sums = {name: sum(row[name] for row in rows) for name in rows[0]}

    def average(name: str) -> Estimate:
        if not (count := int(sums[f"{name} count"])):
            return intervals.UNKNOWN
        mean = sums[f"{name} sum"] / count
        return intervals.mean(mean, max(0, sums[f"{name} squares"] / count - mean**2), count)

    fired = [name.split()[0] for name in sums if name.startswith("fired_")]
    return {
        "mean_minutes": average("minutes"),
        "uses_power": intervals.share(sums["uses_power"], sums["games"]),
        **{name: average(name) for name in (*OWN_COUNTS, *fired)},
        **{f"ended_by_{blow}": intervals.share(sums[blow], sums["games"]) for blow in FINAL_BLOWS},
    }
