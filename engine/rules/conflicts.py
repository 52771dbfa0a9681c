"""Settings that are each allowed, but can't be played together."""

from collections.abc import Iterator

from engine.errors import RulesError
from engine.limits import MOST_SEATS
from engine.rules.cards import card_name, deck, ranks
from engine.rules.deals import even_share, share
from engine.rules.seats import seats
from engine.rules.settings import SETTINGS, Settings
from engine.words import count, series

SHUFFLE_INSTEAD = {"deal": "shuffled"}


def refuse_conflicts(rules: Settings) -> None:
    # In this order, because each check relies on what the earlier ones have passed.
    for check in (too_few_ranks, wrong_number_of_seats, unequal_suits, too_few_cards):
        for error in check(rules):
            raise error


def too_few_ranks(rules: Settings) -> Iterator[RulesError]:
    if len(ranks(rules)) < 2:
        yield RulesError(
            f"The deck needs at least two ranks, so its lowest card ({card_name(rules.lowest)}) "
            f"must be below its highest ({card_name(rules.highest)}). Aces are {rules.ace}.",
            ["lowest", "highest"],
        )


def wrong_number_of_seats(rules: Settings) -> Iterator[RulesError]:
    for key, kind in SETTINGS.per_seat.items():
        given = len(getattr(rules, key))
        if given != rules.players:
            yield RulesError(
                f"There are {rules.players} players but {count(given, kind.noun, kind.plural)}. "
                "Give one for each player.",
                [key, "players"],
                {"players": given} if rules.players < given <= MOST_SEATS else None,
            )


def unequal_suits(rules: Settings) -> Iterator[RulesError]:
    if rules.deal != "by_suit":
        return
    copies = rules.suits * rules.decks
    problem = f"This deal gives each of {rules.players} players the same cards, but"
    if copies % rules.players:
        yield RulesError(
            f"{problem} {count(copies, 'card')} of each rank can't be shared equally.",
            ["players", "suits", "decks", "deal"],
            SHUFFLE_INSTEAD,
        )
    if rules.jokers % rules.players:
        yield RulesError(
            f"{problem} {count(rules.jokers, 'joker')} can't be shared equally.",
            ["jokers", "players", "deal"],
            SHUFFLE_INSTEAD,
        )
    if favours := favours_given(rules):
        yield RulesError(
            f"{problem} {series(dict.fromkeys(favours.values()))} would give someone other cards.",
            [*favours, "deal"],
            SHUFFLE_INSTEAD,
        )


def favours_given(rules: Settings) -> dict[str, str]:
    favours = {
        key: "a head start" for key in ("head_start", "head_start_best") if getattr(rules, key)
    }
    if any(seat.power("extra_cards") for seat in seats(rules)):
        favours["extra_cards"] = "a country's extra cards"
    return favours


def too_few_cards(rules: Settings) -> Iterator[RulesError]:
    size = len(deck(rules))
    if even_share(rules) < 1:
        extra = sum(seat.extra_cards for seat in seats(rules))
        after = f" after handing out {count(extra, 'extra card')}" if extra else ""
        favours = [key for key in favours_given(rules) if key != "head_start_best"]
        yield RulesError(
            f"A deck of {size} cards is too small to give {rules.players} players a card each"
            f"{after}. Use a larger deck{' or fewer extra cards' if extra else ''}.",
            [*favours, "lowest", "highest", "suits", "players"],
        )
    for seat in seats(rules):
        if seat.best_cards and seat.best_cards > (dealt := share(rules, seat)):
            yield RulesError(
                f"Player {seat.number} is dealt only {count(dealt, 'card')}, so can't be given the "
                f"best {seat.best_cards}.",
                ["head_start_best"],
                {"head_start_best": dealt},
            )
