"""Which lines of a typed deal are whose hand, and which are titles."""

import re
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest

from engine.errors import InputError
from engine.reading.card_words import Role, Word, plain, words_of
from engine.words import quoted

SEAT = re.compile(
    r"\W*(?:(?:player|seat|hand|p)[\s_#]*([1-9])(?![0-9])|([1-9])\W*$)", re.IGNORECASE
)
LABEL = re.compile(
    r"[^:=]*[:=]|\W*(?:player|seat|hand|p)[\s#]*[1-9]\b(?:\s*ha(?:s|ve)\b)?"
    r"|[^\W\d]+(?: [^\W\d]+)? (?:has|have|holds?)\b",
    re.IGNORECASE,
)
NUMBERED = re.compile(r"^ *([1-9])[.)]\s", re.MULTILINE)
NOT_A_HAND = re.compile(r"\b(won|winnings|(second|2nd) pile|reserves?|discards?)\b", re.IGNORECASE)
COMMENT = re.compile(r"(^|\s)(?<!player\s)#.*|^\s*```.*|^\s*[*•]\s", re.IGNORECASE)
BETWEEN_HANDS = re.compile(
    r"\]\s*,\s*(?=[\[\"])|\s(?:vs?\.?|versus)\s|\s[/|](?:\s|$)", re.IGNORECASE
)
CELL_BORDER = re.compile(r"[,;|\t]")
TITLE_WORDS = {"game", "deal", "round", "match", "table", "war", "position", "date", "card"}


@dataclass
class Line:
    text: str
    label: str
    words: list[Word]  # after the label
    after_a_gap: bool = False

    @classmethod
    def read(cls, text: str, after_a_gap: bool = False) -> "Line":
        label = LABEL.match(text.strip())
        rest = text.strip()[label.end() if label else 0 :]
        return cls(text, label[0] if label else "", words_of(rest), after_a_gap)

    @property
    def terms(self) -> list[Word]:
        return [word for word in self.words if word.part != Role.COMMA]

    @property
    def cards(self) -> int:
        """Words that could be."""
        return sum(bool(word.cards) for word in self.terms)

    @property
    def has_title_word(self) -> bool:
        return bool(TITLE_WORDS & set(re.findall(r"[a-z]+", self.text.casefold())))

    @property
    def is_title(self) -> bool:
        """Half cards or fewer: a hand with one slip in it gets an error instead."""
        others = sum(not word.cards and word.part in NOT_OF_A_HAND for word in self.terms)
        if self.label:
            is_numbered = self.label.strip(" :=").casefold() in TITLE_WORDS and self.cards == 1
            return not SEAT.match(self.label) and (not self.cards or is_numbered)
        is_short_hand = (others, self.cards) == (1, 1) and not self.has_title_word
        return others >= max(self.cards, 1) and not is_short_hand

    @property
    def is_a_name(self) -> bool:
        """On a line of its own, over its cards."""
        return len(self.terms) <= 3 and all(word.could_be_a_name for word in self.terms)


NOT_OF_A_HAND = (Role.UNKNOWN, Role.AMOUNT, Role.CARDS)


@dataclass
class Layout:
    hands: list[Line]  # by seat
    titles: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def lay_out(text: str, players: int) -> Layout:
    """With a hand for each player, if there is a way to read it so."""
    lines = lines_of(text)
    titles = list(takewhile(lambda line: line.is_title, lines))
    body = lines[len(titles) :]
    if body and body[0].label[-1:].isdigit() and columns(body[0], body[1:], players):
        titles.append(body.pop(0))  # a header that begins as a label does: `Player 1, Player 2`
    if titles and (hands := columns(titles[-1], body, players)):
        return Layout(
            seated(hands), titles[:-1], ["The deal was read as a column for each player."]
        )
    if len(body) == 1 and len(parts := BETWEEN_HANDS.split(body[0].text)) == players:
        body = [Line.read(part) for part in parts]
    name_hands(titles, body, players)
    readings = (by_labels(body), by_lines(body), by_counts(body), by_gaps(body), body)
    hands = next((each for each in readings if len(each) == players), readings[0] or readings[1])
    return Layout(seated(hands), titles)


def lines_of(text: str) -> list[Line]:
    lines, after_a_gap, text = [], False, plain(text)
    if "1" in NUMBERED.findall(text):  # or `2.` is a card with a full stop
        text = NUMBERED.sub(r"\1: ", text)
    for typed in text.splitlines():
        line = Line.read(COMMENT.sub("", typed), after_a_gap)
        after_a_gap = not (line.label or line.terms)
        if line.label and NOT_A_HAND.search(line.label):
            raise InputError(
                f"{quoted(line.label)} looks like a pile of won cards, and a deal has only hands. "
                "Take it out. On My table, rules with won piles have a box for each player's."
            )
        lines += [] if after_a_gap else [line]
    return lines


def cells_of(line: Line) -> list[str]:
    """Up to the last that isn't empty."""
    return CELL_BORDER.split(line.text.rstrip(" ,;|\t").lstrip(" |"))


