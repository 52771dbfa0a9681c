"""What an effect can say: its moments, conditions, actions and targets, and the words for each.

Checking an effect, printing it and building one all work from these. A `label` completes a menu's
sentence, in the first person, and `words` are printed for the effect's owner.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from engine.errors import InputError
from engine.limits import MOST_MOVED, MOST_SEATS, MOST_STAKED, MOST_TURNS, MOST_USES
from engine.reading.cards import COMMA, SUITS, CardReader, a_card, plain, rank_of, suit_of
from engine.reading.spelling import fold, spellings
from engine.rules.choices import CARD, TWO_TO_KING
from engine.rules.countries import COUNTRY
from engine.rules.kinds import Choice, Name, Number, Switch, entries_of, whole_number
from engine.words import quoted, series

SAME_SUIT, TABLE = "same_suit", "table"


@dataclass(frozen=True)
class CardGroup:
    words: str
    suits: str = ""
    ranks: tuple[str, ...] = ()
    label: str = ""  # if its words won't do in a menu


GROUPS = {
    **{name: CardGroup(f"a {name[:-1]}", suit) for suit, name in SUITS.items()},
    "red": CardGroup("red", "HD", label="a red card"),
    "black": CardGroup("black", "SC", label="a black card"),
    "picture": CardGroup("a picture (jack, queen or king)", "", TWO_TO_KING[-3:], "a picture"),
    "number": CardGroup("a number (2 to 10)", "", TWO_TO_KING[:-3], "a number"),
    SAME_SUIT: CardGroup("of the same suit as yours", "".join(SUITS), label="the same suit"),
}
GROUP_NAMES = spellings(GROUPS, {form: g for g in GROUPS for form in (g.rstrip("s"), f"{g}s")})
RANKS = (*CARD.labels, "W")
TERMS = (*RANKS, *GROUPS, *(rank + suit for rank in RANKS[:-2] for suit in SUITS))


def matches(term: str, card: str) -> bool:
    """Every card that has a suit could be of the same suit."""
    if group := GROUPS.get(term):
        return rank_of(card) in group.ranks or suit_of(card) in tuple(group.suits)
    return term in (card, rank_of(card))


def names_a_suit(term: str) -> bool:
    return bool(GROUPS[term].suits if term in GROUPS else suit_of(term))


@dataclass(frozen=True)
class Pattern:
    """Ranks, cards and groups of cards, of which any may match."""

    terms: tuple[str, ...] = tuple(term for term in TERMS if term != SAME_SUIT)

    def read(self, raw: object) -> tuple[str, ...]:
        text = ",".join(str(whole_number(each) or each) for each in entries_of(raw) or [raw])
        parts = COMMA.split(re.sub(r"(?i)\bor\b", ",", plain(text)))
        found = {term for part in parts for term in self.terms_in(part.strip())}
        if not found or not found <= set(self.terms):
            raise InputError(f"must be {self.describe()}, not {quoted(raw)}.")
        return tuple(sorted(found, key=self.terms.index))

    def terms_in(self, text: str) -> tuple[str, ...]:
        if fold(text) in GROUP_NAMES:
            return (GROUP_NAMES[fold(text)],)
        if unclear := re.search(r"\b(\w|10)s\b", text):
            rank = unclear[1].upper()
            raise InputError(f"has {quoted(unclear[0])}. Write {rank}, or {rank}S for the spade.")
        try:
            return CardReader(of_ranks=True, with_suits=True).read(text)
        except InputError:
            return (text,)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def say(self, value: tuple[str, ...]) -> str:
        return series((GROUPS[t].words if t in GROUPS else a_card(t) for t in value), "or")

    def label(self, term: str) -> str:
        return GROUPS[term].label or GROUPS[term].words if term in GROUPS else a_card(term)

    def describe(self) -> str:
        groups = series((group for group in GROUPS if group in self.terms), "or")
        return f"a rank, a card such as AS, {groups}; or a list of those"


class Owner:
    """A seat's number, or a country."""

    def read(self, raw: object) -> int | str:
        return COUNTRY.read(raw) if whole_number(raw) is None else Number(1, MOST_SEATS).read(raw)

    def say(self, value: int | str) -> str:
        return f"Player {value}" if isinstance(value, int) else COUNTRY.say(value)


@dataclass(frozen=True)
class Moment:
    label: str
    words: str


MOMENTS = {
    "shown": Moment("my card is compared", "your card is compared"),
    "war": Moment("I go to war", "a war that you are in starts"),
    "won": Moment("I win", "you win a turn"),
    "lost": Moment("I lose", "another player wins a turn"),
    "turn_ends": Moment("a turn ends", "a turn ends"),
}
TARGETS = {"me": "you", "rival": "your rival", "others": "each other player"}
SHOWN, SETTLED = ("shown",), ("won", "lost")
ON_ANOTHER = ("rival", "others")


