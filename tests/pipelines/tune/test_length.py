"""Rules fill the time that they are named after, or the advice says why not."""

import pytest

from engine import Variant, play
from pipelines.features.tune.card import rule_card
from pipelines.features.tune.option import Option
from pipelines.features.tune.question import Question
from pipelines.features.tune.tables import options_table
from pipelines.features.tune.tuner import tune
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import PACES
from pipelines.stats.units import exact_duration
from tests.pipelines.tune.card_reader import sections_of

CHILD = PACES["child"]
LONG_WARS = "classic?players=4&missing=7,7,A&upsets=2>A&war_size=rank_down"


@pytest.mark.slow
@pytest.mark.parametrize("simple", [False, True])
def test_a_game_whose_races_can_stall_still_fills_its_time(store, simple):
    best, *_ = tune(Question(15, Variant.from_line(LONG_WARS), 4, CHILD, simple=simple), store)
    rules = best.rules
    minutes = sorted(CHILD.minutes_of(rules, play(rules, 2024, game)) for game in range(600))
    assert not best.misses
    assert best.variant.name == "15-minute War"
    assert minutes[300] > 6
    assert minutes[520] <= 15
    assert not best.if_short


def test_a_game_that_cant_be_longer_says_so_first_with_the_cause_and_a_remedy(store):
    best, *_ = tune(Question(20, Variant.preset("classic", won_cards="aside")), store)
    cause, remedy = best.if_short
    card = rule_card(best)
    assert best.headline.startswith("A typical game fills only 1½ minutes of your 20")
    assert "Won cards go: Aside" in cause
    assert f"about {round(20 / best.run.minutes.average)} fit" in remedy
    assert best.could_fit_otherwise
    assert (card.title, sections_of(card)["Rounds"]) == ("1-minute War", remedy)


def test_the_command_says_so_too_and_keeps_the_run_under_the_true_name(warlab):
    asked = ("tune", "--minutes", 20, "--set", "wars_to_win=1", "--set", "small_wars=yes")
    best = warlab(*asked, "--json").json["options"][0]
    assert best["is_short"]
    assert "your own game" in best["if_short"][0]
    assert "20-minute" not in best["name"]
    assert best["name"] in [run["name"] for run in warlab("runs", "--json").json]


@pytest.mark.parametrize(
    ("minutes", "said"),
    [(3.75, "3 minutes 45 seconds"), (0.5, "30 seconds"), (1, "1 minute"), (125, "125 minutes")],
)
def test_a_limit_is_said_exactly(minutes, said):
    assert exact_duration(minutes) == said


def test_each_game_shows_only_its_own_kind_of_comeback(store):
    variants = (Variant.preset("classic"), Variant.preset("classic", wars_to_win=2))
    runs = (summarise(store.run(variant, 500), variant) for variant in variants)
    plain, race = options = [Option("", run, Question(15), 0) for run in runs]
    rows = {row[0].text: row[1:] for row in options_table(options).rows}
    assert [entry.text == "–" for entry in rows["Comebacks in cards held"]] == [False, True]
    assert [entry.text == "–" for entry in rows["Comebacks in the race"]] == [True, False]
    assert "Over within 3 minutes 45 seconds" in rows
    assert "comebacks" not in plain.gives_up([race]) + race.gives_up([plain])
