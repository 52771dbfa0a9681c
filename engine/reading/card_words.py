"""The words of a typed hand, and what each is. Suits decide nothing, so they are dropped."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from engine.reading.spelling import QUOTES, nearest, spellings
from engine.rules.cards import JOKER, WILD
from engine.rules.choices import NUMBER_NAMES, RANK

CARDS = spellings([JOKER, WILD, "10"], {"joker": JOKER, "wild": WILD}) | RANK.spellings
PLURALS = {f"{name}{'es' if name == 'six' else 's'}": CARDS[name] for name in CARDS if name[2:]}
CARDS = {name: card for name, card in CARDS.items() if name not in PLURALS}
PICTURE_NUMBERS = {"11": "J", "12": "Q", "13": "K", "14": "A", "1": "A"}
AMOUNTS = {name: number for number, name in enumerate(("one", *NUMBER_NAMES), start=1)}
AMOUNTS |= {"pair": 2, "both": 2}
# In other languages. They are refused, but mustn't be taken for a player's name.
FOREIGN_CARDS = {"as", "ass", "roi", "dame", "valet", "könig", "koenig", "bube", "rey", "dama"}

SUIT_SIGNS = "♠♥♦♣♤♡♢♧"
SUIT = f"[shdc{SUIT_SIGNS}]"
SUIT_NAME = re.compile(rf"(spade|heart|diamond|club)s?|[{SUIT_SIGNS}]")
ONE_RANK = "(?:10|[2-9tjqka])"
RUNS = [re.compile(each) for each in (f"{ONE_RANK}{SUIT}", f"{SUIT}{ONE_RANK}", ONE_RANK)]
TOKEN = re.compile(
    r"(?P<comma>[,;|/\t\n])"
    r"|(?P<word>\.\.+|[×*]|\d{1,4}(?:[-./]\d\d){1,2}[-./]\d{4}|\d{4}-\d\d-\d\d"
    rf"|\b[SHDC]-(?:10|[2-9TJQKA])\b|\w+['’]s\b|[^\s,;|/\-–—\[\]{{}}()×*.{QUOTES}]+)"
)
TIMES = re.compile(r"(?i)\b(\d+|[jqkaw]|jk)x(?=\d+\b|[jqkaw]\b|jk\b)")


class Role(StrEnum):
    """A word's part in a hand, as the one letter that the grammar knows it by."""

    CARD = "c"  # K, queen, 10♥, or several run together
    NUMERAL = "n"  # 7: a card, or how many
    NUMBER_NAME = "t"  # seven: the same
    AMOUNT = "m"  # one, pair, 26: only how many
    PLURAL = "p"  # kings, 7's
    SPADE = "s"  # 7s: the 7 of spades, or sevens
    ARTICLE = "a"  # or an ace
    SUIT = "h"
    OF = "o"
    TIMES = "x"
    TO = "r"
    CARDS = "z"  # the word itself
    COMMA = ","
    UNKNOWN = "?"


JOINING_WORDS = {
    **dict.fromkeys(("and", "then", "&", "+"), Role.COMMA),
    **dict.fromkeys(("x", "×", "*"), Role.TIMES),
    **dict.fromkeys(("card", "cards"), Role.CARDS),
    **dict.fromkeys(("to", "..", "..."), Role.TO),
    "of": Role.OF,
}


@dataclass(frozen=True)
class Word:
    text: str
    part: Role
    cards: tuple[str, ...] = ()  # that it would be, as a card
    number: int = 0  # that it would be, as a count

    @property
    def is_spelt_out(self) -> bool:
        return self.text.isalpha() and len(self.text) > 2 and self.text.casefold() in CARDS

    @property
    def has_suit(self) -> bool:
        return self.part == Role.CARD and bool(
            re.search(f"^{SUIT}|[hdc{SUIT_SIGNS}]$", self.text.casefold()) and not self.is_spelt_out
        )

    @property
    def could_be_a_name(self) -> bool:
        """And is no slip for a card."""
        name = self.text.casefold()
        is_a_card = name in FOREIGN_CARDS or nearest(name, CARDS | PLURALS, cutoff=0.85)
        return self.part == Role.UNKNOWN and name[0].isalpha() and len(name) > 1 and not is_a_card


def plain(text: str) -> str:
    """Without invisible marks, and with pictures of cards spelt out."""
    letters = (pictured(letter) for letter in unicodedata.normalize("NFKC", text))
    return re.sub("[\u200b\ufe0e\ufe0f\ufeff]", "", "".join(letters))


def pictured(letter: str) -> str:
    name = re.fullmatch(r"PLAYING CARD (?:\w+ (JOKER)|(\w+) OF \w+)", unicodedata.name(letter, ""))
    return f" {CARDS.get((name[1] or name[2]).lower(), letter)} " if name else letter


def words_of(text: str) -> list[Word]:
    spaced = re.sub(r"(?i)\b(x(?=\d+\b))|(?<=\d)(x)\b", r" \1\2 ", TIMES.sub(r"\1 x ", text))
    found = TOKEN.finditer(spaced)
    return [Word(each[0], Role.COMMA) if each["comma"] else word(each[0]) for each in found]


def word(text: str) -> Word:
    name = text.casefold()
    if name in JOINING_WORDS or SUIT_NAME.fullmatch(name):
        return Word(text, JOINING_WORDS.get(name, Role.SUIT))
    if name in ("a", "an"):
        return Word(text, Role.ARTICLE, ("A",) * (name == "a"), 1)
    if name in AMOUNTS or re.fullmatch("[0-9]{1,3}", name):
        return number_word(text)
    if card := PLURALS.get(name) or (name[-2:] in ("'s", "’s") and CARDS.get(name[:-2])):
        return Word(text, Role.PLURAL, (card,))
    if text.endswith("s") and name[:-1] in CARDS:
        return Word(text, Role.SPADE, (CARDS[name[:-1]],))
    cards = cards_in(text)
    return Word(text, Role.CARD if cards else Role.UNKNOWN, cards)


def number_word(text: str) -> Word:
    name = text.casefold()
    number, card = AMOUNTS.get(name) or int(name), CARDS.get(name) or PICTURE_NUMBERS.get(name)
    if card:
        return Word(
            text,
            Role.NUMERAL if name.isdigit() else Role.NUMBER_NAME,
            (card,),
            number,
        )
    return Word(text, Role.AMOUNT, run_of(name) if len(name) == 3 else (), number)


def cards_in(text: str) -> tuple[str, ...]:
    """`10H`, `Td`, `♠Q`, `S-5`, or several run together: `AKQ72`, `A♠K♥`."""
    name = text.casefold()
    for rank in (name, re.sub(f"{SUIT}$", "", name), re.sub(f"^{SUIT}-?", "", name)):
        if rank in CARDS:
            return (CARDS[rank],)
    looks_like_a_name = text.isalpha() and text[1:].islower() and not text.islower()
    return () if looks_like_a_name else run_of(name)


def run_of(name: str) -> tuple[str, ...]:
    for one_card in RUNS:
        if "".join(found := one_card.findall(name)) == name:
            return tuple(CARDS[re.sub(SUIT, "", each)] for each in found)
    return ()
