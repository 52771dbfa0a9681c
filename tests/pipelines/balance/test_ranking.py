from collections import Counter

import polars as pl
import pytest

from engine import Variant
from engine.rules.countries import COUNTRIES
from pipelines import simulate
from pipelines.features.balance.readings import other_readings
from pipelines.features.balance.tournament import play_tournament
from pipelines.lineups import lineups, seed_of
from pipelines.stats.standings import play_standings

MAD = Variant.preset("mad")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_country_takes_every_seat_equally_often(players):
    seatings = Counter(
        place for lineup in lineups(players, COUNTRIES) for place in enumerate(lineup)
    )
    assert len(seatings) == players * len(COUNTRIES)
    assert len(set(seatings.values())) == 1
    assert len({seed_of(lineup, 1) for lineup in lineups(players, COUNTRIES)}) == len(
        lineups(players, COUNTRIES)
    )


def test_the_ranking_reports_what_the_rows_say(store):
    lab = play_tournament(MAD, store, games=400)
    mine = []
    for lineup in (each for each in lineups(2, COUNTRIES) if "japan" in each):
        seat = lineup.index("japan") + 1
        rows = simulate(MAD.rules.change(countries=lineup), 200, seed_of(lineup, 1))
        own = {
            "won": pl.col("winner") == seat,
            "lost": f"irradiated_{seat}",
            "uses": f"power_uses_{seat}",
        }
        mine.append(rows.select("ending", enemy=pl.lit(lineup[2 - seat]), **own))
    games, own_figures = pl.concat(mine), lab.figures["japan"]
    assert lab.standings.win_rates["japan"].value == pytest.approx(games["won"].mean())
    against_italy = games.filter(enemy="italy")["won"].mean()
    assert lab.standings.matchup("italy", "japan").value == pytest.approx(1 - against_italy)
    assert own_figures["irradiated"].value == pytest.approx(games["lost"].mean())
    assert own_figures["uses_power"].value == pytest.approx((games["uses"] > 0).mean())
    assert own_figures["ended_by_radiation"].value == pytest.approx(
        (games["ending"] == "radiation").mean()
    )
    assert play_standings(MAD, 400, 1, 2).scores == lab.standings.scores


def test_powers_that_raiders_never_use_are_a_statistical_tie(store):
    standings = play_tournament(MAD.change(styles="raider,raider"), store, games=2000).standings
    assert sorted(standings.weakest) == ["britain", "japan", "ussr"]
    assert standings.strongest == ["usa"]


@pytest.mark.slow
def test_a_table_of_three_shares_the_wins_in_thirds(warlab):
    found = warlab("balance", "mad", "--set", "players=3", "--games", 300, "--json").json
    assert sum(found["win_rate"].values()) / 7 == pytest.approx(1 / 3, abs=0.005)
    assert found["matchups"]["usa"]["italy"] + found["matchups"]["italy"]["usa"] == pytest.approx(1)


@pytest.mark.slow
def test_a_conclusion_that_depends_on_the_style_is_marked():
    raiders = MAD.change(styles="raider,raider")
    others = other_readings(raiders, play_standings(raiders, 2000, 1, 2), 1)
    flips = {each.label: each.flips for each in others}
    assert "strongest: France" in flips["Everyone plays as Dove"]
    assert flips["A launcher gets back: Only its last card"] == []


def test_games_that_do_not_end_get_no_verdict(warlab):
    out = warlab("balance", "mad?give_up_after=1&styles=raider", "--games", 20).out
    assert out.startswith("100% of these games don't end")


def test_a_report_stores_only_its_variants(warlab):
    warlab("report", "classic", "mad", "--games", 40, "--out", "r.json")
    assert {run["name"] for run in warlab("runs", "--json").json} == {"Classic War", "M.A.D. Wars"}
