"""The game that a family knows, as far as their cards and wishes allow."""

from engine import InputError, Rules, RulesError
from engine.reading.cards import rank_of
from engine.rules.building import GALLERY
from engine.rules.cards import ranks, whole_deck
from engine.rules.catalogue import Values
from engine.rules.settings import SETTINGS
from engine.words import count, series
from pipelines.features.tune.question import DECK_RUN, HEAD_STARTS, Question

SIMPLE_PILES = ("under", "aside")
(RED_IS_NEGATIVE,) = GALLERY["red_negatives"].effects


def starting_rules(asked: Question) -> Rules:
    known = asked.base.rules
    unwanted = {"turn_limit", "give_up_after", *HEAD_STARTS} - asked.own
    settings = {key: SETTINGS.defaults[key] for key in unwanted}
    if known.rescue and known.turn_limit:  # it needs its ending
        settings.pop("turn_limit", None)
    settings |= at_their_table(asked) | their_sums(asked)
    for wish, changes in wishes(asked).items():
        refuse_to_undo(asked, wish, changes)
        settings |= changes
    if asked.chances and asked.keep >= HEAD_STARTS:
        raise InputError(
            "A win chance (favour) is met by a head start, but head_start and head_start_best are "
            "both set. Leave one of them to the tuner, or leave out the chance."
        )
    if "deal" in asked.keep:
        known.change(
            **settings | {"missing": asked.missing or ()}
        )  # so that it is refused, not mended
    return playable(known, settings, asked.lost_cards)


def at_their_table(asked: Question) -> Values:
    settings: Values = {"players": asked.players}
    if asked.names is not None:
        settings["names"] = (*asked.names, *[""] * (asked.players - len(asked.names)))
    return settings


def their_sums(asked: Question) -> Values:
    known, settings = asked.base.rules, Values()
    if asked.maths != "off":
        settings["maths"] = asked.maths
        if not asked.own & {"ace", *DECK_RUN}:
            settings["ace"] = "low"  # in sums an ace is a 1
            settings |= {"lowest": "A", "highest": "9"} if asked.maths == "digits" else {}
    maths = settings.get("maths", known.maths)
    if asked.cards_up is not None:
        if maths == "off":
            raise InputError("Cards in an answer (cards_up) are for sums. Choose a kind (maths).")
        settings["cards_up"] = asked.cards_up
    if asked.negatives and not has_negatives(known):
        if maths in ("fraction", "digits"):
            raise InputError(
                f"Red cards can't be negative in “{SETTINGS['maths'].say(maths)}”. Choose "
                "addition, subtraction or multiplication, or leave out the negatives."
            )
        settings["effects"] = (*known.effects, RED_IS_NEGATIVE)
    return settings


def has_negatives(rules: Rules) -> bool:
    return any(e.change(name=RED_IS_NEGATIVE.name) == RED_IS_NEGATIVE for e in rules.effects)


def wishes(asked: Question) -> dict[str, Values]:
    """Each by the words for it."""
    known = asked.base.rules
    decks = max(known.decks, asked.players - 1 if known.mad else 1)
    found: dict[str, Values] = {
        f"only {count(asked.decks, 'deck')}": {"decks": min(decks, asked.decks)},
        f"only {count(asked.jokers, 'joker')}": {"jokers": min(known.jokers, asked.jokers)},
    }
    if asked.numbers_only:
        most = 9 if asked.maths == "digits" else 10
        numbers = [rank for rank in ranks(known) if rank.isdigit() and int(rank) <= most]
        lowest, highest = (numbers[0], numbers[-1]) if numbers[1:] else ("2", str(most))
        found["number cards only"] = {"lowest": lowest, "highest": highest, "jokers": 0}
    if asked.simple:
        pile = known.won_cards if known.won_cards in SIMPLE_PILES else "under"
        plain = {"small_wars": False, "won_cards": pile}
        spare = {key: SETTINGS.defaults[key] for key in {"underdog", "pickup"} - asked.keep}
        found["simple rules only"] = plain | spare
    return found


def refuse_to_undo(asked: Question, wish: str, changes: Values) -> None:
    known = asked.base.rules
    undone = {k: v for k, v in changes.items() if k in asked.keep and v != getattr(known, k)}
    if undone:
        labels = series(f"“{SETTINGS[key].label}”" for key in undone)
        raise RulesError(f"Your rule for {labels} can't be kept with {wish}.", undone, undone)


def playable(rules: Rules, settings: Values, missing: tuple[str, ...]) -> Rules:
    """A lost card stays lost, unless its whole rank is taken out."""
    whole = dealt_somehow(rules, settings | {"missing": ()})
    if not missing:
        return whole
    in_use = set(whole_deck(whole))
    return dealt_somehow(whole, {"missing": tuple(c for c in missing if rank_of(c) in in_use)})


def dealt_somehow(rules: Rules, settings: Values) -> Rules:
    """Cards that can't be shared out alike are shuffled and dealt instead."""
    try:
        return rules.change(**settings)
    except RulesError as error:
        if "deal" not in error.remedy:
            raise
        return rules.change(**settings | error.remedy)
