"""Logs simulated at a known pace, and what is found of them."""

import os
import shlex
from dataclasses import replace

import pytest

from engine import InputError, Variant
from pipelines import simulate
from pipelines.features.playtests import findings, storage
from pipelines.features.playtests.fitting import SETTLED, fit_pace
from pipelines.features.playtests.playtest import playtest
from pipelines.features.playtests.questions import AmbiguityError
from pipelines.stats.pace import Pace
from tests.pipelines.playtests.made_up_logs import PACE, Table

CLASSIC, LIMITED = Variant.preset("classic"), "classic?turn_limit=100"
slow = pytest.mark.slow


def logged(rules, games, columns=("turns", "winner")):
    variant = Variant.from_line(rules)
    rows = simulate(variant, games, seed=9)
    minutes = Pace.of_turn(PACE).minutes(variant.rules, lambda name: rows[name])
    return rows.select(*columns).with_columns(minutes=minutes.round(2)).write_csv()


@pytest.mark.parametrize(
    "table",
    [
        Table("classic", 8, counted=8),
        *(
            pytest.param(table, marks=slow)
            for table in (
                Table("classic", 1),
                Table("classic", 5),
                Table("classic", 30, wobble=0.15, grain=60),
                Table("classic", 3, counted=3, wobble=0.15),
                Table("classic", 30, counted=15),
                Table("mad", 10),
                Table("mad", 30, counted=30),
                Table(LIMITED, 4, wobble=0.15),
                Table("mad", 100, counted=100, wobble=0.15, grain=60),
                Table("addition", 10, counted=10, wobble=0.1),
            )
        ),
    ],
    ids=repr,
)
def test_the_interval_covers_the_pace_95_times_in_100(table):
    assert table.coverage(1000) == pytest.approx(0.95, abs=0.022)  # three standard errors


@pytest.mark.parametrize("table", [Table("classic", 1, 1, 0.15), Table("addition", 20, grain=60)])
def test_the_interval_allows_for_what_a_log_cannot_show(table):
    assert table.coverage(100) >= 0.9


@slow
@pytest.mark.parametrize(
    "table",
    [Table("classic", 20, 20), Table("mad", 20, 8, grain=60), Table(LIMITED, 20, wobble=0.15)],
    ids=repr,
)
def test_a_true_log_is_seldom_doubted(table):
    assert table.doubted(200) <= 0.05


@slow
@pytest.mark.parametrize(
    "table", [Table("mad", 5, 5), Table("classic?decks=2", 10, 10), Table(LIMITED, 40)], ids=repr
)
def test_a_log_from_other_rules_is_nearly_always_noticed(table):
    assert replace(table, taken_for="classic").doubted(100) >= 0.9


@pytest.mark.parametrize("counting", [False, True])
def test_as_many_more_games_as_it_asks_for_settle_the_pace(counting):
    def fit(games):
        return fit_pace(next(Table("classic", games, games * counting, 0.3).logs(1)))

    more = fit(10).more_games(counting=counting)
    assert fit(10 + more).margin == pytest.approx(SETTLED, rel=0.35)


def test_games_that_are_all_alike_settle_nothing():
    found = playtest("Time,Turns" + "\n10,200" * 3, CLASSIC, {})
    assert found.fit.margin > SETTLED
    assert found.fit.more_games(counting=True) > 0


def test_the_command_finds_the_pace_and_names_what_it_could_not_read(warlab, tmp_path):
    (tmp_path / "log.csv").write_text(logged("20xx", 40) + "200,1,ages\n")
    done = warlab("playtests", "20xx", "log.csv", "--json")
    found = done.json
    assert (found["games"], found["agrees"]) == (40, True)
    assert 0.97 * PACE < found["pace"]["low"] < PACE < found["pace"]["high"] < 1.03 * PACE
    assert found["rows"][0].keys() == {"row", "minutes", "winner", "turns"}
    assert [problem["row"] for problem in found["problems"]] == [42]
    assert "Row 42 is left out: “ages”" in done.err


