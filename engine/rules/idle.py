"""Settings and effects that can do nothing, given the others."""

from collections.abc import Iterator
from typing import Any

from engine.limits import MOST_TURNS
from engine.rules.catalogue import Group
from engine.rules.comparing import BY_THE_TIED_CARD, has_wars
from engine.rules.countries import COUNTRY, POWER_SETTINGS
from engine.rules.deals import cards_in_play
from engine.rules.effects import EFFECTS, Effect, in_force, title
from engine.rules.kinds import FrozenMap
from engine.rules.rules import Rules
from engine.rules.seats import choosers, owners, seats
from engine.rules.settings import SETTINGS, Settings
from engine.rules.suits import missing_cards, suited_deck, suits_matter
from engine.rules.vocabulary import PARTS, PATTERN, TABLE, matches

# All that a run's id holds of an effect that is switched off: its place.
SWITCHED_OFF = Effect(when="won", then="keep", enabled=False)


def has_chance(rules: Rules) -> bool:
    """Whether anything after the deal is left to chance."""
    shuffles = rules.won_cards == "reshuffle" or any(s.pickup == "random" for s in seats(rules))
    tosses = any(seat.choosing in ("random", "expert") for seat in choosers(rules))
    rolls = (rules.war_size, rules.ties) == ("die", "war")
    return (shuffles and rules.won_cards != "aside") or tosses or rolls


def why_idle(rules: Rules, key: str, country: str = "") -> str:
    """Why no value of this setting, or of a country's entry in it, would change any game."""
    setting, (holder, power) = SETTINGS[key], POWER_SETTINGS.get(key, ("", ""))
    if setting.group in (Group.NUKES, Group.POWERS) and key != "mad" and not rules.mad:
        return "these rules have no nukes or countries"
    if (owner := country or holder) and owner not in rules.countries:
        return f"nobody plays {COUNTRY.say(owner)}"
    if (key.startswith("radiation_") or power == "safe_level") and rules.radiation == "off":
        return "radiation is off"
    if key == "courts" and not asks_worth(rules):
        return "no rule asks what a card is worth"
    if key == "cards_up" and rules.maths == "off":
        return "this isn't Maths War"
    if key == "points_to_win" and rules.goal != "points":
        return "the goal isn't points"
    if key in ("refill", "showing") and rules.choose_from == 1:
        return "no cards are held"
    if key == "choosing" and not choosers(rules):
        return "no cards are held, and no rule is optional"
    if key == "war_joins" and rules.players == 2:
        return "there are only two players"
    return ""


def asks_worth(rules: Rules) -> bool:
    scores_the_table = any(effect.amount == TABLE for effect in in_force(rules.effects).values())
    return rules.war_size in BY_THE_TIED_CARD or rules.maths != "off" or scores_the_table


def is_moot(rules: Rules, key: str) -> bool:
    """Whether a table that plays these rules has no need to be asked about it."""
    if key in ("pickup", "war_down") or (key == "war_size" and rules.maths == "off"):
        return bool(why_outlasted(rules, key))
    if key in ("wars_to_win", "cards_to_win"):
        return rules.goal != "cards"
    is_by_rank = key in ("small_wars", "underdog", "upsets", "war_cards", "war_size")
    return bool(why_idle(rules, key)) or (is_by_rank and rules.maths != "off")


def effective_settings(rules: Rules) -> dict[str, Any]:
    """What decides the games: every setting that isn't idle, without what of it is."""
    settings = {key: value for key, value in rules if key != "names" and not why_idle(rules, key)}
    named = {*rules.countries, *(effect.only for effect in in_force(rules.effects).values())}
    for key, value in settings.items():
        if isinstance(value, FrozenMap):
            settings[key] = type(value)({c: n for c, n in value.items() if c in named})
    settings["missing"] = rules.missing if suits_matter(rules) else missing_cards(rules)
    settings[EFFECTS] = tuple(
        effect.change(name=None) if effect.enabled else SWITCHED_OFF for effect in rules.effects
    )
    return settings


