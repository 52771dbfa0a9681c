"""The variants that a visitor is working with. They follow the visitor from page to page."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from engine import InputError, Rules, RulesError, Variant
from engine.reading.spelling import fold, spellings
from engine.rules.choices import PRESET
from engine.rules.effects import EFFECTS, Effect
from engine.rules.new_countries import NEW_COUNTRIES, renamed
from engine.rules.set_ups import SetUps
from engine.rules.settings import SETTINGS, Settings
from engine.rules.variant import LONGEST_NAME, clean_name, named_apart
from engine.rules.vocabulary import PARTS
from engine.words import quoted

SLOTS = range(1, 7)
EDITS = count()


class FullError(InputError):
    def __init__(self, joining: str, others: dict[int, str]) -> None:
        super().__init__(f"Compare holds {len(SLOTS)} variants. Remove one there first.")
        self.joining, self.others = joining, others  # the names of those that it could replace


@dataclass(frozen=True)
class Past:
    """A draft as it was before a move."""

    rules: Rules
    with_players: SetUps
    tapped: tuple[tuple[str, int], ...]
    edited: int
    earlier: "Past | None"

    def __deepcopy__(self, copies: object) -> "Past":
        return self  # every preview copies the variant set, which mustn't slow as its past grows


def parts_moved(was: tuple[Effect, ...], now: tuple[Effect, ...]) -> str:
    """Invented rules are one setting, but each part of each has a control of its own."""
    moved = [
        f"{place}.{part}"
        for place, (before, after) in enumerate(zip(was, now, strict=False))
        for part in PARTS
        if getattr(before, part) != getattr(after, part)
    ]
    return f"{len(was)} to {len(now)} rules: {moved}"


@dataclass
class Draft:
    """A variant being edited. If its `values` can't be played, `rules` are the last that could."""

    slot: int
    base: str
    rules: Rules
    given_name: str = ""  # without one, the name describes the rules
    with_players: SetUps = field(default_factory=SetUps)  # those that go with `rules`
    values: dict[str, Any] = field(init=False)
    set_ups: SetUps = field(init=False)  # those that go with `values`
    problem: RulesError | None = None
    last_changed: str = ""
    # What seats had when the table shrank, by setting and place, in case it grows again.
    vacated: dict[tuple[str, int], Any] = field(default_factory=dict)
    # The copies of missing cards that were tapped out. Rules have their suits only if those matter.
    tapped: list[tuple[str, int]] = field(default_factory=list)
    edited: int = field(default_factory=EDITS.__next__, compare=False)  # the later, the greater
    past: Past | None = field(default=None, compare=False, repr=False)
    in_hand: str = field(default="", compare=False)  # the control whose steps are one move
    note: str = field(default="", compare=False)  # for the next version that is saved

    def __post_init__(self) -> None:
        self.revert()

    @property
    def variant(self) -> Variant:
        return Variant(self.given_name, self.base, self.rules, self.with_players)

    @property
    def colour(self) -> int:
        return self.slot - 1

    @property
    def settings(self) -> Settings:
        """Its values, playable or not."""
        return Settings.model_construct(**self.values) if self.problem else self.rules

    def change(self, **settings: Any) -> None:
        changes = SETTINGS.read(settings)
        self.last_changed, control = next(iter(changes)), next(iter(settings))
        if self.last_changed == EFFECTS:
            self.last_changed = control = parts_moved(self.values[EFFECTS], changes[EFFECTS])
        if players := changes.pop("players", None):
            own = self.set_ups.own_for(self.base, self.values, players)
            self.reseat(self.set_ups.own(self.values), own)
            self.values, self.set_ups = self.set_ups.laid_over(own)
        self.try_out(*self.set_ups.after(self.base, self.values, changes), control)

    def try_out(self, values: dict[str, Any], set_ups: SetUps, control: str = "") -> None:
        self.values, self.set_ups = values, set_ups
        try:
            rules = Rules(**values)
        except RulesError as problem:
            self.problem = problem
        else:
            self.note_move(rules, set_ups, control)
            self.rules, self.with_players, self.problem = rules, set_ups, None
        self.edited = next(EDITS)

    def note_move(self, rules: Rules, set_ups: SetUps, control: str) -> None:
        """Steps of one control are one move, unless they lead back to where it began."""
        if (rules, set_ups) == (self.rules, self.with_players):
            return
        goes_on = control and control == self.in_hand and self.past and self.past.rules != rules
        if not goes_on:
            tapped = tuple(self.tapped)
            self.past = Past(self.rules, self.with_players, tapped, self.edited, self.past)
        self.in_hand = control

    def undo(self) -> None:
        """The last move. If that one can't be played, the rules never took it."""
        if (past := self.past) and not self.problem:
            self.rules, self.with_players = past.rules, past.with_players
            self.tapped, self.edited, self.past = list(past.tapped), past.edited, past.earlier
        self.last_changed = self.in_hand = ""
        self.revert()

    def reseat(self, before: dict[str, Any], after: dict[str, Any]) -> None:
        was, now = before["players"], after["players"]
        for key, kind in SETTINGS.per_seat.items():
            for place in range(now, was):
                is_own = isinstance(before[key], tuple)
                self.vacated[key, place] = before[key][place] if is_own else None
            table = list(kind.by_seat(after[key], now))
            for place in range(was, now):
                own = self.vacated.get((key, place))
                table[place] = table[place] if own is None else own
            after[key] = kind.settled(tuple(table), now)

    def add_country(self, typed: str) -> None:
        self.in_hand = ""  # each country is a move of its own
        self.change(new_countries={self.free_name(typed): {}})

    def rename_country(self, country: str, typed: str) -> None:
        self.replace_country(country, self.free_name(typed, but_for=country))

    def free_name(self, typed: str, but_for: str = "") -> str:
        (name,) = SETTINGS.read_one(NEW_COUNTRIES, {typed: {}})[1]
        if fold(name) in spellings(self.values[NEW_COUNTRIES].keys() - {but_for}):
            raise InputError(f"There is already a country called {quoted(name)}.")
        return str(name)

    def replace_country(self, country: str, other: str) -> None:
        """Wherever it is named. NO_COUNTRY removes it."""

        def rename(name: str) -> str:
            return other if name == country else name

        self.vacated |= {
            at: other for at, was in self.vacated.items() if (at[0], was) == ("countries", country)
        }
        self.last_changed = NEW_COUNTRIES
        self.try_out(renamed(self.values, rename), self.set_ups.renamed(rename, self.values))

    def revert(self) -> None:
        """To the last rules that worked."""
        self.values, self.set_ups, self.problem = dict(self.rules), self.with_players, None

    def rename(self, name: str) -> None:
        self.given_name = clean_name(name[:LONGEST_NAME])

    def reset(self) -> None:
        self.rules, self.with_players, self.vacated = Rules.preset(self.base), SetUps(), {}
        self.last_changed, self.past = "", None
        self.revert()


