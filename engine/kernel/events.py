"""The record of a game, for replays."""

from engine.kernel.compiler.functions import helper, inline
from engine.kernel.state import EventCode, GameState


@inline
def note(game: GameState, event_kind: int, seat: int, value: int) -> None:
    if game.rules.recording:
        event = game.events[game.event_count]
        event.event_kind, event.seat, event.value = event_kind, seat, value
        game.event_count += 1


@helper
def keep_events(game: GameState, kept: list[EventCode]) -> None:
    """Moves the latest turn's events to the whole game's record."""
    if game.events_kept + game.event_count > len(kept):
        game.out_of_room = True
    else:
        for index in range(game.event_count):
            kept[game.events_kept + index] = game.events[index]
        game.events_kept += game.event_count
    game.event_count = 0
