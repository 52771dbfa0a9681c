"""How long a war is. The kernel, its lanes and the expert all play from this."""

from engine.rules.settings import Settings


def cards_in_war(rules: Settings, war: str) -> int:
    """That each contestant lays, the deciding card included. `war` is its letter in a chain."""
    return 1 if war == "S" else rules.war_down + 1
