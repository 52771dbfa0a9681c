"""A picture of the deck, on which the missing cards are tapped."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import pick, pills
from dashboard.widgets.next_moves import Change, may_tap
from engine.rules.cards import JOKER, deck, ranks
from engine.rules.settings import SETTINGS, Settings
from engine.words import count

Pictured = tuple[str, int]  # a rank, and which of its copies

SUITS = "♠♥♣♦"
RED = "♥♦"
NO_EMOJI = "\ufe0e"


def missing_control(draft: Draft) -> None:
    """One widget for each deck, since a button for each card would slow every rerun."""
    decks = pictured_decks(draft.settings)
    cards = [card for each in decks for card in each]
    out = taken_out(cards, draft.values["missing"], draft.tapped)

    def deck_control(place: int, faces: dict[Pictured, str]) -> None:
        others = [card for card in out if card not in faces]

        def without(chosen: list[Pictured]) -> Change:
            return {"missing": [rank for rank, _ in others + chosen]}

        def change(chosen: list[Pictured]) -> None:
            draft.change(**without(chosen))
            draft.tapped = others + chosen  # after the move has noted what Undo goes back to

        label = SETTINGS["missing"].label + (f" of deck {place}" if len(decks) > 1 else "")
        key, own = f"v{draft.slot}-missing-{place}", [card for card in out if card in faces]
        key = pick(pills, label, key, faces, own, change, width="stretch")
        may_tap(key, list(faces), own, without)

    with st.container(key=f"deck-picture-{draft.slot}", gap="xsmall"):
        for place, faces in enumerate(decks, start=1):
            deck_control(place, faces)
        display.note(
            "Tap a card to take it out, and again to put it back. Suits make no difference. "
            f"That leaves {count(len(deck(draft.settings)), 'card')}."
        )


def pictured_decks(rules: Settings) -> list[dict[Pictured, str]]:
    """Each deck's cards, and their faces. The jokers lie with the last."""
    decks = [
        {
            (rank, number * len(SUITS) + place): face(rank, suit)
            for rank in ranks(rules)
            for place, suit in enumerate(SUITS[: rules.suits])
        }
        for number in range(rules.decks)
    ]
    decks[-1] |= {(JOKER, copy): f"★{copy + 1}" for copy in range(rules.jokers)}
    return decks


def face(rank: str, suit: str) -> str:
    text = f"{rank}{suit}{NO_EMOJI}"
    return f":red[{text}]" if suit in RED else text


def taken_out(
    cards: Sequence[Pictured], missing: Sequence[str], tapped: Sequence[Pictured]
) -> list[Pictured]:
    """Rules know only ranks. Of a rank's copies, those that were tapped go first."""
    wanted, out = Counter(missing), []
    for rank, copy in dict.fromkeys([*(card for card in tapped if card in cards), *cards]):
        if wanted[rank]:
            wanted[rank] -= 1
            out.append((rank, copy))
    return out
