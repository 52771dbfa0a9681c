"""A game in progress, as typed on My table and watched on Replay."""

from collections.abc import Mapping
from dataclasses import dataclass

from dashboard.state import params
from dashboard.state.session import Param
from engine import InputError, Rules
from engine.game import ONE_ORDER_OF_MANY
from engine.reading.hands import read_hands
from engine.reading.seating import SeatingError, named_by
from engine.reading.spelling import items
from engine.rules.deals import Deal
from engine.rules.kinds import Number
from engine.rules.position import MOST_POINTS, beyond_the_deck, resumed, with_won_piles
from engine.words import quoted
from pipelines.features.replay.result import IN_THE_ORDER_TYPED


def read_so_far(typed: str) -> Mapping[str, int]:
    """`turns:12,nukes.2:1`."""
    pairs = (item.partition(":") for item in items(typed))
    return {key.strip(): Number(-MOST_POINTS, MOST_POINTS).read(value) for key, _, value in pairs}


def write_so_far(counts: Mapping[str, int]) -> str:
    return ",".join(f"{key}:{value}" for key, value in counts.items())


PILES = params.text("piles")  # a line for each seat's won pile
SO_FAR = Param[Mapping[str, int]]("so_far", {}, read_so_far, write_so_far)
EVERY_ORDER = "Counts such as “3 aces” say nothing of order, so every hand and pile is shuffled."


@dataclass(frozen=True)
class TypedPosition:
    rules: Rules  # with the names that were typed
    deal: Deal
    labels: list[str]
    passed_over: list[str]
    remarks: list[str]
    has_counts: bool  # such as `3 aces, 2 kings`, which say nothing of order

    @property
    def condition(self) -> str:
        """To go before the result of its one game."""
        return IN_THE_ORDER_TYPED if self.has_counts else ""


def has_won_piles(rules: Rules) -> bool:
    return rules.won_cards != "under"


def typed_piles(rules: Rules) -> list[str]:
    lines = PILES.value.split("\n") if has_won_piles(rules) else []
    return (lines + [""] * rules.players)[: rules.players]


def typed_position(rules: Rules, hands: str, in_order: bool | None = True) -> TypedPosition:
    """With None for `in_order`, the cards are in order unless any were counted."""
    typed = read_hands(rules, hands)
    rules = named_by(rules, typed.labels)
    try:
        piles = read_hands(rules, typed_piles(rules), "won pile")
    except SeatingError:
        raise InputError("A won pile is labelled for another seat. Move it to that box.") from None
    has_counts = not (typed.in_order and piles.in_order)
    is_in_order = not has_counts if in_order is None else in_order
    deal = resumed(rules, with_won_piles(typed.hands, piles.hands, is_in_order), SO_FAR.value)
    titles = [f"{quoted(title)} is passed over as a title." for title in typed.titles]
    remarks = [*typed.remarks, *piles.remarks, *beyond_the_deck(rules, deal.promised)]
    if has_counts:
        remarks.append(ONE_ORDER_OF_MANY if is_in_order else EVERY_ORDER)
    return TypedPosition(rules, deal, typed.labels, titles, remarks, has_counts)
