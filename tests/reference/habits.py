"""How a seat picks one of its held cards, by its place among them, and answers optional effects."""

LOTS = 2**17  # specified to the bit, as the shuffle is


class Weakest:
    def picks(self, game, seat, seen):
        """`seen` has the strengths of the cards chosen before its own, if it sees them."""
        return seat.held.index(game.weakest(seat, seat.held))

    def accepts(self, game, seat):
        return True


class Strongest(Weakest):
    def picks(self, game, seat, seen):
        return seat.held.index(max(seat.held, key=lambda card: game.strength(seat, card)))


class JustEnough(Weakest):
    def picks(self, game, seat, seen):
        enough = [card for card in seat.held if all(game.strength(seat, card) > s for s in seen)]
        return seat.held.index(game.weakest(seat, enough or seat.held))


class Random:
    def picks(self, game, seat, seen):
        lots = [game.chance.roll(LOTS) for _ in seat.held]
        return lots.index(max(lots))

    def accepts(self, game, seat):
        return game.chance.roll(2) == 1


HABITS = {
    "weakest": Weakest(),
    "strongest": Strongest(),
    "just_enough": JustEnough(),
    "random": Random(),
}


def choosing_of(rules, seat):
    """One way alone is everyone's."""
    return rules.choosing if isinstance(rules.choosing, str) else rules.choosing[seat.number - 1]
