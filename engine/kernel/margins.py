"""A score between two seats, kept as one number: the first seat's less the second's."""

from engine.kernel.codes import NOBODY
from engine.kernel.compiling import inlined
from engine.kernel.machine import either
from engine.kernel.records import Record


class Margins(Record):
    """What is worth knowing of all the margins seen."""

    most: int
    least: int
    lead: int  # the latest that wasn't a tie
    lead_changes: int


@inlined
def start_from(seen: Margins, margin: int, leader: int) -> None:
    seen.most = seen.least = margin
    seen.lead = either(leader == NOBODY, 0, 1 - 2 * leader)


@inlined
def observe(seen: Margins, margin: int) -> None:
    seen.most = either(margin > seen.most, margin, seen.most)
    seen.least = either(margin < seen.least, margin, seen.least)
    seen.lead_changes += margin * seen.lead < 0
    seen.lead = either(margin != 0, margin, seen.lead)


@inlined
def leader_of(seen: Margins) -> int:
    return either(seen.lead == 0, NOBODY, seen.lead < 0)
