"""Wars a minute, dull stretches, settling, the shape of a game, and the headline."""

import re
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

from engine import Rules, Variant
from engine.batch import play_batch
from engine.rulebook.changes import the_one_change
from pipelines import compare, simulate
from pipelines.features.compare import verdict
from pipelines.features.replay.replay import Replay
from pipelines.render import comparison as charts
from pipelines.stats import course
from pipelines.stats.comparison import Comparison
from pipelines.stats.course import STAGES, play_course
from pipelines.stats.measures import COMPARED
from pipelines.stats.measuring import sample_of, summarise
from pipelines.stats.pace import CASUAL
from pipelines.stats.pairing import PairedRuns, paired
from pipelines.stats.side_games import with_side_games
from pipelines.stats.units import ROUGH_SHARE

RULES = [
    Rules(lowest="9"),
    Rules(lowest="9", pickup="seat_order"),
    Rules(lowest="8", players=3, rescue=3, turn_limit=60),
    Rules(lowest="8", won_cards="reshuffle", maths="sum"),
    Rules.preset("20xx", wars_to_win=3),
    Rules.preset("mad", countries=["usa", "japan"]),
]


@pytest.fixture
def compared(store):
    def play(preset, games=2000, **settings):
        run = store.run(variant := Variant.preset(preset, **settings), games)
        summary = paired(run, summarise(run, variant))
        return with_side_games(summary)

    return play


def is_dull(turn):
    was_negated = sum(event.kind == "negate" for event in turn.events)
    launches = sum(event.kind in ("launch", "free_strike") for event in turn.events)
    return not turn.chain and launches == was_negated


def leaders(replay):
    leader, wars = None, [0] * replay.rules.players
    for turn in replay.turns:
        for event in turn.events:
            if event.kind == "win" and turn.chain:
                wars[event.seat - 1] += 1
        score = wars if replay.rules.wars_to_win else list(turn.score)
        leader = score.index(max(score)) + 1 if score.count(max(score)) == 1 else leader
        yield leader


@pytest.mark.parametrize("rules", RULES)
def test_the_course_agrees_with_each_games_replay(rules, monkeypatch):
    monkeypatch.setattr(course, "TURNS_AT_A_TIME", 300)
    found = play_course(rules, 5, 25)
    for number, game in enumerate(found.games):
        replay = Replay.of(rules, 5, number)
        turns, winner = replay.turns, replay.game.winner
        if replay.game.outcome not in ("won", "draw"):
            assert np.isnan([game["dull"]["turns"], game["settled"]]).all()
            continue
        stretches = [len(list(run)) for dull, run in groupby(turns[1:], is_dull) if dull]
        assert game["dull"]["turns"] == max(stretches, default=0)
        if winner:
            behind = [n for n, leader in enumerate(leaders(replay)) if leader != winner]
            last = len(turns) - 1
            assert game["settled"] == min(max(behind, default=-1) + 1, last) / last
            halfway = turns[round(last / 2)].cards
            assert game["shares"][len(STAGES) // 2] == pytest.approx(
                halfway[winner - 1] / sum(halfway)
            )


def test_a_dull_stretch_takes_its_turns_and_its_shuffles():
    plain, shuffled = (play_course(Rules(won_cards=way), 1, 50) for way in ("under", "reshuffle"))
    assert plain.dull_minutes(CASUAL) == pytest.approx(plain.dull_turns * 3.5 / 60)
    shuffles = (60 * shuffled.dull_minutes(CASUAL) - 3.5 * shuffled.dull_turns) / 12
    assert shuffles == pytest.approx(shuffles.round())
    assert shuffles.mean() > 2


def test_war_rates_are_all_the_wars_over_all_the_time(compared):
    run, rows = compared("20xx"), simulate(Rules.preset("20xx"), 2000)
    wars = rows["small_wars"].sum() + rows["big_wars"].sum()
    minutes = CASUAL.minutes(run.rules, lambda name: rows[name].sum())
    assert COMPARED["wars_a_minute"].of(run).value == pytest.approx(wars / minutes)
    per_turn = COMPARED["wars_in_100_turns"].of(run).value / 100
    assert per_turn == pytest.approx(wars / rows["turns"].sum())


@pytest.mark.parametrize("rules", [Rules(lowest="8"), Rules.preset("mad", styles="raider")])
def test_the_intervals_hold_the_figures_of_a_far_larger_run(rules, compared):
    rate, whole = COMPARED["wars_a_minute"], play_course(rules, 1, 30_000)
    truth = rate.of(sample_of([play_batch(rules, 1, range(100_000))], CASUAL)).value
    samples = (sample_of([play_batch(rules, seed, range(100))], CASUAL) for seed in range(2, 302))
    assert 0.92 <= np.mean([e.low <= truth <= e.high for e in map(rate.of, samples)]) < 1
    run = compared("classic", 1)
    for measure in (COMPARED["dull_turns"], COMPARED["settled"]):
        truth = measure.of(replace(run, course=whole)).value
        parts = (replace(whole, games=games) for games in np.split(whole.games, 300))
        found = [measure.of(replace(run, course=part)) for part in parts]
        assert 0.92 <= np.mean([each.low <= truth <= each.high for each in found]) < 1


