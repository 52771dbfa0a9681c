"""The kernel's record of a game, in names instead of numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.batch import Batch
from engine.kernel.codes import NOBODY, EventKind
from engine.rules.cards import faces

AT_ONCE = 10_000  # events; the longest game has millions
OF_A_CARD = {EventKind.DEALT, EventKind.RADIATION, EventKind.LAY, EventKind.NAME_WILD}
OF_A_COUNT = {EventKind.PICK_UP, EventKind.BURY, EventKind.GIVE, EventKind.RESCUED}
OF_ANOTHER_SEAT = {EventKind.DECLARE_KAMIKAZE, EventKind.NEGATE, EventKind.STEAL}
OF_CONTESTANTS = {EventKind.COMPARE, EventKind.SMALL_WAR, EventKind.BIG_WAR, EventKind.KAMIKAZE_WAR}


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a turn. The deal is turn 0."""

    turn: int
    kind: str
    seat: int | None = None  # who did it, or suffered it
    card: str | None = None
    count: int | None = None  # of cards
    seats: tuple[int, ...] = ()  # the contestants, or the seat that it was done to


def read_events(batch: Batch) -> Iterator[Event]:
    cards, players = faces(batch.rules), batch.rules.players
    kinds, turn = [event_kind.name.lower() for event_kind in EventKind], 0
    parts = (batch.events[at : at + AT_ONCE] for at in range(0, len(batch.events), AT_ONCE))
    for event_kind, index, value in (row for part in parts for row in part.tolist()):
        kind, seat = kinds[event_kind], None if index == NOBODY else index + 1
        if event_kind == EventKind.TURN:
            turn += 1
        elif event_kind in OF_A_CARD:
            yield Event(turn, kind, seat, card=cards[value])
        elif event_kind in OF_A_COUNT:
            yield Event(turn, kind, seat, count=value)
        elif event_kind in OF_ANOTHER_SEAT:
            yield Event(turn, kind, seat, seats=(value + 1,))
        elif event_kind in OF_CONTESTANTS:
            contestants = tuple(each + 1 for each in range(players) if value >> each & 1)
            yield Event(turn, kind, seats=contestants)
        else:
            yield Event(turn, kind, seat)
