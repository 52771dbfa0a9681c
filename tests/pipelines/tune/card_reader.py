"""Plays War from a rule card's words, knowing nothing of the engine or its settings."""

import math
import re
from dataclasses import dataclass, field

from pipelines.render.document import Steps

NAMES = [*map(str, range(2, 11)), "jack", "queen", "king", "ace"]
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}
GIVE_UP = 3000  # turns
CARD = "|".join(NAMES[::-1])


def sections_of(card):
    (steps,) = (block for block in card.blocks if isinstance(block, Steps))
    return dict(steps.as_terms.items)


def counted(text):
    found = re.findall(rf"(one|two|three|four) ({CARD})", text)
    return [card for number, card in found for _ in range(NUMBERS[number])]


class Wording:
    def __init__(self, text):
        self.text = text
        gone = re.findall(CARD, self.said(r"Take out the ([^.]*)"))
        order = [name for name in NAMES if name not in gone]
        self.rank = {name: place for place, name in enumerate(order)}
        self.deck = order * (2 if "two suits" in text else 4)
        for card in counted(self.said(r"Play without ([^.]*)")):
            self.deck.remove(card)
        assert len(self.deck) == self.number(r"That makes (\d+) cards")
        self.shown = 2 if "turns up two cards, and adds them" in text else 1
        if self.shown == 2:
            worths = dict(re.findall(r"(jack|queen|king|ace) (\d+)", text))
            self.rank = {name: int(worths.get(name, name)) for name in order}
        self.read_the_deal()
        self.big_war = self.number(r"lays (\d+) cards? face") + self.shown
        self.small_wars = "one rank" in text
        self.rescue = self.number(r"gives you their top (\d+)")
        self.points = self.number(r"The first to (\d+) points? wins")
        self.turns = self.number(r"After (\d+) turns")
        self.reshuffles = "shuffle the second pile" in text
        self.aside = "They are not played again" in text
        self.stops = "ends when anyone has no cards" in text
        steps = ("each time", "for each other round", "to clear", "for each shuffle")
        self.seconds = [float(self.said(rf"([\d.]+) s {step}") or 0) for step in steps]
        assert "a player left alone in it wins at once" in text

    def said(self, pattern):
        return match[1] if (match := re.search(pattern, self.text)) else ""

    def number(self, pattern):
        return int(self.said(pattern) or 0)

    def read_the_deal(self):
        self.players = self.number(r"For (\d) players")
        each = self.number(r"deal (\d+) cards to each")
        dealt = re.findall(r"(\d+)(?: more)? to Player", self.text)
        self.dealt = [each] * self.players if each else list(map(int, dealt))
        self.gifts = [[] for _ in self.dealt]
        for gift in filter(None, self.said(r"First give ([^.]*)").split(", then ")):
            self.gifts[int(gift.split()[1]) - 1] = counted(gift)


@dataclass(eq=False)
class Child:
    pile: list
    won: list = field(default_factory=list)
    laid: list = field(default_factory=list)
    points: int = 0
    watched: int = 0


class KitchenTable:
    def __init__(self, words, chance):
        self.words, self.chance, self.seconds, self.turns = words, chance, 0, 0
        stock = list(words.deck)
        for card in (card for gift in words.gifts for card in gift):
            stock.remove(card)
        chance.shuffle(stock)
        piles = [
            gift + [stock.pop() for _ in range(n)]
            for n, gift in zip(words.dealt, words.gifts, strict=True)
        ]
        self.children = [Child(chance.sample(pile, len(pile))) for pile in piles]

    def cards(self, child):
        return len(child.pile) + len(child.won) * (not self.words.aside)

    def draw(self, child):
        if not child.pile:
            child.pile, child.won = self.chance.sample(child.won, len(child.won)), []
            self.seconds += self.words.seconds[3]
        return child.pile.pop(0)

    def lay(self, children):
        for child in children:
            child.laid.append(self.draw(child))
        self.seconds += self.words.seconds[1] * bool(children)

    def compare(self, children):
        """Who is left, and how many cards each must lay."""
        words = self.words
        self.seconds += words.seconds[0] - words.seconds[1]
        score = {
            c: sum(words.rank[card] for card in c.laid[-words.shown :])
            * (len(c.laid) >= words.shown)
            for c in children
        }
        best = [c for c in children if score[c] == max(score.values())]
        if len(best) > 1 or not words.small_wars:
            return best, words.big_war
        return [c for c in children if score[c] >= max(score.values()) - 1], 1

    def fight(self, left, cards):
        while len(left) > 1:
            for _ in range(cards):
                if len(left := list(filter(self.cards, left))) < 2:
                    return left
                self.lay(left)
            left, cards = self.compare(left)
        return left

    def turn(self, playing):
        self.turns += 1
        self.seconds += self.words.seconds[2]
        for _ in range(self.words.shown):
            self.lay(list(filter(self.cards, playing)))
        left, cards = self.compare(playing)
        winners, pot = self.fight(left, cards), [card for c in playing for card in c.laid]
        for winner in winners:
            winner.points += len(left) > 1
            apart = self.words.aside or self.words.reshuffles
            (winner.won if apart else winner.pile).extend(self.chance.sample(pot, len(pot)))
        for child in self.children:
            child.laid, child.watched = [], child.watched + (child not in playing)
        for child in playing:
            if not self.cards(child):
                giver = max(playing, key=self.cards)
                gift = min(self.words.rescue, self.cards(giver) // 2)
                child.pile = [self.draw(giver) for _ in range(gift)]

    def most_cards(self):
        held = [len(child.pile + child.won) for child in self.children]
        return self.children[held.index(max(held))] if held.count(max(held)) == 1 else None

    def winner(self):
        words, playing = self.words, self.children
        while self.turns < GIVE_UP:
            self.turn(playing)
            playing = list(filter(self.cards, playing))
            if len(playing) < (words.players if words.stops else 2):
                return (
                    self.most_cards() if words.stops or words.aside else next(iter(playing), None)
                )
            if (
                words.points
                and (leader := max(self.children, key=lambda c: c.points)).points >= words.points
            ):
                return leader
            if self.turns == words.turns:
                return self.most_cards()
        self.seconds = math.inf
        return None


def play_from_words(words, chance):
    """The winning seat or None, the minutes, and whether anyone watched for over a quarter."""
    table = KitchenTable(words, chance)
    winner = table.winner()
    watched = any(4 * child.watched > table.turns for child in table.children)
    return winner and table.children.index(winner) + 1, table.seconds / 60, watched
