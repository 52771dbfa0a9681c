"""Controls for the cards: how many, which are missing, and which have rules of their own."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from dashboard.state.session import session
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, dropdown, pick, pills
from dashboard.widgets.next_moves import Change, may_move_to, may_tap
from engine.limits import MOST_DECKS
from engine.reading.cards import SUITS as SUIT_NAMES
from engine.reading.cards import rank_of, suit_of
from engine.rules.cards import JOKER, deck, ranks, whole_deck
from engine.rules.choices import CARD, RANK_ORDER
from engine.rules.settings import SETTINGS, Settings
from engine.rules.suits import missing_with_suits, suits_matter
from engine.rules.vocabulary import names_a_suit
from engine.words import count
from pipelines.render import markup

RANKS = 13
Pictured = tuple[str, int]  # a rank, and which of its copies

SUITS = "♠♥♣♦"
SIGNS = dict(zip(SUIT_NAMES, SUITS, strict=True))
RED = "♥♦"
NO_EMOJI = "\ufe0e"


class DeckSize(NamedTuple):
    """A stop of the slider: one deck without more and more low ranks, or whole decks."""

    decks: int
    ranks: int

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "DeckSize":
        order = RANK_ORDER[values["ace"]]
        ranks = order.index(values["highest"]) + 1 - order.index(values["lowest"])
        return cls(values["decks"], max(2, ranks))

    def settings(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """It shrinks from its low end."""
        order = RANK_ORDER[values["ace"]]
        bottom = max(0, order.index(values["highest"]) + 1 - self.ranks)
        ends = {"lowest": order[bottom], "highest": order[bottom + self.ranks - 1]}
        return ends | ({"decks": self.decks} if self.decks != values["decks"] else {})

    def label(self, values: Mapping[str, Any]) -> str:
        cards = count(self.decks * self.ranks * values["suits"] + values["jokers"], "card")
        return cards if self.decks == 1 else f"{self.decks} decks: {cards}"


def deck_sizes(values: Mapping[str, Any]) -> list[DeckSize]:
    """The smallest first. The present one is among them, whatever it is."""
    sizes = {DeckSize(1, ranks) for ranks in range(2, RANKS)} | {DeckSize.of(values)}
    sizes |= {DeckSize(decks, RANKS) for decks in range(1, MOST_DECKS + 1)}
    return sorted(sizes, key=lambda size: (size.decks * size.ranks, size.decks))


def quick_or_next(sizes: list[DeckSize], present: DeckSize) -> list[DeckSize]:
    """Those worth playing ahead. More decks take seconds, so they wait until they are next."""
    here = sizes.index(present)
    return [size for place, size in enumerate(sizes) if size.decks == 1 or abs(place - here) < 2]


def jokers_step(values: Mapping[str, Any]) -> int:
    """Jokers that are shared out equally come one to a player."""
    return int(values["players"]) if values["deal"] == "by_suit" else 1


def deck_slider(draft: Draft) -> None:
    """A stop may come or go without its being drawn anew, which would end a drag."""
    values = draft.values
    sizes = {size.label(values): size for size in deck_sizes(values)}
    key, stop = f"v{draft.slot}-deck", DeckSize.of(values)
    scale = (values["suits"], values["jokers"])

    def moved_to(label: str) -> Change:
        return sizes[label].settings(draft.values)

    def change(label: str) -> None:
        draft.change(**moved_to(label))

    key = bound(
        st.select_slider, "Deck", key, stop.label(values), change, scale, options=list(sizes)
    )
    stops = [size.label(values) for size in quick_or_next(list(sizes.values()), stop)]
    may_move_to(key, stops, stop.label(values), moved_to)


def missing_control(draft: Draft) -> None:
    """One widget for each deck, since a button for each card would slow every rerun."""
    decks = pictured_decks(draft.settings)
    out, by_suit = taken_out(draft), suits_matter(draft.settings)
    has_suits = by_suit or any(map(suit_of, draft.values["missing"]))

    def deck_control(place: int, faces: dict[Pictured, str]) -> None:
        others = [card for card in out if card not in faces]

        def without(chosen: list[Pictured]) -> Change:
            return {"missing": [with_suit(c) if has_suits else c[0] for c in others + chosen]}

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
        suits = "A rule asks about suits." if by_suit else "Suits make no difference."
        display.note(
            f"Tap a card to take it out, and again to put it back. {suits} "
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


def with_suit(card: Pictured) -> str:
    rank, copy = card
    return rank if rank == JOKER else rank + list(SIGNS)[copy % len(SUITS)]


def taken_out(draft: Draft) -> list[Pictured]:
    """Of the copies that a missing card could be, those that were tapped go first."""
    rules = draft.settings
    cards = [card for each in pictured_decks(rules) for card in each]
    left = dict.fromkeys([*(card for card in draft.tapped if card in cards), *cards])
    missing = missing_with_suits(rules) if suits_matter(rules) else rules.missing
    out = []
    for name in sorted(missing, key=lambda name: not suit_of(name)):
        of_the_rank = [card for card in left if card[0] == rank_of(name)]
        for card in sorted(of_the_rank, key=lambda card: with_suit(card) != name)[:1]:
            del left[card]
            out.append(card)
    return out


def suits_as_pictured(draft: Draft, terms: Iterable[str]) -> Change:
    """For when rules come to ask about suits, so that the cards tapped out are the ones missing."""
    if draft.problem or not draft.rules.missing or not any(map(names_a_suit, terms)):
        return {}
    return {"missing": [with_suit(card) for card in taken_out(draft)]}


def ranks_in(draft: Draft) -> list[str]:
    return list(dict.fromkeys(whole_deck(draft.settings)))


def war_cards_control(draft: Draft) -> None:
    setting, chosen = SETTINGS["war_cards"], list(draft.values["war_cards"])
    labels = {card: CARD.say(card) for card in (*ranks_in(draft), *chosen)}

    def change(cards: list[str]) -> None:
        draft.change(war_cards=cards)

    key = f"v{draft.slot}-war_cards"
    key = pick(pills, setting.label, key, labels, chosen, change, help=setting.help, wrap=True)
    may_tap(key, list(labels), chosen, lambda cards: {"war_cards": cards})


def upsets_control(draft: Draft) -> None:
    setting, key, upsets = SETTINGS["upsets"], f"v{draft.slot}-upsets", draft.values["upsets"]
    display.show(
        markup.tag("p", setting.label, "wl-label") + markup.tag("p", setting.help, "wl-note")
    )
    with st.container(horizontal=True, gap="xsmall"):
        for upset in upsets:
            remove = partial(draft.change, upsets=[each for each in upsets if each != upset])
            action(setting.say((upset,)), "close", remove, key=f"{key}-{upset}")
    if len(order := ranks_in(draft)) > 1:
        new_upset(draft, key, order)


def new_upset(draft: Draft, key: str, order: list[str]) -> None:
    """Only a higher card is on offer to be beaten."""
    picked = session().results.setdefault(key, {})

    def pair() -> tuple[str, str]:
        low = picked["low"] if picked.get("low") in order[:-1] else order[0]
        return low, picked["high"] if picked.get("high") in above(low) else order[-1]

    def above(card: str) -> list[str]:
        return order[order.index(card) + 1 :]

    def card_control(label: str, end: str, cards: list[str], value: str) -> None:
        labels = {card: CARD.say(card) for card in cards}
        pick(dropdown, label, f"{key}-{end}", labels, value, partial(picked.__setitem__, end))

    def add() -> None:
        draft.change(upsets=[*draft.values["upsets"], ">".join(pair())])

    low, high = pair()
    with st.container(key=f"halves-{key}"):
        card_control("This card", "low", order[:-1], low)
        card_control("Beats this one", "high", above(low), high)
    is_there = f"{low}>{high}" in draft.values["upsets"]
    action("Add this upset", "add", add, key=f"{key}-add", disabled=is_there)
