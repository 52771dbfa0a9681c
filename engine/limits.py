"""The most that rules and deals may ask for. The kernel's buffers are sized from these."""

MOST_SEATS = 8
MOST_MAD_SEATS = 4
MOST_NEW_COUNTRIES = 5
MOST_DECKS = 4
MOST_JOKERS = 8
MOST_WILDS = 8  # for each seat
MOST_USES = 99  # nukes to start with, or uses of a power
MOST_RESCUED = 20  # cards
MOST_EFFECTS = 12
MOST_HELD = 26  # cards, to choose from
REPERTOIRE = 16  # policies, of an expert that learns
MOST_ANSWERS = 4000  # that people give in one game
MOST_MOVED = 20  # cards, by one effect
MOST_STAKED = 15  # cards, in one war
MOST_TURNS = 1_000_000
# The largest deal is four decks, eight jokers and four seats' wilds: 248 cards.
MOST_CARDS = 252
