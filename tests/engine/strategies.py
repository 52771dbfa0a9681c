"""Hypothesis strategies for valid rules and for deals. Small decks are favoured, for speed."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import hypothesis
from hypothesis import strategies as st

from engine import Rules, RulesError
from engine.rules.suits import suited_deck
from engine.rules.vocabulary import ACTIONS, MOMENTS
from tests.reference.cards import TWO_TO_KING, WILD, cards_to_deal, deck, rank_name

COUNTRIES = ["none", "usa", "ussr", "britain", "france", "germany", "japan", "italy"]
STYLES = ["dove", "raider", "hawk", "doomsday", "thrifty", "expert", "expert"]
HABITS = ["random", "strongest", "weakest", "just_enough"]
NEW_COUNTRIES = ["canada", "Trinidad and Tobago", '<b>A.B, "c": 1+1=2</b>']
PICKUPS = [
    "random",
    "winner_first",
    "loser_first",
    "seat_order",
    "newest_first",
    "high_first",
    "low_first",
]


def examples(count):
    # The first example may have to compile the kernel, and none of these tests is about time.
    slow = [hypothesis.HealthCheck.too_slow]
    return hypothesis.settings(max_examples=count, deadline=None, suppress_health_check=slow)


def mostly(usual, rare):
    return st.sampled_from([usual, usual, usual, rare]).flatmap(lambda chosen: chosen)


def small(least, usually_at_most, most):
    return mostly(st.integers(least, usually_at_most), st.integers(least, most))


PLAY = {
    "war_down": small(0, 2, 15),
    "small_wars": st.booleans(),
    "underdog": st.booleans(),
    "war_joins": st.sampled_from(["tied", "everyone"]),
    "short_war": st.sampled_from(["lose", "last_card", "fewer", "draw"]),
    "war_size": mostly(st.just("fixed"), st.sampled_from(["rank_down", "rank_in_all"])),
    "courts": st.sampled_from(["ten", "rising"]),
    "stop_at_first_out": mostly(st.just(False), st.just(True)),
    "won_cards": st.sampled_from(["under", "reserve", "reshuffle", "aside"]),
    "turn_limit": mostly(st.just(0), st.integers(1, 60)),
    "wars_to_win": mostly(st.just(0), st.integers(1, 8)),
    "give_up_after": mostly(st.just(400), st.integers(1, 40)),
}
NUKES = {
    "nukes": st.integers(0, 6),
    "radiation": st.sampled_from(["deficit", "launches", "off"]),
    "radiation_below": st.integers(0, 4),
    "radiation_every": st.integers(1, 6),
    "nuke_returns": st.sampled_from(["all", "last"]),
    "ask_order": st.sampled_from(["seat", "round"]),
    "usa_every": small(0, 4, 30),
    "usa_wars": small(0, 2, 20),
    "ussr_negations": st.integers(0, 3),
    "britain_strikes": st.integers(0, 3),
    "france_wilds": small(0, 3, 8),
    "japan_kamikazes": st.integers(0, 4),
    "italy_below": st.integers(0, 4),
    "extra_nukes": st.dictionaries(st.sampled_from(COUNTRIES[1:]), st.integers(0, 3), max_size=2),
}
BUNDLES = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(["nuke_every", "nuke_wars", "negations", "strikes"], st.integers(0, 4))
    | dict.fromkeys(["wilds", "kamikazes", "safe_level", "extra_nukes"], st.integers(0, 4)),
)
ANY_NEW_COUNTRIES = st.dictionaries(st.sampled_from(NEW_COUNTRIES), BUNDLES)


def per_seat(values, players):
    return st.lists(st.sampled_from(values), min_size=players, max_size=players)


@st.composite
def decks(draw, players, by_suit):
    """The settings of a deck with a card for every seat."""
    ace = draw(st.sampled_from(["high", "low"]))
    order = [*TWO_TO_KING, "A"] if ace == "high" else ["A", *TWO_TO_KING]
    ranks = draw(small(2, 7, 13))
    first = draw(st.integers(0, len(order) - ranks))
    packs = [
        (suits, decks)
        for decks in range(1, max(draw(small(1, 1, 4)), players // 2) + 1)
        for suits in (4, 3, 2, 1)
        if (suits * decks % players == 0 if by_suit else suits * decks * ranks >= players)
    ]
    hypothesis.assume(packs)
    suits, decks = draw(st.sampled_from(packs))
    jokers = draw(small(0, 2, 8))
    if by_suit:
        jokers -= jokers % players
    settings = {"ace": ace, "lowest": order[first], "highest": order[first + ranks - 1]}
    return settings | {"suits": suits, "decks": decks, "jokers": jokers}


def cards_of(settings):
    return deck(SimpleNamespace(**{"missing": ()} | settings))


def some_of(values, most):
    return mostly(st.just([]), st.lists(st.sampled_from(values), max_size=most, unique=True))


@st.composite
def comparisons(draw, settings, mad):
    """Maths War, or else upsets and war cards."""
    if not mad and draw(mostly(st.just(False), st.just(True))):
        maths = draw(st.sampled_from(["sum", "product", "difference", "fraction"]))
        plain = {"jokers": 0, "small_wars": False, "underdog": False, "war_size": "fixed"}
        return plain | {"maths": maths}
    names = list(dict.fromkeys(cards_of(settings)))
    upsets = [f"{low}>{high}" for low, high in combinations(names, 2)]
    return {"upsets": draw(some_of(upsets, 4)), "war_cards": draw(some_of(names, 2))}


@st.composite
def missing_cards(draw, cards, players):
    places = draw(some_of(range(len(cards)), min(len(cards) - players, 12)))
    return [cards[place] for place in places]


@st.composite
def handicaps(draw, deck_size, players, countries):
    """Head starts and extra cards that leave every seat a card."""
    spare, starts = deck_size - players, []
    for _ in range(players):
        starts.append(draw(mostly(st.just(0), st.integers(0, spare))))
        spare -= starts[-1]
    extra_cards = {"germany": 0}
    for country in sorted(set(countries) - {"none"}):
        most = min(spare // countries.count(country), 10)
        extra_cards[country] = draw(mostly(st.just(0), st.integers(0, most)))
        spare -= extra_cards[country] * countries.count(country)
    even_share = 1 + spare // players
    best = [draw(mostly(st.just(0), st.integers(0, min(even_share + n, 8)))) for n in starts]
    return {"head_start": starts, "head_start_best": best, "extra_cards": extra_cards}


def rescues(settings):
    has_an_end = settings["wars_to_win"] or settings["turn_limit"]
    is_ruled_out = settings["won_cards"] == "aside" or settings["stop_at_first_out"]
    return small(0, 3, 20) if has_an_end and not is_ruled_out else st.just(0)


# Made once, since Hypothesis checks each new strategy through.
ANY_PLAY, ANY_NUKES = st.fixed_dictionaries(PLAY), st.fixed_dictionaries(NUKES)


@st.composite
def rules(draw, mad, tables=None, new_countries=None):
    players = draw(small(2, 4, 4 if mad else 8) if tables is None else tables)
    by_suit = draw(mostly(st.just(False), st.just(True)))
    settings = draw(decks(players, by_suit)) | draw(ANY_PLAY)
    settings |= draw(comparisons(settings, mad))
    settings["pickup"] = draw(mostly(st.sampled_from(PICKUPS), per_seat(PICKUPS, players)))
    countries = []
    if mad:
        new = draw(ANY_NEW_COUNTRIES) if new_countries is None else new_countries
        countries = draw(per_seat([*COUNTRIES, *new, *new], players))
        settings["new_countries"] = new
        settings |= draw(ANY_NUKES)
        settings |= {"countries": countries, "styles": draw(per_seat(STYLES, players))}
    else:
        settings["rescue"] = draw(rescues(settings))
    if by_suit:
        settings |= {"deal": "by_suit", "extra_cards": {"germany": 0}}
    else:
        settings["missing"] = draw(missing_cards(cards_of(settings), players))
        settings |= draw(handicaps(len(cards_of(settings)), players, countries))
    return Rules.preset("classic", players=players, mad=mad, **settings)


def one_of(*values):
    return st.sampled_from(values)


def patterns(cards, *more):
    ranks = {rank_name(card) for card in cards}
    groups = ["spades", "hearts", "clubs", "diamonds", "red", "black", "picture", "number", "W"]
    term = st.one_of(*(st.sampled_from(sorted(each)) for each in (ranks, cards, [*groups, *more])))
    return st.lists(term, min_size=1, max_size=3)


@st.composite
def effects(draw, table):
    """One that can be played at that table, if not always one that can fire."""
    when = draw(st.sampled_from(["shown", *MOMENTS]))
    then = draw(st.sampled_from([key for key, each in ACTIONS.items() if when in each.moments]))
    action, cards = ACTIONS[then], suited_deck(table)
    parts = {
        "card": patterns(cards),
        "against": patterns(cards, "same_suit", "same_suit"),
        "staked": patterns(cards),
        "in_war": st.booleans(),
        "standing": one_of("behind", "ahead"),
        "margin": small(0, 2, 20),
        "every": st.integers(1, 4),
        "only": one_of(1, 2, 3, *(table.countries if table.mad else ())),
        "uses": st.integers(1, 3),
        "optional": st.just(True),
        "enabled": mostly(st.just(True), st.just(False)),
        "name": one_of("Ours", 'A "B", <c> #1'),
    }
    chosen = draw(st.lists(st.sampled_from(list(parts)), max_size=3, unique=True))
    if when == "shown" and table.maths != "off":
        then, chosen = draw(one_of("add", "counts", "negative")), ["card"][: len(chosen)]
        action = replace(ACTIONS[then], targets=())
    effect = {"when": when, "then": then} | {part: draw(parts[part]) for part in chosen}
    if action.targets:
        effect["on"] = draw(st.sampled_from(action.targets))
    if amounts := action.amounts:
        least, others = amounts.least, ["table"] * (then == "points" and when != "turn_ends")
        usual = small(max(least, -2), 3, amounts.most)
        effect["amount"] = draw(usual | one_of(None, least, *others))
    return effect


INVENTED = {
    "lowest_wins": st.booleans(),
    "cards_up": st.integers(2, 5),
    "ties": one_of("keep", "discard", "cancel"),
    "war_size": one_of("growing", "die"),
    "goal": one_of("points", "points", "no_cards"),
    "points_to_win": st.integers(1, 60),
    "cards_to_win": st.integers(1, 40),
    "choose_from": small(2, 5, 26),
    "refill": st.just("when_empty"),
    "showing": st.just("in_turn"),
}
DIGITS = {"maths": "digits", "ace": "low", "lowest": "A", "highest": "9"}


@st.composite
def invented_rules(draw, mad):
    """Released rules, with every one of some further changes that they can be played with.

    Habits do the choosing, since an expert would take seconds to learn each.
    """
    table = draw(rules(mad))
    table = table.change(choosing=draw(one_of(*HABITS) | per_seat(HABITS, table.players)))
    changes = [DIGITS] if table.maths != "off" and draw(st.booleans()) else []
    later = draw(st.fixed_dictionaries({}, optional=INVENTED))
    scoring = [{"when": "won", "then": "points"}] if later.get("goal") == "points" else []
    for change in [*changes, {"effects": scoring}, *({k: v} for k, v in later.items())]:
        with suppress(RulesError):
            table = table.change(**change)
    for _ in range(draw(small(0, 4, 11))):
        with suppress(RulesError):
            table = table.change(effects=[*table.effects, draw(effects(table))])
    return table


@st.composite
def held_cards(draw):
    table = draw(st.booleans().flatmap(invented_rules))
    ways = {"refill": one_of("each_turn", "when_empty"), "showing": one_of("together", "in_turn")}
    hypothesis.assume(table.maths == "off")
    return table.change(choose_from=draw(small(2, 5, 26)), **draw(st.fixed_dictionaries(ways)))


any_rules = st.booleans().flatmap(lambda mad: mostly(rules(mad), invented_rules(mad)))
seeds = st.integers(0, 2**63 - 1)
game_numbers = st.integers(0, 2**31 - 1)


def hands(rules):
    """Unequal hands of the rules' cards, that need not make up the deck."""
    names = list(dict.fromkeys(cards_to_deal(rules))) + ([WILD] if rules.mad else [])
    hand = st.lists(st.sampled_from(names), min_size=1, max_size=16)
    return st.lists(hand, min_size=rules.players, max_size=rules.players)
