"""What changed from one variant to another, old → new."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from engine.rulebook.countries import own_effects, working_powers
from engine.rulebook.tables import Clause, clauses, players_in_words, tables_at, tables_of
from engine.rules.cards import deck
from engine.rules.catalogue import Group
from engine.rules.countries import COUNTRY
from engine.rules.effects import EFFECTS, Effect, in_force
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.seats import countries_of
from engine.rules.settings import SETTINGS
from engine.rules.variant import DECK_SIZE, Variant
from engine.words import quoted, series

SEATING = ("names", "countries")  # of the variant's own table


def changes_since(old: Variant, new: Variant, only: Sequence[int] = ()) -> list[Clause]:
    sizes = [players_in_words(tables_of(each)) for each in (old, new)]
    seating = [setting_changed(key, old.rules, new.rules) for key in SEATING]
    return [
        *([Clause(f"Table: {' → '.join(sizes)}")] if sizes[0] != sizes[1] else []),
        *map(Clause, filter(None, seating)),
        *rule_changes(old, new, only),
    ]


def rule_changes(old: Variant, new: Variant, only: Sequence[int] = ()) -> list[Clause]:
    """Whoever is seated. At a size of table that the old one can't seat, it is taken as it is."""
    tables = tables_of(new, only)
    before = tables_at(old, tables)
    return clauses(tables, lambda rules: rules_changed(before.get(rules.players, old.rules), rules))


def the_one_change(old: Rules, new: Rules) -> str:
    """`Jokers: 0 → 2`, or nothing if it takes more to tell. Players bring other changes along."""
    if old.players != new.players:
        return setting_changed("players", old, new)
    if old.effects != new.effects:
        return change_of_effects(old.effects, new.effects)
    if SETTINGS.difference(dict(old), dict(new)).keys() <= DECK_SIZE - {"jokers"}:
        was, now = len(deck(old)), len(deck(new))
        return f"Deck: {was} → {now} cards" if was != now else ""
    changes = [*rules_changed(old, new), *filter(None, [setting_changed("countries", old, new)])]
    return changes[0] if len(changes) == 1 else ""


def change_of_effects(was: Sequence[Effect], now: Sequence[Effect]) -> str:
    """In a few words, since a rule's own are too many for a line."""

    def called(effect: Effect, among: Sequence[Effect]) -> str:
        number = len(among) - among[::-1].index(effect)  # a copy comes after its original
        return quoted(effect.name) if effect.name else f"Rule {number}"

    gone, come = Counter(was) - Counter(now), Counter(now) - Counter(was)
    match list(gone.elements()), list(come.elements()):
        case [], []:
            return "Rules reordered"
        case [], [added]:
            return f"{called(added, now)} added"
        case [], several:
            return f"{len(several)} rules added"
        case [removed], []:
            return f"{called(removed, was)} removed"
        case [before], [after] if before.enabled != after.enabled:
            return f"{called(after, now)} switched {'on' if after.enabled else 'off'}"
        case [_], [after]:
            return f"{called(after, now)} changed"
    return ""


def rules_changed(old: Rules, new: Rules) -> Iterator[str]:
    for key, setting in SETTINGS.items():
        is_a_rule = key not in ("players", EFFECTS, *SEATING) and setting.group != Group.POWERS
        is_in_use = setting.group != Group.NUKES or key == "mad" or new.mad
        if is_a_rule and is_in_use and (change := setting_changed(key, old, new)):
            yield change
    yield from effects_changed(old, new)
    for country in dict.fromkeys((*countries_of(new), *countries_of(old)) if new.mad else ()):
        if (was := amounts(old, country)) != (now := amounts(new, country)):
            yield f"{COUNTRY.say(country)}: {was} → {now}"


def effects_changed(old: Rules, new: Rules) -> Iterator[str]:
    was, now = ([f"“{e.sentence}”" for e in in_force(r.effects).values()] for r in (old, new))
    if was != now and sorted(was) == sorted(now):
        yield f"{SETTINGS[EFFECTS].label}: in another order"
        return
    for kind, start, stop, new_start, new_stop in SequenceMatcher(None, was, now).get_opcodes():
        for before, after in zip_longest(was[start:stop], now[new_start:new_stop]):
            if kind != "equal":
                heading = "Rule" if before and after else "Rule dropped" if before else "New rule"
                yield f"{heading}: {' → '.join(filter(None, (before, after)))}"


def setting_changed(key: str, old: Rules, new: Rules) -> str:
    setting, values = SETTINGS[key], [getattr(old, key), getattr(new, key)]
    if values[0] == values[1] or all(SETTINGS.is_default(key, value) for value in values):
        return ""
    is_empty = [key in SEATING and SETTINGS.is_default(key, value) for value in values]
    said = ("none" if empty else setting.say(v) for v, empty in zip(values, is_empty, strict=True))
    return f"{setting.label}: {' → '.join(said)}"


def amounts(rules: Rules, country: str) -> str:
    if country not in countries_of(rules):
        return "not in the game"
    said = [POWERS[key].amount(amount) for key, amount in working_powers(rules, country).items()]
    said += ["a rule of its own"] if own_effects(rules, country) else []
    return series(said) or "no power"
