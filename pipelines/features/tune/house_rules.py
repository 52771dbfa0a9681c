"""The house rules that the tuner may try, given what a family has and wants."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from engine import Rules, RulesError
from engine.rules.cards import deck, ranks
from engine.rules.catalogue import Values
from engine.rules.choices import RANK_ORDER, WON_CARDS
from engine.rules.comparing import has_wars
from engine.rules.idle import has_chance, is_moot
from engine.rules.ranges import RANGES
from pipelines.experts import Expert, expert_of
from pipelines.features.tune.habits import order_matters
from pipelines.features.tune.question import MOST_BOXES, Question
from pipelines.features.tune.starting import SIMPLE_PILES, playable, starting_rules
from pipelines.search.space import can_race, spoils_own_rules

LONGEST_RACE = RANGES["wars_to_win"].most
FEWEST_CARDS_EACH = 3
USUAL_RESCUE = 5  # cards
# One thing for a family to learn, however many settings it takes.
LESSONS = {
    "deck": ("lowest", "highest", "suits", "decks"),
    "jokers": ("jokers",),
    "stakes": ("war_down",),
    "small wars": ("small_wars",),
    "pile": ("won_cards",),
    "race": ("wars_to_win",),
    "turns": ("turn_limit",),
    "rescue": ("rescue",),
    "first out": ("stop_at_first_out",),
    "head start": ("head_start", "head_start_best"),
}


@dataclass(frozen=True)
class HouseRules:
    question: Question

    @cached_property
    def start(self) -> Rules:
        return starting_rules(self.question)

    @property
    def expert(self) -> Expert:
        """It stands in for each candidate's own."""
        return expert_of(self.start)

    @cached_property
    def left_alone(self) -> frozenset[str]:
        """Changing a rule that does nothing would be a thing to learn for nothing."""
        moot = {
            "war_down": is_moot(self.start, "war_down"),
            "small_wars": not has_wars(self.start),
            "wars_to_win": not can_race(self.start),
        }
        return self.question.own | {key for key in moot if moot[key]}

    @property
    def far_end(self) -> Values:
        """A rescue needs an ending, whose length is found later."""
        return {"wars_to_win": LONGEST_RACE} if can_race(self.start) else {"turn_limit": MOST_BOXES}

    def changes(self, rules: Rules) -> list[str]:
        return [lesson for lesson, keys in LESSONS.items() if self.departs(rules, keys)]

    def departs(self, rules: Rules, keys: Iterable[str]) -> bool:
        return any(getattr(rules, key) != getattr(self.start, key) for key in keys)

    def changed(self, rules: Rules, **settings: Any) -> list[Rules]:
        """The rules with those of the changes that are allowed, if they can be played."""
        asked = self.question
        allowed = {key: value for key, value in settings.items() if key not in self.left_alone}
        try:
            changed = playable(rules, allowed, asked.lost_cards)
        except RulesError:
            return []
        if self.departs(changed, asked.keep & {"deal"}) or spoils_own_rules(self.start, changed):
            return []
        # Without chance a game may loop, too rarely for a search to notice.
        may_loop = not has_chance(changed) and changed.won_cards != "aside"
        if may_loop and "pickup" not in asked.own and self.changes(changed) not in ([], ["race"]):
            return [changed.change(pickup="random")]
        return [changed]

    def run_of(self, size: int) -> Values:
        """Small children keep the small numbers; everyone else keeps the pictures."""
        order = ranks(self.start) if self.question.numbers_only else RANK_ORDER[self.start.ace]
        if self.question.numbers_only:
            kept = order[: max(size, 2)]
        else:
            top = max(order.index(self.start.highest) + 1, min(size, len(order)))
            kept = order[:top][-max(size, 2) :]
        return {"lowest": kept[0], "highest": kept[-1]}

    @property
    def piles(self) -> tuple[str, ...]:
        return SIMPLE_PILES if self.question.simple else tuple(WON_CARDS.labels)

    @property
    def small_wars(self) -> tuple[bool, ...]:
        return (False,) if self.question.simple else (False, True)

    def decks(self) -> list[Values]:
        decks: list[Values] = [{}, *(self.run_of(size) for size in (13, 10, 8, 6, 4, 3))]
        if not self.start.missing:  # a card could be missing from either pair of suits
            decks += [self.run_of(size) | {"suits": 2} for size in (9, 5, 3)]
        decks += [{"decks": owned} for owned in range(2, self.question.decks + 1)]
        needed = FEWEST_CARDS_EACH * self.question.players
        return [
            cards
            for cards in decks
            if not cards or any(len(deck(r)) >= needed for r in self.changed(self.start, **cards))
        ]

    def ways_to_stay_in(self, pile: str) -> list[Values]:
        """So that nobody is left watching."""
        plain: Values = {"wars_to_win": 0, "rescue": 0, "stop_at_first_out": False}
        if self.question.players == 2 and not self.start.rescue:
            return [plain]
        stop = plain | {"stop_at_first_out": True}
        rescue = plain | {"rescue": USUAL_RESCUE} | self.far_end
        return [plain if pile == "aside" else rescue, stop]

    def shapes(self) -> list[Rules]:
        """A coarse grid over everything but the length of a race and the head start."""
        is_a_crowd = self.question.players > 2
        stakes = (0, 1, 3) if is_a_crowd else range(4)
        piles = dict.fromkeys([self.start.won_cards, *SIMPLE_PILES, *self.piles[2:3]])
        shapes = [self.start, *self.changed(self.start, pickup="random")]
        for cards, staked, small, pile in product(self.decks(), stakes, self.small_wars, piles):
            wars = {"war_down": staked, "small_wars": small, "won_cards": pile}
            for way in self.ways_to_stay_in(pile):
                shapes += self.changed(self.start, **cards, **wars, **way)
        return list(dict.fromkeys(shapes))

    def lasting_shapes(self) -> list[Rules]:
        """The whole deck, with a rescue so that no game ends for want of cards.

        A crowd's small hands can finish wars without stakes, and a rescue of one card does least to
        undo a head start.
        """
        asked = self.question
        lasting = self.far_end | {"stop_at_first_out": False}
        choices = {
            "war_down": (self.start.war_down, 0) if asked.players > 2 else (self.start.war_down,),
            "small_wars": self.small_wars,
            "won_cards": (self.start.won_cards, "under", *self.piles[2:3]),
            "rescue": (USUAL_RESCUE, 1) if asked.chances else (USUAL_RESCUE,),
        }
        if self.start.goal == "no_cards":  # where running out is the point
            del choices["rescue"]
        shapes = (
            self.changed(self.start, **dict(zip(choices, values, strict=True)), **lasting)
            for values in product(*choices.values())
        )
        return list(dict.fromkeys(rules for allowed in shapes for rules in allowed))

    def races(self, rules: Rules, around: int) -> list[Rules]:
        around = min(around, LONGEST_RACE)
        step = max(1, around // 6)
        targets = {around + steps * step for steps in (-1, 0, 1)} & set(range(1, LONGEST_RACE + 1))
        return [each for n in sorted(targets) for each in self.changed(rules, wars_to_win=n)]

    def shorter_races(self, rules: Rules) -> list[Rules]:
        """Some habits of picking up make wars rarer, and a race longer."""
        race = rules.wars_to_win if order_matters(rules) else 0
        targets = {race - 1, round(0.7 * race)} & set(range(1, race))
        return [each for n in sorted(targets) for each in self.changed(rules, wars_to_win=n)]

    def neighbours(self, rules: Rules) -> Iterator[Rules]:
        for settings in self.small_steps(rules):
            yield from self.changed(rules, **settings)

    def small_steps(self, rules: Rules) -> Iterator[Values]:
        race, asked = rules.wars_to_win, self.question
        for step in (-1, 1):
            yield self.run_of(len(ranks(rules)) + step)
            yield {"war_down": rules.war_down + step}
            for stride in (1, max(2, race // 5)) if race else ():
                yield {"wars_to_win": min(race + step * stride, LONGEST_RACE)}
            if rules.rescue:
                yield {"rescue": max(1, rules.rescue + 2 * step)}
        yield from ({"won_cards": pile} for pile in self.piles)
        yield from ({"jokers": n} for n in (0, asked.jokers) if not asked.numbers_only)
        for lesson in self.changes(rules):
            yield {key: getattr(self.start, key) for key in LESSONS[lesson]}
