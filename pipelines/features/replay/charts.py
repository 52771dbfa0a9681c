"""The cards, or points, that each seat held through one game, with its wars and launches marked."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from pipelines.features.replay.replay import Replay, Turn
from pipelines.render.charts import template
from pipelines.render.charts.model import NEUTRAL, Axis, Lines, Series, colour, place_of_seat
from pipelines.stats.comparison import seat_name
from pipelines.stats.intervals import exact
from pipelines.stats.units import COUNT

MOST_POINTS = 600
HEIGHT = 210


def held_title(replay: Replay) -> str:
    if replay.rules.goal == "points":
        return "Points"
    return "Cards held" if replay.rules.choose_from == 1 else "Cards in hand and piles"


def held(replay: Replay, turn: Turn) -> tuple[int, ...]:
    return turn.points if replay.rules.goal == "points" else turn.cards


def thinned(replay: Replay) -> list[Turn]:
    """Few enough to draw at once, with the turning point and the end among them."""
    turns = replay.turns
    places = {*range(0, len(turns), math.ceil(len(turns) / MOST_POINTS)), len(turns) - 1}
    return [turns[place] for place in sorted(places | {replay.turning_point or 0})]


def stretch_of_marks(replay: Replay) -> int:
    """The turns that one mark stands for: 1, unless there are more marks than can be told apart."""
    marked = sum(bool(turn.chain) or turn.has_launch for turn in replay.turns)
    return 1 if marked <= MOST_POINTS else math.ceil(len(replay.turns) / MOST_POINTS)


def one_a_stretch(turns: Iterable[Turn], stretch: int) -> list[Turn]:
    stretches = groupby(turns, lambda turn: turn.number // stretch)
    return [max(each, key=lambda turn: len(turn.chain)) for _, each in stretches]


def held_caption(replay: Replay) -> str:
    key = "▲ is a war, larger for a longer chain" + (", and ★ a launch" if replay.rules.mad else "")
    stretch = stretch_of_marks(replay)
    return f"{key}." + (f" Each mark stands for those of {stretch:,} turns." if stretch > 1 else "")


def held_chart(replay: Replay) -> Lines:
    """Every turn, for a download. `held_figure` draws it."""
    numbers, rules = [turn.number for turn in replay.turns], replay.rules
    series = [
        Series(
            seat_name(rules, seat),
            place_of_seat(seat),
            numbers,
            [exact(held(replay, turn)[seat - 1]) for turn in replay.turns],
        )
        for seat in range(1, rules.players + 1)
    ]
    axes = Axis("Turn", COUNT), Axis(held_title(replay), COUNT)
    return Lines(held_title(replay), held_caption(replay), *axes, series, band="")


def held_figure(replay: Replay, current: int) -> template.Figure:
    shown, turns, stretch = thinned(replay), replay.turns, stretch_of_marks(replay)
    traces = [seat_line(replay, seat, shown) for seat in range(replay.rules.players)]
    traces += [
        marks(replay, one_a_stretch((t for t in turns if t.chain), stretch), "War", "triangle-up"),
        marks(replay, one_a_stretch((t for t in turns if t.has_launch), stretch), "Nuke", "star"),
    ]
    y = template.titled(held_title(replay)) | {"rangemode": "tozero"}
    layout = template.layout(HEIGHT, template.titled("Turn"), y, current)
    layout |= {"hovermode": "x", "annotations": turning_point(replay)}
    return {"data": traces, "layout": layout}


def seat_line(replay: Replay, seat: int, turns: Sequence[Turn]) -> template.Figure:
    shade = colour(place_of_seat(seat + 1))
    return {
        "type": "scatter",
        "mode": "lines+markers",  # only markers can be clicked
        "name": template.plain(seat_name(replay.rules, seat + 1)),
        "x": [turn.number for turn in turns],
        "y": [held(replay, turn)[seat] for turn in turns],
        "line": {"color": shade, "width": 2},
        "marker": {"size": 1, "color": shade},
        "hoverlabel": {"namelength": -1},  # Plotly would cut it at 15 letters, escapes and all
    }


def marks(replay: Replay, turns: Sequence[Turn], name: str, symbol: str) -> template.Figure:
    """Along the foot of the chart. A longer chain has a larger mark."""
    is_war = name == "War"
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [turn.number for turn in turns],
        "y": [0 if is_war else max(held(replay, turn)) for turn in turns],
        "marker": {
            "symbol": symbol,
            "color": NEUTRAL if is_war else colour(5),
            "size": [min(5 + 2 * len(turn.chain), 16) if is_war else 11 for turn in turns],
        },
        "hoverinfo": "name",
        "cliponaxis": False,
    }


def turning_point(replay: Replay) -> list[template.Figure]:
    turn, winner = replay.turning_point, replay.game.winner
    if turn is None or winner is None:
        return []
    cards = held(replay, replay.turns[turn])
    has_room_below = 3 * cards[winner - 1] > max(cards)
    place = {"x": turn, "y": cards[winner - 1], "ax": 0, "ay": 22 if has_room_below else -30}
    return [place | {"text": "Turning point", "arrowcolor": NEUTRAL, "arrowwidth": 1}]