def columns(header: Line, rows: list[Line], players: int) -> list[Line]:
    """Under a header with a name for each player."""
    table = [cells_of(line) for line in (header, *rows)]
    if len(table[0]) == 1 and len(rows) != players:
        table = [[word.text for word in line.terms] for line in (header, *rows)]
    widths = list(map(len, table))
    if not rows or not widths[0] == max(widths[1:]) == players or any(r.label for r in rows):
        return []
    has_names = any(word.could_be_a_name for row in rows for word in row.terms)
    if has_names or not all(heads_a_column(name, len(rows) == players) for name in table[0]):
        return []
    hands = zip_longest(*table, fillvalue="")
    return [Line.read(f"{name}: {', '.join(cells)}") for name, *cells in hands]


def heads_a_column(cell: str, could_be_a_title: bool) -> bool:
    name = Line.read(cell)
    if name.label:
        return bool(SEAT.match(name.label)) and not name.terms
    return name.is_a_name and not (could_be_a_title and cell.islower())


def name_hands(titles: list[Line], body: list[Line], players: int) -> None:
    """Makes labels of names without a colon. One could be a mistyped card, unless all have one."""
    over = [line for line in body if not line.terms or (not line.label and line.is_a_name)]
    labelled = [line for line in body if line.label and line.terms]
    is_one_short = len(over) + len(labelled) == players - 1
    is_one_short &= bool(body) and not body[0].label
    if titles and titles[-1].is_a_name and is_one_short and (over or titles[-1].label):
        body.insert(0, titles.pop())
        over.append(body[0])
    if body and (body[0].label or body[0] in over):
        for line in over:
            line.label, line.words = line.label or line.text, []
    unlabelled = [line for line in body if not line.label]
    lengths = [length_of_name(line) for line in unlabelled]
    for line, length in zip(unlabelled, lengths, strict=True) if all(lengths) else ():
        line.label, line.words = " ".join(w.text for w in line.words[:length]), line.words[length:]


def length_of_name(line: Line) -> int:
    """In words, as in `Ann 7 K 2`, or a spreadsheet's first column."""
    name = list(takewhile(lambda word: word.could_be_a_name, line.words[line.text[:1] == "|" :]))
    length = len(name) + (line.text[:1] == "|")
    is_a_cell = line.words[length:] and line.words[length].part == Role.COMMA
    return length if line.cards and (len(name) == 1 or (name and is_a_cell)) else 0


def joined(lines: list[Line], starts: list[bool]) -> list[Line]:
    """Each line that starts a hand, with the lines that carry it on."""
    hands: list[Line] = []
    for line, is_start in zip(lines, starts, strict=True):
        if is_start or not hands:
            hands.append(Line(line.text, line.label, list(line.words)))
        else:
            hands[-1].words += [Word("\n", Role.COMMA), *line.words]
    return hands


def by_labels(lines: list[Line]) -> list[Line]:
    has_labels = lines and lines[0].label and sum(bool(line.label) for line in lines) > 1
    return joined(lines, [bool(line.label) for line in lines]) if has_labels else []


def by_lines(lines: list[Line]) -> list[Line]:
    """But a label's cards may be on the line below it, and an indented line carries on from it."""
    starts = [
        bool(line.label) or not (above.label and (not above.terms or line.text[0].isspace()))
        for above, line in zip([Line("", "", []), *lines], lines, strict=False)
    ]
    return joined(lines, starts)


def by_gaps(lines: list[Line]) -> list[Line]:
    return joined(lines, [line.after_a_gap or bool(line.label) for line in lines])


def by_counts(lines: list[Line]) -> list[Line]:
    """How many cards, and then a card on each line, as programming puzzles give them."""
    hands = []
    while lines and all(len(line.terms) == 1 and not line.label for line in lines):
        size = lines[0].terms[0].number if lines[0].terms[0].text.isdigit() else 0
        if not 0 < size < len(lines):
            return []
        hands += joined(lines[1 : size + 1], [False] * size)
        lines = lines[size + 1 :]
    return hands


def seated(hands: list[Line]) -> list[Line]:
    """A hand whose label has a seat's number goes there, and the others fill the seats left."""
    numbers = [int(seat[1] or seat[2]) if (seat := SEAT.match(h.label)) else 0 for h in hands]
    for hand, number in zip(hands, numbers, strict=True):
        if number and numbers.count(number) > 1:
            raise InputError(f"Two hands are labelled {quoted(hand.label.strip(' :='))}.")
        if number > len(hands):
            raise InputError(
                f"There is a hand for {quoted(hand.label.strip(' :='))}, but not for every seat "
                "before it."
            )
    free = (seat for seat in range(1, len(hands) + 1) if seat not in numbers)
    by_seat = {number or next(free): hand for number, hand in zip(numbers, hands, strict=True)}
    return [by_seat[seat] for seat in sorted(by_seat)]
