"""How many cards a war takes, for the general code, the lanes and the expert alike."""

from engine.kernel.compiler.functions import inline
from engine.kernel.state import GameState


@inline
def cards_for(game: GameState, war: int) -> int:
    """That each contestant lays, the deciding card included."""
    return game.rules.war_lengths[war]
