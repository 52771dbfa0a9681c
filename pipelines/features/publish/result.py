"""The published page. Every figure is worked out here, and its script only chooses among them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from markupsafe import Markup

from engine import threads
from engine.batch import play_batch
from engine.columns import OUTCOMES
from engine.rules.changes import Subset
from pipelines.features.compare.result import CompareResult
from pipelines.features.explain.result import ExplainResult
from pipelines.features.replay.result import ReplayResult
from pipelines.features.sheet.result import rule_sheet
from pipelines.render import markup, web
from pipelines.render.charts.model import Ridges
from pipelines.render.comparison import entry, length_distribution
from pipelines.render.cover import Cover
from pipelines.render.document import Block, Text, without_charts
from pipelines.render.table import Entry
from pipelines.stats.attribution import SPREAD, Attribution, play_subsets
from pipelines.stats.comparison import Cell, Comparison
from pipelines.stats.measures import EXPERTS_EDGE, TYPICAL, Measure, are_comparable, war_rate_in
from pipelines.stats.shapley import MOST_EXACT
from pipelines.stats.summary import Summary

HERE = Path(__file__).parent
IF_ANY = ("endless", "unfinished", SPREAD.key, EXPERTS_EDGE.key)
GAMES_TO_CHOOSE_FROM, MOST_TURNS = 200, 300
ROOM_FOR_TURNS = 1_000_000  # bytes, which is half of what a page may be


def page_of(explained: ExplainResult, cover: Cover) -> bytes:
    found, unit = explained.found, explained.unit
    changes, switches = found.changes, explained.weightiest(MOST_EXACT)
    fixed = changes.every - set(switches)
    # A mix's number has a bit for each switch.
    mixes = {
        number: fixed | {place for bit, place in enumerate(switches) if number >> bit & 1}
        for number in range(2 ** len(switches))
    }
    mixes = {number: made for number, made in mixes.items() if changes.can_play(made)}
    subsets = [frozenset[int](), *mixes.values()]
    played = play_subsets(changes, subsets, found.asked, threads.allowed()) if fixed else found
    lengths = length_distribution(Comparison([played.runs[made] for made in subsets]), unit)
    sheet, game = rule_sheet(changes.new), typical_game(found.runs[changes.every])
    page = markup.macros(HERE / "page.html").page(
        cover=cover,
        sheet=sheet,
        old=changes.old.name if changes else "",
        verdict=CompareResult(found.comparison, unit).answer(),
        switches=[changes.each[place] for place in switches],
        fixed=[changes.each[place].label for place in sorted(fixed)],
        figures=dict(zip(mixes, figures(played, list(mixes.values()), unit), strict=True)),
        lengths=lengths,
        across=across(lengths),
        explained=explained,
        parts=html(list(without_charts(explained.details()))),
        game=game,
        turns=turns_of(game),
        rules=html(sheet.blocks),
        made=explained.made(),
        rules_file=changes.new.to_toml(),
        stylesheet=markup.stylesheet(HERE / "page.css"),
        script=Markup((HERE / "page.js").read_text("utf-8")),
    )
    return str(page).encode()


def html(blocks: Sequence[Block]) -> Markup:
    """They go under one of the page's own sections, so theirs become headings."""
    lower = (
        replace(each, style="heading")
        if isinstance(each, Text) and each.style == "section"
        else each
        for each in blocks
    )
    return Markup("\n").join(map(web.block, lower))


def figures(
    played: Attribution, mixes: Sequence[Subset], unit: str
) -> Iterator[list[tuple[str, Entry]]]:
    """Each mix's, against the old rules."""
    usual = (f"typical_{unit}", f"long_{unit}", "comebacks", war_rate_in(unit).key, "wins_1")
    seen = (key for key in IF_ANY if any(played.figure(made, key).value > 0 for made in mixes))
    measures = [played.measures[key] for key in (*usual, *seen) if key in played.measures]

    def figure(made: Subset, measure: Measure) -> Entry:
        now, was = played.figure(made, measure.key), played.ends(measure.key)[0]
        rounding = measure.unit.fit(now, baseline=was)
        if not (
            made and are_comparable(measure, played.changes.old.rules, played.runs[made].rules)
        ):
            return Entry.rounded(now, rounding)
        gap = played.since_the_old(made, measure.key)
        return entry(Cell(rounding, now, was, is_real=gap.excludes(0) if gap.is_finite else None))

    return ([(each.label, figure(made, each)) for each in measures] for made in mixes)


def across(chart: Ridges) -> Callable[[float], float]:
    """Where a length is on its axis, in percent."""
    scale = math.log if chart.x.log else float
    first, last = scale(chart.edges[0]), scale(chart.edges[-1])
    return lambda length: round(100 * (scale(length) - first) / (last - first), 2)


def typical_game(run: Summary) -> ReplayResult:
    """One that is won, if any is, and of the typical length unless that is tediously long."""
    columns = play_batch(run.rules, run.seed, range(GAMES_TO_CHOOSE_FROM)).columns
    away = abs(columns["turns"] - min(run.turns.quantile(TYPICAL).value, MOST_TURNS))
    best = np.lexsort((away, columns["outcome"] != OUTCOMES.index("won")))[0]
    return ReplayResult(run.rules, run.seed, int(best), pace=run.pace)


def turns_of(game: ReplayResult) -> list[Markup]:
    """As many as there is room for."""
    turns, room = [], ROOM_FOR_TURNS
    for blocks in game.turn_by_turn():
        turn = html(blocks)
        if (room := room - len(turn.encode())) < 0:
            break
        turns.append(turn)
    return turns
