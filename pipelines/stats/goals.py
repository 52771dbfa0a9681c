"""Who is ahead, and what being far behind is, where the goal isn't to win the cards."""

from statistics import fmean

from engine import Rules
from engine.rules.cards import deck
from engine.rules.comparing import cards_compared, worth
from engine.rules.deals import deal_for
from engine.rules.effects import in_force
from engine.words import count

LEADS = {"cards": "most cards", "points": "most points", "no_cards": "fewest cards"}
IN_TERMS_OF = {"points": "In points", "no_cards": "In cards shed"}


def goes_by_cards_held(rules: Rules) -> bool:
    """Otherwise leads and deficits are those of the columns `race_*`."""
    return rules.goal == "cards"


def far_behind(rules: Rules) -> int:
    """A winner who trailed by this many wars, points or cards came back.

    That is more than one score makes up, unless that would already have lost the game. For no
    cards it is an even share, as between the 13 and the 39 cards of a comeback in Classic.
    """
    if rules.goal == "no_cards":
        return max(1, sum(deal_for(rules).hand_sizes) // rules.players)
    is_for_points = rules.goal == "points"
    one_score = greatest_score(rules) if is_for_points else 1
    target = rules.points_to_win if is_for_points else rules.wars_to_win
    return min(one_score + 1, max(1, target - 1)) if target else one_score + 1


def greatest_score(rules: Rules) -> int:
    """Of any one firing. The table counts as an average one, without a war."""
    cards = rules.players * cards_compared(rules)
    table = round(cards * fmean(worth(rules, card) for card in deck(rules)))
    amounts = (each.amount for each in in_force(rules.effects).values() if each.then == "points")
    return max(abs(amount) if isinstance(amount, int) else table for amount in amounts)


def points_in_words(points: int) -> str:
    return count(points, "point").replace("-", "−")


def behind_in_words(rules: Rules, deficit: int) -> str:
    """To follow `a win from`."""
    if rules.goal == "points":
        return f"{count(deficit, 'point')} behind"
    return f"holding {count(deficit, 'card')} more than the leader"