@pytest.mark.parametrize(
    ("rules", "columns", "words"),
    [
        ("mad", ["turns"], "the lengths don't agree"),
        ("mad", ["wars_won_1"], "can't be real play"),
        (LIMITED, ["wars_won_1"], "the lengths don't agree"),
        ("classic?head_start_best=4", ["winner"], "the winners don't agree"),
    ],
)
def test_a_log_from_other_rules_is_noticed(rules, columns, words):
    assert words in findings.headline(playtest(logged(rules, 60, columns), CLASSIC, {}))


def test_lengths_that_disagree_are_not_said_to_be_as_long_as_expected():
    def said(rules):
        found = playtest(logged(rules, 60, ["turns"]), CLASSIC, {})
        return findings.on_the_usual_pace(found, Pace.of_turn(found.fit.pace.value))

    assert said("classic").startswith("Within luck, these games take as long as")
    assert said(LIMITED).startswith("That doesn't rule out Warlab's present pace")


def test_a_gap_that_may_be_luck_is_still_told():
    found = playtest("7\n9\n4.5\n11\n6.5\n8", CLASSIC, {})
    said = findings.on_the_usual_pace(found, Pace.of_turn(found.fit.pace.value / 1.25))
    assert said.startswith("These games take about 25% longer than Warlab now says")
    assert said.endswith("That could still be luck.")


def test_whoever_keeps_the_log_is_one_player():
    found = playtest("7 min, Mia won\n9 min, I won\n11 min - me\n5 min Mia", CLASSIC, {})
    assert {side.name: side.wins for side in found.winners.sides[:2]} == {"“me”": 2, "Mia": 2}
    uneven, text = CLASSIC.change(head_start=20), "7 min, Mia won\n9 min, I won\n11 min - me"
    for names in (*playtest(text, uneven, {}).question.options, "Mia, I"):
        assert playtest(text, uneven, {"names": names}).winners.games == 3
    assert playtest(text, uneven.change(names="Mia,I"), {}).winners.games == 3
    found = playtest("7 min, Mia won\n9 min - me\n11 min Dad", CLASSIC, {})
    assert (found.winners.games, [flaw.row for flaw in found.flaws]) == (2, [2])
    assert found.flaws[0].problem.endswith("Write your name.")


def test_variants_and_countries_are_each_compared_with_their_own_games():
    lines = ["turns,winner,minutes,variant,countries"]
    for rules, cells in (("classic", "Classic,"), ("mad?countries=usa,italy", "MAD,USA-Italy")):
        lines += [f"{row},{cells}" for row in logged(rules, 30).splitlines()[1:]]
    found = playtest("\n".join(lines), CLASSIC, {})
    assert found.fit.pace.value == pytest.approx(PACE, rel=0.02)
    assert (found.lengths_agree, found.winners_agree) == (True, True)
    assert [side.name for side in found.winners.sides[:4]] == [
        "Player 1",
        "Player 2",
        "USA",
        "Italy",
    ]


def test_names_need_seats_only_where_seats_differ():
    text = "Time,Winner\n12:30,Bo\n8:15,ann\n9:10,Ann\n20:00,tie"

    def wins(variant, **answers):
        found = playtest(text, variant, answers)
        return found.question or {side.name: side.wins for side in found.winners.sides}

    assert wins(CLASSIC) == {"ann": 2, "Bo": 1, "Draws": 1}
    uneven = CLASSIC.change(head_start=20)
    assert list(wins(uneven).options) == ["ann,Bo", "Bo,ann"]
    assert list(wins(uneven, names="Bo, Ann").items())[:2] == [("Bo", 1), ("Ann", 2)]
    assert wins(uneven.change(names="Bo,Ann")) == {"Bo": 1, "Ann": 2, "Draws": 1}


def test_a_winner_of_no_seat_and_a_slip_of_the_pen_are_named():
    found = playtest("Time,Winner\n12:30,1\n8:15,P2\n9:10,3\n11:05,2\n700,1", CLASSIC, {})
    assert (found.games, found.winners.games) == (5, 4)
    assert [(flaw.row, flaw.is_left_out) for flaw in found.flaws] == [(4, False), (6, False)]


