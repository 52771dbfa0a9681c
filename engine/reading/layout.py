"""Which lines of a typed deal are whose hand.

    deal  = { title } ( header { row } | { label cards } | { cards } | { count { card } } )
    label = text ":" | name [ "has" ] | "Player" number | number "."

A hand may run over several lines: up to the next label, or else the next blank line.
"""

import re
from itertools import takewhile, zip_longest
from typing import NamedTuple

from engine.errors import InputError
from engine.reading.cards import NAMES, PICTURES, items_in, plain
from engine.reading.seating import read_label, seat_names
from engine.reading.spelling import fold, nearest
from engine.rules.rules import Rules
from engine.words import quoted

LONGEST_DEAL = 10_000  # characters, without comments. The largest deal in words has about 5,000.
COMMENT = re.compile(r"(?:^|\s)(?<!player\s)#.*|^\s*```.*|^\s*[*•]\s", re.I)
BETWEEN_HANDS = re.compile(r"\]\s*,\s*(?=[\[\"])|\s(?:vs?\.?|versus|[/|])\s", re.I)
SEAT = r"\W*+(?:player|seat|hand|p)[\s#]*[0-9]\b(?:'s)?(?: hand| cards)?(?: \([^\W\d]+\))?"
LABEL = re.compile(rf"[^:=]*[:=]|{SEAT}|[\w ]+?(?= (?:has|have|holds?)\b)", re.I)
NUMBERED = re.compile(r"^ *([1-9])[.)] ", re.M)
TITLE = re.compile(r"\b(?:game|deal|round|match|table|war|position|date|20[0-9]{2})\b", re.I)
WON_PILE = re.compile(r"\b(?:won|winnings|(?:second|2nd) pile|reserves?|discards?)\b", re.I)
WORD = re.compile(r"[^\s,;|:=+.\-–—_]+")
LIKE_CARDS = [name.title() for name in PICTURES]  # names that a player may have
# In other languages. They are refused, but mustn't be taken for a player's name.
FOREIGN = ("ass", "roi", "dame", "valet", "könig", "koenig", "bube", "rey", "dama")


class Line(NamedTuple):
    text: str
    label: str
    cards: str
    after_a_gap: bool = False


def read_line(typed: str, after_a_gap: bool = False) -> Line:
    text = plain(typed)
    label = found[0] if (found := LABEL.match(text)) else ""
    return Line(text, " ".join(label.split()).strip(" :=|-"), text[len(label) :], after_a_gap)


def lines_of(text: str, players: int) -> list[Line]:
    text = "\n".join(COMMENT.sub("", line).rstrip() for line in text.splitlines()).strip("\n")
    if len(text) > LONGEST_DEAL or len(plain(text)) > LONGEST_DEAL:
        raise InputError(f"The deal is over the limit of {LONGEST_DEAL:,} characters.")
    if "1" in NUMBERED.findall(text):  # or `2.` is a card with a full stop
        text = NUMBERED.sub(r"\1: ", text)
    is_on_one_line = "\n" not in text and len(BETWEEN_HANDS.split(text)) == players
    typed = BETWEEN_HANDS.split(text) if is_on_one_line else text.split("\n")
    lines = map(read_line, typed, [not WORD.search(above) for above in ("", *typed)])
    return [line for line in lines if WORD.search(line.text)]


def lay_out(rules: Rules, text: str) -> tuple[list[str], list[Line], list[str]]:
    """The titles, the hands, and any doubts. With a hand for each player, if it can be read so."""
    lines = lines_of(text, rules.players)
    if piles := [line.label for line in lines if WON_PILE.search(line.label)]:
        raise InputError(
            f"{quoted(piles[0])} is no hand. Won cards have boxes of their own, on My table."
        )
    titles = list(takewhile(lambda line: is_title(rules, line), lines))
    body = lines[len(titles) :]
    found = [(titles, *reading) for reading in with_labels(rules, body)]
    if titles and not TITLE.search(titles[-1].text):  # it may be a header, or the first name
        headed = with_labels(rules, [titles[-1], *body])
        found += [(titles[:-1], hands, x) for hands, x in headed if WORD.search(hands[0].cards)]
    found = found or [(titles, x, []) for x in (body, by_counts(body), joined(body, at_gaps=True))]
    titles, hands, doubts = next((x for x in found if len(x[1]) == rules.players), found[0])
    odd = (x.text.strip() for x in titles if has_cards(x.cards) and not TITLE.search(x.text))
    doubts += [f"{quoted(title)} was taken for a title." for title in odd]
    return [title.text.strip() for title in titles], hands, doubts


