"""Cards as people type and say them, in a hand or a setting. With its suit, one is `10H`.

    cards = "none" | { item | comma }
    item  = [ article ] card | run | card "to" card
          | count [ "of" ] plural | count "x" card | card "x" count
    card  = suit rank | rank [ [ "of" ] suit ]

Any other word is an error that names it, and so are words that have two readings.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.limits import MOST_CARDS
from engine.words import count, quoted

Cards = tuple[str, ...]

NUMBER_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {name: str(number) for number, name in enumerate(NUMBER_NAMES, start=2)}
PICTURES = {"jack": "J", "queen": "Q", "king": "K", "ace": "A", "joker": "JK"}
NAMES = NUMBERS | PICTURES | {"deuce": "2", "knave": "J", "wild": "W"}
RANKS = NAMES | {card.lower(): card for card in NAMES.values()} | {"t": "10"}
CARD_NAMES = {card: name for name, card in PICTURES.items()} | {"W": "wild"}
SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}  # a deck has the first few
AMOUNTS = NUMBERS | {"one": "1", "pair": "2", "both": "2"}

NAME, SIGN = f"(?:{'|'.join(NAMES)})", "(?:1[0-4]?|jk|[2-9tjqkaw])"
IN_A_RUN, PIP = "(?:10|[2-9tjqka])", "[♠♥♦♣♤♡♢♧]"
SUIT = f"(?: of)? ?(?:(?:spade|heart|diamond|club)s?|{PIP})"
# A name takes no letter for a suit: aces, tend.
BEFORE, AFTER = rf"[shdc]-?(?={SIGN}\b)|{PIP} ?", f"(?<![a-z]{{3}})[shdc]|{SUIT}"
# A group in each of these two is its rank.
CARD = f"(?:(?:{BEFORE})({NAME}|{SIGN})|({NAME}|{SIGN})(?:{AFTER})?)"
PLURAL = f"({NAME}(?='?e?s)|{SIGN}(?='s))'?e?s(?:{SUIT})?"
COUNT = f"(?:a (?=pair)|all )?(?P<count>[0-9]{{1,3}}|{'|'.join(AMOUNTS)})"
TIMES = " ?[x×*] ?"

# The first that fits is taken. ^ and $ are the ends of a phrase.
GRAMMAR = [
    ("unclear", f"[0-9]+ {SIGN}(?-i:s)|[0-9]+{TIMES}[0-9]+(?!{SUIT})"),  # 3 7s, 4 x 7
    ("unclear", f"^(?:[234]|two|three|four) (?:{'|'.join(PICTURES)})$"),  # 3 ace
    ("counted", f"{COUNT}(?: of |{TIMES}| )(?:{PLURAL}|({SIGN})(?-i:s))"),
    ("counted", f"{COUNT}{TIMES}{CARD}"),
    ("counted", f"{CARD}{TIMES}{COUNT}"),
    ("range", rf"{CARD}(?: to | ?\.\.+ ?){CARD}"),
    ("unclear", f"(?-i:a) {NAME}|^a {NAME}$|^(?-i:a (?![a-z]$)){CARD}$"),  # one card, or two
    ("dashed", f"(?<![-–])({IN_A_RUN})[-–]({IN_A_RUN})(?![-–])"),  # two cards, or a range
    ("plural", f"(?:the )?{PLURAL}"),
    ("card", f"(?:an |the |one |1 (?={NAME}))?{CARD}"),
    ("run", f"(?:{IN_A_RUN}[shdc])++|(?:[shdc]{IN_A_RUN})++"),
    ("run", r"^(?:10|[2-9]){3,}+$|([2-9])\1\1++"),  # other numbers could be counts
    ("run", rf"(?![0-9]++\b|(?-i:[A-Z][a-z]++\b)){IN_A_RUN}++"),  # but Kat is a name
    ("unknown", r"\S+"),
]
ITEMS = [(kind, re.compile(rf"(?a:{p})(?:(?<={PIP})|(?![\w']))", re.I)) for kind, p in GRAMMAR]
FAULTS = {
    "unknown": "which isn't a card: 2 to 10, J, Q, K, A, JK (joker) or W (wild)",
    "unclear": "which could be read in two ways. Write as in “A, 7”, “one 7” or “two 7's”",
    "dashed": "which could be a range. Write out its cards",
    "plural": "but not how many. Write as in “two kings”",
    "counted": "but it takes ranks, and not how many. Put a comma between two ranks",
    "range": "which can't be a range here. Write out its cards",
    "run": "where JK could be a joker, or a jack and a king. Put spaces between the cards",
}
NONE = re.compile(r"\W*(?:none|empty|nothing|no cards|n/a|0)\W*", re.I)
COMMA = re.compile(r"[,;|/\t\n&+]|\b(?:and|then|has|have|holds?)\b", re.I)
WORD_START = re.compile(r"[^\s\-–—]")
WITH_ARTICLES = re.compile(f"a (?![a-z]$)(?i:{CARD})(?: a (?i:{CARD}))*+")
SUIT_BEFORE = re.compile(rf"(\b[shdc]|{PIP})(?:-|(?<={PIP}) )?$", re.I)
SUIT_AFTER = re.compile(f"(?:'?e?s(?={SUIT}))?({AFTER})", re.I)
SUIT_LETTERS = dict(zip("shdc♠♥♦♣♤♡♢♧", "SHDC" * 3, strict=True))
PROSE = re.compile(rf"\b(?:{NAME}|and|then|has|have|hold|of)s?\b", re.I)


def plain(text: str) -> str:
    """Without quotes, brackets and invisible marks, and with pictures of cards spelt out."""
    text = re.sub("[\U0001f0a0-\U0001f0ff]", pictured, unicodedata.normalize("NFKC", text))
    text = re.sub("[\u200b\ufe0e\ufe0f\ufeff]", "", re.sub("[‘’]", "'", text))
    return re.sub(r"[\[\]{}\"`“”„‚«»]|\*\*|\B'|'\B", " ", text)


def pictured(sign: re.Match[str]) -> str:
    words = unicodedata.name(sign[0], "").lower().split()
    cards = [NAMES[word] for word in words if word in NAMES]
    return f" {cards[0]}{'♠♥♦♣'['shdc'.find(words[-1][0])]} " if cards else sign[0]


def rank_of(card: str) -> str:
    return card.rstrip("SHDC")


def suit_of(card: str) -> str:
    """Its letter, or nothing."""
    return card[len(rank_of(card)) :]


def suit_in(item: re.Match[str], is_counted: bool) -> str:
    """The one that is written beside all its ranks that have one."""
    found = set()
    for group, rank in enumerate(item.groups(), start=1):
        if rank and group != item.re.groupindex.get("count"):
            start, stop = item.span(group)
            before = SUIT_BEFORE.search(item.string, item.start(), start)
            after = SUIT_AFTER.match(item.string, stop, item.end())
            is_plural = is_counted and after and after[0] == "s"  # three Ks
            if (written := after or before) and not is_plural:
                found.add(SUIT_LETTERS[re.sub(".* (?=.)", "", written[1])[0].lower()])
    return found.pop() if len(found) == 1 else ""


def phrases(text: str) -> list[str]:
    """What stands between commas. In prose, `a 7` is a phrase for one card, and becomes `one 7`."""
    parts = COMMA.split(re.sub(r"[()]|(?<!\.)\.(?![.0-9])", " ", text))
    found = [" ".join(part.split()) for part in parts if part.strip()]
    opened = list(map(WITH_ARTICLES.fullmatch, found))
    if not any(opened) or not (PROSE.search(text) or (all(opened) and found[1:])):
        return found
    found[0] = re.sub(f"^A (?=(?i:{CARD})$)", "a ", found[0])  # it may only begin the sentence
    return [re.sub(r"\ba ", "one ", p) if WITH_ARTICLES.fullmatch(p) else p for p in found]


def items_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each with its kind."""
    for phrase in [] if NONE.fullmatch(text) else phrases(text):
        place = 0
        while start := WORD_START.search(phrase, place):
            tried = ((kind, pattern.match(phrase, start.start())) for kind, pattern in ITEMS)
            kind, item = next((kind, item) for kind, item in tried if item)
            place = item.end()
            yield kind, item


