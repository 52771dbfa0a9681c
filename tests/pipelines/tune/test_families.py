"""Larger tables, a chance for each child, the family's own rules, and a class."""

import re

import pytest
from pypdf import PdfReader

from engine import InputError, Rules, Variant, play
from pipelines.features.tune.card import rule_card
from pipelines.features.tune.classroom import Lesson, chance, plan_lesson
from pipelines.features.tune.findings import what_was_kept
from pipelines.features.tune.habits import FIXED_ORDERS
from pipelines.features.tune.house_rules import HouseRules
from pipelines.features.tune.question import Question, read_chances, write_chances
from pipelines.features.tune.result import TuneResult
from pipelines.features.tune.tuner import confirmed, tune
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import PACES
from pipelines.stats.units import SHARE

CHILD = PACES["child"]
REPLAYS = 600
NOISE = 3 * (0.25 / REPLAYS) ** 0.5  # of a share near a half; of one near a tenth, 0.6 of this


@pytest.mark.slow
def test_four_children_all_stay_in_with_their_own_odds_however_they_pick_up(store):
    question = Question(15, players=4, pace=CHILD, favour=(0.35, 0.15), names=("Mia", "Leo"))
    best, *others = tune(question, store)
    assert not best.misses
    assert best.changes == min(option.changes for option in (best, *others))
    assert "Mia" in best.headline
    for order in ("random", *FIXED_ORDERS):
        rules = best.rules.change(pickup=order)
        games = [play(rules, 2024, game) for game in range(REPLAYS)]
        late = sum(
            CHILD.minutes_of(rules, game) > 15 or game.outcome == "endless" for game in games
        )
        watched = sum(4 * max(game.sat_out) > game.turns for game in games)
        assert max(late, watched) / REPLAYS <= 0.1 + 0.6 * NOISE
        for seat, wanted in enumerate((0.35, 0.15, 0.25, 0.25), start=1):
            wins = sum(game.winner == seat for game in games) / REPLAYS
            assert wins == pytest.approx(wanted, abs=0.05 + NOISE)


def as_an_option(store, question, **settings):
    variant = Variant.preset("classic", players=question.players, **settings)
    run = summarise(store.run(variant, 4000), variant, question.pace)
    return confirmed("", run, HouseRules(question))


def test_rules_that_leave_a_child_watching_are_a_miss(store):
    (miss,) = as_an_option(store, Question(600, players=4)).misses
    assert "sits out more than a quarter" in miss


def test_rules_that_a_habit_makes_endless_are_a_miss(store):
    option = as_an_option(store, Question(10), lowest="6", wars_to_win=3)
    assert option.in_time.value > 0.9
    assert "(Player 1's cards first)" in option.misses[0]
    assert option.picking_up.startswith("Not all of it holds")


def test_players_with_names_are_never_called_by_number(store):
    known = Variant.preset("classic", pickup="seat_order")
    question = Question(10, known, 3, favour=(0.45, 0.35), names=("Mia", "Leo", "Dad"))
    rules = {"names": question.names, "pickup": "seat_order", "head_start": (4, 2, 0)}
    option = as_an_option(store, question, **rules)
    said = str(TuneResult([option]).blocks())
    assert option.summary == "A head start for Mia and Leo."
    assert "Mia's cards first" in [habit.name for habit in option.habits]
    assert "Pick-up order: Mia's cards first" in said
    assert not re.search(r"Player \d", f"{said} {rule_card(option)}")


def test_a_race_that_runs_out_of_wars_is_said_to(store):
    race = {"wars_to_win": 9, "small_wars": True, "rescue": 3, "won_cards": "reshuffle"}
    option = as_an_option(store, Question(600, players=6), give_up_after=1500, **race)
    assert "never end" in option.misses[0]
    (stalled,) = (line for line in option.notes if "never end by themselves" in line)
    assert f"part of the {SHARE.say(1 - option.in_time.value)} not over within 600" in stalled


def test_a_familys_own_rules_and_lost_cards_are_kept(warlab):
    asked = ("--minutes", 4, "--base", "pyanitsa", "--set", "small_wars=no", "--missing", "A,7")
    for option in warlab("tune", *asked, "--json").json["options"]:
        rules = Rules(**option["rules"])
        assert (rules.lowest, rules.underdog, rules.war_down) == ("6", True, 1)
        assert (rules.small_wars, rules.missing) == (False, ("7", "A"))


def test_own_rules_change_only_if_the_family_lets_them():
    known = Variant.preset("classic", war_down=2)
    kept, free = (HouseRules(Question(5, known, flexible=lets)).shapes() for lets in (False, True))
    assert {rules.war_down for rules in kept} == {2}
    assert {rules.war_down for rules in free} == {0, 1, 2, 3}


def test_a_lost_card_goes_with_its_rank():
    space = HouseRules(Question(5, missing=("2", "K")))
    assert space.changed(space.start, lowest="6")[0].missing == ("K",)