def is_title(rules: Rules, line: Line) -> bool:
    """Mostly not cards, and not just a seat. A hand with a slip in it gets an error instead."""
    kinds = [kind for kind, item in items_in(line.cards) if item[0] != "Jack"]
    others, label = kinds.count("unknown"), read_label(rules, line.label or line.text)
    is_prose = 2 * others > len(kinds) or not WORD.search(line.cards)
    is_numbered = bool(TITLE.search(line.text)) and len(kinds) - others <= 2
    return (is_prose or is_numbered) and bool(label.other_words or not label.seats)


def with_labels(rules: Rules, lines: list[Line]) -> list[tuple[list[Line], list[str]]]:
    """The ways to read them as labelled hands, the plainest first, each with its doubts."""
    named = [with_name(rules, line) for line in lines]
    readings = [(by_columns(rules, lines), ["The deal was read as a column for each player."])]
    readings += [(joined(lines), []), (joined(named), [])]
    if named != lines:  # so Jack is a player only if another has a name without a colon
        named = [with_name(rules, line, or_a_picture=True) for line in lines]
        readings.append((joined(named), ["A card's name before a hand was read as a player's."]))
    return [(hands, doubts) for hands, doubts in readings if hands[1:] and hands[0].label]


def with_name(rules: Rules, line: Line, or_a_picture: bool = False) -> Line:
    """With the name that it begins with as its label."""
    end = 0
    for word in () if line.label else WORD.finditer(line.cards):
        is_jack = or_a_picture and not end and word[0].removesuffix("'s") in LIKE_CARDS
        is_lower_case = end and word[0].islower() and word[0] not in ("hand", "cards")
        if is_lower_case or not (is_jack or is_a_name(rules, word[0])):
            break
        end = word.end()
    return Line(line.text, line.cards[:end].strip(" |-"), line.cards[end:]) if end else line


def is_a_name(rules: Rules, word: str) -> bool:
    """One that the rules give, or a word that is no card, nor a slip for one."""
    is_a_card = has_cards(word) or word.lower() in FOREIGN or nearest(word, NAMES, cutoff=0.85)
    is_a_word = bool(re.fullmatch(r"[^\W\d]{2,}('s)?", word))
    return is_a_word and (not is_a_card or fold(word) in seat_names(rules))


def has_cards(text: str) -> bool:
    return any(kind != "unknown" for kind, _ in items_in(text))


def joined(lines: list[Line], at_gaps: bool = False) -> list[Line]:
    """Each line that starts a hand, with the lines that carry it on."""
    hands: list[Line] = []
    for line in lines:
        if line.label or not hands or (at_gaps and line.after_a_gap):
            hands.append(line)
        else:
            hands[-1] = hands[-1]._replace(cards=f"{hands[-1].cards}, {line.cards}")
    return hands


def by_columns(rules: Rules, lines: list[Line]) -> list[Line]:
    """Under a header with a name for each player."""
    if not lines[1:] or any(with_name(rules, line).label for line in lines[1:]):
        return []
    header, *rows = (re.split("[,;|\t]", x.text.strip(" |").rstrip(" ,;|\t")) for x in lines)
    if not header[1:]:
        header, *rows = (line.text.split() for line in lines)
        is_a_title = len(rows) == rules.players and not read_label(rules, header[0]).seats
        if is_a_title or any(x.text[0] == " " and len(x.text.split()) < len(header) for x in lines):
            return []
    names = [with_name(rules, read_line(cell.strip()), or_a_picture=True) for cell in header]
    are_names = all(name.label and not WORD.search(name.cards) for name in names)
    are_cards = all(name.label in LIKE_CARDS for name in names)
    if are_cards or not are_names or len(names) != max(map(len, rows)):
        return []
    columns = zip(names, zip_longest(*rows, fillvalue=""), strict=True)
    return [name._replace(cards=",".join(cells)) for name, cells in columns]


def by_counts(lines: list[Line]) -> list[Line]:
    """How many cards, and then a card on each line, as programming puzzles give them."""
    words, hands = [line.text.strip() for line in lines], []
    while words and re.fullmatch("[1-9][0-9]?", words[0]) and int(words[0]) < len(words):
        end = int(words[0]) + 1
        hands.append(read_line(f"{', '.join(words[1:end])}, {words[0]} cards"))
        words = words[end:]
    return [] if words else hands
