"""The grammar of one hand. Every word is a card, a count or a suit, or else an error that names it.

    hand  = { item | comma } [ count "cards" ]
    item  = count [ "of" | "x" ] plural | count "x" card | card "x" count
          | card "to" card | article card | card
    card  = rank [ [ "of" ] suit ]

Where a word has two readings and its neighbours don't settle it, that is an error too.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.errors import InputError
from engine.limits import MOST_CARDS
from engine.reading.card_words import PICTURE_NUMBERS, Role, Word
from engine.rules.cards import card_name, faces
from engine.rules.choices import RANK_ORDER
from engine.rules.deals import Hand
from engine.rules.rules import Rules
from engine.words import count, quoted

Words = Sequence[Word]


@dataclass(frozen=True)
class Notation:
    """What the whole deal shows of how its writer writes."""

    rules: Rules
    has_pictures: bool  # as letters or names, so 11 is no jack
    has_suits: bool

    @classmethod
    def of(cls, rules: Rules, words: Words) -> "Notation":
        named = (card for word in words if word.part != Role.NUMERAL for card in word.cards)
        has_pictures = any(card in ("J", "Q", "K", "A") for card in named)
        is_all_spades = all(word.part in (Role.SPADE, Role.COMMA) for word in words)
        return cls(rules, has_pictures, is_all_spades or any(word.has_suit for word in words))


@dataclass(frozen=True)
class HandReader:
    whose: str  # `Player 1's hand`
    notation: Notation

    def read(self, words: Words) -> Hand:
        parts, place = "".join(self.parts_of(words)), 0
        cards: list[str] = []
        while place < len(words):
            match, meaning = self.next_item(parts, place, words[place])
            item, place = words[place : match.end()], match.end()
            if meaning is HandReader.total:
                self.check_total(item, cards, parts[place:])
            cards += meaning(self, [word for word in item if word.part not in SILENT])
            if len(cards) > MOST_CARDS:
                raise self.error(f"more than {MOST_CARDS} cards, which is the most")
        return tuple(cards)

    def next_item(self, parts: str, place: int, word: Word) -> tuple[re.Match[str], "Meaning"]:
        for pattern, meaning in GRAMMAR:
            if match := pattern.match(parts, place):
                return match, meaning
        raise self.not_a_card(word)

    def parts_of(self, words: Words) -> list[str]:
        """Once `a` is settled as an article or an ace, and `234` as a run or a count."""
        is_alone = sum(word.part != Role.COMMA for word in words) == 1
        before_a_name = {place - 1 for place, word in enumerate(words) if word.is_spelt_out}
        before_a_plural = {place - 1 for place, word in enumerate(words) if word.part in "px"}
        parts: list[str] = [word.part for word in words]
        for place, word in enumerate(words):
            if word.part == Role.ARTICLE and not self.is_article(words, place):
                parts[place] = Role.CARD
            elif word.text.casefold() == "one" or (word.text == "1" and place in before_a_name):
                parts[place] = Role.ARTICLE
            elif word.text.isdigit() and word.part in (Role.AMOUNT, Role.CARD):
                is_run = word.cards and (is_alone or len(set(word.cards)) == 1)
                is_run = is_run and place not in before_a_plural
                parts[place] = Role.CARD if is_run else Role.AMOUNT
        return parts

    def is_article(self, words: Words, place: int) -> bool:
        """`a king, a 7` has two articles, and `a k 7` and `A king 7` an ace each."""
        word, following = words[place], words[place + 1 : place + 2]
        if word.text.casefold() == "an" or (following and following[0].text.casefold() == "pair"):
            return True
        if not following or not following[0].cards or following[0].part == Role.ARTICLE:
            return False
        parts = "".join(each.part for each in words)
        in_words = any(each.is_spelt_out or each.part == Role.PLURAL for each in words)
        is_repeated = parts.count(Role.ARTICLE) > 1 and Role.COMMA in parts
        if word.text == "A":  # it may only begin the sentence
            return place == 0 and in_words and is_repeated and bool(PHRASES.fullmatch(parts))
        is_joined = place > 0 and words[place - 1].text.casefold() in ("and", "then", "&")
        if is_joined and re.match(f"a{CARD}(,|$)", parts[place:]):
            return True
        if PHRASES.fullmatch(parts):
            if Role.COMMA in parts.strip(",") and not (in_words or is_repeated):
                raise self.unclear(words[place : place + 2], "one card, or an ace and another", "A")
            return in_words or is_repeated
        if following[0].is_spelt_out and not parts.endswith("oh", 0, place + 4):
            raise self.unclear(words[place : place + 2], "one card, or an ace and another", "A")
        return following[0].is_spelt_out

    # What each kind of item means.

    def nothing(self, words: Words) -> list[str]:
        return []

    def total(self, words: Words) -> list[str]:
        """As in `(26 cards)`, which is checked and adds none."""
        return []

    def one(self, words: Words) -> list[str]:
        return self.cards_of(words[-1])

    def count_first(self, words: Words) -> list[str]:
        return self.cards_of(words[-1]) * words[-2].number

    def count_last(self, words: Words) -> list[str]:
        return self.cards_of(words[0]) * words[-1].number

    def numeral_and_spade(self, words: Words) -> list[str]:
        if not self.notation.has_suits:
            both = "two cards, or a count of one"
            raise self.unclear(words, both, f"{words[0].text} {words[1].text[:-1]}'s")
        return [card for word in words for card in self.cards_of(word)]

    def numeral_and_name(self, words: Words) -> list[str]:
        if not words[1].is_spelt_out or self.notation.has_suits:
            return [card for word in words for card in self.cards_of(word)]
        raise self.unclear(
            words, "two cards, or a count of one", f"{words[0].text} {words[1].text}s"
        )

    def numeral_by_numeral(self, words: Words) -> list[str]:
        times = f"{words[0].text} x {words[1].text}"
        raise self.error(
            f"{quoted(times)}, and either number could be the card. Write {words[0].text} "
            f"{words[1].text}'s or {words[1].text} {words[0].text}'s"
        )

    def range_of(self, words: Words) -> list[str]:
        order, ends = RANK_ORDER[self.notation.rules.ace], [self.cards_of(w)[0] for w in words]
        if not set(ends) <= set(order):
            raise self.error("a range that ends in a joker or a wild. Write out its cards")
        first, last = map(order.index, ends)
        return list(order[first : last + 1] or order[last : first + 1][::-1])

    def uncounted(self, words: Words) -> list[str]:
        raise self.error(f"{quoted(words[0].text)}, but not how many. Write 2 {words[0].text}")

    def check_total(self, item: Words, cards: list[str], rest: str) -> None:
        if rest.strip(",") or item[0].number != len(cards):
            said = quoted(f"{item[0].text} {item[1].text}")
            raise self.error(f"{said} after {count(len(cards), 'card')}")

    def cards_of(self, word: Word) -> list[str]:
        rules = self.notation.rules
        if word.text in PICTURE_NUMBERS:
            is_ace_at_the_wrong_end = word.text == {"high": "1", "low": "14"}[rules.ace]
            if self.notation.has_pictures or is_ace_at_the_wrong_end:
                raise self.not_a_card(word)
        if len(word.cards) > 1 and "jk" in word.text.casefold() and rules.jokers:
            raise self.error(
                f"{quoted(word.text)}, where JK could be a joker, or a jack and a king. Put spaces "
                "between the cards"
            )
        for card in word.cards:
            self.check_card(card, word)
        return list(word.cards)

    def check_card(self, card: str, word: Word) -> None:
        rules = self.notation.rules
        if card == "W" and not rules.mad:
            raise self.error("a wild, which only M.A.D. Wars has. Set mad=true")
        if card not in faces(rules):
            raise self.error(
                f"{quoted(word.text)}, but the deck runs from {card_name(rules.lowest)} to "
                f"{card_name(rules.highest)}. Change the card, or the lowest and highest settings"
            )

    def error(self, fault: str) -> InputError:
        return InputError(f"{self.whose} has {fault}.")

    def not_a_card(self, word: Word) -> InputError:
        return self.error(
            f"{quoted(word.text)}, which isn't a card. Cards are 2 to 10, J, Q, K, A, JK (joker) "
            "and W (wild)"
        )

    def unclear(self, words: Words, readings: str, clearer: str) -> InputError:
        typed = quoted(" ".join(word.text for word in words))
        return self.error(
            f"{typed}, which could be {readings}. Put a comma between two cards, or write {clearer}"
        )


Meaning = Callable[[HandReader, Words], list[str]]
SILENT = (
    Role.SUIT,
    Role.OF,
    Role.TIMES,
    Role.TO,
    Role.COMMA,
)
CARD, COUNT = "(?:[cnts](?:o?h)?)", "(?:a?m|[nt])"
# A hand in which every card has an article, a count or a comma of its own.
PHRASES = re.compile(f"(?:,*(?:a{CARD}|{COUNT}o?[ps]|(?<![^,]){CARD}(?![^,])))+,*")
# In the letters of `Part`. The first that fits is taken.
GRAMMAR: list[tuple[re.Pattern[str], Meaning]] = [
    (re.compile(pattern), meaning)
    for pattern, meaning in [
        (",|h(?=[cnt])|(?<=,)h", HandReader.nothing),
        ("[mnt]z", HandReader.total),
        (f"{COUNT}[ox]?p|(?:a?m|t)[ox]?s", HandReader.count_first),
        ("nxn(?!o?h)", HandReader.numeral_by_numeral),
        (f"{COUNT}x{CARD}", HandReader.count_first),
        (f"{CARD}x{COUNT}", HandReader.count_last),
        (f"{CARD}r{CARD}", HandReader.range_of),
        ("ns", HandReader.numeral_and_spade),
        ("(?<=[^,],)[nt]c(?=,|$)|^[nt]c(?=,+[^,])", HandReader.numeral_and_name),
        (f"a?{CARD}", HandReader.one),
        ("p", HandReader.uncounted),
    ]
]
