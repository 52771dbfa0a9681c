"""What earlier releases wrote: they had fewer settings, and asking once began from seat 1."""

from dataclasses import replace

from engine.reading.rules_file import RulesFile
from engine.rules.catalogue import Values
from engine.rules.set_ups import SetUps, is_of_a_set_up, values_in
from engine.rules.settings import SETTINGS, Settings

# What stored rules mean by leaving a setting out, where that is no longer its default.
UNSAID = {"ask_order": "seat"}
# How the settings of those rules files begin. Today's begin with `players`.
EARLIER_START = ["lowest", "highest", "ace", "suits"]
# Settings that came after links began to hold a hash of the rules.
LATER = {"cards_up", "lowest_wins", "ties", "goal", "points_to_win", "cards_to_win"}
LATER |= {"effects", "choose_from", "refill", "showing", "choosing"}


def text_to_hash(rules: Settings) -> str:
    """It stays the same when Warlab gains a setting that these rules don't use."""
    said = (f"{k}={v!r}" for k, v in rules if k not in LATER or not SETTINGS.is_default(k, v))
    return f"Rules({', '.join(said)})"


def as_written(file: RulesFile) -> RulesFile:
    """One of Warlab's earlier files keeps the game that it had. Any other is taken as it is."""
    keys = [key for key in file.settings if not is_of_a_set_up(key)]
    if keys[: len(EARLIER_START)] != EARLIER_START:
        return file
    if has_nukes(*values_in(file, {})):
        return with_the_unsaid(file)
    # It names the old default, which did nothing there and would now pass for a house rule.
    chosen = {key: to for key, to in file.settings.items() if (key, to) not in UNSAID.items()}
    return replace(file, settings=chosen)


def with_the_unsaid(file: RulesFile) -> RulesFile:
    stated = SETTINGS.read({k: v for k, v in file.settings.items() if not is_of_a_set_up(k)})
    unsaid = {key: was for key, was in UNSAID.items() if key not in stated}
    return replace(file, settings=file.settings | unsaid)


def has_nukes(values: Values, set_ups: SetUps) -> bool:
    """At a table of any size."""
    return any(each.get("mad") for each in (set_ups.own(values), *set_ups.values()))
