"""How much the deal decides."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import Rules
from engine.reading.cards import card_name
from engine.words import capital
from pipelines.features.result import Answer
from pipelines.render.charts.model import Axis, Lines, Series
from pipelines.render.document import Block
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.summary import player_name
from pipelines.stats.units import COUNT, ROUGH_SHARE, SHARE
from pipelines.store.run import Run
from pipelines.store.views import views_of

FEWEST_DEALS = 30  # with that many top cards, for its win chance to be worth showing


def wins_by_top_cards(run: Run) -> dict[int, Estimate]:
    """Seat 1's chance, by how many of the deck's top cards it was dealt."""
    query = """
        SELECT top_cards_1, count(*) FILTER (winner = 1), count(*) FROM games
        GROUP BY 1 HAVING count(*) >= ? ORDER BY 1
    """
    with views_of(run) as db:
        rows = db.execute(query, [min(FEWEST_DEALS, run.games // 10)]).fetchall()
    return {cards: intervals.share(wins, games) for cards, wins, games in rows}


@dataclass(frozen=True)
class DealResult(Answer):
    rules: Rules
    chances: dict[int, Estimate]  # seat 1's, by its top cards
    colour: int = 0

    @property
    def top_cards(self) -> str:
        jokers = " and jokers" if self.rules.jokers else ""
        return f"{card_name(self.rules.highest)}s{jokers}"

    def answer(self) -> list[str]:
        first, chances = player_name(self.rules, 1), self.chances
        if len(chances) < 2:
            return [f"{first} always gets as many {self.top_cards}, so only the shuffle matters."]
        fewest, most = min(chances), max(chances)
        return [
            f"{first} wins {ROUGH_SHARE.say(chances[fewest].value)} of games with {fewest} of the "
            f"{self.top_cards}, and {ROUGH_SHARE.say(chances[most].value)} with {most}."
        ]

    def details(self) -> Iterator[Block]:
        first, chances = player_name(self.rules, 1), self.chances
        yield Lines(
            "Win chance by top cards dealt",
            "The steeper the line, the more is decided before a card is turned.",
            Axis(f"{capital(self.top_cards)} dealt to {first}", COUNT, whole=True),
            Axis(f"{first} wins", SHARE, (0, 1.02)),
            [Series(f"{first} wins", self.colour, list(chances), list(chances.values()))],
            dots=True,
        )