@pytest.mark.parametrize(
    ("typed", "chances"),
    [
        ("30%,25%", (0.3, 0.25)),
        ("30,25", (0.3, 0.25)),
        ("0.3, 0.25", (0.3, 0.25)),
        ("-,40%", (None, 0.4)),
        ("0,6", (0.6,)),
        ("62,5%", (0.625,)),
    ],
)
def test_chances_as_people_type_them(typed, chances):
    assert read_chances(typed) == chances == read_chances(write_chances(chances))


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"favour": (0.3, 0.3, 0.3)}, "2 players but 3 win chances"),
        ({"favour": (0.3, 0.3)}, "add up to 60%, not 100%. Leave one out"),
        ({"favour": (0.6, 0.5), "players": 3}, "leaves nothing"),
        ({"base": Variant.preset("mad"), "players": 6}, "Try players=4"),
        ({"base": Variant.preset("20xx"), "maths": "sum"}, "Try small_wars=false"),
        ({"missing": ("A",) * 5}, "Five aces can't be missing"),
        (
            {"base": Variant.preset("20xx"), "simple": True, "keep": frozenset({"small_wars"})},
            "simple rules only. Try small_wars=false",
        ),
    ],
)
def test_an_impossible_question_is_told_how_to_mend(store, asked, message):
    with pytest.raises(InputError, match=message):
        tune(Question(10, **asked), store)


def test_every_child_has_a_seat():
    for children in range(2, 41):
        for group in range(2, 9):
            tables = Lesson(Question(20), children, group).groups()
            assert sum(size * n for size, n in tables.items()) == children
            assert 2 <= min(tables) >= max(tables) - 1
            assert max(tables) <= min(8, group + 1)


def test_groups_grow_to_suit_the_decks_that_a_class_has():
    assert Lesson(Question(20), 28, decks=7).groups() == {4: 7}
    with pytest.raises(InputError, match=r"need 14 decks.*make groups of 4"):
        Lesson(Question(20), 28, 2, 7).groups()


@pytest.mark.slow
def test_a_lessons_figures_are_those_of_its_games(store):
    plan = plan_lesson(Lesson(Question(12, pace=CHILD, maths="sum"), 29), store)
    pairs, three = plan.stations
    games = [play(pairs.option.rules, 2024, game) for game in range(REPLAYS)]
    assert plan.fits
    assert (pairs.tables, three.tables, plan.decks) == (13, 1, 14)
    assert plan.all_finish.value == pytest.approx(
        pairs.option.in_time.value**13 * three.option.in_time.value
    )
    assert pairs.sums_each.value == pytest.approx(sum(g.flips for g in games) / REPLAYS, abs=0.3)
    assert sum(CHILD.minutes_of(pairs.option.rules, game) > 12 for game in games) <= 10


@pytest.mark.slow
def test_a_class_gets_a_station_card_for_each_table(warlab, tmp_path):
    asked = ("--minutes", 5, "--children", 7, "--maths", "product", "--out", "cards.pdf", "--json")
    assert warlab("tune", *asked).json["decks"] == 3
    titles = [
        page.extract_text().splitlines()[0] for page in PdfReader(tmp_path / "cards.pdf").pages
    ]
    tables = [f"Table {n}: Multiplication War for {size}" for n, size in enumerate((2, 2, 3), 1)]
    assert titles == ["For the teacher: Multiplication War", *tables]
    teachers = " ".join(PdfReader(tmp_path / "cards.pdf").pages[0].extract_text().split())
    for said in ("with 3 decks", "dealing and packing away come on top", "Tables 1–2", "Table 3"):
        assert said in teachers


def test_a_teacher_is_never_promised_certainty():
    assert list(map(chance, (0.94, 0.99, 0.99995, 1))) == ["94%", "99%", "over 99%", "over 99%"]


def test_a_class_uses_all_the_decks_that_make_its_groups_smaller():
    for decks in range(4, 20):
        assert sum(Lesson(Question(20), 28, decks=decks).groups().values()) == min(decks, 14)


@pytest.mark.parametrize(
    ("group", "decks", "why"),
    [(4, 3, "groups of 4 make only 2 tables"), (None, 5, "the groups can't be any smaller")],
)
def test_a_spare_deck_is_explained(store, group, decks, why):
    plan = plan_lesson(Lesson(Question(3), 8, group, decks), store)
    assert plan.spare_decks == f"That leaves 1 of your {decks} decks spare, because {why}."


def test_a_class_doesnt_get_the_names_of_a_familys_game(store):
    ours = Variant.preset("classic", names="Mia,Leo")
    assert not any(plan_lesson(Lesson(Question(3, ours), 4), store).options[0].rules.names)


@pytest.mark.parametrize(
    ("missing", "left_out", "note"),
    [
        (None, ("K", "K"), "Kept as you play it. Missing cards: two Kings."),
        (("A",), ("A",), "Played without one ace, where your game was without two kings."),
        ((), (), "Played with no cards missing, where your game was without two kings."),
    ],
)
def test_lost_cards_are_called_kept_only_if_they_were(missing, left_out, note):
    question = Question(2, Variant.preset("classic", missing="K,K"), missing=missing)
    shapes = HouseRules(question).shapes()
    assert {rules.missing for rules in shapes} == {left_out}
    assert {tuple(what_was_kept(rules, question)) for rules in shapes} == {(note,)}


def test_stakes_arent_tuned_where_the_tied_card_decides_them():
    space = HouseRules(Question(5, Variant.preset("classic", war_size="rank_down")))
    assert {rules.war_down for rules in space.shapes()} == {3}
