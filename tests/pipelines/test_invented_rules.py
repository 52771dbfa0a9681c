"""Invented rules and other goals in the measures, Compare, SQL, Replay, Combos and My table."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Rules, Variant, play
from engine.batch import play_batch
from engine.game import given_deal
from engine.rules.position import with_won_piles
from pipelines import compare, query, simulate, tactics
from pipelines.features.combos.hunt import why_impossible
from pipelines.features.combos.records import hall_of_fame
from pipelines.features.replay.commentary import commentary
from pipelines.features.replay.replay import Replay
from pipelines.features.replay.result import ReplayResult
from pipelines.features.table.counts import strong_cards
from pipelines.stats.course import STAGES, play_course
from pipelines.stats.goals import far_behind
from pipelines.stats.pace import CASUAL, Pace
from tests.engine.strategies import examples, invented_rules, seeds

A_POINT = {"when": "won", "then": "points"}
PICKPOCKET = {"name": "Pickpocket", "when": "won", "card": "7", "then": "take", "amount": 2}
REINFORCE = {"when": "shown", "card": "3", "then": "draw"}
RED = {"name": "Red", "when": "shown", "card": "red", "then": "negative"}
NEVER = {"name": "Never", "when": "won", "card": "2", "against": "A", "then": "take"}
HOARD = {"name": "Hoard", "when": "lost", "then": "keep"}
FOR_POINTS = Rules(goal="points", won_cards="aside", effects=[A_POINT])
NO_CARDS = Rules(goal="no_cards", lowest="9")
any_invented = st.booleans().flatmap(invented_rules)


def figures(found):
    return dict(found.table.select("measure", "value").rows())


def told(rules, *hands):
    replay = Replay.of(rules, deal=given_deal(rules, hands))
    return list(commentary(rules, replay.turns[1]))


@pytest.mark.slow
@examples(150)
@given(any_invented, seeds)
def test_a_replay_can_be_told_and_ends_on_the_kernels_counts(rules, seed):
    found = ReplayResult(rules, seed)
    turns, game = found.replay.turns, found.game
    assert (turns[-1].cards, turns[-1].points) == (game.cards, game.points)
    assert not rules.mad or turns[-1].nukes == game.nukes
    assert min(min(turn.cards) for turn in turns) >= 0
    assert all(sentence[-1] in ".!" for turn in turns for sentence in commentary(rules, turn))
    assert found.outcome()
    if game.winner and rules.goal != "cards":
        low = turns[found.replay.turning_point or 0]
        assert found.replay.deficit(low, game.winner) == game.race_deficit


@pytest.mark.slow
@examples(150)
@given(any_invented, seeds)
def test_no_chain_that_is_played_is_called_impossible(rules, seed):
    batch = play_batch(rules, seed, range(20))
    assert not [chain for chain in batch.chains[1:] if why_impossible(rules, chain)]


def test_ties_that_start_no_wars_make_no_big_wars():
    assert why_impossible(Rules(ties="keep"), "B") == "ties start no wars"
    assert not why_impossible(Rules(suits=1, effects=[REINFORCE]), "B")


def test_a_firing_is_told_by_name():
    assert told(Rules(effects=[PICKPOCKET]), "7 2", "3 4 5 6")[2:6] == [
        "Player 1 wins.",
        "“Pickpocket” fires for Player 1: take 2 cards from your rival.",
        "Player 2 hands over 2 cards.",
        "Player 1 gets 2 cards.",
    ]


def test_a_drawn_card_is_face_up():
    said = told(Rules(effects=[REINFORCE]), "3 9", "10 2")
    assert said[3:5] == ["Player 1 turns up a 9.", "Player 1 now has 12."]


@pytest.mark.parametrize(
    ("settings", "hand", "working"),
    [
        ({"maths": "sum", "effects": [RED]}, "2S 9H 4C", ": 4 + 2 + (−9) = −3."),
        ({"maths": "product"}, "2S 9H 4C", ": 9 × 4 × 2 = 72."),
        ({"maths": "digits", "ace": "low", "lowest": "A", "highest": "9"}, "2 9 4", ": 942."),
        ({"maths": "sum", "lowest_wins": True}, "2 9", ": too few cards to beat a whole answer."),
    ],
)
def test_the_working_is_of_all_the_cards_up(settings, hand, working):
    assert told(Rules(cards_up=3, **settings), hand, "5S 6S 7S")[0].endswith(working)


def test_an_answer_waits_for_a_shuffle_between_its_cards():
    rules = Rules(maths="sum", won_cards="reshuffle")
    deal = with_won_piles([("2",), ("5", "6")], [("9",), ()])
    said = list(commentary(rules, Replay.of(rules, deal=deal).turns[1]))
    assert said[0] == "Player 1 turns up a 2."
    assert "Player 1 turns up a 9: 9 + 2 = 11." in said


def test_a_win_is_told_by_the_goal():
    found = ReplayResult(FOR_POINTS, deal=given_deal(FOR_POINTS, ["9 9 2", "3 3 4"]))
    assert found.outcome() == "Player 1 wins after 3 turns, with 2 points to 1."
    assert ReplayResult(NO_CARDS).outcome().endswith(", with no cards left.")


@pytest.mark.parametrize(
    ("rules", "deficit"),
    [
        (FOR_POINTS, 2),
        (FOR_POINTS.change(points_to_win=2), 1),
        (FOR_POINTS.change(effects=[A_POINT | {"amount": -10}]), 11),
        (FOR_POINTS.change(effects=[A_POINT | {"amount": "table"}], courts="rising"), 17),
        (Rules(goal="no_cards"), 26),
        (Rules(wars_to_win=5), 2),
    ],
)
def test_far_behind_is_more_than_one_score_makes_up(rules, deficit):
    assert far_behind(rules) == deficit


@pytest.mark.parametrize("rules", [FOR_POINTS, NO_CARDS])
def test_comebacks_and_leads_follow_the_goal(store, rules):
    games = [play(rules, 1, number) for number in range(100)]
    deficits = [game.race_deficit or 0 for game in games]
    found = figures(compare(rules, games=100))
    assert found["comebacks"] == np.mean(np.array(deficits) >= far_behind(rules))
    assert found["lead_changes"] == pytest.approx(np.mean([g.race_lead_changes for g in games]))
    records = hall_of_fame(store.run(Variant("", "classic", rules), 100), CASUAL)
    assert next(r.game for r in records if "comeback" in r.title) == np.argmax(deficits)


def test_comebacks_in_points_are_not_set_against_those_in_cards():
    found = compare("classic", FOR_POINTS, games=200)
    cell = found.comparison.rows(topic="comebacks")[0].cells[1]
    assert (cell.note, cell.change) == ("In points:", "")
    assert "a win from 2 points behind" in found.notes_on("comebacks")[1].text


def test_the_shape_of_a_game_for_points_is_its_lead_in_points():
    shapes, replays = (
        play_course(FOR_POINTS, 1, 9).games["shares"],
        [Replay.of(FOR_POINTS, 1, number) for number in range(9)],
    )
    for shape, replay in zip(shapes, replays, strict=True):
        if winner := replay.game.winner:
            points = np.array([turn.points for turn in replay.turns])
            leads = points[:, winner - 1] - points[:, 2 - winner]
            leads = leads[np.rint(STAGES * replay.game.turns).astype(int)]
            assert shape == pytest.approx(0.5 + leads / abs(leads).max() / 2)


def test_shedding_cards_has_the_shape_of_winning_them():
    shed, won = (play_course(r, 1, 20).winners_shares for r in (NO_CARDS, Rules(lowest="9")))
    assert shed == pytest.approx(won)


def test_minutes_count_drawn_cards_and_every_sum():
    rules = Rules(effects=[REINFORCE], turn_limit=1)
    assert 60 * CASUAL.minutes_of(rules, play(rules, hands=["3 9", "10 2"])) == 2 + 1 + 1.5
    rules = Rules(maths="sum", cards_up=4, turn_limit=1)
    game = play(rules, hands=["2 3 4 5", "6 7 8 9"])
    assert 60 * CASUAL.minutes_of(rules, game) == pytest.approx(2 + 3 * 1 + 3 * 4 + 1.5)
    assert 60 * CASUAL.thinking(5).minutes_of(rules, game) == pytest.approx(2 + 3 + 5 + 1.5)


def test_a_game_without_wars_is_one_dull_stretch_drawn_cards_and_all():
    rules, pace = Rules(effects=[REINFORCE], ties="discard", turn_limit=30), Pace(2, 9, 1, 5)
    minutes = [pace.minutes_of(rules, play(rules, 1, number)) for number in range(10)]
    assert play_course(rules, 1, 10).dull_minutes(pace) == pytest.approx(minutes)


def test_firings_and_points_are_the_same_in_python_the_command_and_sql(warlab, tmp_path):
    rules = FOR_POINTS.change(effects=[A_POINT, PICKPOCKET])
    (tmp_path / "ours.toml").write_text(Variant("Ours", "classic", rules).to_toml(), "utf-8")
    found, rows = compare("ours.toml", games=200), simulate(rules, games=200, pace="casual")
    times = rows["fired_2"].mean()
    assert figures(found)["fired_2"] == pytest.approx(times)
    assert figures(found)["games_fired_2"] == (rows["fired_2"] > 0).mean()
    assert figures(found)["mean_minutes"] == pytest.approx(rows["minutes"].mean())
    printed = warlab("simulate", "ours.toml", "--games", 200, "--json").json["measures"]
    assert printed["fired_2"]["value"] == pytest.approx(times)
    assert "Pickpocket" in warlab("compare", "classic", "ours.toml", "--games", 200).out
    where = f"WHERE run = '{found.runs['Ours']}'"
    columns = "avg(fired_2), avg(minutes), sum(points_1 + points_2 - fired_1)"
    in_sql = query(f"SELECT {columns} FROM games_at('casual') {where}").row(0)
    assert tuple(map(float, in_sql)) == pytest.approx((times, rows["minutes"].mean(), 0))
    measured = query(f"SELECT value FROM measures {where} AND measure = 'fired_2'")
    assert measured.item() == pytest.approx(times)


def test_compare_names_a_rule_that_never_fires_and_one_that_keeps_games_going():
    rules = Rules(lowest="9", give_up_after=2000, effects=[PICKPOCKET | {"card": "9"}, HOARD])
    said = " ".join(compare({"Ours": rules}, games=50).concerns())
    assert "In Ours, rule 2 (“Hoard”) keeps games from ending: without it, all 200" in said
    assert "rule 1 (“Pickpocket”) keeps" not in said
    said = compare({"Ours": Rules(effects=[PICKPOCKET, NEVER | {"in_war": False}])}, games=50)
    assert "In Ours, rule 2 (“Never”) never fired in 50 games." in said.concerns()


def test_rules_are_blamed_together_or_not_at_all():
    twice = Rules(lowest="9", give_up_after=2000, effects=[HOARD, HOARD])
    assert "keep games from ending: without them" in " ".join(compare(twice, games=50).concerns())
    hasty = Rules(give_up_after=10, effects=[PICKPOCKET])
    assert "from ending" not in " ".join(compare(hasty, games=50).concerns())


def test_the_expert_is_measured_under_rules_that_it_never_learnt():
    rules = Rules.preset("mad", lowest="9", goal="no_cards")
    said = " ".join(compare({"Ours": rules}, games=200).concerns())
    assert (
        "In Ours, the expert learnt its nukes under other rules and isn't the best player:" in said
    )
    assert "of the wins against the best fixed style" in said
    assert "obvious" not in said


def test_tactics_go_by_the_goal():
    winning, shedding = (
        tactics(Rules(lowest="9", goal=goal, give_up_after=500), games=40).matchups
        for goal in ("cards", "no_cards")
    )
    assert [each.won for each in winning.values()] == [each.lost for each in shedding.values()]


def test_a_table_counts_the_best_cards_and_their_suits():
    assert strong_cards(Rules(lowest_wins=True)) == ["2"]
    assert strong_cards(Rules(effects=[RED], jokers=1)) == ["AS", "AC", "AH", "AD", "JK"]
