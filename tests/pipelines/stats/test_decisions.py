"""Whether decisions matter, and why a seat is favoured."""

import pytest

from engine import Rules, Variant
from pipelines import simulate
from pipelines.features.balance.findings import on_lost_decisions
from pipelines.features.balance.tournament import play_tournament
from pipelines.stats import intervals
from pipelines.stats.decisions import FIXED_STYLES, Edge, expert_against, experts_edge, head_to_head
from pipelines.stats.strategies import Arena, Strategy
from pipelines.store.shards import cut

MAD = Rules.preset("mad")
NOTHING_TO_DECIDE = "mad?nukes=0&radiation=off&name=Disarmed"


def edge_of(wins, games, players=2):
    return Edge(players, "raider", intervals.share(wins, games), intervals.exact(1))


def test_the_edge_is_the_experts_wins_from_each_seat_on_deals_of_its_own():
    first = simulate(MAD.change(styles="expert,raider"), 1200, seed=3)[:600]
    second = simulate(MAD.change(styles="raider,expert"), 1200, seed=3)[600:]
    wins = (first["winner"] == 1).sum() + (second["winner"] == 2).sum()
    edge = expert_against(Strategy("raider"), Arena([MAD], 3, 1200))
    assert edge.share == intervals.share(wins, first["winner"].count() + second["winner"].count())
    launches = first["launches_1"].sum() + second["launches_2"].sum()
    assert edge.launches.value == pytest.approx(launches / 1200)


@pytest.mark.parametrize("changes", [{}, {"radiation": "off"}, {"radiation": "launches"}])
def test_the_expert_is_set_against_the_style_that_does_best(changes):
    rules = MAD.change(**changes)
    least = min(
        expert_against(Strategy(s), Arena([rules], 9, 4000)).share.value for s in FIXED_STYLES
    )
    assert experts_edge([rules], 1).share.value == pytest.approx(least, abs=0.035)


def test_an_even_share_of_any_table_is_half_against_each_rival():
    assert head_to_head(intervals.exact(1 / 4), 4).value == pytest.approx(0.5)
    assert head_to_head(intervals.exact(1 / 2), 3).value == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("edge", "verdict"),
    [
        (edge_of(2600, 4000), "Decisions matter, and take real skill:"),
        (edge_of(2040, 4000), "There is an obvious move:"),
        (edge_of(1400, 4000), "The expert isn't the best player here:"),
        (edge_of(10, 20), "These games can't tell"),
        (edge_of(2, 10), "These games can't tell"),
        (edge_of(0, 0), "Too few games are won"),
    ],
)
def test_the_verdict_claims_no_more_than_the_games_show(edge, verdict):
    assert edge.verdict().startswith(verdict)


def test_compare_warns_when_a_change_removes_the_decisions(warlab):
    said = " ".join(warlab("compare", "mad", NOTHING_TO_DECIDE, "--games", 3000).out.split())
    assert "In Disarmed, decisions take no skill" in said
    assert "In M.A.D. Wars it takes 6" in said
    assert "no skill" not in warlab("compare", "mad", "classic", "--games", 3000).out


def test_json_has_the_edge_only_where_there_are_decisions(warlab):
    mad, classic = warlab("compare", "mad", "classic", "--games", 2000, "--json").json
    assert classic["decisions"] is None
    assert mad["decisions"]["expert_wins"]["low"] > 0.55
    assert mad["decisions"]["expert_launches"]["value"] > 0


@pytest.mark.slow
def test_the_lab_warns_when_a_change_removes_the_decisions(store):
    before = play_tournament(Variant.preset("mad", styles="dove"), store, 1000)
    powerless = "usa_every=0&ussr_negations=0&britain_strikes=0&japan_kamikazes=0&france_wilds=0"
    after = play_tournament(Variant.from_line(f"{NOTHING_TO_DECIDE}&{powerless}"), store, 1000)
    assert on_lost_decisions(before, after)[0].startswith("This change leaves little to decide")
    assert on_lost_decisions(before, before) == []


@pytest.mark.parametrize(
    ("line", "is_the_order"),
    [
        ("mad?players=3&styles=hawk&ask_order=seat", True),
        ("mad?countries=usa,none&ask_order=seat", False),
    ],
)
def test_the_order_of_asking_is_blamed_only_when_it_is_the_cause(warlab, line, is_the_order):
    said = " ".join(warlab("compare", line, "classic", "--games", 3000).out.split())
    assert "favours" in said
    assert ("asking round the table (ask_order=round) makes it" in said) == is_the_order


def test_games_can_be_cut_into_pieces_smaller_than_a_batch():
    assert list(cut(range(42, 1100), 500)) == [range(42, 500), range(500, 1000), range(1000, 1100)]
