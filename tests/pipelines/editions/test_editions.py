"""From goals to editions."""

import shlex
import time
from dataclasses import replace

import pytest

from engine import Rules, Variant
from engine.batch import CancelledError
from engine.rules.parameters import Parameter
from pipelines import design
from pipelines.features.arguments import read_tables
from pipelines.features.editions import findings, storage
from pipelines.features.editions.edition import Edition, verdicts
from pipelines.features.editions.figures import Figures, measure
from pipelines.features.editions.loadouts import loadouts_of
from pipelines.features.editions.question import Goals, question_for, read_range
from pipelines.stats.intervals import exact

PLAIN = ("design", "20xx", "--minutes", "8..12", "--quick")
QUESTION = question_for(Variant.preset("20xx"), [2], Goals((8, 12)), effort="quick")


def median_minutes(warlab, *rules):
    return warlab("simulate", *rules, "--games", 4000, "--seed", 77, "--json").json["minutes"][
        "median"
    ]


@pytest.mark.slow
def test_the_written_edition_takes_that_long_at_every_table_and_keeps_its_locks(warlab):
    found = warlab(*PLAIN, "--players", "2,4", "--lock", "wars_to_win", "--out", "e.toml", "--json")
    assert not found.json["editions"][0]["misses"]
    assert [Rules.load("e.toml", players=n).deal for n in (2, 4)] == ["by_suit", "shuffled"]
    for players in (2, 4):
        assert 8 <= median_minutes(warlab, "e.toml", "--set", f"players={players}") <= 12
        assert Rules.load("e.toml", players=players).wars_to_win == 0


@pytest.mark.slow
def test_the_command_that_it_quotes_finds_the_same_editions(warlab, monkeypatch, tmp_path):
    first = warlab(*PLAIN, "--set", "jokers=2", "--seed", 5, "--seats-within", 4, "--json").json
    monkeypatch.setenv("WARLAB_HOME", str(tmp_path / "another"))
    assert warlab(*shlex.split(first["command"])[1:], "--json").json == first


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_warlabs_edition_meets_its_goals_on_another_seed(players):
    shipped, question = (
        Variant.preset("mad2"),
        question_for(Variant.preset("mad"), [players], Goals()),
    )
    figures = measure(shipped.change(players=players).rules, 1, 2026, question.pace)
    missed = {
        v.goal for v in verdicts(Edition("", shipped.to_toml(), [figures]), question) if v.miss
    }
    assert missed == ({"playable"} if players > 3 else set())
    assert 15 <= figures.without_countries.value <= 25


@pytest.mark.slow
def test_a_quick_search_lengthens_mad_and_keeps_a_locked_country(warlab):
    found = warlab("design", "mad", "--players", 2, "--lock", "japan", "--quick", "--json").json
    (table,) = found["editions"][0]["tables"]
    assert table["meets"]["length"]
    assert all(abs(share["value"] - 0.5) < 0.06 for share in table["countries"].values())
    rules = Rules(**table["rules"])
    assert (rules.japan_kamikazes, rules.extra_cards.get("japan", 0)) == (2, 0)

    in_python = design("mad", players=2, locks="japan", quick=True)
    shares = in_python.table.filter(edition=found["editions"][0]["title"], measure="win_rate")
    assert dict(shares.select("country", "value").rows()) == {
        country: share["value"] for country, share in table["countries"].items()
    }
    assert in_python.variant.rules == rules
    assert len(in_python.figures) == 2


def test_a_goal_out_of_reach_is_said_to_be_missed(warlab):
    locks = ["--lock=decks", "--lock=lowest", "--lock=wars_to_win", "--lock=war_size"]
    out = warlab("design", "classic", "--minutes", "100..120", "--quick", *locks).out
    assert "Misses “Typical game”: for 2 players, a typical game takes" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mad", "--minutes", "25..15"], "the smaller first"),
        (["mad", "--minutes", "soon"], "such as 15..25"),
        (["mad", "--players", "2,5"], "from 2 to 4"),
        (["classic", "--players", "2..5"], "1 to 3 sizes of table"),
        (["20xx", "--players", "3", "--lock", "deal"], "can't be played by 3"),
        (["mad", "--lock", "nuks"], "nukes"),
        (["mad", "--within", "0"], "1 to 25 points"),
        (["mad", "--out", "nowhere/e.toml"], "nowhere"),
    ],
)
def test_what_it_cannot_do_is_refused_before_any_search(warlab, home, arguments, cause):
    refused = warlab("design", *arguments)
    assert (refused.code, cause in refused.err) == (2, True), refused.err
    assert not storage.designs(home)


