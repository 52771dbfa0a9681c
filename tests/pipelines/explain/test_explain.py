from decimal import Decimal

import numpy as np
import pytest

from engine import InputError, Variant
from pipelines import balance, compare, explain
from pipelines.render.charts.data import chart_csv
from pipelines.render.document import Document
from pipelines.render.pdf import write_pdf

SHORT = Variant.preset("classic", lowest=9)
SCORE = {"name": "Score", "when": "won", "then": "points", "amount": 1}
THIEF = {"name": "Thief", "when": "won", "card": "J", "then": "take", "amount": 3}
SEVEN = {"jokers": 2, "war_down": 1, "small_wars": True, "underdog": True, "head_start": 2}
SEVEN |= {"turn_limit": 40, "won_cards": "reserve"}


def explained(old=SHORT, games=1000, **settings):
    return explain(old, old, settings=settings, games=games, progress=False)


@pytest.mark.parametrize(
    ("old", "settings"),
    [
        (SHORT, {"jokers": 2}),
        (SHORT, {"jokers": 2, "war_down": 1, "effects": [THIEF]}),
        (SHORT, {"players": 3, "stop_at_first_out": True}),
        (SHORT, {"mad": True, "countries": "usa,japan", "nukes": 5}),
        (SHORT, {"goal": "points", "effects": [SCORE], "turn_limit": 30}),
        (SHORT, {"pickup": "high_first", "war_down": 0}),
        pytest.param(SHORT, SEVEN, marks=pytest.mark.slow),
    ],
)
def test_the_parts_add_up_to_what_compare_finds(old, settings):
    found = explain(old, old, settings=settings, games=400, seed=7, decisions=True).data()
    before, after = compare(old, old.change(**settings), games=400, seed=7).data()
    known = {key: gap for key, gap in after["differences"].items() if gap["value"] is not None}
    assert {"mean_turns", "draws"} <= known.keys() <= found["difference"].keys()
    for key, gap in known.items():
        parts = [change["effects"][key]["value"] for change in found["changes"]]
        assert sum(parts) == pytest.approx(gap["value"], abs=1e-9), key
        assert found["difference"][key] == pytest.approx(
            {n: gap[n] for n in ("value", "low", "high")}
        )
        assert found["before"][key] == pytest.approx(before["measures"][key])


def test_nothing_is_stored(home):
    explained(jokers=2, war_down=1)
    assert not list(home.rglob("*.parquet"))


def test_it_says_what_did_most_and_what_could_be_dropped():
    headline, dropped = explained(games=4000, turn_limit=10, give_up_after=19_000).answer()
    assert "“Turn limit: off → 10” (−" in headline
    assert dropped == (
        "“Give up after: 20,000 → 19,000” did nothing that a player would feel, so it could be "
        "dropped."
    )


def test_nothing_is_dropped_on_the_word_of_a_few_games():
    assert "dropped" not in " ".join(explained(games=50, head_start=1, war_down=2).answer())


def test_changes_that_only_work_together():
    scoring = SHORT.change(goal="points", effects=[SCORE | {"every": 500}], turn_limit=40)
    found = explained(scoring, points_to_win=5, effects=[SCORE])
    assert "“Points to win: off → 5” and “Score changed” only work together." in found.answer()


def test_changes_that_cancel_out():
    assert explained(games=4000, lowest=8, war_down=5).answer()[1].endswith("all but cancel out.")


def test_no_change_and_one_change():
    same = explained(names="Ann,Bo")
    assert same.answer() == ["Nothing has changed: the two play by the same rules."]
    assert (same.data()["changes"], len(same.table), list(same.details())) == ([], 0, [])
    assert "all from the one change, “Lowest card: 9 → 5”" in explained(lowest=5).headline


def test_a_measure_that_one_side_lacks_is_named_and_refused():
    found = explained(players=3, jokers=3)
    assert "can be compared: Time spent watching" in str(found.blocks()[-1])
    with pytest.raises(InputError, match="wins_1 can't be split"):
        found.about("wins_1")


