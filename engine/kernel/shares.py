"""A share of the cards as one number, so that keeping the lowest is a single comparison.

Its high bits are the fraction, finely enough to order any two. Its low bytes keep it exactly.
"""

import numpy as np

from engine.kernel.compiler.functions import inline
from engine.kernel.compiler.intrinsics import select
from engine.kernel.state import CARD_ROOM, SeatState

NO_SHARE_YET = 2**62
# By the total. A table, because dividing would be a tenth of a turn.
ONE_CARD = 2**36 // np.arange(CARD_ROOM, dtype=np.int64).clip(1) << 16 | 1 << 8


@inline
def note_share(state: SeatState, cards: int, total: int) -> None:
    share = cards * ONE_CARD[total] + total
    state.lowest_share = select(share < state.lowest_share, share, state.lowest_share)


@inline
def cards_and_total(share: int) -> tuple[int, int]:
    return share >> 8 & 0xFF, share & 0xFF