@pytest.mark.parametrize("typed", ["15..25", "15-25", "15 to 25 minutes", "15,0–25,0"])
def test_a_range_is_read_as_people_write_it(typed):
    assert read_range(typed) == (15, 25)


@pytest.mark.parametrize("typed", ["2,3,4", "2..4", "2 3 4", "4-2"])
def test_tables_are_read_as_people_write_them(typed):
    assert read_tables(typed) == (2, 3, 4)


@pytest.mark.slow
def test_a_stopped_search_keeps_its_best_so_far(home):
    def stop(_):
        raise CancelledError

    storage.design_for(home, QUESTION, on_news=stop)
    (kept,) = storage.designs(home).values()
    assert (kept.state, kept.editions[0].title) == ("stopped", "Best so far")
    assert storage.design_for(home, QUESTION).is_finished


@pytest.mark.slow
def test_a_search_in_the_background_needs_no_one_to_wait_for_it(home):
    storage.start_in_the_background(home, QUESTION)
    while (design := storage.opened(storage.path_for(home, QUESTION))).is_searching:
        time.sleep(0.1)
    assert design.is_finished
    renamed = replace(QUESTION, rules_file=QUESTION.variant.called("Ours").to_toml())
    assert storage.design_for(home, renamed).saved == design.saved


def test_a_damaged_design_is_named_and_left(home):
    path = storage.path_for(home, QUESTION)
    storage.save(path, storage.Design(QUESTION))
    path.write_bytes(path.read_bytes()[:40])
    assert "is damaged" in str(storage.saved_files(home)[path])


def test_each_miss_is_said_with_its_table_and_figure():
    question = question_for(Variant.preset("classic"), [2, 3], Goals((10, 20)))
    even, uneven = [exact(0.5)] * 2, [exact(0.40), exact(0.31), exact(0.29)]
    tables = [
        Figures(2, 100, exact(9), exact(30), exact(0.2), even),
        Figures(3, 100, exact(15), exact(30), exact(0.2), uneven),
    ]
    assert findings.misses(Edition("Ours", question.rules_file, tables), question) == [
        "Misses “Typical game”: for 2 players, a typical game takes 9.0 min.",
        "Misses “Even seats”: for 3 players, Player 1 takes 40.0% of the wins and Player 3 takes "
        "29.0% of the wins.",
    ]


def test_no_edition_takes_a_power_away_or_moves_a_lock():
    locked = frozenset({Parameter("ussr_negations")})
    loadouts = {own.country: own for own in loadouts_of(Rules.preset("mad"), locked)}
    every = {c: list(map(own.amounts, range(len(own.values)))) for c, own in loadouts.items()}
    assert {each[Parameter("ussr_negations")] for each in every["ussr"]} == {1}
    assert all(
        bool(k[Parameter("usa_every")]) != bool(k[Parameter("usa_wars")]) for k in every["usa"]
    )


@pytest.mark.slow
def test_an_edition_with_an_own_country_is_even_on_games_that_it_never_saw(warlab):
    asked = ("mad?new_countries=canada.strikes:3", "--minutes", "5..9", "--within", 3)
    locks = ("--lock", "radiation", "--lock", "radiation_below")  # or each kind has a search
    assert warlab("design", *asked, *locks, "--out", "e.toml").code == 0
    lab = warlab("balance", "e.toml", "--seed", 77, "--games", 4000, "--json").json
    assert len(lab["win_rate"]) == 8
    assert all(abs(rate - 0.5) <= 0.03 for rate in lab["win_rate"].values())
    assert 5 <= median_minutes(warlab, "e.toml", "--set", "countries=canada,france") <= 9
