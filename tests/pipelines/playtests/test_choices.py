"""The time of a choice, from logs made at a known pace."""

from dataclasses import replace

import numpy as np
import pytest

from engine import Variant, play
from pipelines.features.playtests.fitting import fit_choices
from pipelines.features.playtests.log import LoggedGame
from pipelines.features.playtests.playtest import playtest
from pipelines.features.playtests.result import PlaytestResult
from pipelines.features.playtests.simulated import simulate_set_up
from pipelines.stats.pace import CASUAL, PACES, Pace

PLAIN = Variant.preset("classic", lowest="9").called("Plain")
HOLDING = PLAIN.change(choose_from=3, choosing="random").called("Holding")


def log_at(pace, *variants):
    games = [(each, play(each.rules, 77, number)) for each in variants for number in range(150)]
    rows = (
        f"{round(60 * pace.minutes_of(each.rules, game))} s,{game.turns}"
        + (f",{each.name}" if variants[1:] else "")
        for each, game in games
        if game.winner
    )
    return "\n".join(["Time,Turns" + (",Variant" if variants[1:] else ""), *rows])


def fitted(log, usual=CASUAL):
    return PlaytestResult(playtest(log, HOLDING, {}, [PLAIN, HOLDING]), usual=usual)


@pytest.mark.parametrize("usual", PACES.values(), ids=PACES)
def test_what_the_tables_pace_leaves_over_is_the_time_of_the_choices(usual):
    found = fitted(log_at(replace(usual, choose=7), HOLDING), usual)
    assert found.choices.pace.steps == usual.steps
    assert found.data()["seconds_a_choice"]["value"] == pytest.approx(7, abs=0.2)


def test_its_interval_covers_the_true_time():
    like, chance = simulate_set_up(HOLDING, 4000, 1), np.random.default_rng(1)
    real = simulate_set_up(HOLDING, 4000, 77).at(replace(CASUAL, choose=7))

    def covers():
        picks = enumerate(chance.integers(len(real.work), size=15))
        games = (LoggedGame(row, HOLDING, real.work[n], int(real.turns[n]), "") for row, n in picks)
        seconds = fit_choices([(game, like) for game in games], CASUAL).seconds
        return seconds.low <= 7 <= seconds.high

    assert 0.89 <= np.mean([covers() for _ in range(150)]) < 1


def test_games_without_choices_give_the_pace_of_the_rest():
    found = fitted(log_at(replace(Pace.of_turn(6), choose=2), PLAIN, HOLDING))
    assert found.choices.pace.turn == pytest.approx(6, abs=0.2)
    assert found.choices.seconds.low < 2 < found.choices.seconds.high < 2.5
    assert "as in your other games" in " ".join(found.answer())


def test_a_table_that_is_quicker_than_its_pace_alone_is_offered_no_time():
    found = fitted(log_at(PACES["fast"], HOLDING))
    assert found.choices is None
    assert "doesn't show the time of a choice" in " ".join(found.answer())
