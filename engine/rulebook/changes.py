"""What changed from one variant to another, old → new."""

from collections.abc import Iterator, Sequence

from engine.rulebook.countries import own_effects, working_powers
from engine.rulebook.tables import Clause, clauses, players_in_words, tables_at, tables_of
from engine.rules.cards import deck
from engine.rules.catalogue import Group
from engine.rules.changes import SEATING, Changes, effects_changed, setting_changed
from engine.rules.countries import COUNTRY
from engine.rules.effects import EFFECTS
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.seats import countries_of
from engine.rules.settings import SETTINGS
from engine.rules.variant import DECK_SIZE, Variant
from engine.words import series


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


def the_one_change(old: Variant, new: Variant) -> str:
    """`Jokers: 0 → 2`, or nothing if it takes more to tell."""
    changes = Changes.between(old, new).each
    if {change.setting for change in changes} <= DECK_SIZE - {"jokers"}:
        was, now = len(deck(old.rules)), len(deck(new.rules))
        return f"Deck: {was} → {now} cards" if was != now else ""
    # Players and invented rules bring other changes along.
    leading = [c for c in changes if c.setting == "players"] or [c for c in changes if c.brief]
    first, *others = {change.brief or change.label for change in leading or changes}
    return "" if others else first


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


def amounts(rules: Rules, country: str) -> str:
    if country not in countries_of(rules):
        return "not in the game"
    said = [POWERS[key].amount(amount) for key, amount in working_powers(rules, country).items()]
    said += ["a rule of its own"] if own_effects(rules, country) else []
    return series(said) or "no power"
