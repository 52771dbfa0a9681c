"""Which seat a label names: by number, name, colour or country."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.errors import InputError
from engine.reading.spelling import fold
from engine.rules.countries import COUNTRY
from engine.rules.rules import Rules
from engine.rules.seats import COLOURS, is_black_against_red, seats
from engine.words import SMALL_NUMBERS, ordinal, quoted, series

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
HOLDING = re.compile(r"('s?)?( (hand|cards|deck|won|pile)){0,2} ?(?=$|\()", re.I)
A_NAME = re.compile(r"(?!(me|my|mine|i|you|yours?|player|seat|hand)\b)[^\W\d][\w '-]{1,19}", re.I)
LONGEST_NAME = 5  # words


class Label(NamedTuple):
    text: str
    seats: set[int] | None  # that it could be, or None if it says nothing of that
    other_words: str


class SeatingError(InputError):
    """Only some labels name seats. `likely_deal` has the other hands in the seats that are left."""

    likely_deal = ""


@lru_cache(maxsize=64)
def seat_names(rules: Rules) -> dict[str, set[int]]:
    """Folded. A number or a country that isn't at this table has no seats."""
    names: dict[str, set[int]] = {}
    for number, place in enumerate(ORDINALS, start=1):
        for noun in ("player", "seat", "hand", "p"):
            ways = [f"{noun}{number}", noun + SMALL_NUMBERS[number]]
            ways += [place + noun, ordinal(number) + noun]
            names |= dict.fromkeys(ways, {number} if number <= rules.players else set())
    if is_black_against_red(rules):
        names |= {fold(colour): {number} for number, colour in enumerate(COLOURS, start=1)}
    for name, key in COUNTRY.with_new(rules.new_countries).spellings.items() if rules.mad else ():
        names[name] = {seat.number for seat in seats(rules) if seat.country == key}
    for name in filter(None, map(fold, rules.names)):
        names[name] = {seat.number for seat in seats(rules) if fold(seat.given_name) == name}
    return names


def read_label(rules: Rules, text: str) -> Label:
    """`Red's hand`, `Player 2`, `2`, or a name with a country in brackets."""
    names, bare = seat_names(rules), HOLDING.sub("", text)
    if whole := names.get(fold(text)) or names.get(f"player{bare}"):
        return Label(text, whole, "")
    words, named, others = re.findall(r"\w[\w'.\-]*", bare), [], []
    while words:
        sizes = (n for n in range(LONGEST_NAME, 0, -1) if fold("".join(words[:n])) in names)
        if size := next(sizes, 0):
            named.append(names[fold("".join(words[:size]))])
        else:
            others.append(words[0])
        words = words[size or 1 :]
    return Label(text, set.intersection(*named) if named else None, " ".join(others))


def seat_order(rules: Rules, labels: list[Label], cards: list[str]) -> list[int]:
    """The hand for each seat. Those whose labels leave a choice stay in the order typed."""
    table = set(range(1, rules.players + 1))
    choices = [table if label.seats is None else label.seats for label in labels]
    seated: dict[int, int] = {}
    for place in sorted(range(len(labels)), key=lambda place: len(choices[place])):
        if not (free := choices[place] - seated.keys()):
            fault = "a seat that another has taken" if choices[place] else "no seat in these rules"
            raise InputError(f"The label {quoted(labels[place].text)} fits {fault}.")
        seated[min(free)] = place
    order = [seated[seat] for seat in sorted(table)]
    is_in_doubt = [x.seats is None and (x.text or order[n] != n) for n, x in enumerate(labels)]
    if any(is_in_doubt) and any(label.seats for label in labels):
        raise question(rules, [(labels[place], cards[place]) for place in order])
    return order


def question(rules: Rules, hands: list[tuple[Label, str]]) -> SeatingError:
    guesses, lines = [], []
    for seat, (label, cards) in zip(seats(rules), hands, strict=True):
        text = label.text if label.seats else f"{label.text} (Player {seat.number})"
        lines.append(f"{text.strip()}: {cards or 'none'}")
        if not label.seats:
            guesses.append(f"{quoted(label.text or cards)} in {seat.name}'s seat")
    error = SeatingError(f"Is {series(guesses)}? If one label names a seat, each must.")
    error.likely_deal = "\n".join(lines)
    return error


def named_by(rules: Rules, labels: list[str]) -> Rules:
    """Players who have no names take them from their hands' labels."""
    typed = (label if A_NAME.fullmatch(label) else "" for label in labels)
    return rules.change(names=[own or new for own, new in zip(rules.names, typed, strict=True)])
