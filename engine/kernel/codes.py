"""Named values as the kernel holds them. Each name, in lower case, is the public one."""

from enum import IntEnum, auto

NOBODY = -1


class Outcome(IntEnum):
    PLAYING = 0
    WON = auto()
    DRAW = auto()
    ENDLESS = auto()
    UNFINISHED = auto()


class Ending(IntEnum):
    BATTLE = 0
    WAR = auto()
    KAMIKAZE = auto()
    NUKE = auto()
    RADIATION = auto()
    DEAL = auto()
    SHORT_WAR = auto()
    WARS_TO_WIN = auto()
    TURN_LIMIT = auto()
    CYCLE = auto()
    GAVE_UP = auto()
    POINTS_TO_WIN = auto()
    CARDS_TO_WIN = auto()


class War(IntEnum):
    """A chain is written with these initials."""

    SMALL = 0
    BIG = auto()
    KAMIKAZE = auto()
    NONE = auto()


class ShortWar(IntEnum):
    LOSE = 0
    LAST_CARD = auto()
    FEWER = auto()
    DRAW = auto()


class Pickup(IntEnum):
    RANDOM = 0
    WINNER_FIRST = auto()
    LOSER_FIRST = auto()
    SEAT_ORDER = auto()
    NEWEST_FIRST = auto()
    HIGH_FIRST = auto()
    LOW_FIRST = auto()


class WonCards(IntEnum):
    UNDER = 0
    RESERVE = auto()
    RESHUFFLE = auto()
    ASIDE = auto()


class Radiation(IntEnum):
    OFF = 0
    DEFICIT = auto()
    LAUNCHES = auto()


class Maths(IntEnum):
    OFF = 0
    SUM = auto()
    PRODUCT = auto()
    DIFFERENCE = auto()
    FRACTION = auto()
    DIGITS = auto()


class Ties(IntEnum):
    WAR = 0
    KEEP = auto()
    DISCARD = auto()
    CANCEL = auto()


class WarSize(IntEnum):
    FIXED = 0
    RANK_DOWN = auto()
    RANK_IN_ALL = auto()
    GROWING = auto()
    DIE = auto()


class Goal(IntEnum):
    CARDS = 0
    POINTS = auto()
    NO_CARDS = auto()


# The settings whose values the kernel holds as codes.
CODES: dict[str, type[IntEnum]] = {
    "short_war": ShortWar,
    "won_cards": WonCards,
    "radiation": Radiation,
    "maths": Maths,
    "ties": Ties,
    "war_size": WarSize,
    "goal": Goal,
}


class Class(IntEnum):
    """Of a card. A better one always beats a worse."""

    LOSES = 0
    PLAIN = auto()
    UPSETTING = auto()
    WINS = auto()


class When(IntEnum):
    """The moments of effects."""

    SHOWN = 0
    WAR = auto()
    WON = auto()
    LOST = auto()
    TURN_ENDS = auto()


class Standing(IntEnum):
    BEHIND = 0
    AHEAD = auto()


class Target(IntEnum):
    ME = 0
    RIVAL = auto()
    OTHERS = auto()


class Action(IntEnum):
    """Up to `WAR` they change a comparison, and then up to `BURN` they move cards."""

    ADD = 0
    COUNTS = auto()
    NEGATIVE = auto()
    DRAW = auto()
    WINS = auto()
    LOSES = auto()
    WAR = auto()
    TAKE = auto()
    GIVE = auto()
    DISCARD = auto()
    FORFEIT = auto()
    SWAP = auto()
    KEEP = auto()
    BURN = auto()
    POINTS = auto()
    NUKES = auto()
    RETREAT = auto()
    REVERSE = auto()


class Style(IntEnum):
    DOVE = 0
    RAIDER = auto()
    HAWK = auto()
    DOOMSDAY = auto()
    EXPERT = auto()
    THRIFTY = auto()


class Moment(IntEnum):
    """When a seat may launch."""

    OPENING_LOST = 0
    WAR_DECLARED = auto()
    WAR_LOST = auto()


