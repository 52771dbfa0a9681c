import re

import pytest

from engine import InputError, Rules, play
from pipelines import tactics
from pipelines.features.combos import claims
from pipelines.features.combos.claims import circulation, returning_cards
from pipelines.features.tactics.charts import habit_matrix, tactics_table
from pipelines.features.tactics.findings import how_it_was_played, tactics_headline, tactics_remarks
from pipelines.features.tactics.matchups import HABITS, Tactics
from pipelines.stats.habits import HabitMatchup
from pipelines.stats.pace import CASUAL


@pytest.mark.parametrize(
    ("preset", "against", "published"),
    [("20xx", "winner_first", 0.77), ("classic", "random", 0.61)],
)
def test_highest_first_wins_as_often_as_in_a_plain_simulation(preset, against, published):
    found = tactics(Rules.preset(preset))
    matchup = found.matchups["high_first", against]
    assert matchup.wins.value == pytest.approx(published, abs=0.04)
    assert (matchup.verdict, found.matchups[against, "high_first"].verdict) == ("better", "worse")
    assert f"“Highest first” wins {matchup.wins.value:.0%} of games" in tactics_headline(found)
    assert re.match("But .* against “Highest first”", tactics_remarks(found)[0])


def test_a_matchup_is_one_player_in_each_seat_in_turn():
    rules, (habit, against) = Rules(players=3, lowest="9"), HABITS[:2]
    matchup, won = tactics(rules, 59, seed=5).matchups[habit, against], 0
    for game in range(60):
        orders = [against] * 3
        orders[game // 20] = habit
        won += play(rules.change(pickup=orders), 5, game).winner == game // 20 + 1
    assert (matchup.games, matchup.won) == (60, won)


@pytest.mark.parametrize("players", [2, 3, 8])
def test_a_head_start_is_not_taken_for_a_better_habit(players):
    # No won card comes round in two turns, and seat 1 is too far ahead to be caught.
    found = tactics(Rules(players=players, decks=2, head_start=40, turn_limit=2, war_down=0), 80)
    assert {(each.wins.value, each.verdict) for each in found.matchups.values()} == {
        (1 / players, "unclear")
    }
    assert tactics_headline(found).startswith("No way of picking up measurably beats another")
    assert "Head starts stay" in how_it_was_played(found)[-1]


def test_luck_is_seldom_called_a_difference():
    tables = [tactics(Rules(turn_limit=3), 200, seed) for seed in range(40)]
    assert sum(bool(found.with_verdict("better")) for found in tables) <= 2


def test_games_that_never_end_stay_in_the_denominator_and_are_named():
    found = tactics(Rules(), 2000)
    matchup = found.matchups["loser_first", "high_first"]
    assert matchup.games == 2000
    assert matchup.endless > 300
    assert matchup.wins.value == matchup.won / 2000 < 0.5
    assert matchup.verdict == "better"
    tile = habit_matrix(found).tiles[HABITS.index("loser_first")][HABITS.index("high_first")]
    assert tile.value > 0
    assert tile.text == f"{100 * matchup.wins.value:.0f}*"
    assert "never end" in tactics_remarks(found)[-1]
    assert "Never end" in [entry.text for entry in tactics_table(found).header]


def test_games_that_nobody_wins_give_no_verdict():
    found = tactics(Rules(give_up_after=1), 20)
    assert tactics_headline(found) == "Nobody won a game, however they picked up."
    assert "100% are given up" in tactics_remarks(found)[0]


def test_a_habit_that_only_loses_to_a_table_still_matters():
    matchup = HabitMatchup("low_first", "random", 4, 100, 900, 0, 0, 0)
    found = Tactics(Rules(players=4), 1, {("low_first", "random"): matchup})
    assert tactics_headline(found).endswith(
        "“Lowest first” wins 10% of games against three players with “Any order”, who win 30% each."
    )
    assert "Lowest first" not in tactics_remarks(found)[0]


@pytest.mark.parametrize("won_cards", ["aside", "reshuffle"])
def test_rules_in_which_the_order_cannot_matter_say_why(warlab, won_cards):
    command = ("tactics", "20xx", "--set", f"won_cards={won_cards}")
    assert warlab(*command).out.startswith("The way you pick up can't matter here, because won")
    assert warlab(*command, "--json").json["matchups"] == []


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    one, three, other = (tactics(Rules(lowest="9"), 200, *how) for how in ((1, 1), (1, 3), (2, 1)))
    assert one.matchups == three.matchups != other.matchups


@pytest.mark.parametrize("bad", [{"games": 0}, {"seed": -1}, {"workers": 0}, {"rules": 20}])
def test_bad_arguments_are_refused_even_when_nothing_would_be_played(bad):
    with pytest.raises(InputError):
        tactics(**{"rules": Rules(won_cards="aside")} | bad)


def test_the_command_answers_first_and_agrees_with_python(warlab):
    command = ("tactics", "mad", "--set", "countries=usa,japan", "--games", 100, "--seed", 3)
    data, text = warlab(*command, "--json").json, warlab(*command).out
    found = tactics(Rules.preset("mad", countries=["usa", "japan"]), 100, 3)
    won = {(each["habit"], each["against"]): each["outcomes"]["won"] for each in data["matchups"]}
    assert won == {pair: each.won for pair, each in found.matchups.items()}
    assert {sum(each["outcomes"].values()) for each in data["matchups"]} == {100}
    assert text.startswith(data["verdict"])
    assert "Countries and styles stay with their seats" in text
    assert "_first" not in text


@pytest.mark.parametrize(
    ("won_cards", "returning"),
    [
        ("reserve", [(2, True, True), (3, True, True), (5, False, False)]),
        ("under", [(3, True, False), (4, True, False), (4, False, False)]),
    ],
)
def test_won_cards_are_followed_until_they_are_played_again(won_cards, returning):
    rules = Rules(won_cards=won_cards, pickup="winner_first", turn_limit=6)
    game = play(rules, hands=[["K", "Q", "9"], ["2", "3", "4", "A", "A", "A"]], record=True)
    assert list(returning_cards(rules, game.events)) == returning


@pytest.mark.slow
def test_the_claims_about_picking_up_are_measured(store, monkeypatch):
    monkeypatch.setattr(claims, "CLAIM_GAMES", 1000)

    def found(seed):
        tested = claims.claims(store, seed, CASUAL).rows
        words = ("Luck", "own card", "just won", "leader's")
        return [next(row[1].text for row in tested if word in row[0].text) for word in words]

    luck, own_card, held_back, mixed = first = found(1)
    assert luck.startswith("Not so: “Highest first” wins 6")
    assert "“Highest first” wins 7" in own_card
    assert held_back.startswith("The opposite")
    assert mixed.startswith(f"{circulation(Rules.preset('20xx'), 1).stirred.value:.1%}")
    assert not set(first) & set(found(2))
