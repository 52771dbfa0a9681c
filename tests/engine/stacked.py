"""Games from stacked decks. A hand is a string, top card first: "A 10 JK".

Each is played by the reference too, so that what a test expects holds for both.
`give_up_after=n` stops a game after n turns, for a test to look at it.
"""

from engine import Rules
from tests.engine.agreement import play_both


def stacked(preset, hands, settings):
    rules = Rules.preset(preset, players=len(hands), **settings)
    return play_both(rules, hands=[hand.split() for hand in hands])


def classic(*hands, **settings):
    return stacked("classic", hands, settings)


def war_20xx(*hands, **settings):
    return stacked("20xx", hands, {"deal": "shuffled"} | settings)


def mad(*hands, styles, countries="", **settings):
    settings["styles"] = styles.split()
    settings["countries"] = countries.split() or ["none"] * len(hands)
    return stacked("mad", hands, settings)


def hand_sizes(preset, **settings):
    """How many cards each seat is dealt.

    A game doesn't report that. But the winner of a first turn without a war gains a card from
    every other seat, so of many such games, a seat's worst leaves it one card down.
    """
    rules = Rules.preset(preset, give_up_after=1, **settings)
    games = [play_both(rules, game=number) for number in range(60)]
    after_a_battle = [game.cards for game in games if not game.last_chain]
    return tuple(min(cards) + 1 for cards in zip(*after_a_battle, strict=True))
