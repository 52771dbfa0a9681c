"""What a launch costs. The expert imagines launches with these too."""

from engine.kernel.compiling import inlined
from engine.kernel.state import Arsenal, Game


@inlined
def can_launch(arsenal: Arsenal) -> bool:
    return arsenal.nukes + arsenal.free_strikes > 0


@inlined
def use_up(game: Game, seat: int, arsenal: Arsenal) -> None:
    """A free strike if the seat has one, else a nuke."""
    if arsenal.free_strikes:
        arsenal.free_strikes -= 1
    else:
        arsenal.nukes -= 1
        arsenal.launches_below_safe += arsenal.nukes < game.players[seat].safe_level
        arsenal.launches_below_usual += arsenal.nukes < game.rules.radiation_below
