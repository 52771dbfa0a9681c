"""What play shows of the authors' remarks on picking up, and on War 20XX's Rule B."""

from engine import Rules
from pipelines.features.combos.rule_b import SOON, circulation
from pipelines.stats.habits import HabitMatchup, habit_name, play_matchups
from pipelines.stats.intervals import Estimate
from pipelines.stats.units import SHARE
from pipelines.store.shards import checked_workers

HABIT_GAMES = 10_000


def on_luck(classic: Rules, seed: int) -> dict[str, str]:
    (sorting,) = against("random", ["high_first"], classic, seed)
    answer = "Not so" if sorting.verdict != "unclear" else "It may be so"
    return {"Luck is all there is, and nobody plays it better.": f"{answer}: {result(sorting)}."}


def on_own_card_first(modern: Rules, seed: int) -> dict[str, str]:
    mixing, sorting = against("winner_first", ["random", "high_first"], modern, seed)
    said = "People take their own card first, and varying that is hardly a tactic."
    more = f"{habit_name(sorting.habit)} wins {SHARE.with_interval(sorting.wins)}"
    return {said: f"{result(mixing)}, and {more}."}


def against(usual: str, habits: list[str], rules: Rules, seed: int) -> list[HabitMatchup]:
    pairs = [(habit, usual) for habit in habits]
    return play_matchups(rules, pairs, HABIT_GAMES, seed, checked_workers(None))


def result(matchup: HabitMatchup) -> str:
    return (
        f"{habit_name(matchup.habit)} wins {SHARE.with_interval(matchup.wins)} of games against "
        f"{habit_name(matchup.against)}"
    )


def on_rule_b(modern: Rules, seed: int) -> dict[str, str]:
    """Without a second pile to call up, won cards go straight under the hand."""
    kept, dropped = (circulation(r, seed) for r in (modern, modern.change(won_cards="under")))
    say = SHARE.with_interval
    return {
        "His Rule B, which brings both won piles back at once, holds back a card just won.": (
            f"{effect(kept.back_soon, dropped.back_soon)}, if the pile comes back unturned, newest "
            f"on top. Of won cards that are played again, {say(kept.back_soon)} are within {SOON} "
            f"turns, against {say(dropped.back_soon)} if they go straight under the hand."
        ),
        "Rule B also mixes the leader's cards a little.": (
            f"{say(kept.stirred)} of the won cards that the leader plays come up ahead of one won "
            f"earlier. Straight under the hand, {SHARE.say(dropped.stirred.value)} do."
        ),
    }


def effect(with_it: Estimate, without: Estimate) -> str:
    """Of a rule that is meant to lower a share."""
    if not with_it.differs_from(without):
        return "Not measurably"
    return "It does" if with_it.value < without.value else "The opposite"
