"""Invented rules in words for the table, with the fine print that playing them needs."""

from collections.abc import Iterable, Iterator

from engine.reading.cards import card_name
from engine.rulebook.playing import laying, worths
from engine.rules.cards import deck
from engine.rules.comparing import BY_THE_TIED_CARD, every_upset, value
from engine.rules.effects import Effect, in_force
from engine.rules.rules import Rules
from engine.rules.seats import seats
from engine.rules.suits import suits_matter
from engine.rules.vocabulary import MOMENTS, PATTERN, TABLE
from engine.words import capital, series

TIMING = {
    "shown": "Cards are compared at the start of a turn and at the end of each war, and rules for "
    "that come before seeing who has won.",
    "war": "Rules for a war come as each one starts, before its cards are laid or counted.",
    "won": "Rules for a turn that is won come after any wars, and before the table is picked up.",
    "turn_ends": "Rules for the end of a turn are for everyone who began it, however it went, "
    "before anyone is out.",
}
TIMING["lost"] = TIMING["won"]
TIMING_WITH_NUKES = {
    "war": "They come before anyone may launch.",
    "won": "They come before any stealing, and not at all after a launch or a Kamikaze War.",
}
TIMING_WITH_NUKES["lost"] = TIMING_WITH_NUKES["won"]

YOUR_CARD = "Your card is the last one of yours that was compared, by what is printed on it."
THEIRS = "Another player's card or value is that of anyone else in the latest comparison."
MOVED = (
    "Cards that are taken or given come off the top, or as many as there are. They go at once "
    "where won cards go, as one packet with the first of them on top."
)
# By a part that an effect has, or by its action.
FINE_PRINT = {
    "card": [YOUR_CARD],
    "against": [YOUR_CARD, THEIRS],
    "margin": [YOUR_CARD, THEIRS],
    "standing": ["To see who has more cards, count won ones too, but none on the table."],
    "every": ["Count the turns from 1. A turn's wars are part of it."],
    "uses": ["Each player has their own uses of a rule, and spends one even if it does nothing."],
    "take": [MOVED],
    "give": [MOVED],
    "discard": ["A number of cards to put out of the game come off the top, as far as they go."],
    "swap": [
        "A swap is of whole piles, won ones for won ones, and of no card on the table. If a rule "
        "would have several players swap, only the first does."
    ],
    "draw": [
        "An added card stays on the table. It doesn't become your card, and adds its plain value. "
        "With none to add, your value stays as it is."
    ],
    "wins": ["A trump beats every card that isn't one. Between two trumps, play as usual."],
    "loses": ["A dud loses to every card that isn't one. Between two duds, play as usual."],
    "retreat": [
        "To retreat is to leave the war and your cards on the table. Nobody retreats who is the "
        "last one in it: that player wins it, and lays nothing."
    ],
    "reverse": [
        "A reversal starts with the next turn, and while it lasts the {reversed} card is the best "
        "instead. Another one starts the count again, and doesn't turn the order back."
    ],
    "keep": ["Pick up cards that you take back at once, as you would cards that you had won."],
    "points": ["Everyone starts with no points, and may fall below 0."],
    "nukes": ["Nobody can have fewer than no nukes."],
}
CHANGE_VALUES = ("add", "counts", "negative", "draw")
IN_AN_ANSWER = {
    "add": "is worth {size} {more}",
    "counts": "is worth {minus}{size}",
    "negative": "has its worth multiplied by −1",
}


def in_play(rules: Rules, moments: Iterable[str] = MOMENTS) -> list[Effect]:
    """In the order in which they fire. A seat that this table hasn't has none."""
    effects = in_force(rules.effects).values()
    seated = [e for e in effects if not (isinstance(e.only, int) and e.only > rules.players)]
    return [effect for moment in moments for effect in seated if effect.when == moment]


def special_rules(rules: Rules) -> Iterator[str]:
    yield from (sentence(rules, effect) for effect in in_play(rules))


def how_they_work(rules: Rules) -> Iterator[str]:
    yield from timing(rules, MOMENTS)
    yield from fine_print(rules, crowd=rules.players > 2)


def at_moments(rules: Rules, moments: tuple[str, ...]) -> Iterator[str]:
    yield from timing(rules, moments)
    yield from (sentence(rules, effect) for effect in in_play(rules, moments))


def changes_a_worth(rules: Rules, effect: Effect) -> bool:
    """In Maths War, that is all that a rule for comparing can do."""
    return rules.maths != "off" and effect.when == "shown"


def in_an_answer(effect: Effect) -> str:
    amount = int(effect.amount or 0)
    more, minus = ("less", "−") if amount < 0 else ("more", "")
    which = f"each card that is {PATTERN.say(effect.card)}" if effect.card else "every card"
    worth = IN_AN_ANSWER[effect.then].format(size=abs(amount), more=more, minus=minus)
    return ": ".join(filter(None, (effect.name, f"in an answer, {which} {worth}.")))


def sentence(rules: Rules, effect: Effect) -> str:
    if changes_a_worth(rules, effect):
        return capital(in_an_answer(effect))
    is_a_seats = isinstance(effect.only, int)
    said = effect.sentence_for(seats(rules)[int(effect.only or 0) - 1].name) if is_a_seats else ""
    return capital(said or effect.sentence)


