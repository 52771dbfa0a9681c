"""The rulebook's sentences as steps to follow, with the fine points that settle an argument."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from engine.reading.cards import card_name
from engine.rulebook import effects, ending, holding, nukes, playing, setting_up
from engine.rulebook.tables import Clause, Tables, clauses, has_favours
from engine.rules.cards import ranks
from engine.rules.comparing import has_wars, upsets
from engine.rules.rules import Rules
from engine.rules.seats import is_black_against_red, seats
from engine.rules.suits import suits_matter

Words = Callable[[Rules], Iterator[str]]


@dataclass(frozen=True)
class Stage:
    title: str
    clauses: list[Clause]


def steps(tables: Tables, parts: dict[str, Words]) -> list[Stage]:
    every = (Stage(title, clauses(tables, words)) for title, words in parts.items())
    return [step for step in every if step.clauses]


def with_nukes(*parts: Words) -> Words:
    return lambda rules: (sentence for part in parts if rules.mad for sentence in part(rules))


def before_the_game(tables: Tables, countries: bool) -> list[Stage]:
    """`countries` if there are any to choose from, at the tables that have nukes."""
    parts: dict[str, Words] = {
        "The cards": cards,
        "Seats": partial(seating, countries=countries),
        "The deal": partial(deal, countries=countries),
    }
    parts["Nukes"] = with_nukes(nukes.arsenal, nukes.launching, armed)
    return steps(tables, parts)


def each_turn(tables: Tables, countries: bool) -> list[Stage]:
    """The words for a crowd are true of two players as well, so one wording serves all."""
    crowd, are_ties_wars = max(tables) > 2, all(rules.ties == "war" for rules in tables.values())
    are_held = all(rules.choose_from > 1 for rules in tables.values())
    parts: dict[str, Words] = {
        "Radiation": radiation,
        "Draw up": holding.drawing_up,
        "Choose" if are_held else "Turn up": partial(turning_up, crowd=crowd),
        "As cards are compared": partial(effects.at_moments, moments=("shown",)),
        "If there is no war": with_nukes(no_war),
        "War" if are_ties_wars else "Ties and wars": partial(wars, crowd=crowd),
        "As a war starts": partial(effects.at_moments, moments=("war",)),
        "Too few cards": playing.too_few_cards,
        "After a war": with_nukes(nukes.after_a_war, nukes.spoils),
        "Once a turn is won": partial(effects.at_moments, moments=("won", "lost")),
        "Pick up": picking_up,
        "End of the turn": partial(end_of_turn, crowd=crowd, countries=countries),
    }
    return steps(tables, parts)


def the_end(tables: Tables) -> list[Stage]:
    return steps(tables, {"Who wins": who_wins})


def fine_print(tables: Tables) -> list[Stage]:
    return steps(tables, {"Special rules": partial(effects.fine_print, crowd=max(tables) > 2)})


def cards(rules: Rules) -> Iterator[str]:
    yield f"Take the decks{' and jokers' if rules.jokers else ''} that the set-up table gives."
    yield from setting_up.cards_left_out(rules)
    if rules.maths == "off":
        order = [*map(card_name, ranks(rules)), *(["joker"] if rules.jokers else [])]
        yield f"From lowest to highest, the ranks are {', '.join(order)}."
    if not suits_matter(rules):
        yield "Suits never decide anything."


def seating(rules: Rules, countries: bool) -> Iterator[str]:
    yield "Number the seats from 1, clockwise: that is seat order."
    if rules.mad and countries:
        yield "Each player takes a country's card, or plays without one. Two may play the same."
    if rules.mad:
        yield "There are no alliances: every other player is an enemy."


def deal(rules: Rules, countries: bool) -> Iterator[str]:
    if rules.deal == "by_suit" or has_favours(rules):
        yield from setting_up.deal(rules)
        if is_black_against_red(rules):
            yield f"{seats(rules)[0].name} has seat 1."
        elif rules.mad and countries and has_favours(rules):
            yield (
                "With a country that has extra cards, work the shares out afresh: take all extra "
                "cards and head starts off the deck's size, divide by the players, round down, and "
                "add each player's own."
            )
    else:
        yield from setting_up.sitting(rules)
        first = "any country's extra cards first, then " if rules.mad and countries else ""
        yield f"Shuffle, and deal {first}the same number to everyone, as many as will go round."
        yield "Put away any left over."
    verb = "Draw" if rules.choose_from > 1 else "Play"
    yield f"{verb} from a face-down pile, and don't look through it."


def armed(rules: Rules) -> Iterator[str]:
    yield "The steps below give the only three chances. You may launch even with no cards left."
    yield "You may hold any number of nukes."


def radiation(rules: Rules) -> Iterator[str]:
    if sentences := list(nukes.radiation(rules)):
        yield from sentences
        yield "Anyone left with no cards is out at once, and that may end the game."


def turning_up(rules: Rules, crowd: bool) -> Iterator[str]:
    yield from playing.comparing(rules, crowd)
    if has_wars(rules):
        yield "But if the cards start a war, nobody has won yet."
    if rules.small_wars and upsets(rules):
        yield "A low card that upsets a high one has no Small War with the cards that it passes."
    if rules.mad:
        yield "These are the opening cards, and all the cards laid in a turn are the table."


def no_war(rules: Rules) -> Iterator[str]:
    yield from nukes.after_the_opening(rules)
    yield "If nobody does, the winner takes the table."


def wars(rules: Rules, crowd: bool) -> Iterator[str]:
    yield from playing.wars(rules, crowd)
    if rules.small_wars:
        yield "The highest and lowest ranks don't wrap round to meet."
        if rules.missing:
            yield "A rank still counts as a step if all its cards are missing."
    if rules.mad:
        yield from nukes.as_a_war_starts(rules)


def picking_up(rules: Rules) -> Iterator[str]:
    yield from playing.picking_up(rules)
    if rules.won_cards == "reserve":
        yield "Do that even as a last card is laid, before comparing, and don't change their order."
    orders = {seat.pickup for seat in seats(rules)} - {"random"}
    if rules.won_cards in ("reshuffle", "aside") or not orders:
        return
    yield "The cards you win make one face-down packet, with the first of them on top."
    if orders - {"high_first", "low_first"}:
        yield "Each player's cards stay in the order that they were laid."
    if orders & {"high_first", "low_first"} and suits_matter(rules):
        yield "Cards of one rank go in seat order, and each player's in the order laid."
    if orders & {"winner_first", "loser_first", "newest_first"}:
        yield "Other players' cards go clockwise from you."
    if rules.mad and orders & {"high_first", "low_first"}:
        yield "A wild sorts above every other card."


def end_of_turn(rules: Rules, crowd: bool, countries: bool) -> Iterator[str]:
    if rules.mad and countries:
        yield "A country that is due a new nuke takes it."
    yield from effects.at_moments(rules, ("turn_ends",))
    yield from playing.going_out(rules, crowd)
    yield "Unless the game is over, play another turn."


def who_wins(rules: Rules) -> Iterator[str]:
    yield from ending.ending(rules)
    if rules.wars_to_win and not (rules.rescue or ending.counts_cards(rules)):
        yield "Being the only one left comes before points, if both happen in one turn."
    if rules.wars_to_win and rules.cards_to_win:
        yield "Points come before the count of cards, if both are reached in one turn."
    if rules.wars_to_win and rules.turn_limit:
        yield "Points come before the turn limit, if both are reached in one turn."
