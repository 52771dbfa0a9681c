"""An invented rule as a sentence to complete. Each blank offers only what can be played there."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from dashboard.state.session import session, tell
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.cards import SIGNS, face, suits_as_pictured
from dashboard.widgets.controls import dropdown, guarded, pick, pills
from dashboard.widgets.next_moves import may_move_to
from engine.reading.cards import rank_of, suit_of
from engine.rules.building import added, offers, other_actions
from engine.rules.effects import EFFECTS, Effect
from engine.rules.seats import seats
from engine.rules.settings import Settings
from engine.rules.vocabulary import GROUPS, PARTS, PATTERN, TABLE, Pattern
from engine.words import capital, count, series, times
from pipelines.render import markup

ALWAYS_ASKED = ("when", "card", "then")
EXTRAS = {key: part for key, part in PARTS.items() if part.offer}
SOMETHING_ELSE = "something else…"  # the last action on offer, which says how to have others
STEPS_AHEAD = 2  # of an amount, either way
# How a value reads after its part's label, where its kind doesn't know.
READINGS: dict[str, Callable[[Any], str]] = {
    "in_war": lambda is_so: "with a war" if is_so else "with no war yet",
    "margin": lambda n: f"within {n}" if n else "the same",
    "every": lambda n: count(n, "turn"),
    "uses": lambda n: f"{times(n)} a game",
    "optional": lambda _: "if I wish",
}


@dataclass
class OpenRule:
    slot: int
    place: int
    blanks: frozenset[str] = frozenset()  # conditions that are on show before they have a card


def open_rule(draft: Draft) -> OpenRule | None:
    """Undo may have taken it away."""
    opened: OpenRule | None = session().results.get("open rule")
    is_here = opened and opened.slot == draft.slot and opened.place < len(draft.values[EFFECTS])
    return opened if is_here else None


def open_at(draft: Draft, place: int | None) -> None:
    session().results["open rule"] = None if place is None else OpenRule(draft.slot, place)


def set_rules(draft: Draft, effects: list[Effect], **settings: Any) -> None:
    terms = (term for effect in effects for _, term in effect.terms())
    draft.change(effects=effects, **settings, **suits_as_pictured(draft, terms))


def with_rule(draft: Draft, place: int, effect: Effect) -> list[Effect]:
    effects = draft.values[EFFECTS]
    return [*effects[:place], effect, *effects[place + 1 :]]


def set_part(draft: Draft, place: int, part: str, value: Any) -> None:
    """A new moment or action keeps as much of the rest as suits it."""
    for effect in draft.values[EFFECTS][place : place + 1]:  # unless it has just been removed
        fitted = part in ("when", "then") and offers(context(draft), effect, part).get(value)
        set_rules(draft, with_rule(draft, place, fitted or effect.change(**{part: value})))


def context(draft: Draft) -> Settings:
    """What a rule has to suit. Settings that it alone conflicts with are among them."""
    return draft.settings if draft.problem and EFFECTS in draft.problem.settings else draft.rules


@dataclass(frozen=True)
class Sentence:
    draft: Draft
    opened: OpenRule

    @property
    def effect(self) -> Effect:
        effect: Effect = self.draft.values[EFFECTS][self.opened.place]
        return effect

    def key(self, part: str) -> str:
        return f"v{self.draft.slot}-rule-{self.opened.place}-{part}"

    def set(self, part: str, value: Any) -> None:
        set_part(self.draft, self.opened.place, part, value)

    def offered(self, part: str) -> dict[Any, Effect]:
        return offers(context(self.draft), self.effect, part)

    def show(self) -> None:
        action = self.effect.action
        asked = {*ALWAYS_ASKED, *self.opened.blanks, *(EXTRAS.keys() & self.effect.parts)}
        asked |= {"amount"} if action.amounts else set()
        asked |= {"on"} if "on" in self.effect.parts or len(self.offered("on")) > 1 else set()
        for part in PARTS:
            if part in asked:
                self.clause(part)
        choices_first = dict.fromkeys(["optional", "uses", *EXTRAS])
        self.extras_menu([part for part in choices_first if part not in asked])

    def clause(self, part: str) -> None:
        label = self.label(part)
        with st.container(key=f"clause-{self.key(part)}", gap=None):
            display.show(markup.tag("p", label, "wl-lead-in"))
            if isinstance(PARTS[part].kind, Pattern):
                self.cards_control(part, label)
            else:
                self.list_control(part, label)
            if part in EXTRAS:
                st.button(
                    f"Drop “{PARTS[part].offer}”",
                    key=f"icon-{self.key(part)}",
                    icon=":material/close:",
                    type="tertiary",
                    on_click=guarded(self.drop, part),
                )

    def label(self, part: str) -> str:
        """Cards are taken *from* someone, and given *to* them."""
        preposition = re.search(r"(\w+) \{target\}", self.effect.action.words)
        label = preposition[1] if part == "on" and preposition else PARTS[part].label
        return capital(label) if part == "when" else label

    def list_control(self, part: str, label: str) -> None:
        """The present value is listed even if other settings have since ruled it out."""
        value, offered = getattr(self.effect, part), self.offered(part)
        absent = self.effect.default(part) if part in EXTRAS else ...
        values = dict.fromkeys(each for each in (*offered, value) if each != absent)
        labels = {each: self.reading(part, each) for each in values}
        labels |= {SOMETHING_ELSE: SOMETHING_ELSE} if part == "then" else {}

        def change(chosen: Any) -> None:
            if chosen == SOMETHING_ELSE:
                for needed in other_actions(context(self.draft), self.effect):
                    tell(needed, "good")
            else:
                self.set(part, chosen)

        key = pick(
            dropdown, label, self.key(part), labels, value, change, label_visibility="collapsed"
        )
        if part == "amount" and value in offered:
            here = (order := list(offered)).index(value)
            near = order[max(0, here - STEPS_AHEAD) : here + STEPS_AHEAD + 1]
            place, draft = self.opened.place, self.draft
            moved = {each: {EFFECTS: with_rule(draft, place, offered[each])} for each in near}
            may_move_to(key, near, value, moved.__getitem__, labels.__getitem__)

    def reading(self, part: str, value: Any) -> str:
        if part == "amount":
            if not isinstance(value, int):
                return "the table's worth" if value == TABLE else "the usual stake"
            noun = self.effect.action.noun
            return (count(value, noun) if noun else str(value)).replace("-", "−")
        if part == "only" and isinstance(value, int) and value <= self.draft.rules.players:
            name = seats(self.draft.rules)[value - 1].name
            return name if name == f"Player {value}" else f"Player {value} ({name})"
        return str(READINGS.get(part, PARTS[part].kind.say)(value))

    def cards_control(self, part: str, label: str) -> None:
        """Any number of ranks, kinds of card and single cards, of which any may match."""
        chosen = getattr(self.effect, part) or ()
        offered = {*self.offered(part), *chosen}
        terms = [term for term in PARTS[part].kind.terms if term in offered]
        groups = {term: PATTERN.label(term) for term in terms if term in GROUPS}
        others = [term for term in terms if term not in GROUPS]
        ranks = {term: rank_label(term) for term in others if not suit_of(term)}
        cards = {term: card_label(term) for term in others if suit_of(term)}

        def choice(name: str, labels: dict[str, str]) -> None:
            def change(picked: list[str]) -> None:
                kept = (term for term in getattr(self.effect, part) or () if term not in labels)
                self.opened.blanks |= {part}
                self.set(part, [*kept, *picked] or None)

            key, own = self.key(f"{part}-{name}"), [term for term in chosen if term in labels]
            options = {"label_visibility": "collapsed", "wrap": True}
            pick(pills, f"{label}: {name}", key, labels, own, change, **options)

        said = series(map(PATTERN.label, chosen), "or") or "any card"
        menu = st.popover(said, key=self.key(part), width="stretch", wrap=True)
        with menu, st.container(key=f"cards-{self.key(part)}", gap="xsmall"):
            display.note("Choose one or several. Any of them will do.")
            choice("ranks", ranks)
            choice("kinds", groups)
            with st.expander("A single card", type="compact"):
                choice("cards", cards)

    def extras_menu(self, parts: list[str]) -> None:
        usable = [part for part in parts if added(context(self.draft), self.effect, part)]
        key = self.key("extra")
        if usable:
            st.menu_button(
                "Add a condition",
                usable,
                key=key,
                format_func=lambda part: PARTS[part].offer,
                on_click=guarded(lambda: self.add(st.session_state[key])),
                icon=":material/add:",
                type="tertiary",
            )

    def add(self, part: str) -> None:
        if isinstance(PARTS[part].kind, Pattern):
            self.opened.blanks |= {part}
        elif effect := added(context(self.draft), self.effect, part):
            self.set(part, getattr(effect, part))

    def drop(self, part: str) -> None:
        self.opened.blanks -= {part}
        self.set(part, None)


def rank_label(rank: str) -> str:
    return {"JK": "Joker", "W": "Wild"}.get(rank, rank)


def card_label(card: str) -> str:
    return face(rank_of(card), SIGNS[suit_of(card)])