def test_the_headline_leads_with_what_a_player_would_feel_in_the_chosen_unit(compared):
    comparison = Comparison([compared("classic"), compared("20xx"), compared("mad")])
    assert verdict.headline(comparison).startswith(
        "Against Classic War, War 20XX has more wars (4.0 a minute, not "
    )
    assert "M.A.D. Wars is shorter (typically 2 minutes, not 1" in verdict.headline(comparison)
    in_turns = " ".join(
        [verdict.headline(comparison, "turns"), *verdict.differences(comparison, "turns")]
    )
    assert "in 100 turns" in in_turns
    assert "min" not in in_turns


def test_a_real_difference_that_nobody_would_feel_is_left_to_the_last_move(compared):
    before, after = (compared("classic", turn_limit=turns) for turns in (100, 102))
    assert PairedRuns(after, before).differ_in(COMPARED["typical_turns"])
    assert PairedRuns(after, before).correlation("dull_turns") > 0.9
    assert verdict.headline(Comparison([before, after])).startswith("A player would feel no diff")
    moved = Comparison([after], before={0: before})
    said = verdict.last_move(moved, "turns")
    assert said.startswith("Last move · Turn limit 100 → 102: typical game 100 → 102 turns")


@pytest.mark.parametrize(
    ("preset", "change", "named"),
    [
        ("classic", {"lowest": 5}, "Deck: 52 → 40 cards"),
        ("20xx", {"jokers": 4}, "Jokers: 2 → 4"),
        ("mad", {"players": 3}, "Players: 2 → 3"),
        ("classic", {"ace": "low"}, "Aces: High → Low"),
        ("mad", {"extra_cards": "germany:14"}, "Germany: extra cards: 10 → 14"),
        ("classic", {"jokers": 2, "war_down": 1}, ""),
    ],
)
def test_a_move_is_named_if_it_is_one_change(preset, change, named):
    variant = Variant.preset(preset)
    assert the_one_change(variant, variant.change(**change)) == named


def test_the_last_move_tells_of_the_topic_and_of_something_else(compared):
    moved = Comparison([compared("classic", small_wars=True)], before={0: compared("classic")})
    assert re.search("wars a minute .*, typical game", verdict.last_move(moved, "minutes", "fun"))


def test_games_that_mostly_never_end_are_the_headline(compared):
    comparison = Comparison([compared("classic", 400), compared("classic", 400, give_up_after=20)])
    assert "mostly doesn't end" in verdict.headline(comparison)
    chart = charts.length_distribution(comparison)
    stuck = comparison.summaries[1].rate("unfinished").value
    assert chart.typically(chart.series[1]) == f"{ROUGH_SHARE.say(stuck)} don't end"
    assert "mostly ends (in " in verdict.headline(replace(comparison, baseline=1))


@pytest.mark.parametrize("unit", ["minutes", "turns"])
@pytest.mark.parametrize("others", [[], [{"lowest": "K"}, {"decks": 2}]])
def test_every_game_is_readable_in_the_length_chart(compared, unit, others):
    runs = [compared("classic", 400, **each) for each in ({"turn_limit": 20}, *others)]
    chart = charts.length_distribution(Comparison(runs), unit)
    assert chart.x.log == bool(others)
    for series in chart.series:
        assert sum(share.value for share in series.y) > 0.99
        assert max(chart.outline(series)[1]) - chart.floor(series) == pytest.approx(0.62)


def test_a_longer_limit_shows_in_the_last_move_and_in_the_last_bar(compared):
    before, after = (compared("classic", turn_limit=turns) for turns in (400, 410))
    moved = Comparison([after], before={0: before})
    assert "long game 400 → 410 turns" in verdict.last_move(moved, "turns")
    chart = charts.length_distribution(moved, "turns")
    (now_x, now_y), (_, was_y) = map(chart.outline, chart.series)
    assert max(x for x, y in zip(now_x, now_y, strict=True) if y) == 410
    shorter = now_x.index(300)
    assert now_y[:shorter] == was_y[:shorter]


def test_a_change_of_who_wins_is_felt_but_not_one_that_more_players_bring():
    short = "classic?turn_limit=10"
    said = compare(short, f"{short}&head_start=4", games=1000).headline
    assert "is easier for Player 1 (who wins" in said
    assert "Player 1" not in compare(short, f"{short}&players=4", games=1000).headline
