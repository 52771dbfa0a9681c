import pytest

from engine import InputError, Rules, Variant
from engine.rules.countries import COUNTRIES
from pipelines.features.patch.result import find_patch
from pipelines.features.patch.search import Patch
from pipelines.stats.intervals import Estimate
from pipelines.stats.standings import play_standings

MAD = Variant.preset("mad")


@pytest.mark.slow
def test_the_patch_balances_experts_on_games_that_it_never_saw():
    patch = find_patch(MAD, games=3000)
    assert patch.is_balanced
    assert play_standings(patch.variant, 20_000, 2024, 2).is_balanced
    assert list(patch.patches) == list(range(patch.changes + 1))
    # Its patches share the games of the pairings that they leave alike, which changes no figure.
    shorter = patch.choose(3)
    assert shorter.standings.scores == play_standings(shorter.variant, 3000, 1, 2).scores


@pytest.mark.slow
@pytest.mark.parametrize(("players", "style", "even"), [(3, "hawk", 33.3), (4, "expert", 25.0)])
def test_a_patch_balances_its_own_table_and_is_judged_at_the_length_chosen(players, style, even):
    patch = find_patch(MAD.change(players=players, styles=style), games=1000)
    assert play_standings(patch.variant, 10_000, 2024, 2).is_balanced
    assert {each.standings.players for each in patch.patches.values()} == {players}
    assert f"at a table of {players}, where {even}% is even" in patch.headline
    assert "With 0 changes, the countries fall short" in patch.choose(0).headline
    assert patch.choose(0).data()["notes"] == [] != patch.data()["notes"]
    with pytest.raises(InputError, match=f"{patch.changes} changes, not 70"):
        patch.choose(70)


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


@pytest.mark.parametrize(
    ("turns", "margin", "said"),
    [
        (130, 3, ["With this patch, a game is longer (typically 130 turns, not 100)."]),
        (80, 3, ["With this patch, a game is shorter (typically 80 turns, not 100)."]),
        (108, 1, []),  # too little to feel
        (130, 40, []),  # noise
    ],
)
def test_a_patch_says_if_it_changes_the_length_noticeably(turns, margin, said):
    before, after = (
        Patch(MAD, [], None, Estimate(n, n - margin, n + margin)) for n in (100, turns)
    )
    assert after.on_length(before) == said


def test_locking_everything_is_refused():
    with pytest.raises(InputError, match="nothing to patch"):
        find_patch(MAD, COUNTRIES)
