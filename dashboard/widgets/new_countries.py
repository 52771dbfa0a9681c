"""Building a variant's own countries out of the powers that there are."""

from functools import partial

import streamlit as st

from dashboard.state.locks import follow_a_renaming
from dashboard.state.session import undoable
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, pick, pills
from engine.limits import MOST_NEW_COUNTRIES
from engine.rulebook.countries import power
from engine.rules.countries import COUNTRY, LONGEST_COUNTRY_NAME, NO_COUNTRY
from engine.rules.new_countries import NEW_COUNTRIES, POWER, lacking
from engine.rules.parameters import power_parameter
from engine.rules.powers import POWERS
from engine.rules.seats import powers_of
from engine.rules.settings import SETTINGS
from engine.words import quoted
from pipelines.render import markup


def new_countries_control(draft: Draft) -> None:
    setting, countries = SETTINGS[NEW_COUNTRIES], draft.values[NEW_COUNTRIES]
    display.show(
        markup.tag("p", setting.label, "wl-label") + markup.tag("p", setting.help, "wl-note")
    )
    for country in countries:
        # Keyed by name, so that a press can't land on whichever country took its place.
        key = f"v{draft.slot}-country-{country.encode().hex()}"
        with st.container(key=key, border=True, gap="xsmall"):
            country_control(draft, country, key)
    if len(countries) < MOST_NEW_COUNTRIES:
        add_control(draft)
    else:
        display.note(f"{MOST_NEW_COUNTRIES} is the most. Remove one to add another.")


def add_control(draft: Draft) -> None:
    key = f"v{draft.slot}-new-country"

    def add() -> None:
        draft.add_country(st.session_state[key])
        st.session_state[key] = ""

    st.text_input("A new country's name", key=key, max_chars=LONGEST_COUNTRY_NAME)
    action("Add this country", "add", add, key=f"{key}-add")


def country_control(draft: Draft, country: str, key: str) -> None:
    name, held = COUNTRY.say(country), held_by(draft, country)

    def rename(typed: str) -> None:
        countries = draft.values[NEW_COUNTRIES]
        draft.rename_country(country, typed)
        follow_a_renaming(countries, draft.values[NEW_COUNTRIES])

    bound(st.text_input, "Country", f"{key}-name", name, rename, max_chars=LONGEST_COUNTRY_NAME)

    def choose(powers: list[str]) -> None:
        for each in POWERS:
            if (each in powers) != (each in held_by(draft, country)):
                give(draft, country, each, POWERS[each].usual if each in powers else lacking(each))

    pick(pills, "Powers", f"{key}-powers", POWER.labels, list(held), choose, wrap=True)
    with st.container(key=f"halves-{key}"):
        for each, amount in held.items():
            limits = {"min_value": int(lacking(each) == 0), "max_value": POWERS[each].amounts.most}
            change = partial(give, draft, country, each)
            bound(st.number_input, POWER.say(each), f"{key}-{each}", amount, change, **limits)
    unseated = (
        " Nobody plays it yet: choose it for a player above."
        if country not in draft.values["countries"]
        else ""
    )
    display.note(f"{name} {power(draft.settings, country)}.{unseated}")
    action(
        "Remove this country",
        "delete",
        remove,
        draft,
        country,
        key=f"{key}-remove",
        type="tertiary",
    )


def held_by(draft: Draft, country: str) -> dict[str, int]:
    amounts = powers_of(draft.settings, country)
    return {key: amounts[key] for key in POWERS if amounts.get(key) not in (None, lacking(key))}


def give(draft: Draft, country: str, key: str, amount: int | None) -> None:
    """Where an entry in the table of extras replaces the country's own, it is that which counts."""
    is_replaced = country in draft.values.get(key, ())
    draft.change(
        **{key: {country: amount}} if is_replaced else {power_parameter(country, key).key: amount}
    )


def remove(draft: Draft, country: str) -> None:
    with undoable() as said:
        draft.replace_country(country, NO_COUNTRY)
        said.append(f"Removed the country {quoted(COUNTRY.say(country))}.")