@dataclass(frozen=True)
class Action:
    """Words without a `{target}` are of the owner's own, and any other target is made to do it."""

    label: str
    words: str
    amounts: Number | None = None
    noun: str = ""  # of the amount
    moments: tuple[str, ...] = tuple(MOMENTS)
    targets: tuple[str, ...] = tuple(TARGETS)  # the first is the default
    below_zero: str = ""  # its words for a negative amount
    default_amount: int | None = 1
    in_maths: bool = False  # whether it can change a card's worth in an answer


CHANGE, CARDS = Number(-20, 20), Number(1, MOST_MOVED)
# fmt: off
ACTIONS = {
    "take": Action("take cards", "take {amount} from {target}", CARDS, "card", targets=ON_ANOTHER),
    "give": Action("give cards", "give {amount} to {target}", CARDS, "card", targets=ON_ANOTHER),
    "discard": Action("discard cards", "put {amount} out of the game", CARDS, "card"),
    "forfeit": Action("forfeit the won cards", "put all of {your} won cards out of the game"),
    "swap": Action("swap all cards", "swap all your cards with {target}", targets=("rival",)),
    "add": Action(
        "add to the card's value", "add {amount} to {your} card's value", CHANGE, moments=SHOWN,
        below_zero="take {amount} off {your} card's value", in_maths=True),
    "counts": Action(
        "count the card as", "count {your} card's value as {amount}", CHANGE, moments=SHOWN,
        below_zero="count {your} card's value as −{amount}", in_maths=True),
    "negative": Action(
        "make the card negative", "multiply {your} card's value by −1", moments=SHOWN,
        in_maths=True),
    "draw": Action(
        "add another card", "turn up another card and add its value to {your} card's",
        moments=SHOWN),
    "wins": Action("make the card a trump", "count {your} card as a trump", moments=SHOWN),
    "loses": Action("make the card a dud", "count {your} card as a dud", moments=SHOWN),
    "war": Action(
        "call a war", "call a war", Number(0, MOST_STAKED), "card", SHOWN, targets=(),
        default_amount=None),
    "retreat": Action("retreat", "retreat from the war", moments=("war",)),
    "reverse": Action(
        "reverse the ranks", "reverse the order of the ranks for {amount}", Number(1, 20), "turn",
        targets=()),
    "keep": Action(
        "keep the cards laid", "take back {your} cards from the table", moments=SETTLED),
    "burn": Action(
        "burn the cards laid", "put {your} cards on the table out of the game", moments=SETTLED),
    "points": Action(
        "score points", "score {amount}", Number(-100, 100), "point", below_zero="lose {amount}"),
    "nukes": Action("gain nukes", "gain {amount}", CHANGE, "nuke", below_zero="lose {amount}"),
}
# fmt: on


@dataclass(frozen=True)
class Part:
    label: str
    kind: Any  # which reads it. An amount's is its action's.
    words: Callable[[Any], str] = field(default=str)  # of a condition, to follow "if"
    offer: str = ""  # in a menu of what can be added to a rule
    start: Any = None  # its value when it is added


PATTERN, ANY_PATTERN = Pattern(), Pattern(TERMS)
STANDINGS = {
    "behind": "another player has more cards than you",
    "ahead": "you have more cards than anyone else",
}
# fmt: off
CONDITIONS = {
    "card": Part("with", PATTERN, lambda terms: f"your card is {PATTERN.say(terms)}"),
    "against": Part(
        "against", ANY_PATTERN, lambda terms: f"another player's card is {PATTERN.say(terms)}",
        "Against a certain card"),
    "staked": Part(
        "having laid", PATTERN,
        lambda terms: f"any card that you have on the table is {PATTERN.say(terms)}",
        "Having laid a certain card"),
    "in_war": Part(
        "on a turn", Switch(), lambda is_so: f"{'a' if is_so else 'no'} war has started this turn",
        "In a war, or out of one", True),
    "standing": Part(
        "while I am", Choice({"behind": "behind", "ahead": "ahead"}), STANDINGS.__getitem__,
        "While behind, or ahead", "behind"),
    "margin": Part(
        "with values", Number(0, 20),
        lambda n: f"another player's value is {f'within {n} of' if n else 'the same as'} yours",
        "When values are close", 1),
    "every": Part(
        "once in", Number(1, MOST_TURNS), lambda n: f"the turn's number is a multiple of {n:,}",
        "Every few turns", 5),
    "only": Part("if I am", Owner(), offer="For one player or country", start=1),
}
PARTS = {
    "name": Part("name", Name(40, is_listed=False)),
    "when": Part("when", Choice({key: moment.label for key, moment in MOMENTS.items()})),
    **CONDITIONS,
    "then": Part("then", Choice({key: action.label for key, action in ACTIONS.items()})),
    "amount": Part("how many", Number(-100, 100)),
    "on": Part("for", Choice({"me": "me", "rival": "my rival", "others": "each other player"})),
    "uses": Part("at most", Number(0, MOST_USES, "no limit"), offer="A few times a game", start=1),
    "optional": Part("and only", Switch(), offer="Only if I wish", start=True),
    "enabled": Part("switched on", Switch()),
}
# fmt: on
