"""A rule card's timer and boxes. The browser keeps them, and sends only games that are over."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.opening import go_to
from dashboard.pages.playtests.keeping import open_log
from dashboard.pages.playtests.state import LOG, set_text
from dashboard.results import store
from dashboard.server import scripts
from dashboard.state.session import session
from dashboard.widgets.controls import guarded
from engine import InputError, Variant
from engine.words import count, quoted
from pipelines.features.playtests import timed_games
from pipelines.features.tune.card_pictures import tracks
from pipelines.render import markup
from pipelines.stats.timing import TIMED_TURNS

CARD = markup.macros(Path(__file__).with_name("card.html"))
SCRIPT = f"const script = await {scripts.module('scorecard')};\nexport default script.scorecard;"
mount = st.components.v2.component("scorecard", js=SCRIPT, isolate_styles=False)


def scorecard(variant: Variant, on_timed: Callable[[float], None] | None = None) -> None:
    """`on_timed` is offered the seconds that a few turns took."""
    timed_turns = TIMED_TURNS if on_timed else 0
    data = {
        "html": CARD.scorecard(tracks(variant.rules), timed_games.winners(variant), timed_turns),
        "rules": variant.called("").to_stored_line(),
        "name": variant.name,
        "receipt": session().results.get("receipt"),
    }

    def sent(event: str, does: Callable[[Any], object]) -> Callable[[], None]:
        return guarded(lambda: (value := st.session_state["scorecard"][event]) and does(value))

    mount(
        key="scorecard",
        data=json.dumps(data).encode(),  # as in `plot`
        on_game_change=sent("game", log),
        on_open_change=sent("open", lambda _: open_the_log(variant)),
        on_timed_change=sent("timed", on_timed or float),
    )


def log(sent: dict[str, Any]) -> None:
    """The browser sends it until it has a receipt, which lacks words if the game was refused."""
    receipt = session().results["receipt"] = {"id": sent["id"]}
    variant = Variant.from_stored_line(sent["rules"]).called(sent["name"])
    game = timed_games.TimedGame(variant, **sent["game"])
    before = timed_games.log_for(home := store().home, variant)
    kept = timed_games.record(home, game, is_taken_back=sent["isTakenBack"])
    if before and before[1].text == LOG.value:  # it is open in Playtests
        set_text(kept.text)
    games = count(len(kept.text.splitlines()) - 1, "game")
    receipt["said"] = f"Logged: {game.in_words()}. {quoted(kept.name)} now has {games}."


def open_the_log(variant: Variant) -> None:
    if not (found := timed_games.log_for(store().home, variant)):
        raise InputError("The log of these games is no longer saved.")
    open_log(found[1])
    go_to("playtests")
