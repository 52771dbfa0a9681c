"""How long a war is. The kernel, its lanes and the expert all play from this."""

from engine.rules.cards import faces
from engine.rules.settings import Settings


def cards_in_war(rules: Settings, war: str, tied: str = "") -> int:
    """That each contestant lays, the deciding card included.

    `war` is its letter in a chain, and `tied` the card that started it by a tie, if one did.
    """
    return 1 if war == "S" else rules.war_down + 1


def shortest_war(rules: Settings, war: str) -> int:
    return min(cards_in_war(rules, war, tied) for tied in ("", *faces(rules)[:-1]))
