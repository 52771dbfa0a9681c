"""A score between two seats, as the first seat's less the second's, read after many turns at once.

Noting a margin is one instruction, and vector instructions then read dozens at a time.
"""

from engine.kernel.codes import NOBODY
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import allocator, select
from engine.kernel.compiler.structs import Int16, Struct
from engine.kernel.state import MARGINS_AT_ONCE, Margins

BEFORE = 2  # the first two say who led, and by how much, before any were noted


class Extremes(Struct):
    most: Int16
    least: Int16
    lead_changes: Int16


new_extremes = allocator(Extremes)


@inline
def start_from(margins: Margins, margin: int, leader: int) -> None:
    margins[0], margins[1] = select(leader == NOBODY, 0, 1 - 2 * leader), margin


@inline
def note_margin(margins: Margins, count: int, margin: int) -> None:
    """After `count` others. It must differ from the last, so that no two ties come together."""
    margins[BEFORE + count] = margin


@inline
def lead_before(margins: Margins, place: int) -> int:
    return select(margins[place - 1] != 0, margins[place - 1], margins[place - 2])


@inline
def leader_after(margins: Margins, count: int) -> int:
    lead = lead_before(margins, BEFORE + count)
    return select(lead == 0, NOBODY, lead < 0)


@noinline
def read_margins(margins: Margins, count: int) -> tuple[int, int, int]:
    """The most, the least, and the changes of lead."""
    seen, last = new_extremes(), margins[BEFORE + count - 1]
    seen.most = seen.least = margins[1]
    for place in range(MARGINS_AT_ONCE):  # repeating the last changes nothing, and rounds them up
        margins[BEFORE + count + place] = last
    for place in range(BEFORE, BEFORE + ((count + MARGINS_AT_ONCE - 1) & -MARGINS_AT_ONCE)):
        margin, lead = margins[place], lead_before(margins, place)
        seen.most, seen.least = max(seen.most, margin), min(seen.least, margin)
        seen.lead_changes += (margin ^ lead < 0) & (margin != 0) & (lead != 0)
    return seen.most, seen.least, seen.lead_changes
