"""Hands as people type them, and deal files."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from engine.cards import JOKER, WILD, card_name, faces
from engine.choices import RANK
from engine.deals import Hand
from engine.errors import InputError
from engine.kernel.state import CARD_ROOM
from engine.rules import Rules
from engine.spelling import QUOTES, nearest, spellings
from engine.words import count, quoted

MOST_CARDS = CARD_ROOM - 4
CARDS = RANK.spellings | spellings([JOKER, WILD], {"joker": JOKER, "🃏": JOKER, "wild": WILD})
SUIT = "[shdc♠♥♦♣♤♡♢♧]"
SUIT_IN_WORDS = re.compile(r"\s+of\s+(spade|heart|diamond|club)s?\b", re.IGNORECASE)
LONE_SUIT = re.compile(r"[♠♥♦♣♤♡♢♧]")
SEPARATORS = re.compile(rf"[\s,;|/\-–\[\]\u200b{QUOTES}]+")
RUN_TOGETHER = re.compile(r"(?:10|[2-9TJQKA]){3,}")
TITLE_WORDS = {"game", "deal", "round", "match", "table", "war", "position"}
LABEL = re.compile(
    r"(?:[^:=]*[:=]|(?:player|seat|hand|p)\s*[1-4]\b\s*[-–—.)]?|[1-4][.)]\s)", re.IGNORECASE
)


def card_named(word: str) -> str | None:
    """`10`, `10H`, `Td`, `♠Q`, `queen`. Suits decide nothing, so they are dropped."""
    word = word.casefold().rstrip(".")
    names = (word, re.sub(f"{SUIT}$", "", word), re.sub(f"^{SUIT}", "", word))
    return next((CARDS[name] for name in names if name in CARDS), None)


def words_of(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").replace("\ufe0e", "")
    words = SEPARATORS.split(SUIT_IN_WORDS.sub("", plain))
    words = [word for word in words if word and not LONE_SUIT.fullmatch(word)]
    is_one_run = len(words) == 1 and RUN_TOGETHER.fullmatch(words[0]) and "JK" not in words[0]
    return re.findall("10|.", words[0]) if is_one_run else words


def read_hands(rules: Rules, hands: Sequence[Iterable[object]]) -> list[Hand]:
    """Each hand is a list of cards, or one string of them."""
    if isinstance(hands, str):
        hands = hands_in_deal(hands)
    if len(hands) != rules.players:
        hint = (
            f" Set players={len(hands)}."
            if 2 <= len(hands) <= 4
            else " Give each a line, as in: A 10 7 K"
        )
        raise InputError(
            f"The rules are for {rules.players} players, but the deal has "
            f"{count(len(hands), 'hand')}.{hint}"
        )
    read = [read_hand(rules, seat, hand) for seat, hand in enumerate(hands, start=1)]
    if (total := sum(map(len, read))) > MOST_CARDS:
        raise InputError(f"The hands hold {total:,} cards. The most is {MOST_CARDS}.")
    return read


def read_hand(rules: Rules, seat: int, hand: Iterable[object]) -> Hand:
    typed = hand if isinstance(hand, str) else " ".join(map(str, hand))
    return tuple(read_card(rules, seat, word) for word in words_of(typed))


def read_card(rules: Rules, seat: int, word: str) -> str:
    card = card_named(word)
    if card is None:
        raise InputError(
            f"Player {seat}'s hand has {quoted(word)}, which isn't a card. "
            "Cards are 2 to 10, J, Q, K, A, JK (joker) and W (wild)."
        )
    if card == WILD and not rules.mad:
        raise InputError(f"Player {seat} holds a wild, which only M.A.D. Wars has. Set mad=true.")
    if card not in faces(rules):
        raise InputError(
            f"Player {seat} holds {quoted(word)}, but the deck runs from {card_name(rules.lowest)} "
            f"to {card_name(rules.highest)}. Change the card, or the lowest and highest settings."
        )
    return card


def hands_in_deal(text: str) -> list[str]:
    """A deal file has a line for each player. Titles, labels and comments are passed over."""
    lines: list[tuple[bool, list[str]]] = []  # whether it had a label, and its other words
    for line in text.splitlines():
        line = re.sub(r"(^|\s)#.*", "", line).strip()
        label = LABEL.match(line)
        words = words_of(line[label.end() :] if label else line)
        if words and (lines or not is_title(words)):
            lines.append((bool(label), words))
    # A name without a colon could be a mistyped card, unless every hand has one.
    are_named = all(labelled or begins_with_a_name(words) for labelled, words in lines)
    hands = (words[1:] if are_named and not labelled else words for labelled, words in lines)
    return [" ".join(words) for words in hands]


def begins_with_a_name(words: list[str]) -> bool:
    """As in `Ann 7 K 2`, or a spreadsheet's first column."""
    is_name = len(words) > 1 and words[0].isalpha() and not nearest(words[0], CARDS, cutoff=0.85)
    return is_name and not card_named(words[0])


def is_title(words: list[str]) -> bool:
    """Half cards or fewer: a hand with one slip in it gets an error instead."""
    cards = sum(card_named(word) is not None for word in words)
    is_short_hand = len(words) == 2 and cards == 1 and words[0].casefold() not in TITLE_WORDS
    return 2 * cards <= len(words) and not is_short_hand