def departures(rules: Rules) -> dict[str, Any]:
    """The effective settings that aren't at their defaults."""
    settings = effective_settings(rules).items()
    return {key: value for key, value in settings if not SETTINGS.is_default(key, value)}


def idle_changes(
    rules: Rules, changes: dict[str, Any], *, every_country: bool = False
) -> list[str]:
    """A warning for each of the changed settings that has no effect.

    `every_country` is for when each will be seated in turn, as the balance lab does.
    """
    warnings = []
    for key, value in changes.items():
        if every_country and rules.mad and SETTINGS[key].group == Group.POWERS:
            continue
        if (
            reason := why_idle(rules, key)
            or why_outlasted(rules, key)
            or why_unused(rules, key, value)
        ):
            warnings.append(f"“{SETTINGS[key].label}” has no effect, because {reason}.")
    for number, effect in in_force(rules.effects).items() if EFFECTS in changes else ():
        for part, remark in idle_parts(rules, effect):
            if not (every_country and part == "only" and isinstance(effect.only, str)):
                warnings.append(f"{title(number, effect.name)}: “{part}” {remark}.")
    return warnings


def idle_parts(rules: Settings, effect: Effect) -> Iterator[tuple[str, str]]:
    """Each part of an effect that can't hold, or can do nothing, and words to follow its name."""
    if not owners(rules, effect):
        yield "only", f"is {PARTS['only'].kind.say(effect.only)}, who isn't at the table"
    cards = {*suited_deck(rules), *cards_in_play(rules)}
    for part, term in effect.terms():
        if not any(matches(term, card) for card in cards):
            yield part, f"asks for a card that is {PATTERN.say((term,))}, and there is none"
    if effect.staked and effect.when == "turn_ends":
        yield "staked", "never holds when a turn ends, as the table is clear by then"
    if (effect.when, effect.in_war) == ("war", False):
        yield "in_war", "is never false when a war starts"
    if (effect.when == "war" or effect.in_war) and not has_wars(rules):
        yield "in_war" if effect.in_war else "when", "waits for a war, and nothing starts one"
    if (effect.every or 0) > (last := min(rules.turn_limit or MOST_TURNS, rules.give_up_after)):
        yield "every", f"waits for turn {effect.every:,}, and games stop after {last:,}"
    if effect.amount == 0 and effect.then in ("add", "points", "nukes"):
        yield "amount", "is 0, so it changes nothing"
    if effect.then == "points" and rules.goal != "points":
        yield "then", "scores points, which decide nothing unless they are the “Goal”"


def why_outlasted(rules: Rules, key: str) -> str:
    if key in ("turn_limit", "wars_to_win") and getattr(rules, key) > rules.give_up_after:
        return f"games are given up after {rules.give_up_after:,} turns"
    if key == "pickup" and rules.won_cards == "aside":
        return "won cards are never played again"
    if key == "cards_to_win" and rules.cards_to_win > (cards := cards_in_play(rules).total()):
        return f"there are only {cards} cards"
    if key == "war_size" and rules.ties != "war":
        return "ties start no wars"
    return why_unstaked(rules) if key == "war_down" else ""


def why_unstaked(rules: Rules) -> str:
    effects = in_force(rules.effects).values()
    if rules.war_cards or rules.mad or any((e.then, e.amount) == ("war", None) for e in effects):
        return ""
    if rules.war_size in BY_THE_TIED_CARD:
        return "every war's length comes from the tied card"
    if rules.war_size == "die":
        return "every war's length comes from the die"
    return "ties start no wars" if rules.ties != "war" else ""


def why_unused(rules: Rules, key: str, value: object) -> str:
    if not isinstance(value, FrozenMap):
        return ""
    changed = [c for c, n in value.items() if n != SETTINGS.defaults[key].get(c, 0)]
    absent = [COUNTRY.say(country) for country in changed if country not in rules.countries]
    return f"nobody plays {' or '.join(absent)}" if changed and len(absent) == len(changed) else ""
