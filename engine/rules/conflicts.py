"""Settings that are each allowed, but can't be played together."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.errors import InputError, RulesError
from engine.limits import MOST_MAD_SEATS, MOST_NEW_COUNTRIES, MOST_SEATS
from engine.reading.cards import card_name, counted, rank_of, suit_of
from engine.rules.cards import deck, faces, ranks, whole_deck
from engine.rules.comparing import has_wars, worth
from engine.rules.countries import COUNTRY, COUNTRY_OR_NONE
from engine.rules.deals import even_share, share
from engine.rules.effects import EFFECTS, Effect, in_force, keeps_score, title
from engine.rules.powers import FOR_ANY_COUNTRY
from engine.rules.seats import countries_of, seats
from engine.rules.settings import SETTINGS, Settings
from engine.rules.suits import missing_cards, suits_matter, whole_suited_deck
from engine.rules.vocabulary import ACTIONS
from engine.words import capital, count, quoted, series

A_SHORT_RACE, A_SHORT_GAME = 5, 100  # wars, turns
SHUFFLE_INSTEAD = {"deal": "shuffled"}


def refuse_conflicts(rules: Settings) -> None:
    # In this order, because each check relies on what the earlier ones have passed.
    checks = (unknown_countries, too_few_ranks, too_many_for_nukes, wrong_number_of_seats)
    of_play = (odd_maths, odd_comparing, odd_goal, odd_rescue, odd_effects)
    for check in (*checks, cards_not_in_the_deck, *of_play, unequal_suits, too_few_cards):
        for error in check(rules):
            raise error


def unknown_countries(rules: Settings) -> Iterator[RulesError]:
    if (new := len(rules.new_countries)) > MOST_NEW_COUNTRIES:
        problem = f"There can be up to {MOST_NEW_COUNTRIES} new countries, not {new}."
        yield RulesError(problem, ["new_countries"])
    for key in ("countries", *FOR_ANY_COUNTRY):
        choice, subject = (
            (COUNTRY_OR_NONE, "") if key == "countries" else (COUNTRY, "names a country, which ")
        )
        for name in getattr(rules, key):
            try:
                if name not in choice.labels:
                    choice.with_new(rules.new_countries).read(name)
            except InputError as error:
                yield RulesError(f"“{SETTINGS[key].label}” {subject}{error}", [key])


def too_few_ranks(rules: Settings) -> Iterator[RulesError]:
    if len(ranks(rules)) < 2:
        yield RulesError(
            f"The deck needs at least two ranks, so its lowest card ({card_name(rules.lowest)}) "
            f"must be below its highest ({card_name(rules.highest)}). Aces are {rules.ace}.",
            ["lowest", "highest"],
        )


def too_many_for_nukes(rules: Settings) -> Iterator[RulesError]:
    if rules.mad and rules.players > MOST_MAD_SEATS:
        yield RulesError(
            f"Nukes and countries are for up to {MOST_MAD_SEATS} players, not {rules.players}.",
            ["players", "mad"],
            {"players": MOST_MAD_SEATS},
        )


def cards_not_in_the_deck(rules: Settings) -> Iterator[RulesError]:
    if not (rules.missing or rules.upsets or rules.war_cards):
        return
    whole, order = Counter(whole_deck(rules)), faces(rules)
    there_are = whole + Counter(card for card in whole_suited_deck(rules) if suit_of(card))
    named = [card for card in rules.missing if suit_of(card) and suits_matter(rules)]
    for card, copies in Counter([*map(rank_of, rules.missing), *named]).items():
        if copies > there_are[card]:
            kept = Counter(missing_cards(rules)) & there_are
            yield RulesError(
                f"{capital(counted(copies, card))} can't be missing: the deck has "
                f"{there_are[card] or 'none'}.",
                ["missing"],
                {"missing": tuple(kept.elements())},
            )
    for key in ("upsets", "war_cards"):
        for entry in (entries := getattr(rules, key)):
            cards, without = entry.split(">"), {key: tuple(e for e in entries if e != entry)}
            if absent := [card_name(card) for card in cards if not whole[card]]:
                problem = f"“{SETTINGS[key].label}” names the {absent[0]}, and the deck has none."
                yield RulesError(problem, [key], without)
            if cards[1:] and order.index(cards[0]) >= order.index(cards[1]):
                low, high = map(card_name, cards)
                problem = f"An upset is by the lower card, and the {low} isn't below the {high}."
                yield RulesError(problem, [key], without)


def clash(rules: Settings, key: str, others: Iterable[str]) -> Iterator[RulesError]:
    """Those of the others that aren't at their defaults can't be played with it."""
    if clashing := [each for each in others if getattr(rules, each) != SETTINGS.defaults[each]]:
        labels = series((f"“{SETTINGS[each].label}”" for each in clashing), "or")
        yield RulesError(
            f"“{SETTINGS[key].label}” can't be played with {labels}.",
            [key, *clashing],
            {each: SETTINGS.defaults[each] for each in clashing},
        )


def odd_maths(rules: Settings) -> Iterator[RulesError]:
    if rules.maths != "off":
        by_rank = ("jokers", "small_wars", "underdog", "upsets", "war_cards", "war_size")
        yield from clash(rules, "maths", ("mad", "choose_from", *by_rank))
    subject = f"“{SETTINGS['maths'].say(rules.maths)}”"
    if rules.maths in ("difference", "fraction") and rules.cards_up > 2:
        problem = f"{subject} is for two cards in an answer, not {rules.cards_up}."
        yield RulesError(problem, ["maths", "cards_up"], {"cards_up": 2})
    if rules.maths == "digits" and any(worth(rules, card) > 9 for card in deck(rules)):
        yield RulesError(
            f"{subject} needs cards that are digits, so none can be worth over 9.",
            ["maths", "highest", "ace"],
            {"ace": "low", "lowest": "A", "highest": "9"},
        )


def odd_comparing(rules: Settings) -> Iterator[RulesError]:
    if rules.lowest_wins:
        yield from clash(rules, "lowest_wins", ("underdog", "upsets"))
    if rules.ties != "war":
        yield from clash(rules, "ties", ("mad",))
    if rules.wars_to_win and not has_wars(rules):
        problem = "Nothing starts a war when ties don't, so there can be no “Wars to win”."
        yield RulesError(problem, ["wars_to_win", "ties"], {"wars_to_win": 0})


def odd_goal(rules: Settings) -> Iterator[RulesError]:
    if rules.goal != "cards":
        rescue = ["rescue"] if rules.goal == "no_cards" else []
        yield from clash(rules, "goal", ("wars_to_win", "cards_to_win", *rescue))
    if rules.goal == "points" and not keeps_score(rules.effects):
        problem = "A game for points needs an invented rule that scores them."
        yield RulesError(problem, ["goal", EFFECTS], {"goal": "cards"})


def odd_effects(rules: Settings) -> Iterator[RulesError]:
    for number, effect in in_force(rules.effects).items():
        for fault, keys in faults(rules, effect):
            yield RulesError(f"{title(number, effect.name)}: {fault}", [EFFECTS, *keys])


def faults(rules: Settings, effect: Effect) -> Iterator[tuple[str, list[str]]]:
    """Why it can't be played under those settings, and which."""
    then = f"“then” can't be {effect.then}"
    for key in ("underdog", "upsets", "maths") if effect.then == "reverse" else ():
        if getattr(rules, key) != SETTINGS.defaults[key]:
            yield f"{then} with “{SETTINGS[key].label}”.", [key]
    if effect.then == "forfeit" and rules.won_cards == "under":
        yield f"{then} when won cards go under the hand, as there is no won pile.", ["won_cards"]
    if effect.then == "nukes" and not rules.mad:
        yield f"{then} without “Nukes and countries”.", ["mad"]
    if isinstance(effect.only, str):
        if not rules.mad:
            yield "“only” can be a country only with “Nukes and countries”.", ["mad"]
        elif effect.only not in (known := countries_of(rules)):
            yield f"“only” must be a seat, {series(known, 'or')}, not {quoted(effect.only)}.", []
    if effect.when == "shown" and rules.maths != "off":
        yield from ((fault, ["maths"]) for fault in faults_in_maths(rules, effect))


