"""Everyone's hands, as people type them, and what is worth remarking on in them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine.errors import InputError
from engine.limits import MOST_CARDS, MOST_SEATS
from engine.reading.card_words import PICTURE_NUMBERS, plain, words_of
from engine.reading.hand import HandReader, Notation
from engine.reading.layout import Layout, Line, lay_out
from engine.reading.spelling import fold
from engine.rules.cards import card_name, faces
from engine.rules.choices import RANK_ORDER
from engine.rules.deals import Hand, cards_in_play
from engine.rules.rules import Rules
from engine.words import count, quoted, series

TWO_RANKS = re.compile(r"(?<![\w-])(10|[2-9JQKA])[-–](10|[2-9JQKA])(?![\w-])", re.IGNORECASE)
A_NAME = re.compile(
    r"(?!(me|my|mine|i|you|your|yours|player|seat|hand)\b)[^\W\d_]{2,20}", re.IGNORECASE
)
STATED_TOTAL = re.compile(r"(\d{1,3}) cards?\b", re.IGNORECASE)


@dataclass(frozen=True)
class TypedHands:
    hands: list[Hand]  # by seat, top card first
    labels: list[str]  # as typed, or empty
    titles: list[str]  # lines that were passed over
    remarks: list[str]  # on what could have been meant otherwise


def read_hands(
    rules: Rules, typed: str | Sequence[Iterable[object]], holding: str = "hand"
) -> TypedHands:
    """From a whole deal's text, or from each hand as a list of cards or a string of them."""
    layout = lay_out(typed, rules.players) if isinstance(typed, str) else listed(typed)
    lines = layout.hands
    notation = Notation.of(rules, [word for line in lines for word in line.words])
    hands = [
        HandReader(f"Player {seat}'s {holding}", notation).read(line.words)
        for seat, line in enumerate(lines, start=1)
    ]
    refuse_wrong_counts(rules, layout, hands)
    labels = [re.sub(r"^\W+|[\s:=\"'.]+$| (has|have|holds?)$", "", line.label) for line in lines]
    titles = [line.text.strip() for line in layout.titles]
    remarks = [*layout.remarks, *doubts(rules, layout, hands)]
    order = order_by_name(rules, labels)
    return TypedHands([hands[n] for n in order], [labels[n] for n in order], titles, remarks)


def order_by_name(rules: Rules, labels: list[str]) -> list[int]:
    """The line for each seat. A hand labelled with one player's name is that player's."""
    names, typed = list(map(fold, rules.names)), list(map(fold, labels))
    own = {n: typed.index(n) for n in names if n and names.count(n) == typed.count(n) == 1}
    others = (line for line in range(len(labels)) if line not in own.values())
    return [own[name] if name in own else next(others) for name in names]


def named_by(rules: Rules, labels: Sequence[str]) -> Rules:
    """Players who have no names take their hands' labels, so that `Red:` is never called Black."""
    if any(rules.names) or not any(map(A_NAME.fullmatch, labels)):
        return rules
    numbered = enumerate(labels, start=1)
    return rules.change(names=[n if A_NAME.fullmatch(n) else f"Player {at}" for at, n in numbered])


def listed(hands: Sequence[Iterable[object]]) -> Layout:
    texts = (plain(hand if isinstance(hand, str) else ", ".join(map(str, hand))) for hand in hands)
    return Layout([Line(text, "", words_of(text)) for text in texts])


def refuse_wrong_counts(rules: Rules, layout: Layout, hands: list[Hand]) -> None:
    if len(hands) != rules.players:
        raise InputError(
            f"The rules are for {rules.players} players, but the deal has "
            f"{count(len(hands), 'hand')}. {way_to_mend(layout, hands)}"
        )
    if (total := sum(map(len, hands))) > MOST_CARDS:
        raise InputError(f"The hands hold {total:,} cards. The most is {MOST_CARDS}.")
    for line, hand in zip(layout.hands, hands, strict=True):
        if (stated := STATED_TOTAL.search(line.label)) and int(stated[1]) != len(hand):
            raise InputError(f"{quoted(line.label)} is followed by {count(len(hand), 'card')}.")


def way_to_mend(layout: Layout, hands: list[Hand]) -> str:
    if hands and layout.hands[0].text.strip().isdigit() and len(hands[0]) == 1:
        return f"If {quoted(layout.hands[0].text.strip())} is a count of cards, leave it out."
    if 2 <= len(hands) <= MOST_SEATS:
        return f"Set players={len(hands)}."
    passed = [f"{quoted(line.text.strip())} was taken for a title. " for line in layout.titles[-1:]]
    return "".join(passed) + "Give each a line, as in: Ann: A 10 7 K"


def doubts(rules: Rules, layout: Layout, hands: list[Hand]) -> Iterator[str]:
    for title in layout.titles:
        if title.cards and not title.has_title_word:
            yield f"{quoted(title.text.strip())} was taken for a title, and passed over."
    lines, order = layout.hands, RANK_ORDER[rules.ace]
    pairs = zip(lines, hands, strict=True)
    if all(hand[1:] and line.terms[0].text == str(len(hand) - 1) for line, hand in pairs):
        yield "Each hand's first number was read as a card. If it counts the others, leave it out."
    numbers = {word.text for line in lines for word in line.words} & PICTURE_NUMBERS.keys()
    if numbers and not any(word.part in "psx" for line in lines for word in line.words):
        read = (f"{n} as {card_name(PICTURE_NUMBERS[n])}" for n in sorted(numbers, key=int))
        yield f"Numbers were read as cards: {series(read)}."
    for pair in (match for line in lines for match in TWO_RANKS.finditer(line.text)):
        if abs(order.index(pair[1].upper()) - order.index(pair[2].upper())) > 1:
            yield (
                f"{quoted(pair[0])} was read as two cards. For all the ranks between them, write "
                f"{pair[1]} to {pair[2]}."
            )


def beyond_the_deck(rules: Rules, hands: Iterable[Hand]) -> list[str]:
    """A remark on cards that these rules' deck can't hold. They can be played all the same."""
    held, there_are = Counter(card for hand in hands for card in hand), cards_in_play(rules)
    too_many = [
        f"{count(held[card], card_name(card), in_words=True)} (it has {there_are[card] or 'none'})"
        for card in faces(rules)
        if held[card] > there_are[card]
    ]
    return [f"That is more than the deck holds: {series(too_many)}."] if too_many else []
