"""A run's most remarkable games, and which chains end games."""

from dataclasses import dataclass

from engine import Rules
from engine.reading.chains import chain_name
from engine.words import count
from pipelines.features.replay.result import ReplayResult
from pipelines.render.table import Entry, Table, labels
from pipelines.stats import intervals
from pipelines.stats.goals import behind_in_words, goes_by_cards_held
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import ENDED, as_sql
from pipelines.stats.pace import Pace
from pipelines.stats.quantities import MINUTES_TAKEN
from pipelines.stats.units import SHARE, duration
from pipelines.store.run import Run
from pipelines.store.views import Connection, views_of

MOST_ROWS = 8
# Each record's title, the games that may hold it, and what it is the greatest of.
RECORDS = {
    "Longest chain": ("longest_chain <> ''", "strlen(longest_chain)"),
    "Biggest pot": ("true", "biggest_pot"),
    "Deepest comeback": ("outcome = 'won'", "-lowest_share"),
    "Longest game": (ENDED, "minutes"),
    "Shortest game": (ENDED, "-minutes"),
}


@dataclass(frozen=True)
class Record:
    title: str
    feat: str
    game: int


def turn_of(record: Record, game: ReplayResult) -> int:
    """At which to open its game. A record for length is the whole game's."""
    replay = game.replay
    if record.title == "Longest chain":
        return replay.first_turn_with(replay.game.longest_chain)
    if record.title == "Biggest pot":
        return replay.turn_of_biggest_pot()
    return replay.turning_point or 0 if record.title == "Deepest comeback" else 0


def minutes_in(run: Run, pace: Pace) -> str:
    return as_sql(MINUTES_TAKEN, run.variant.rules, pace)


def hall_of_fame(run: Run, pace: Pace) -> list[Record]:
    """Of games that tie for a record, the first holds it."""
    rules, minutes = run.variant.rules, minutes_in(run, pace)
    with views_of(run) as db:
        return [record for title in RECORDS for record in holder_of(db, title, rules, minutes)]


def holder_of(db: Connection, title: str, rules: Rules, minutes_sql: str) -> list[Record]:
    able, feat = RECORDS[title]
    if feat == "-lowest_share" and not goes_by_cards_held(rules):
        feat = "race_deficit"
    query = f"""
        SELECT game, longest_chain, biggest_pot, lowest_share, race_deficit, turns,
            {minutes_sql} AS minutes
        FROM games WHERE {able} ORDER BY {feat} DESC, game LIMIT 1
    """
    found = []
    for game, chain, pot, share, deficit, turns, minutes in db.execute(query).fetchall():
        low_point = f"{SHARE.say(share or 0)} of the cards"
        if not goes_by_cards_held(rules):
            low_point = behind_in_words(rules, deficit or 0)
        feats = {
            "Longest chain": f"{count(len(chain), 'war')}: {chain_name(chain)}",
            "Biggest pot": f"{count(pot, 'card')} on the table",
            "Deepest comeback": f"Won from {low_point}",
        }
        length = f"{duration(minutes)}, {count(turns, 'turn')}"
        found.append(Record(title, feats.get(title, length), game))
    return found


def last_chains(run: Run) -> dict[str, Estimate]:
    """The share of all games that ended on each chain, the commonest first."""
    query = f"""
        SELECT last_chain, count(*) AS games FROM games WHERE {ENDED}
        GROUP BY last_chain ORDER BY games DESC, last_chain
    """
    with views_of(run) as db:
        rows = db.execute(query).fetchall()
    return {chain: intervals.share(games, run.games) for chain, games in rows}


def game_of_length(run: Run, length: float, unit: str, pace: Pace) -> int | None:
    """The game that ended nearest to that many minutes or turns."""
    measured = minutes_in(run, pace) if unit == "minutes" else "turns"
    query = f"SELECT game FROM games WHERE {ENDED} ORDER BY abs({measured} - ?), game LIMIT 1"
    with views_of(run) as db:
        row = db.execute(query, [length]).fetchone()
    return int(row[0]) if row else None


def last_chains_table(shares: dict[str, Estimate]) -> Table:
    rows = [
        [Entry(chain_name(chain) or "No war"), Entry.of(share, SHARE)]
        for chain, share in list(shares.items())[:MOST_ROWS]
    ]
    return Table("What the last turn holds", "", labels("Chain", "Share of games"), rows)
