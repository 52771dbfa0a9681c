"""A game in progress, as typed on My table and watched on Replay."""

from collections.abc import Mapping
from dataclasses import dataclass

from dashboard.state import params
from dashboard.state.session import Param
from engine import Rules
from engine.limits import MOST_TURNS
from engine.reading.hands import beyond_the_deck, named_by, read_hands
from engine.reading.spelling import items
from engine.rules.deals import Deal
from engine.rules.kinds import Number
from engine.rules.position import resumed, with_won_piles
from engine.words import quoted


def read_so_far(typed: str) -> Mapping[str, int]:
    """`turns:12,nukes.2:1`."""
    pairs = (item.partition(":") for item in items(typed))
    return {key.strip(): Number(0, MOST_TURNS).read(value) for key, _, value in pairs}


def write_so_far(counts: Mapping[str, int]) -> str:
    return ",".join(f"{key}:{value}" for key, value in counts.items())


PILES = params.text("piles")  # a line for each seat's won pile
SO_FAR = Param[Mapping[str, int]]("so_far", {}, read_so_far, write_so_far)


@dataclass(frozen=True)
class TypedPosition:
    rules: Rules  # with the names that were typed
    deal: Deal
    labels: list[str]
    passed_over: list[str]
    remarks: list[str]


def has_won_piles(rules: Rules) -> bool:
    return rules.won_cards != "under"


def typed_piles(rules: Rules) -> list[str]:
    lines = PILES.value.split("\n") if has_won_piles(rules) else []
    return (lines + [""] * rules.players)[: rules.players]


def typed_position(rules: Rules, hands: str, in_order: bool = True) -> TypedPosition:
    typed, piles = read_hands(rules, hands), read_hands(rules, typed_piles(rules), "won pile")
    deal = resumed(rules, with_won_piles(typed.hands, piles.hands, in_order), SO_FAR.value)
    titles = [f"{quoted(title)} is passed over as a title." for title in typed.titles]
    remarks = [*typed.remarks, *piles.remarks, *beyond_the_deck(rules, deal.promised)]
    return TypedPosition(named_by(rules, typed.labels), deal, typed.labels, titles, remarks)