@pytest.mark.parametrize(
    ("text", "unit"),
    [("720\n540", "seconds"), ("720000\n540000", "milliseconds"), ("0:12\n0:09", "hours")],
)
def test_times_that_make_no_sense_in_minutes_are_asked_about(text, unit):
    with pytest.raises(AmbiguityError, match=f"What unit.*--unit {unit}"):
        playtest(text, CLASSIC, {})
    assert playtest(text, CLASSIC, {"unit": unit}).fit == playtest("12\n9", CLASSIC, {}).fit


def test_a_saved_log_keeps_its_answers_and_replaces_no_other(warlab, tmp_path, home):
    (tmp_path / "log.csv").write_text("Length,Duration\n19:30,12:30\n19:50,8:15")
    asked = warlab("playtests", "classic", "log.csv")
    assert (asked.code, "--time Length or --time Duration" in asked.err) == (2, True)
    first = warlab("playtests", "classic", "log.csv", "--time", "b", "--save", "Club", "--json")
    second = warlab("playtests", "classic", "log.csv", "--time", "a", "--save", "Club")
    assert "Saved as “Club (2)”" in second.err
    assert warlab("playtests", "classic", "club", "--json").json == first.json


def test_the_command_gives_each_game_as_it_was_read(warlab, tmp_path):
    (tmp_path / "log.csv").write_bytes("Minutes,Winner\n12:30,Иван\n21,Ольга\n8,".encode("cp1251"))
    rows = warlab("playtests", "classic", "log.csv", "--json").json["rows"]
    assert [(r["minutes"], r["winner"]) for r in rows] == [(12.5, "Иван"), (21, "Ольга"), (8, None)]


def test_a_saved_log_is_not_checked_against_other_rules(warlab, home):
    storage.save(home, storage.SavedLog("Club night", CLASSIC.change(lowest=6), {}, "7\n9"))
    refused = warlab("playtests", "20xx", "club night")
    said = " ".join(refused.err.split())
    assert refused.code == 2
    assert "Classic War, with Lowest card: 6. These rules are War 20XX as it is written." in said
    assert warlab(*shlex.split(said.rpartition("warlab ")[2]), "--json").json["games"] == 2


def test_a_log_saved_while_seat_order_was_the_default_keeps_it(home):
    path = storage.path_of(home, "Old")
    path.parent.mkdir(parents=True)
    path.write_text('name = "Old"\nrules = "mad?players=3"\nlog = "2:10"\n[answers]\n')
    storage.save(home, storage.SavedLog("New", Variant.preset("mad", players=3), {}, "2:10"))
    orders = [storage.find(home, name).variant.rules.ask_order for name in ("Old", "New")]
    assert orders == ["seat", "round"]


def test_only_the_drafts_that_were_used_last_are_kept(home, monkeypatch):
    monkeypatch.setattr(storage, "MOST_DRAFTS", 2)
    keys = {}
    for text in "abac":
        for path in home.glob("playtests/drafts/*"):
            os.utime(path, (0, path.stat().st_mtime - 60))
        keys[text] = storage.keep_draft(home, text)
    assert [storage.draft(home, keys[text]) for text in "ac"] == ["a", "c"]
    with pytest.raises(InputError, match="isn't among the last 2"):
        storage.draft(home, keys["b"])


def test_a_saved_log_that_is_cut_short_is_called_damaged_and_left(warlab, home):
    log = storage.save(
        home, storage.SavedLog("Ours", CLASSIC.change(jokers=2), {}, 'a\t"""\n12:30 \\')
    )
    [(path, found)] = storage.saved_files(home).items()
    assert found == log
    path.write_text(path.read_text().partition("[answers]")[0])
    assert "is damaged" in warlab("playtests", "classic", "ours").err
    assert storage.save(home, log).name == "Ours (2)"
    assert isinstance(storage.saved_files(home)[path], InputError)
