"""`decisions`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from engine import Variant
from engine.batch import LARGEST_SEED, checked
from engine.words import capital, count, series
from pipelines.features.arguments import Changes, RulesLike, variant_of, warn_of_idle
from pipelines.features.decisions.behaviour import in_words
from pipelines.features.decisions.study import Restricted, Study, study
from pipelines.features.result import MEASURED, Result, frame
from pipelines.render.charts.model import Axis, Ranking, Series, shortened
from pipelines.render.comparison import entry
from pipelines.render.document import Block, listed, notes
from pipelines.render.progress_bars import Progress, running
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import Cell
from pipelines.stats.decisions import EDGE_GAMES, OFTEN_STALLED, Edge, has_decisions, is_unlearnt
from pipelines.stats.figures import edge_data, estimate_data
from pipelines.stats.intervals import Estimate, exact
from pipelines.stats.units import PER_GAME, ROUGH_SHARE
from pipelines.store.shards import checked_games

NOTHING_TO_DECIDE = "There is nothing to decide: no held cards, no optional rule and no nukes."
NOT_PERFECT = "The expert is the best player that we found, and not a perfect one."


@dataclass(frozen=True, repr=False, eq=False)
class DecisionsResult(Result):
    """Whether a game's choices matter, and whether they are obvious.

    `verdict` is "skill", "obvious", "no_skill", "beaten" or "unclear", and None without choices.
    `table` has the expert's share of the wins `against` each `subject` of the ladder, and what it
    gains or loses if it must `always`, or may `never`, make a choice.
    """

    variant: Variant
    games: int  # in each match
    found: Study | None
    colour: int = 0

    @classmethod
    def of(cls, variant: Variant, seed: int, games: int, colour: int = 0) -> "DecisionsResult":
        """Internal."""
        found = study(variant.rules, seed, games) if has_decisions(variant.rules) else None
        return cls(variant, games, found, colour)

    @property
    def verdict(self) -> str | None:
        return self.found.edge.kind if self.found else None

    def answer(self) -> list[str]:
        if not (found := self.found):
            return [NOTHING_TO_DECIDE]
        return [*on_skill(found.edge), *on_effects(found), *on_choosing_last(found)]

    def details(self) -> list[Block]:
        return [self.ladder(), *self.under_the_ladder()] if self.found else []

    def ladder(self) -> Ranking:
        """Internal."""
        assert self.found
        rungs, even = rungs_of(self.found), 1 / self.variant.rules.players
        names = ["The expert", *(rung.rival.label for rung in rungs)]
        shares = [exact(even), *map(rivals_share, rungs)]  # its own is even by symmetry
        axis = Axis("Share of the wins", ROUGH_SHARE, (0, 1.15 * max(s.high for s in shares)))
        series = [Series(self.variant.name, self.colour, names, shares)]
        caption = f"Each kind of player against one expert, in {shortened(self.variant.name)}."
        return Ranking("The ladder of players", caption, axis, series, even)

    def under_the_ladder(self) -> Iterator[Block]:
        """Internal."""
        assert self.found
        ladder, rules = self.ladder(), self.variant.rules
        rows = [
            [Entry(rung.rival.label), Entry.of(rivals_share(rung), ROUGH_SHARE)]
            for rung in rungs_of(self.found)
        ]
        rows.insert(0, labels("The expert", ROUGH_SHARE.say(1 / rules.players)))
        yield Table(ladder.title, ladder.caption, labels("Player", "Wins"), rows, stands_in=True)
        yield from listed("What the expert does", in_words(self.found.tendencies))
        yield from [worth_table(self.found)] if self.found.worth else []
        remarks = {
            NOT_PERFECT: True,
            "It learnt its nukes under other rules.": is_unlearnt(rules),
            "A rung that names only a habit or only a style leaves the other to the expert.": (
                rules.mad and self.found.edge.habit
            ),
            f"Each match is {count(self.games, 'game')}, with the seats taken in turn.": True,
        }
        yield from notes(*on_stalling(self.found), " ".join(filter(remarks.get, remarks)))

    def data(self) -> dict[str, Any] | None:
        if not (found := self.found):
            return None
        return edge_data(found.edge) | {
            "ladder": [rung_data(rung) for rung in found.ladder],
            "two_lines": found.edge.two_lines and rung_data(found.edge.two_lines),
            "choices": [
                {"choice": choice.label} | {how: restricted_data(e) for how, e in ways.items()}
                for choice, ways in found.worth.items()
            ],
            "choosing_last": found.choosing_last and restricted_data(found.choosing_last),
            "behaviour": [each._asdict() for each in found.tendencies],
        }

    def _table(self) -> pl.DataFrame:
        rows: list[list[object]] = []
        if found := self.found:
            rows += [[rung.rival.label, "against", rung.share] for rung in rungs_of(found)]
            rows += [[label, how, each.gain] for label, how, each in restrictions_in(found)]
        return frame({"subject": str, **MEASURED}, rows)


def rungs_of(found: Study) -> list[Edge]:
    """The strongest first, with the rule of two lines if it is a step above the habits."""
    rule = [found.edge.trick] if found.edge.trick else []
    return sorted([*rule, *found.ladder], key=lambda rung: rung.share.value)


def restrictions_in(found: Study) -> Iterator[tuple[str, str, Restricted]]:
    for choice, ways in found.worth.items():
        yield from ((choice.label, how, each) for how, each in ways.items())
    if found.choosing_last:
        yield "Choosing last", "always", found.choosing_last


def rivals_share(rung: Edge) -> Estimate:
    return exact(1).minus(rung.share).times(1 / (rung.players - 1))


def on_skill(edge: Edge) -> Iterator[str]:
    yield edge.verdict()
    if trick := edge.trick:
        partly = f"Some of that is one trick: {trick.holding()}."
        yield f"{capital(edge.describe())}." if trick.is_slight else partly


def on_effects(found: Study) -> Iterator[str]:
    for name, ways in found.unskilled.items():
        yield f"Whether to use {name} takes no skill: {series(ways, 'or')} using it does as well."


def on_choosing_last(found: Study) -> Iterator[str]:
    if last := found.choosing_last:
        rounding = ROUGH_SHARE.fit(last.share, baseline=last.free)
        worth = rounding.gap(last.share, last.free) if last.is_real else "nothing measurable"
        yield (
            f"Choosing last is worth {worth}: an expert who always does takes "
            f"{rounding.with_interval(last.share)} of the wins, against "
            f"{rounding.say(last.free.value)} when the last winner shows first."
        )


def on_stalling(found: Study) -> Iterator[str]:
    stalled = {f"against “{rung.rival.label}”": rung.stalled for rung in rungs_of(found)}
    stalled |= {f"for {label} ({how})": each.stalled for label, how, each in restrictions_in(found)}
    often = [f"{ROUGH_SHARE.say(n)} {where}" for where, n in stalled.items() if n >= OFTEN_STALLED]
    if often:
        yield capital(f"games that don't end count as shared: {series(often)}.")


def worth_table(found: Study) -> Table:
    rows, rounding = [], ROUGH_SHARE.fit(*(each.share for _, _, each in restrictions_in(found)))
    for choice, ways in found.worth.items():
        free = ways["always"].free
        times = "" if choice.times is None else f"{PER_GAME.say(choice.times)} times a game"
        cells = (Cell(rounding, e.share, free, "", e.correlation, e.is_real) for e in ways.values())
        rows.append([Entry(choice.label, times), Entry.rounded(free, rounding), *map(entry, cells)])
    caption = (
        "An expert's share of the wins when it is free to choose, when it must always and when it "
        "may never, against experts who are free. It takes each seat that has the choice."
    )
    header = labels("Choice", "Free", "Always", "Never")
    return Table("What each choice is worth", caption, header, rows, short_title="Choices")


def rung_data(rung: Edge) -> dict[str, Any]:
    figures = edge_data(rung)
    return {"name": rung.rival.label} | {key: figures[key] for key in figures if key != "verdict"}


def restricted_data(each: Restricted) -> dict[str, Any]:
    figures = {"expert_wins": each.share, "when_free": each.free, "gain": each.gain}
    estimates = {key: estimate_data(figure) for key, figure in figures.items()}
    return estimates | {"is_real": each.is_real, "never_end": each.stalled}


def decisions(
    rules: RulesLike,
    *,
    settings: Changes | None = None,
    games: int = EDGE_GAMES,
    seed: int = 1,
    progress: Progress = True,
) -> DecisionsResult:
    """Whether held cards, optional rules and nukes add skill, or only an obvious move.

    >>> decisions("classic", settings={"choose_from": 5}).verdict

    `games` is for each match. The other arguments are as in `compare`.
    """
    variant = warn_of_idle(variant_of(rules, settings))
    seed, games = checked("seed", seed, 0, LARGEST_SEED), checked_games(games)
    with running("Trying other ways to decide", progress):
        return DecisionsResult.of(variant, seed, games)