@dataclass(frozen=True)
class CardReader:
    """Its errors follow a subject, such as `Player 1's hand`."""

    order: Cards = ()  # of the ranks, in a deal. A setting has no ranges.
    ranks: Mapping[str, str] = field(default_factory=RANKS.copy)  # by how each is written
    has_jokers: bool = False
    of_ranks: bool = False  # so `kings` needs no count, and can have none
    with_suits: bool = False  # or else they are dropped

    def read(self, text: str) -> Cards:
        cards: Cards = ()
        if self.order and re.fullmatch(r"\W*a +\w\w?\W*", text):
            text = text.upper()  # a whole hand that is `a 7` has an ace
        for kind, item in items_in(text):
            ranks = self.cards_of(kind, item)
            cards += with_suits(ranks, kind, item) if self.with_suits else ranks
            if len(cards) > MOST_CARDS:
                raise InputError(f"has more than {MOST_CARDS} cards, which is the most.")
        return cards

    def cards_of(self, kind: str, item: re.Match[str]) -> Cards:
        typed, count = item[0].lower(), item.groupdict().get("count", "1").lower()
        parts = [part.lower() for part in item.groups() if part]
        if kind == "counted":
            parts.remove(count)
        cards = tuple(self.ranks.get(rank, "") for rank in parts)
        if not all(cards):
            kind = "unknown"
        elif kind in ("card", "plural" if self.of_ranks else "counted"):
            return cards * int(AMOUNTS.get(count, count))
        elif kind == "dashed" and self.order:
            return cards
        elif kind == "run" and not (self.has_jokers and "jk" in typed):
            return tuple(RANKS[rank] for rank in re.findall(IN_A_RUN, typed))
        elif kind == "range" and set(cards) <= set(self.order):
            first, last = map(self.order.index, cards)
            return self.order[first : last + 1] or self.order[last : first + 1][::-1]
        raise InputError(f"has {quoted(item[0])}, {FAULTS[kind]}.")


def with_suits(ranks: Cards, kind: str, item: re.Match[str]) -> Cards:
    in_a_run = re.findall("[SHDC]", item[0].upper()) if kind == "run" else []
    suits = in_a_run or [suit_in(item, kind == "counted")] * len(ranks)
    pairs = zip(ranks, suits, strict=True)
    return tuple(rank if rank in ("JK", "W") else rank + suit for rank, suit in pairs)


def card_name(card: str, plural: bool = False) -> str:
    """`7`, `queen`, `joker`, `aces of spades`."""
    name = CARD_NAMES.get(rank_of(card), rank_of(card)) + ("s" if plural else "")
    return f"{name} of {SUITS[suit_of(card)]}" if suit_of(card) else name


def a_card(card: str) -> str:
    return f"{'an' if rank_of(card) in ('8', 'A') else 'a'} {card_name(card)}"


def counted(copies: int, card: str) -> str:
    """`two aces`."""
    return count(copies, card_name(card), card_name(card, plural=True), in_words=True)
