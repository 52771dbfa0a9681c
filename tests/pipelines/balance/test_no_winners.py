"""The ranking, where some pairings or all have no winner."""

import json

import pytest

from engine.rules.countries import COUNTRIES
from pipelines.features.balance import findings
from pipelines.features.balance.readings import Alternative, flips
from pipelines.features.balance.tables import readings_map
from pipelines.lineups import Score, lineups
from pipelines.render.charts import paper, screen
from pipelines.render.standings import change_table, matchups_chart, ranking_chart
from pipelines.stats.standings import Standings

DRAWN, EVEN = Score(10_000, 10_000, (0, 0)), Score(10_000, 0, (5000, 5000))


def standings_of(score):
    return Standings({lineup: score(lineup) for lineup in lineups(2, COUNTRIES)})


ALL_DRAWN, ALL_EVEN = standings_of(lambda _: DRAWN), standings_of(lambda _: EVEN)


def test_the_one_country_that_ever_wins_is_not_the_whole_story(warlab):
    out = " ".join(warlab("balance", "mad?nukes=0&radiation_below=99", "--games", 40).out.split())
    assert out.startswith("71% of these games are draws")
    assert "In 15 of the 21 pairings, neither side won a game." in out
    assert "The most lopsided pairing is Italy against USA, at 100%." in out


def test_without_any_winner_nothing_is_ranked():
    assert findings.headline(ALL_DRAWN) == "100% of these games are draws, so there is no ranking."
    assert findings.on_pairings(ALL_DRAWN) == "No pairing had a winner."
    data = json.loads(json.dumps(ALL_DRAWN.data(), allow_nan=False))
    assert (data["balanced"], set(data["rank"].values())) == (False, {None})
    assert ALL_DRAWN.strongest == ALL_DRAWN.weakest == []


@pytest.mark.parametrize("idle", COUNTRIES)
def test_a_country_whose_games_are_all_drawn_comes_last_and_has_no_rank(idle):
    standings = standings_of(lambda lineup: DRAWN if idle in lineup else EVEN)
    assert (list(standings.win_rates)[-1], standings.rank(idle)) == (idle, None)
    assert idle not in (*standings.strongest, *standings.weakest, *standings.worst_pairing)
    assert not standings.is_balanced


def test_one_drawn_pairing_is_not_known_to_be_even():
    assert ALL_EVEN.is_balanced
    assert not standings_of(lambda at: DRAWN if set(at) == {"japan", "italy"} else EVEN).is_balanced


def test_a_lone_win_does_not_hide_an_uneven_pairing():
    odd = {("usa", "ussr"): Score(9, 8, (1, 0)), ("ussr", "usa"): DRAWN}
    odd[("japan", "italy")] = Score(10_000, 0, (9000, 1000))
    said = findings.on_pairings(standings_of(lambda lineup: odd.get(lineup, EVEN)))
    assert said == "The most lopsided pairing is Japan against Italy, at 70%."


def test_charts_and_tables_leave_unknown_rates_empty():
    found = list(flips(ALL_EVEN, ALL_DRAWN, []))
    assert found == ["no game has a winner"]
    sureness = readings_map(ALL_DRAWN, [Alternative("Otherwise", ALL_EVEN, [], found)])
    assert sureness.limits == (0.35, 0.65)
    assert matchups_chart(ALL_DRAWN).tiles[0][1].text == "–"
    assert {row[2].change for row in change_table(ALL_EVEN, ALL_DRAWN).rows} == {""}
    for chart in (sureness, ranking_chart(ALL_DRAWN), matchups_chart(ALL_DRAWN)):
        assert "nan" not in screen.as_json(screen.figure(chart)).lower()
        assert "Germany" in paper.svg(chart)