@dataclass
class VariantSet:
    drafts: dict[int, Draft] = field(default_factory=dict)

    @classmethod
    def of_presets(cls) -> "VariantSet":
        variant_set = cls()
        for name in PRESET.labels:
            variant_set.add(Variant.preset(name))
        return variant_set

    @property
    def is_full(self) -> bool:
        return len(self.drafts) == len(SLOTS)

    def variants(self) -> dict[int, Variant]:
        """By slot."""
        variants = (each.variant for each in self.drafts.values())
        return dict(zip(self.drafts, named_apart(variants), strict=True))

    def own_games(self) -> dict[int, Variant]:
        """Those that are more than a preset, by slot. The one last added or edited is first."""
        variants = self.variants()
        latest_first = sorted(self.drafts.values(), key=lambda draft: -draft.edited)
        return {
            draft.slot: variants[draft.slot]
            for draft in latest_first
            if draft.given_name or draft.with_players or draft.variant.changes()
        }

    def last_moved(self) -> Draft | None:
        """Of those that have a move to undo."""
        moved = (draft for draft in self.drafts.values() if draft.past or draft.problem)
        return max(moved, key=lambda draft: draft.edited, default=None)

    def add(self, variant: Variant, sparing: Collection[int | None] = ()) -> int:
        """If there is no room, the slots in `sparing` aren't offered for it."""
        if self.is_full:
            others = {at: each.name for at, each in self.variants().items() if at not in sparing}
            raise FullError(variant.name, others)
        slot = min(set(SLOTS) - self.drafts.keys())
        name = variant.name if variant.is_named else ""
        draft = Draft(slot, variant.base, variant.rules, name, variant.with_players)
        self.drafts = dict(sorted({**self.drafts, slot: draft}.items()))
        return slot

    def has(self, variant: Variant) -> bool:
        """Its rules, and under its name if it has one."""
        same = (each for each in self.drafts.values() if each.variant.plays_as(variant))
        return any(not variant.is_named or each.given_name == variant.name for each in same)

    def find(self, variant: Variant) -> int | None:
        """The slot that has its rules, under its name or under none."""
        same = [d for d in self.drafts.values() if d.variant.plays_as(variant) and not d.problem]
        same.sort(key=lambda draft: draft.given_name != variant.name)
        fitting = (d for d in same if not variant.is_named or d.given_name in ("", variant.name))
        return next((draft.slot for draft in fitting), None)

    def include(self, variant: Variant, sparing: Collection[int | None] = ()) -> int:
        """Adds it, unless it is here already. Its rules without a name are given its name."""
        slot = self.find(variant) or self.add(variant, sparing)
        if variant.is_named:
            self.drafts[slot].rename(variant.name)
        return slot

    def duplicate(self, slot: int) -> int:
        return self.add(self.drafts[slot].variant, [slot])

    def remove(self, slot: int) -> None:
        if len(self.drafts) > 1:
            self.drafts.pop(slot, None)

    def slot_or_first(self, slot: int) -> int:
        return slot if slot in self.drafts else min(self.drafts)