def test_games_that_never_end_lead_with_that():
    found = explained(give_up_after=2, jokers=2)
    assert found.headline.startswith("Given up: 0% → 9")


def test_the_countries_are_as_the_ranking_has_them():
    powers = {"usa_every": 5, "extra_cards": "germany:2"}
    found = explain("mad", "mad", settings=powers, games=400, countries=True)
    assert found.headline.startswith("Countries' spread: ")
    assert "“USA: turns per new nuke: 20 → 5” (+" in found.headline
    usa, germany = (each["effects"] for each in found.data()["changes"])
    assert usa["country_usa"]["low"] > 0 > germany["country_germany"]["high"]
    assert usa["typical_minutes"] == {"value": 0, "low": 0, "high": 0}
    ranked = balance("mad", games=200).data()["win_rate"]
    assert found.data()["before"]["country_usa"]["value"] == ranked["usa"]


def test_with_nothing_to_decide_the_expert_wins_an_even_share():
    found = explain("classic", "mad", games=300, measure="experts_edge")
    assert found.headline.startswith("The expert wins: 50.0% → ")
    assert found.data()["changes"][0]["effects"]["experts_edge"]["value"] > 0


def test_the_power_of_a_country_without_a_seat_is_not_called_spare():
    said = explained(Variant.preset("mad"), usa_every=5).answer()
    assert said[1:] == ["Nobody plays USA here: such changes show in the countries' evenness."]


def test_the_waterfall_adds_up_as_printed_and_is_drawn_everywhere():
    found = explained(jokers=2, war_down=1, effects=[THIEF | {"name": "<b>$x$\u0007"}])
    for key in found.found.parts:
        chart = found.about(key).waterfall()
        *steps, new = (bar.figure.split()[0].strip("%").replace("−", "-") for bar in chart.bars)
        assert sum(map(Decimal, steps)) == Decimal(new), key
    assert "&lt;b&gt;" in found.figure().to_json().replace("\\u0026", "&")
    assert write_pdf(Document("", "", found.blocks())).startswith(b"%PDF")
    assert chart_csv(found.waterfall(), "").count(b"\n") == 6


def test_the_command(warlab):
    changes = ("--set", "jokers=2", "--set", "war_down=1", "--games", 400)
    jokers, _ = warlab("explain", "classic", "classic", *changes, "--json").json["changes"]
    assert jokers["setting"] == "jokers"
    assert jokers["effects"]["mean_turns"].keys() == {"value", "low", "high"}
    said = warlab("explain", "classic", "classic", *changes, "--measure", "turns").out
    assert said.startswith("Average game: ")
    for slip, problem in {
        "--measure=comebaks": "Did you mean comebacks?",
        "--games=1M": "games must be a whole number from 1 to 200,000",
        "--countries": "has no countries",
    }.items():
        assert problem in warlab("explain", "classic", "20xx", slip).err


def test_a_rule_sheet_says_what_each_change_did(warlab):
    changes = ("--set", "jokers=2", "--set", "war_down=1", "--games", 400)
    sheet = warlab("rules", "classic", "--since", "classic", *changes).out
    assert "What each change did, with 2 players" in sheet
    assert "did most" in sheet


@pytest.mark.slow
def test_house_rules_are_explained(warlab):
    found = warlab("tune", "--minutes", 5, "--explain", "--json").json
    parts = [each["effects"]["typical_minutes"]["value"] for each in found["explained"]["changes"]]
    old = found["explained"]["before"]["typical_minutes"]["value"]
    assert old + sum(parts) == pytest.approx(found["options"][0]["minutes"]["median"])


@pytest.mark.slow
def test_intervals_cover_on_real_games():
    def parts(games, seed):
        return explain(SHORT, SHORT.change(jokers=2, turn_limit=80), games=games, seed=seed).table

    truth = parts(60_000, 0)
    trials = [parts(400, seed) for seed in range(1, 41)]
    covered = np.mean([truth["value"].is_between(t["low"], t["high"]) for t in trials], axis=0)
    assert covered.min() >= 0.85
    assert covered.mean() >= 0.94