def timing(rules: Rules, moments: Iterable[str]) -> list[str]:
    tables = (TIMING, TIMING_WITH_NUKES) if rules.mad else (TIMING,)
    used = (e.when for e in in_play(rules, moments) if not changes_a_worth(rules, e))
    return list(dict.fromkeys(table[when] for when in used for table in tables if when in table))


def fine_print(rules: Rules, crowd: bool) -> Iterator[str]:
    """`crowd` for words that hold with more than two players."""
    every = in_play(rules)
    effects = [effect for effect in every if not changes_a_worth(rules, effect)]
    if len(every) - len(effects) > 1:
        yield "Change a card's worth by each rule in the order written."
    if any(changes_a_worth(rules, e) and e.then == "add" for e in every):
        yield "No card's worth goes beyond −20 or 20."
    if not effects:
        return
    order = "Follow special rules in the order written. For each," if effects[1:] else "For a rule,"
    yield f"{order} first see whom it fits: those players then follow it in seat order."
    best = "highest" if rules.lowest_wins else "lowest"
    said = (text for e in effects for key in (*e.parts, e.then) for text in FINE_PRINT.get(key, ()))
    yield from (text.format(reversed=best) for text in dict.fromkeys(said))
    yield from called_wars(rules, effects)
    yield from values(rules, effects)
    yield from targets(effects) if crowd else ()
    yield from odd_cases(rules, effects)


def called_wars(rules: Rules, effects: list[Effect]) -> Iterator[str]:
    if not (stakes := {effect.amount for effect in effects if effect.then == "war"}):
        return
    usual = f": each {laying(rules, by_a_tie=False)}" if None in stakes else ""
    yield f"A war that is called is among all who are comparing, whatever is up{usual}."
    if stakes != {None}:
        yield (
            "If the call says how many cards are staked, lay that many before the one that you "
            "turn up: the last call to say so holds."
        )


def values(rules: Rules, effects: list[Effect]) -> Iterator[str]:
    are_changed = any(effect.then in CHANGE_VALUES for effect in effects)
    are_asked = any(effect.margin is not None for effect in effects)
    if rules.maths != "off":
        if are_asked:
            yield "A player's value is their answer."
        return
    if are_changed or are_asked:
        pictures = (card for card in dict.fromkeys(deck(rules)) if not card.isdigit())
        named = series(f"{card_name(card)} {value(rules, card)}" for card in pictures)
        yield f"A number card's value is its number{f'; {named}' if named else ''}."
    if are_changed:
        close = " Cards are one rank apart if their values differ by 1." if rules.small_wars else ""
        yield f"Values say which cards are best and which match, until the next comparison.{close}"
    if are_asked:
        yield "If a war is won without comparing, the latest comparison is the one before it."
    if any(effect.amount == TABLE for effect in effects):
        yield f"For points: {worths(rules).replace('A', 'a', 1)}"


def targets(effects: list[Effect]) -> Iterator[str]:
    if any(effect.on in ("rival", "others") for effect in effects):
        yield (
            "The other players are those still in the game, in seat order; but while cards are "
            "compared or a war starts, only those who are comparing or fighting."
        )
    if any(effect.on == "rival" for effect in effects):
        yield (
            "When another player wins a turn, they are your rival. Otherwise it is the other "
            "player with the most cards, the first clockwise from you if several have."
        )


def of_piles_and_wars(rules: Rules, actions: set[str]) -> Iterator[str]:
    is_sorted = {seat.pickup for seat in seats(rules)} & {"high_first", "low_first"}
    if is_sorted and actions & {"reverse", *CHANGE_VALUES}:
        yield "Won cards are always sorted by their printed ranks, in the usual order."
    if rules.won_cards == "reserve" and actions & {"take", "give"}:
        yield "If taking cards empties a playing pile, second piles go under before they arrive."
    if rules.war_size == "growing" and "retreat" in actions:
        yield "A war that players retreat from still makes later ones longer."
    if rules.short_war == "last_card" and actions & {"wins", "loses", *CHANGE_VALUES}:
        yield "With no card to lay in a war, your last is compared afresh, rules and all."
    if rules.short_war == "lose" and actions & {"keep", "burn"}:
        yield "If all the others have no card to lay in a war, you don't lay yours."


def odd_cases(rules: Rules, effects: list[Effect]) -> Iterator[str]:
    actions = {effect.then for effect in effects}
    if actions >= {"wins", "loses"}:
        yield "A card that is made both a trump and a dud is what it was made last."
    if rules.choose_from > 1 and "swap" in actions:
        yield "Players who swap their cards swap their hands too."
    if rules.jokers and suits_matter(rules):
        yield "Jokers have no suit or colour."
    if rules.mad:
        yield (
            "For these rules a wild is no rank, suit or colour, and is worth no points. Its value "
            "is that of the rank that it is played as."
        )
    if every_upset(rules) and actions & {"wins", "loses", *CHANGE_VALUES}:
        yield "Upsets go by ranks, whatever the values. They don't help a dud, or beat a trump."
    if rules.war_size in BY_THE_TIED_CARD and actions & set(CHANGE_VALUES):
        yield "If cards of different ranks match, the first in seat order gives the war's length."
    if rules.ties == "cancel" and any({"against", "margin"} & e.parts.keys() for e in effects):
        yield "Cards that have cancelled out were still in the comparison."
    yield from of_piles_and_wars(rules, actions)
    if "draw" in actions and (rules.short_war == "last_card" or rules.nuke_returns == "last"):
        yield "An added card is the last that you laid."
