"""The kernel's record of a game, in names instead of numbers."""

from dataclasses import dataclass

from engine.batch import Batch
from engine.cards import faces
from engine.kernel.codes import NOBODY, Happening

OF_A_CARD = {Happening.DEALT, Happening.RADIATION, Happening.LAY, Happening.NAME_WILD}
OF_A_COUNT = {Happening.PICK_UP, Happening.BURY}
OF_ANOTHER_SEAT = {Happening.DECLARE_KAMIKAZE, Happening.NEGATE, Happening.STEAL}
OF_CONTESTANTS = {Happening.COMPARE, Happening.SMALL_WAR, Happening.BIG_WAR, Happening.KAMIKAZE_WAR}


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a turn. The deal is turn 0."""

    turn: int
    kind: str
    seat: int | None = None  # who did it, or suffered it
    card: str | None = None
    count: int | None = None  # of cards
    seats: tuple[int, ...] = ()  # the contestants, or the seat that it was done to


def read_events(batch: Batch) -> list[Event]:
    cards, players = faces(batch.rules), batch.rules.players
    kinds = [happening.name.lower() for happening in Happening]
    events, turn = [], 0
    for happening, index, value in batch.events.tolist():
        kind, seat = kinds[happening], None if index == NOBODY else index + 1
        if happening == Happening.TURN:
            turn += 1
        elif happening in OF_A_CARD:
            events.append(Event(turn, kind, seat, card=cards[value]))
        elif happening in OF_A_COUNT:
            events.append(Event(turn, kind, seat, count=value))
        elif happening in OF_ANOTHER_SEAT:
            events.append(Event(turn, kind, seat, seats=(value + 1,)))
        elif happening in OF_CONTESTANTS:
            contestants = tuple(each + 1 for each in range(players) if value >> each & 1)
            events.append(Event(turn, kind, seats=contestants))
        else:
            events.append(Event(turn, kind, seat))
    return events
