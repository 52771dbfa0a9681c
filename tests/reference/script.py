"""A player that repeats recorded decisions, so that games with experts can be checked too.

The reference still decides who is asked what, and when, and what follows from each answer.
"""

from collections import defaultdict, deque

from tests.reference.cards import rank

WARS = ("small_war", "big_war", "kamikaze_war")


def placed(events):
    """Each event, with its turn, the wars so far in it, and whether they have a winner."""
    turn = None
    for event in events:
        if event.turn != turn:
            turn, wars, has_winner = event.turn, 0, False
        if event.kind in WARS:
            wars, has_winner = wars + 1, False
        has_winner |= event.kind == "win"
        yield (turn, wars, has_winner), event


class Script:
    def __init__(self, rules, events):
        self.picked, self.answers = defaultdict(deque), defaultdict(deque)
        self.deeds, self.wilds = set(), defaultdict(deque)
        for place, event in placed(events):
            kind = "launch" if event.kind == "free_strike" else event.kind
            self.deeds.add((*place, event.seat, kind, *event.seats))
            if kind == "name_wild":
                self.wilds[event.seat].append(event.card)
            if kind == "choose":
                self.picked[event.seat].append(event.card)
            if event.effect and rules.effects[event.effect - 1].optional:
                self.answers[event.seat].append(kind == "fire")

    def picks(self, game, seat, seen):
        return seat.held.index(self.picked[seat.number].popleft())

    def accepts(self, game, seat):
        return self.answers[seat.number].popleft()

    def did(self, game, seat, kind, *others):
        place = len(game.turns), len(game.turn.chain), game.turn.has_winner
        return (*place, seat.number, kind, *(other.number for other in others)) in self.deeds

    def launches(self, game, seat, moment):
        return self.did(game, seat, "launch")

    def victim(self, game, seat, enemies):
        return next((enemy for enemy in enemies if self.did(game, seat, "steal", enemy)), None)

    def negates(self, game, seat, launcher):
        return self.did(game, seat, "negate", launcher)

    def declares_having_lost(self, game, seat, target):
        return self.did(game, seat, "declare_kamikaze", target)

    declares_having_won_or_tied = declares_having_lost

    def name_wild(self, game, seat, other_cards):
        return rank(game.rules, self.wilds[seat.number].popleft())
