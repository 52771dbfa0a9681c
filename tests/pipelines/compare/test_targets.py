import pytest

from pipelines import compare, simulate
from pipelines.features.arguments import variant_of

ONCE_THROUGH = {
    "goal": "points",
    "ties": "discard",
    "won_cards": "aside",
    "effects": [{"when": "won", "then": "points"}],
}


@pytest.mark.parametrize(("target", "is_told"), [(15, True), (5, False)])
def test_a_target_that_most_games_never_reach_is_told(target, is_told):
    variant = variant_of("classic", ONCE_THROUGH | {"points_to_win": target})
    share = (simulate(variant, 1000)["ending"] == "points_to_win").mean()
    told = [each for each in compare(variant, games=1000).concerns() if "reaching" in each]
    assert (bool(told), share < 0.5) == (is_told, is_told)
    assert all(f"only {share:.1%} " in each and "15 points" in each for each in told)
