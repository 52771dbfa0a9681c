"""The named values of settings, what pages call them, and the other names people use."""

from engine.rules.kinds import Card, Choice

PICTURES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}

TWO_TO_KING = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_ORDER = {"high": (*TWO_TO_KING, "A"), "low": ("A", *TWO_TO_KING)}

RANK = Card({str(number): str(number) for number in range(2, 11)} | PICTURES)
CARD = Card({**RANK.labels, "JK": "Joker"})
ACE = Choice({"high": "High", "low": "Low"})
DEAL = Choice(
    {"shuffled": "Shuffle and deal", "by_suit": "Same cards for everyone"},
    {"shuffle": "shuffled", "by suits": "by_suit", "black vs red": "by_suit"},
)
WAR_JOINS = Choice({"tied": "Those who tied", "everyone": "Everyone"}, {"all": "everyone"})
WAR_SIZE = Choice(
    {
        "fixed": "Always the same",
        "rank_down": "The tied card's worth, then one more",
        "rank_in_all": "The tied card's worth in all",
        "growing": "One card longer each time",
        "die": "By the roll of a die",
    }
)
COURTS = Choice({"ten": "Jack, queen and king are 10", "rising": "Jack 11, queen 12, king 13"})
MATHS = Choice(
    {
        "off": "No sums: the highest card wins",
        "sum": "Addition",
        "product": "Multiplication",
        "difference": "Subtraction",
        "fraction": "Fractions",
        "digits": "Place value",
    },
    {"add": "sum", "sums": "sum", "multiply": "product", "times": "product", "none": "off"}
    | {"subtract": "difference", "no": "off", "false": "off"},
)
TIES = Choice(
    {
        "war": "It is war",
        "keep": "Everyone keeps their cards",
        "discard": "The cards leave the game",
        "cancel": "The tied cards cancel out",
    }
)
GOAL = Choice({"cards": "Win the cards", "points": "Score points", "no_cards": "Lose your cards"})
CHOOSING = Choice(
    {"expert": "Expert", "random": "At random", "strongest": "Strongest", "weakest": "Weakest"}
    | {"just_enough": "Just enough"}
)
REFILL = Choice({"each_turn": "Every turn", "when_empty": "When empty"})
SHOWING = Choice({"together": "All at once", "in_turn": "In turn"})
SHORT_WAR = Choice(
    {
        "lose": "You lose the war",
        "last_card": "Your last card stands",
        "fewer": "Everyone lays fewer",
        "draw": "The game is a draw",
    }
)
PICKUP = Choice(
    {
        "random": "Any order",
        "winner_first": "Winner's cards first",
        "loser_first": "Loser's cards first",
        "seat_order": "Player 1's cards first",
        "newest_first": "Last war's cards first",
        "high_first": "Highest first",
        "low_first": "Lowest first",
    }
)
WON_CARDS = Choice(
    {
        "under": "Under your pile",
        "reserve": "On a second pile",
        "reshuffle": "On a pile you shuffle",
        "aside": "Aside, out of play",
    }
)
RADIATION = Choice(
    {"deficit": "By nukes missing", "launches": "By nukes launched", "off": "No radiation"},
    {"none": "off", "no": "off", "false": "off"},
)
NUKE_RETURNS = Choice({"all": "All its cards", "last": "Only its last card"})
ASK_ORDER = Choice(
    {"seat": "Always from Player 1", "round": "Round the table"}, {"seat order": "seat"}
)

STYLE = Choice(
    {"expert": "Expert", "dove": "Dove", "raider": "Raider", "hawk": "Hawk", "doomsday": "Doomsday"}
    | {"thrifty": "Thrifty"}
)
DEFAULT_STYLE = "expert"

PRESET = Choice(
    {"classic": "Classic War", "20xx": "War 20XX", "mad": "M.A.D. Wars"},
    {"war": "classic", "M.A.D. War": "mad"},
)