class Decision(IntEnum):
    """What an expert may be asked. The first three are in the order of `Moment`."""

    LAUNCH_AT_BATTLE = 0
    LAUNCH_AT_WAR = auto()
    LAUNCH_AFTER_WAR = auto()
    STEAL = auto()
    NEGATE = auto()
    KAMIKAZE_HAVING_LOST = auto()
    KAMIKAZE_UNBEATEN = auto()
    NAME_A_LOWER_RANK = auto()


# A seat may also be asked to pick a card, or be offered an effect, which has a number from here.
PICK = len(Decision)
OFFER = PICK + 1


class CardFeature(IntEnum):
    """What a policy knows of a card that it might pick. Each is from -1 to 1."""

    STRENGTH = 0
    STRENGTH_SQUARED = auto()
    PLACE = auto()  # among the held ranks, from the weakest to the strongest
    PLACE_SQUARED = auto()
    STRENGTH_BY_LEAD = auto()
    STRENGTH_BY_LATENESS = auto()
    IS_STRONGER = auto()  # than all that it has seen chosen
    WINS = auto()  # against those, by the rules
    STARTS_A_WAR = auto()
    BOOST = auto()  # that effects would give it
    UPSETS = auto()  # some higher card
    CHANCE = auto()  # a random number
    FIRES = auto()  # the first effect; the others follow


class OfferFeature(IntEnum):
    """What a policy knows when it is offered an optional effect."""

    ALWAYS = 0
    IS_BEATEN = auto()  # in the latest comparison, as it stands
    IS_TIED = auto()
    GAP = auto()  # between its card and the best other
    STRENGTH = auto()
    IN_WAR = auto()
    LEAD = auto()
    LATENESS = auto()
    CHANCE = auto()


class Situation(IntEnum):
    """What may be true of a seat that is asked, one bit each."""

    LAUNCH_TO_SPARE = 1  # a free strike, or a nuke above its safe level
    POISONED = 2
    AHEAD = 4
    NEAR_THE_END = 8


class EventKind(IntEnum):
    """What an event records. The comment says what its value is, where it has one."""

    DEALT = 0  # the card
    TURN = auto()
    RADIATION = auto()  # the card
    LAY = auto()  # the card
    NAME_WILD = auto()  # the rank it is played as
    COMPARE = auto()  # the contestants
    SMALL_WAR = auto()  # the contestants; these three are in the order of `War`
    BIG_WAR = auto()  # the contestants
    KAMIKAZE_WAR = auto()  # the contestants
    DECLARE_KAMIKAZE = auto()  # the target
    DROP_OUT = auto()
    WIN = auto()
    PICK_UP = auto()  # how many cards
    BURY = auto()  # how many cards
    LAUNCH = auto()
    FREE_STRIKE = auto()
    NEGATE = auto()  # the launcher
    STEAL = auto()  # the victim
    BUILD_NUKE = auto()
    RESHUFFLE = auto()
    CALL_UP_RESERVES = auto()
    OUT = auto()
    GIVE = auto()  # how many cards, to the seat that is rescued next
    RESCUED = auto()  # how many cards
    REVERSED = auto()  # the order of cards, in this turn
    TIE = auto()  # the tied seats, if no war follows
    STAKE = auto()  # how many cards, in a war that has no usual number
    FIRE = auto()  # the effect; what it did follows
    VALUE = auto()  # its card's new value
    TRUMP = auto()
    DUD = auto()
    RETREAT = auto()
    HAND_OVER = auto()  # how many cards, to the seat that receives them next
    RECEIVE = auto()  # how many cards
    DISCARD = auto()  # how many cards, from its piles
    BURN = auto()  # how many cards, from the table
    SWAP = auto()  # the other seat
    POINTS = auto()  # how many it gains
    NUKES = auto()  # how many it gains
    DECLINE = auto()  # the effect
    DRAW_UP = auto()  # the card
    CHOOSE = auto()  # the held card, which it lays next
    GIVE_UP = auto()  # the held card, for want of any other
    ASK = auto()  # a `Decision`, `PICK` or `OFFER`, of a person
    OPTION = auto()  # an answer that it may give
