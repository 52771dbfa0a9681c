from collections import Counter

import polars as pl
import pytest

from engine import InputError, Rules, Variant
from engine.rules.countries import COUNTRIES
from engine.rules.parameters import Parameter
from pipelines import simulate
from pipelines.features.balance.lab import play_lab
from pipelines.features.balance.showcase import showcase
from pipelines.features.balance.sureness import how_sure
from pipelines.features.patch.findings import patch_headline
from pipelines.features.patch.steps import find_patch, patch_data
from pipelines.lineups import lineups, seed_of
from pipelines.search.loadouts import Kits
from pipelines.search.space import burdens, levers, locked_by, patch_note, stops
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


def test_the_lab_reports_what_the_rows_say(store):
    lab = play_lab(MAD, store, games=400)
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
    games, habits = pl.concat(mine), lab.habits["japan"]
    assert lab.standings.win_rates["japan"].value == pytest.approx(games["won"].mean())
    against_italy = games.filter(enemy="italy")["won"].mean()
    assert lab.standings.matchup("italy", "japan").value == pytest.approx(1 - against_italy)
    assert habits.averages["irradiated"].value == pytest.approx(games["lost"].mean())
    assert habits.uses_power.value == pytest.approx((games["uses"] > 0).mean())
    assert habits.endings["radiation"].value == pytest.approx(
        (games["ending"] == "radiation").mean()
    )
    assert play_standings(MAD, 400, 1, 2).scores == lab.standings.scores


def test_powers_that_raiders_never_use_are_a_statistical_tie(store):
    standings = play_lab(MAD.change(styles="raider,raider"), store, games=2000).standings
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
    others = how_sure(raiders, play_standings(raiders, 2000, 1, 2), 1, 2)
    flips = {each.label: each.flips for each in others}
    assert "strongest: France" in flips["Everyone plays as Dove"]
    assert flips["A launcher gets back: Only its last card"] == []


def test_no_patch_can_remove_a_power():
    for lever in levers(MAD.rules):
        if lever.key == "italy_below":
            assert max(stops(lever, MAD.rules)) < MAD.rules.radiation_below
        elif lever.value_in(MAD.rules):
            assert min(stops(lever, MAD.rules)) > 0


@pytest.mark.parametrize(
    "line",
    [
        "mad",
        "mad2",
        "mad?usa_every=200&extra_cards=germany:24,japan:9",
        "mad?new_countries=canada.nuke_every:10,peru.extra_cards:3",
    ],
)
def test_no_patch_asks_more_of_people_than_an_edition_may(line):
    for own in Kits.of_each_country(Variant.from_line(line).rules, frozenset()):
        as_written, *kits = (dict(zip(own.levers, row, strict=True)) for row in own.values.tolist())
        assert {burden for kit in kits for burden in burdens(kit)} <= set(burdens(as_written))
        assert any(not burdens(kit) for kit in kits)


def test_a_lock_names_a_setting_or_a_country():
    locked = {
        parameter.key for parameter in locked_by(["U.S.A.", "extra cards.Germany"], MAD.rules)
    }
    assert locked == {"usa_every", "extra_cards.usa", "extra_nukes.usa", "extra_cards.germany"}
    assert len(locked_by(["extra_nukes"], MAD.rules)) == 7


def test_a_patch_does_not_turn_on_an_optional_power():
    assert Parameter("usa_wars") not in levers(MAD.rules)
    assert Parameter("usa_wars") in levers(MAD.rules.change(usa_wars=3))
    assert not locked_by(["usa_wars"], MAD.rules)


def test_patch_notes_read_like_patch_notes():
    assert patch_note(Parameter("usa_every"), 50, 20) == "USA: a nuke every 50 turns, was 20"


@pytest.mark.slow
def test_a_patch_that_misses_the_target_says_so_and_respects_its_locks(warlab, tmp_path):
    locks = [word for country in COUNTRIES if country != "france" for word in ("--lock", country)]
    locks += ["--lock", "extra_cards", "--lock", "extra_nukes", "--set", "styles=raider,raider"]
    done = warlab(
        "balance",
        "mad",
        "--set",
        "france_wilds=8",
        "--patch",
        *locks,
        "--games",
        1000,
        "--out",
        "p.toml",
    )
    patched = Rules.load(tmp_path / "p.toml")
    assert done.out.startswith("The target wasn't reached")
    assert patched.france_wilds < 8
    assert patched.change(france_wilds=2) == MAD.rules.change(styles="raider,raider")


@pytest.mark.slow
def test_the_patch_balances_experts_on_games_that_it_never_saw():
    patch = find_patch(MAD)
    assert patch.best.standings.is_balanced
    assert play_standings(patch.best.variant, 20_000, 2024, 2).is_balanced
    assert [len(step.notes) for step in patch.steps] == list(range(len(patch.steps)))


def test_games_that_do_not_end_get_no_verdict(warlab):
    out = warlab("balance", "mad?give_up_after=1&styles=raider", "--games", 20).out
    assert out.startswith("100% of these games don't end")


@pytest.mark.slow
def test_a_patch_is_judged_at_its_own_table_and_at_the_length_chosen():
    table = Variant.preset("mad", players=3, styles="raider", france_wilds=8, usa_every=5)
    free = {Parameter("france_wilds"), Parameter("usa_every")}
    patch = find_patch(table, frozenset(levers(table.rules)) - free, games=600)
    assert {step.standings.players for step in patch.steps} == {3}
    assert "at a table of 3, where 33.3% is even" in patch_headline(patch)
    assert "With 0 changes, the countries fall short" in patch_headline(patch.choosing(0))
    assert patch_data(patch.choosing(0))["notes"] == [] != patch_data(patch)["notes"]
    with pytest.raises(InputError, match="2 changes, not 7"):
        patch.choosing(7)


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_the_patch_balances_the_table_that_is_selected(players):
    patch = find_patch(MAD.change(players=players), games=4000)
    assert not patch.steps[0].standings.is_balanced
    assert play_standings(patch.best.variant, 10_000, 2024, 2).is_balanced


def test_a_change_of_power_is_shown_with_its_country_seated():
    old = MAD.change(styles="raider")
    new = old.change(extra_cards={"germany": 24})
    before, after = showcase(old, new, *(play_standings(v, 1000, 1, 2) for v in (old, new)))
    assert before.rules.countries == after.rules.countries
    assert before.rules.countries[0] == "germany"
    assert (before.rules.extra_cards["germany"], after.rules.extra_cards["germany"]) == (10, 24)


def test_a_report_stores_only_its_variants(warlab):
    warlab("report", "classic", "mad", "--games", 40, "--out", "r.json")
    assert {run["name"] for run in warlab("runs", "--json").json} == {"Classic War", "M.A.D. Wars"}
