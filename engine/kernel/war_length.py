"""How many cards a war takes, for the general code, the lanes and the expert alike."""

from engine.kernel.compiling import inlined
from engine.kernel.state import Game


@inlined
def cards_for(game: Game, war: int) -> int:
    """That each contestant lays, the deciding card included."""
    return game.rules.war_lengths[war]
