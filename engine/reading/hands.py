"""Everyone's hands, from what people type, and what is worth remarking on in them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.errors import InputError
from engine.limits import MOST_SEATS
from engine.reading.cards import RANKS, CardReader, Cards, card_name, items_in, rank_of
from engine.reading.layout import LIKE_CARDS, Line, lay_out, read_line
from engine.reading.seating import read_label, seat_order
from engine.rules.cards import faces
from engine.rules.choices import RANK_ORDER
from engine.rules.rules import Rules
from engine.rules.suits import refuse_without_suits, suits_matter
from engine.words import count, quoted

TOTAL = re.compile(r"\(?\b([0-9]{1,3}) cards?\b\)?", re.I)
PICTURE = re.compile(r"[jqk]|\ba(?:ces?|[shdc])?\b", re.I)


@dataclass(frozen=True)
class TypedHands:
    hands: list[Cards]  # by seat, top card first
    labels: list[str]  # what each says besides its seat
    titles: list[str]  # lines that were passed over
    remarks: list[str]  # on what could have been meant otherwise
    in_order: bool  # as against `3 aces, 2 kings`


def read_hands(rules: Rules, typed: str | Sequence[str], holding: str = "hand") -> TypedHands:
    """From a whole deal's text, or from that of each hand."""
    if isinstance(typed, str):
        titles, lines, remarks = lay_out(rules, typed)
    else:
        titles, lines, remarks = [], list(map(read_line, typed)), []
    hands = list(cards_in(rules, lines, holding))
    if len(hands) != rules.players:
        raise wrong_number_of_hands(rules, titles, lines)
    labels = [read_label(rules, TOTAL.sub("", line.label).strip()) for line in lines]
    order = seat_order(rules, labels, [line.cards.strip(", ") for line in lines])
    mixed = (line for line, hand in zip(lines, hands, strict=True) if len(set(hand)) > 1)
    items = [item for line in mixed for item in items_in(line.cards)]
    if dashed := [item[0] for kind, item in items if kind == "dashed"]:
        remarks.append(f"{quoted(dashed[0])} was read as two cards. Write a range as in 2 to 10.")
    if isinstance(typed, str) and all(hand[:1] == (str(len(hand) - 1),) for hand in hands):
        remarks.append("Each hand's first number was read as a card, and not as a count.")
    return TypedHands(
        [hands[place] for place in order],
        [labels[place].other_words for place in order],
        titles,
        remarks,
        in_order=all(kind != "counted" for kind, _ in items),
    )


def cards_in(rules: Rules, lines: list[Line], holding: str) -> Iterator[Cards]:
    """Pictures may be numbers, in a deal that has none as letters or names."""
    numbers = {"11": "J", "12": "Q", "13": "K", "14" if rules.ace == "high" else "1": "A"}
    ranks = RANKS if any(PICTURE.search(line.cards) for line in lines) else RANKS | numbers
    reader = CardReader(
        RANK_ORDER[rules.ace], ranks, bool(rules.jokers), with_suits=suits_matter(rules)
    )
    for place, line in enumerate(lines, start=1):
        try:
            yield checked(rules, line, reader.read(TOTAL.sub(",", line.cards)))
        except InputError as error:
            whose = quoted(line.label) if line.label else f"Player {place}'s {holding}"
            raise InputError(f"{whose} {error}") from None


def checked(rules: Rules, line: Line, cards: Cards) -> Cards:
    for stated in TOTAL.findall(f"{line.label}: {line.cards}"):
        if int(stated) != len(cards):
            raise InputError(f"has {count(len(cards), 'card')}, and not {stated}.")
    if "W" in cards and not rules.mad:
        raise InputError("has a wild, which only M.A.D. Wars has. Set mad=true.")
    if absent := set(map(rank_of, cards)) - set(faces(rules)):
        raise InputError(
            f"has {quoted(min(absent))}, but the deck runs from {card_name(rules.lowest)} to "
            f"{card_name(rules.highest)}. Change the card, or the lowest and highest settings."
        )
    refuse_without_suits(rules, cards, "has")
    return cards


def wrong_number_of_hands(rules: Rules, titles: list[str], lines: list[Line]) -> InputError:
    first = lines[0].text.strip() if lines[rules.players :] else ""
    if first.isdigit():
        advice = f"If {quoted(first)} is a count of cards, leave it out."
    elif first in LIKE_CARDS:
        advice = f"If {first} is a player, put a colon after each player's name."
    elif 2 <= len(lines) <= MOST_SEATS:
        advice = f"Set players={len(lines)}."
    else:
        advice = "Give each a line, as in: Ann: A 10 7 K"
    passed = f" {quoted(titles[-1])} was taken for a title." if titles else ""
    has = f"the deal has {count(len(lines), 'hand')}.{passed}"
    return InputError(f"The rules are for {rules.players} players, but {has} {advice}")
