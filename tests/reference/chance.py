"""Wyrand and the shuffle: specified to the bit, so that seeded games can be compared."""

GOLDEN = 0x9E3779B97F4A7C15
STEP, TWIST = 0xA0761D6478BD642F, 0xE7037ED1A0B428DB
MASK = 2**64 - 1
CARDS_IN_FIRST_DRAW = 12


def mix(z):
    z &= MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


class Chance:
    def __init__(self, seed, game):
        self.state = mix(mix(seed) + game * GOLDEN)

    def draw(self):
        self.state = (self.state + STEP) & MASK
        high, low = divmod(self.state * (self.state ^ TWIST), 2**64)
        return high ^ low

    def roll(self, sides):
        """From 0."""
        return self.draw() * sides >> 64

    def shuffled(self, cards):
        cards, bits = list(cards), self.draw()
        for i in range(1, len(cards)):
            if i >= CARDS_IN_FIRST_DRAW:
                bits = self.draw()
            j, bits = divmod(bits * (i + 1), 2**64)
            cards[i], cards[j] = cards[j], cards[i]
        return cards
