"""How many cards a war takes, for the general code, the fast paths and the expert alike."""

from engine.kernel.codes import War
from engine.kernel.compiler.functions import inline
from engine.kernel.state import NO_TIE, GameState


@inline
def cards_for(game: GameState, war: int) -> int:
    """That each contestant lays in the war that the latest verdict started."""
    return game.rules.war_lengths[war][game.tied_rank]


@inline
def usual_war(game: GameState) -> int:
    """The cards of a Big War that no tie started, or of a Kamikaze War."""
    return game.rules.war_lengths[War.BIG][NO_TIE]
