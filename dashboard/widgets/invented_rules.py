"""A variant's invented rules: the list, the one that is open, and a gallery to start from.

A closed rule is a button and a switch. What can be played is worked out only for an open one.
"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dashboard.state.session import undoable
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, guarded, literal
from dashboard.widgets.rule_sentence import (
    OpenRule,
    Sentence,
    open_at,
    open_rule,
    set_part,
    set_rules,
)
from engine import InputError
from engine.limits import MOST_EFFECTS
from engine.rulebook.effects import sentence
from engine.rules.building import GALLERY, ReadyMade
from engine.rules.conflicts import faults
from engine.rules.effects import EFFECTS, Effect, keeps_score, title
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from engine.rules.vocabulary import PARTS
from engine.words import capital
from pipelines.render import markup

FIRST_DRAFT = Effect(when="won", then="take")  # which any rules can play


def invented_rules(draft: Draft) -> None:
    effects, opened = draft.values[EFFECTS], open_rule(draft)
    with st.container(key=f"invented-{draft.slot}", gap="xsmall"):
        for place, effect in enumerate(effects):
            if opened and opened.place == place:
                editor(draft, opened, effect)
            else:
                closed_rule(draft, place, effect)
        if len(effects) == MOST_EFFECTS:
            display.note(f"{MOST_EFFECTS} rules is the most. Remove one to add another.")
            return
        with st.container(key=f"halves-new-rule-{draft.slot}"):
            action("Add a rule", "add", add, draft, key=f"v{draft.slot}-add-rule", width="stretch")
            gallery(draft)


def add(draft: Draft) -> None:
    set_rules(draft, [*draft.values[EFFECTS], FIRST_DRAFT])
    open_at(draft, len(draft.values[EFFECTS]) - 1)


def printed(draft: Draft, effect: Effect) -> str:
    """The rulebook has words only for what these rules can play."""
    is_seated = not isinstance(effect.only, int) or effect.only <= draft.rules.players
    is_playable = is_seated and not any(faults(draft.rules, effect))
    return sentence(draft.rules, effect) if is_playable else capital(effect.sentence)


def closed_rule(draft: Draft, place: int, effect: Effect) -> None:
    key = f"v{draft.slot}-rule-{place}"
    with st.container(key=f"closed-{key}", gap=None):
        label = literal(f"{place + 1}. {printed(draft, effect)}")
        action(label, "edit", open_at, draft, place, key=f"{key}-open", type="tertiary", wrap=True)
        switch(draft, place, effect)


def switch(draft: Draft, place: int, effect: Effect) -> None:
    key, change = f"v{draft.slot}-rule-{place}-on", partial(set_part, draft, place, "enabled")
    label = f"Play rule {place + 1}"
    bound(st.toggle, label, key, effect.enabled, change, label_visibility="collapsed")


def editor(draft: Draft, opened: OpenRule, effect: Effect) -> None:
    """The printed words are under the blanks, so that no control moves as they grow."""
    blanks, place = Sentence(draft, opened), opened.place
    with st.container(key=f"editor-{draft.slot}", gap="xxsmall"):
        tools(draft, place, effect)
        blanks.show()
        display.show(markup.tag("p", printed(draft, effect), "wl-printed"))
        if keeps_score((effect,)) and draft.values["goal"] != "points":
            for_points = partial(draft.change, goal="points")
            action("Play for points", "flag", for_points, key=blanks.key("goal"))
        bound(
            st.text_input,
            "The rule's name",
            blanks.key("name"),
            effect.name,
            partial(blanks.set, "name"),
            max_chars=PARTS["name"].kind.longest,
            placeholder=f"Name rule {place + 1}, if you like",
            label_visibility="collapsed",
        )


def tools(draft: Draft, place: int, effect: Effect) -> None:
    total = len(draft.values[EFFECTS])

    def tool(label: str, icon: str, does: Callable[[Draft, int], None], is_possible: bool) -> None:
        def on_the_open_rule() -> None:  # which a press just before may have moved, or removed
            if opened := open_rule(draft):
                does(draft, opened.place)

        options = {"key": f"icon-v{draft.slot}-{icon}", "help": label, "type": "tertiary"}
        action(label, icon, on_the_open_rule, disabled=not is_possible, **options)

    with display.row(f"rule-tools-{draft.slot}"):
        switch(draft, place, effect)
        tool("Move up", "arrow_upward", partial(move, by=-1), place > 0)
        tool("Move down", "arrow_downward", partial(move, by=1), place < total - 1)
        tool("Duplicate this rule", "content_copy", duplicate, total < MOST_EFFECTS)
        tool("Remove this rule", "delete", remove, True)
        done = guarded(open_at, draft, None)
        st.button(
            "Done", key=f"rule-done-{draft.slot}", on_click=done, type="primary", size="small"
        )


def move(draft: Draft, place: int, by: int) -> None:
    effects = list(draft.values[EFFECTS])
    if 0 <= place + by < len(effects):
        effects.insert(place + by, effects.pop(place))
        set_rules(draft, effects)
        open_at(draft, place + by)


def duplicate(draft: Draft, place: int) -> None:
    effects = draft.values[EFFECTS]
    set_rules(draft, [*effects[: place + 1], *effects[place:]])
    open_at(draft, place + 1)


def remove(draft: Draft, place: int) -> None:
    effects = list(draft.values[EFFECTS])
    with undoable() as said:
        said.append(f"{title(place + 1, effects.pop(place).name)} is removed.")
        set_rules(draft, effects)
    open_at(draft, None)


def gallery(draft: Draft) -> None:
    key = f"gallery-{draft.slot}"
    menu = st.popover("Ready-made", key=key, on_change="rerun", width="stretch")
    if not menu.open:
        return

    def take(ready: ReadyMade) -> None:
        st.session_state[key] = False
        set_rules(draft, [*draft.values[EFFECTS], *ready.effects], **ready.settings)
        open_at(draft, None)

    # Those that can be played come first.
    hindrances = {name: hindrance(draft, ready) for name, ready in GALLERY.items()}
    with menu, st.container(key=f"ready-made-{draft.slot}"):
        for name in sorted(GALLERY, key=lambda name: bool(hindrances[name])):
            ready = GALLERY[name]
            with st.container(gap="xxsmall"):
                options = {"key": f"{key}-{name}", "disabled": bool(hindrances[name])}
                action(ready.name, "add", take, ready, **options)
                display.show(
                    markup.tag("p", ready.about, "wl-label")
                    + markup.tag("p", hindrances[name] or also_sets(draft, ready), "wl-note")
                    + markup.tag("p", f"Source: {ready.source}", "wl-note")
                )


def hindrance(draft: Draft, ready: ReadyMade) -> str:
    try:
        draft.rules.change(**ready.changes_to(draft.rules))
    except InputError as error:
        return f"Not with these rules. {getattr(error, 'problem', error)}"
    return ""


def also_sets(draft: Draft, ready: ReadyMade) -> str:
    needed = SETTINGS.read(ready.settings).items()
    changes = in_words({key: value for key, value in needed if value != draft.values[key]})
    return f"It also sets {' · '.join(changes)}." if changes else ""


def offer_ways_to_score(draft: Draft) -> None:
    """For a game for points that has no rule to score them."""
    effects = draft.values[EFFECTS]
    if draft.values["goal"] != "points" or keeps_score(effects):
        return
    for name, ready in GALLERY.items():
        if keeps_score(ready.effects):
            label, key = f"Add the rule “{ready.name}”", f"v{draft.slot}-score-{name}"
            action(label, "add", set_rules, draft, [*effects, *ready.effects], key=key)