def faults_in_maths(rules: Settings, effect: Effect) -> Iterator[str]:
    """Of one for when cards are compared. All that it can do is change a card's worth."""
    if rules.maths in ("fraction", "digits"):
        yield f"“when” can't be shown with “{SETTINGS['maths'].say(rules.maths)}”."
    if not effect.action.in_maths:
        allowed = series((key for key, action in ACTIONS.items() if action.in_maths), "or")
        yield f"“then” must be {allowed} when cards are compared in Maths War."
    for part in effect.parts:
        if part not in ("name", "when", "card", "then", "amount"):
            yield f"“{part}” has no place when cards are compared in Maths War."


def odd_rescue(rules: Settings) -> Iterator[RulesError]:
    if not rules.rescue:
        return
    aside = ["won_cards"] if rules.won_cards == "aside" else []
    yield from clash(rules, "rescue", ("mad", *aside, "stop_at_first_out"))
    if not (rules.wars_to_win or rules.turn_limit):
        is_a_race_possible = rules.goal == "cards" and has_wars(rules)
        yield RulesError(
            "With “Rescue” nobody runs out, so the game needs “Wars to win” or a “Turn limit”.",
            ["rescue", "wars_to_win", "turn_limit"],
            {"wars_to_win": A_SHORT_RACE} if is_a_race_possible else {"turn_limit": A_SHORT_GAME},
        )


def wrong_number_of_seats(rules: Settings) -> Iterator[RulesError]:
    for key, kind in SETTINGS.per_seat.items():
        given = len(kind.by_seat(getattr(rules, key), rules.players))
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
    if favours := favours_given(rules) | ({"missing": "missing cards"} if rules.missing else {}):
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
    if (even := even_share(rules)) < 0 or even + min(s.head_start for s in seats(rules)) < 1:
        extra = sum(seat.extra_cards for seat in seats(rules))
        after = f" after handing out {count(extra, 'extra card')}" if extra else ""
        favours = [key for key in favours_given(rules) if key != "head_start_best"]
        missing = ["missing"] if rules.missing else []
        yield RulesError(
            f"A deck of {size} cards is too small to give {rules.players} players a card each"
            f"{after}. Use a larger deck{' or fewer extra cards' if extra else ''}.",
            [*favours, *missing, "lowest", "highest", "suits", "players"],
        )
    for seat in seats(rules):
        if seat.best_cards and seat.best_cards > (dealt := share(rules, seat)):
            most = tuple(min(each.best_cards, share(rules, each)) for each in seats(rules))
            yield RulesError(
                f"Player {seat.number} is dealt only {count(dealt, 'card')}, so can't be given the "
                f"best {seat.best_cards}.",
                ["head_start_best"],
                {"head_start_best": most},
            )
