"""SplitMix64 and the shuffle: specified to the bit, so that seeded games can be compared."""

GOLDEN = 0x9E3779B97F4A7C15
MASK = 2**64 - 1


def mix(z):
    z &= MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


class Chance:
    def __init__(self, seed, game):
        self.state = mix(mix(seed) + game * GOLDEN)

    def below(self, bound):
        self.state = (self.state + GOLDEN) & MASK
        return (mix(self.state) >> 32) * bound >> 32

    def shuffled(self, cards):
        cards = list(cards)
        for i in range(1, len(cards)):
            j = self.below(i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        return cards
